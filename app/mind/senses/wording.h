/* The phrases that the senses, the director and the critic share. */
#ifndef APP_MIND_SENSES_WORDING_H
#define APP_MIND_SENSES_WORDING_H

#include "mind/prose.h"
#include "mind/senses/snapshot.h"

/* Text to use in the statement that made it. */
typedef struct wording {
    char text[160];
} wording;

/* Like snprintf, but it never cuts a character in two. */
__attribute__((format(printf, 3, 4))) void wording_print(char *text, size_t size, const char *format, ...);

/* Copies somebody's text, with spaces for control characters, so that it can't begin a line of a prompt. */
void wording_copy(char *text, size_t size, const char *theirs);

/* Copies a text with `called` for its NAME_MARK. */
void wording_fill(char *text, size_t size, const char *marked, const char *called);

/* What a player or character of the snapshot goes by; for anyone else, their id. */
const char *wording_name(const senses_snapshot *now, const char *id);

/* "can_2" is a "can". */
seen_support wording_of_body(const char *name);
seen_support wording_of_surface(const tac_surface *piece);

/* By a surface's id or label, or a body's name. */
seen_support wording_of_target(const tac_world *world, const char *name);

/* "your left forearm" */
wording wording_of_region(tac_region region);

/* What follows a felt sentence in the present tense once it is no longer so; else empty. */
const char *wording_of_ending(const senses_snapshot *now, const news_item *item);

/* "sitting on the couch". `whose` is "your" or "their". */
wording wording_of_posture(const seen_character *who, const char *whose);

/* The same for a player who has a body. */
wording wording_of_player(const seen_player *who);

/* Over the floor, unless they lie. */
float wording_distance(const senses_snapshot *now, tac_vec3 point);

/* "1.2 m ahead and to your left" */
wording wording_of_direction(const senses_snapshot *now, tac_vec3 point);

/* "the couch (2.0 m behind you)" */
wording wording_of_pointing(const senses_snapshot *now, const seen_pointing *pointed);

#endif

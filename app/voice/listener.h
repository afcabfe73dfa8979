/* Hears what players say in a world, and carries out their commands. It is for the world's thread.
 *
 *     tac_world_tick(world);
 *     listener_hear(ears, NULL);
 *     frame_write(&text, world, &(frame_extras){.after = listener_get_events(ears)});
 *     listener_clear_events(ears);
 *
 * What it does to the world it does by commands, which a recording keeps; so it ignores words that are replayed.
 */
#ifndef APP_VOICE_LISTENER_H
#define APP_VOICE_LISTENER_H

#include "store/store.h"
#include "tactus/command.h"
#include "tactus/timing.h"
#include "voice/report.h"
#include "wire/display.h"

typedef struct listener listener;

/* Any may be NULL. */
typedef struct listener_def {
    store *saved;       /* kept; for switches */
    tac_clock_fn clock; /* without one, no answer depends on anything but the world */
    void *user;
    /* Takes over the report, and tells its player how that went. The world must be recording. */
    void (*file)(void *user, report *filed);
    /* These tell the player how they went too. */
    void (*open_place)(void *user, const char *player, const char *id);
    void (*save_scene)(void *user, const char *player, const char *name);
    /* With each `answered` event. `spoken` is whether that player's last words weren't typed. */
    void (*answered)(void *user, const char *player, const char *text, bool spoken);
    /* In its place, for the answer to a plain request that the hearer is given too. */
    void (*acknowledged)(void *user, const char *text);
    store_user owner; /* of the room; zero is user 1 */
    /* Whose account a player has. Without it, all have the owner's. */
    store_user (*find_user)(void *user, const char *player);
    /* Whether a player may give a command of this kind. Without it, all may. */
    bool (*allows)(void *user, const char *player, tac_command_kind kind);
} listener_def;

/* NULL if memory runs out. */
listener *listener_create(const listener_def *def, tac_world *world);

/* Files any report that is still being dictated. Call it before the world is destroyed. Allowed for NULL. */
void listener_destroy(listener *self);

/* Call it after each advance. `line`, if any, is the input being played: its heads say where its speakers look,
 * and its time when they spoke. */
void listener_hear(listener *self, const tac_line *line);

/* Call it after performing an `act` of your own, later in the same advance: what was to follow a walk is dropped. */
void listener_follow_acts(listener *self);

/* Its own events, for frames, until they are cleared. */
const jtext *listener_get_events(const listener *self);
void listener_clear_events(listener *self);

/* Gives an `answered` event. */
__attribute__((format(printf, 3, 4))) void listener_tell(listener *self, const char *player, const char *format, ...);

/* How many commands were understood, but couldn't be carried out. */
size_t listener_count_refusals(const listener *self);

void listener_note_display(listener *self, const char *player, const display_news *news);

/* Words for a character who is there. The computer's words, and those of a report, are never among them. */
typedef struct remark {
    const char *player, *character, *words;
    bool is_request;     /* a plain one, which has been obeyed already */
    const char *refusal; /* why it couldn't be, or NULL */
} remark;

typedef void remark_hearer(void *user, const remark *heard);

/* It is called from within listener_hear. NULL for nobody. */
void listener_set_hearer(listener *self, remark_hearer *hear, void *user);

/* Another name that a character answers to, such as their persona's. It replaces their last. */
void listener_set_alias(listener *self, const char *character, const char *alias);

bool listener_is_dismissed(const listener *self, const char *character);

/* The characters' names and aliases, the dismissed too. They last until the next advance. Returns how many. */
size_t listener_list_names(const listener *self, const char **names, size_t capacity);

/* Whether these words would be the computer's, if that player spoke them now. */
bool listener_would_take(listener *self, const char *player, const char *words);

#endif

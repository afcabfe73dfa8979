/* What keeps a character from being a statue: breath, gaze, shifts of weight, tension, and answering a hand. */
#ifndef TAC_CHARACTER_LIFE_H
#define TAC_CHARACTER_LIFE_H

#include "base/fields.h"
#include "character/physique.h"

struct cast;
struct character;

/* An arm that answers someone. */
typedef struct gesture {
    float offered_seconds; /* for which a raised hand has waited */
    float share;           /* of the way there */
    tac_vec3 last;         /* where that hand was */
    tac_pose hand;         /* where their own goes, in their chest's frame */
} gesture;

typedef struct life {
    bool watching;
    tac_vec3 watched;
    tac_vec3 glance;
    float glance_seconds;
    bool sidelong;               /* the glance is mostly with the eyes */
    float head[2], head_rate[2]; /* to the left and up, on the chest */
    float shift_seconds;         /* of idling; it stops while a hand is near */
    float bracing[SEGMENTS];     /* from 0 to 1; it fades unless renewed */
    tac_vec3 flinch;             /* a lean of the trunk, in the world; likewise */
    gesture arms[2];
} life;

extern const field life_fields[];

/* They look at a point instead of at the nearest player. */
void life_glance(life *alive, tac_vec3 point, float seconds);

/* The same, with little of the head, whose weight would shift their whole body. */
void life_glance_sidelong(life *alive, tac_vec3 point, float seconds);

/* Tenses some segments, by 0 to 1. */
void life_brace(life *alive, segment_set parts, float amount);

/* They start, by 0 to 1, toward this direction. */
void life_flinch(life *alive, tac_vec3 away, float strength);

/* Adds to the meant pose. */
void life_pose(const struct cast *troupe, struct character *self, double time, float dt);

/* What the eyes look at, or NULL. */
const tac_vec3 *life_watched(const life *alive);

/* How far to the right of the middle their weight rests. */
float life_sway(const struct character *self);

/* A factor on a segment's tone. */
float life_tension(const life *alive, segment part);

#endif

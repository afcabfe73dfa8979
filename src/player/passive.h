/* Measures a player as they play. Each length that their definition lacks converges, and then locks. */
#ifndef TAC_PLAYER_PASSIVE_H
#define TAC_PLAYER_PASSIVE_H

#include "base/fields.h"
#include "tactus/rig.h"

struct player;

/* A mean over time. */
typedef struct gauge {
    float mean, seconds;
} gauge;

typedef struct passive {
    gauge held;  /* the eyes' height above the support, since it last changed */
    gauge eyes;  /* standing, with a level gaze */
    gauge wrist; /* the lowest that one hangs, below the eyes */
    gauge knelt; /* the eyes, kneeling upright */
} passive;

extern const field passive_fields[];

/* Raises the guess at the eye height. True when a length has locked, which is then set in `known`. */
bool passive_update(struct player *person, float dt, tac_profile *known);

#endif

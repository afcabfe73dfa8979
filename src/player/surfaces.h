/* What a player's body rests on: the floor of the tracking space, or a static body above it. Heights and points are in
 * the tracking space. */
#ifndef TAC_PLAYER_SURFACES_H
#define TAC_PLAYER_SURFACES_H

#include "base/fields.h"
#include "player/cues.h"

typedef struct surfaces {
    float support; /* that the feet, the knees or the whole body is on */
    float doubt;   /* seconds for which another has seemed to be */
    bool has_seat; /* there is something to sit on, at the right height under the head */
    tac_vec3 seat; /* the point of it that is under the hips */
} surfaces;

extern const field surfaces_fields[];

/* The height of the first level surface under a point, no lower than `lowest`; -INFINITY if there is none. */
float surface_under(const cues *now, tac_vec3 point, float lowest);

/* `hips` is where they were in the last tick, and `sitting` whether they were on the seat. */
void surfaces_update(surfaces *under, const cues *now, tac_vec3 hips, bool sitting);

#endif

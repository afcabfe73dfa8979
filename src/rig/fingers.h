/* Closes a finger until it meets a shape, so that no prop needs an authored hand pose. */
#ifndef TAC_RIG_FINGERS_H
#define TAC_RIG_FINGERS_H

#include "rig/hand_model.h"

/* A shape and a plane, in the hand's frame. */
typedef struct finger_obstacle {
    /* The gap between the shape and a finger's bone that joins two points, or `range` if that is less. NULL without a
     * shape. */
    float (*distance)(const void *shape, tac_vec3 from, tac_vec3 to, float range);
    const void *shape;
    tac_vec3 point, out; /* on the plane, and out of it; there is none if that is zero */
} finger_obstacle;

/* As near to `wanted` as the shape allows. */
finger_angles finger_avoid(tac_side side, int finger, finger_angles wanted, finger_obstacle obstacle);

/* Wrapped round the shape, with its tip on it if that can be. */
finger_angles finger_wrap(tac_side side, int finger, finger_obstacle obstacle);

#endif

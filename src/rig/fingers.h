/* Closes a finger until it meets a shape, so that no prop needs an authored hand pose. */
#ifndef TAC_RIG_FINGERS_H
#define TAC_RIG_FINGERS_H

#include "rig/hand_model.h"

/* The shape, in the hand's frame: how far the line between two points is from it, negative inside. It may stop
 * looking at FINGER_SIGHT. */
typedef struct finger_obstacle {
    float (*distance)(const void *shape, tac_vec3 from, tac_vec3 to);
    const void *shape;
} finger_obstacle;

#define FINGER_SIGHT 0.08f

/* As near to `wanted` as the shape allows. */
finger_angles finger_avoid(tac_side side, int finger, finger_angles wanted, finger_obstacle obstacle);

/* Wrapped round the shape, with its tip on it if that can be. */
finger_angles finger_wrap(tac_side side, int finger, finger_obstacle obstacle);

#endif

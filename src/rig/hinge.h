/* Two bones and the joint between them, such as a knee: where it can be, given both ends. */
#ifndef TAC_RIG_HINGE_H
#define TAC_RIG_HINGE_H

#include "tactus/core.h"

/* The circle that the joint can be on. */
typedef struct hinge_circle {
    tac_vec3 centre, axis;
    float radius;
    tac_vec3 end; /* of the second bone: the target, or as near as the bones reach */
} hinge_circle;

hinge_circle hinge_between(tac_vec3 root, tac_vec3 target, float first, float second);

/* The point of the circle that is furthest in a direction. */
tac_vec3 hinge_point(hinge_circle circle, tac_vec3 toward);

/* That direction, turned about the axis until its point is above a plane, or is as high as it can be. Where either way
 * round is as short, it goes toward `aside`. */
tac_vec3 hinge_above(hinge_circle circle, tac_vec3 toward, tac_vec3 up, float lowest, tac_vec3 aside);

/* The rotation nearest to `near` that points a bone, which lies along `rest` in a T-pose, this way. */
tac_quat rotation_aimed(tac_quat near, tac_vec3 rest, tac_vec3 direction);

#endif

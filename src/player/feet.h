/* Feet that are pinned in the world, and step one at a time toward where the stance would have them. */
#ifndef TAC_PLAYER_FEET_H
#define TAC_PLAYER_FEET_H

#include "base/fields.h"
#include "physics/port.h"
#include "rig/proportions.h"

typedef enum foot_mode {
    FOOT_LOOSE, /* it goes with the body: in the air, or tracked */
    FOOT_PLANTED,
    FOOT_STEPPING,
} foot_mode;

typedef struct foot {
    foot_mode mode;
    tac_pose at;       /* of the ankle, were the heel down */
    tac_pose from, to; /* of a step */
    float progress;    /* through it, from 0 to 1 */
    float heel;        /* the angle by which the foot has rolled onto its toes */
    tac_vec3 offset;   /* from its place, while it is loose */
    float seconds;     /* since it was planted */
} foot;

extern const field foot_fields[];

/* What the feet follow in one tick, in world space. */
typedef struct gait {
    const physics *engine;
    const proportions *size;
    tac_vec3 hips[2];   /* the joints */
    tac_pose places[2]; /* of the ankles; see stance.h */
    bool on_sole;
    float slack;
    bool airborne;     /* there is nothing to stand on, whatever the height */
    tac_vec3 velocity; /* of the body, level */
    float arm_swing;   /* the speed at which the right hand gains on the left, along the way that the body goes */
    float arm_seconds; /* since the arms last turned back */
    float dt;
} gait;

/* Puts them in their places. */
void feet_place(foot feet[2], const gait *body);

void feet_update(foot feet[2], const gait *body);

/* Moves them rigidly. */
void feet_carry(foot feet[2], tac_pose move);

/* With the heel's roll. */
tac_pose foot_ankle(const foot *own, const proportions *size);

#endif

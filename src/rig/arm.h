/* An arm from its shoulder and wrist: two-bone IK, and where the elbow goes. Everything is in the chest's frame. */
#ifndef TAC_RIG_ARM_H
#define TAC_RIG_ARM_H

#include "tactus/core.h"

typedef struct arm_bones {
    tac_side side;
    tac_vec3 shoulder;
    float upper, lower; /* lengths */
} arm_bones;

/* Each pose is at its bone's inner end, and has no rotation in a T-pose. */
typedef struct arm_pose {
    tac_pose upper, lower;
    tac_vec3 end; /* of the forearm: at the wrist, unless that is out of reach */
} arm_pose;

/* Along a bone, in its own frame. */
static inline tac_vec3 arm_outward(tac_side side)
{
    return (tac_vec3){side == TAC_LEFT ? -1.0f : 1.0f, 0, 0};
}

/* The direction from the line between shoulder and wrist to the elbow, for a hand with this grip rotation. */
tac_vec3 elbow_wanted(const arm_bones *arm, tac_vec3 wrist, tac_quat hand);

/* Turns that direction toward another, no faster than an elbow goes round. */
tac_vec3 elbow_follow(const arm_bones *arm, tac_vec3 wrist, tac_vec3 elbow, tac_vec3 wanted, float dt);

arm_pose arm_solve(const arm_bones *arm, tac_vec3 wrist, tac_vec3 elbow);

#endif

/* The geometry of the chest and arms: where they should be, and the joints that are shown of where they are. */
#ifndef TAC_PLAYER_TORSO_POSE_H
#define TAC_PLAYER_TORSO_POSE_H

#include "player/player.h"
#include "rig/girdle.h"

static inline int upper_part(tac_side side)
{
    return PART_LEFT_UPPER + 2 * side;
}

/* With the shoulder at rest. */
arm_bones torso_arm(const player *person, tac_side side);

/* From the estimate and the tracked hands alone. From the physical shoulders it would be a loop, and the chest would
 * hunt. */
tac_pose torso_chest_goal(const player *person);

/* An arm between a chest and a hand that are at some poses, in that chest's frame. */
typedef struct arm_task {
    arm_bones bones; /* with the shoulder where the girdle takes it */
    tac_vec3 wrist;
    tac_pose chest;
} arm_task;

arm_task torso_arm_task(const player *person, tac_side side, tac_pose chest, tac_pose hand);

/* Where its elbow would point, if it could turn at once. See arm.h. */
tac_vec3 torso_elbow_wanted(const player *person, const arm_task *task);

/* In world space. */
arm_pose torso_arm_solve(const arm_task *task, tac_vec3 elbow);

tac_vec3 torso_forearm_end(const player *person, tac_side side);

/* The shoulder, upper arm, lower arm and hand, as they are simulated. */
void torso_pose_arm(const player *person, tac_side side, tac_pose joints[4]);

void torso_get_arm(const player *person, tac_side side, tac_arm_state *state);

#endif

/* A stage whose player has the full rig, and stands at the origin facing -Z. */
#ifndef TESTS_SUPPORT_FIGURE_H
#define TESTS_SUPPORT_FIGURE_H

#include "support/stage.h"

#define EYE_HEIGHT 1.6f
#define ARM_LENGTH 0.56f

/* With both hands held out in front, and settled. `tuning` may be NULL. */
stage figure_open(uint32_t rate, const tac_tuning *tuning);

/* A grip rotation with the fingers ahead and the thumb up. */
#define FINGERS_AHEAD quat_about(VEC3_X, PI / 2)

/* Turns and moves the head and both hands as one, in the tracking space. */
void figure_shift(stage *set, tac_vec3 step, float yaw);

tac_pose joint_of(const stage *set, tac_bone bone);
tac_vec3 wrist_of(const stage *set, tac_side side); /* the person's, at the physical hand */
tac_arm_state arm_of(const stage *set, tac_side side);
tac_pose origin_of(const stage *set);
tac_pose eyes_of(const stage *set);
tac_locomotion_state locomotion_of(const stage *set);

/* Gives a command about the player. */
void tell(stage *set, tac_command_kind kind, tac_command command);

#endif

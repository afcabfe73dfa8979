/* A player's joints, on bones that keep their lengths: hung from the simulated chest, and reaching for the head, the
 * physical hands and the feet. A joint that the runtime tracks replaces the estimate of it. */
#ifndef TAC_PLAYER_FIGURE_H
#define TAC_PLAYER_FIGURE_H

#include "rig/proportions.h"
#include "rig/skeleton.h"

struct player;

/* The bones that a player has. */
bone_set figure_bones(void);

/* Those of them that tracking gives in this tick. */
bone_set figure_tracked(const struct player *person);

/* In a T-pose. */
void figure_skeleton(const struct player *person, skeleton *bones);

/* Only which bones it has, their offsets, and its height. */
void figure_measure(const struct player *person, skeleton *bones);

/* From the head to the hip joints. The feet are moved between this and the next. */
void figure_pose_trunk(const struct player *person, const proportions *size, tac_pose joints[BONES]);
void figure_pose_limbs(const struct player *person, const proportions *size, float dt, tac_pose joints[BONES]);

#endif

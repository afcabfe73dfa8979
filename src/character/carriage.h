/* How someone on their feet carries themselves: the pose that goes with what the footwork does. */
#ifndef TAC_CHARACTER_CARRIAGE_H
#define TAC_CHARACTER_CARRIAGE_H

#include "character/character.h"

/* The trunk and arms. */
void carriage_pose(character *self, float dt);

/* Chooses the pelvis's height, and hangs the legs from where it really is. */
void carriage_settle(character *self, float dt);

/* The highest that the meant pelvis can be, now and a moment on at this velocity, with both feet where they belong. */
float carriage_height(const character *self, tac_vec3 velocity);

void carriage_pose_legs(character *self);

/* Where an ankle should be. */
tac_pose carriage_ankle(const character *self, tac_side side);

#endif

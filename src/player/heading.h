/* Which way a player's body faces, from their head and hands. Angles are about +Y in the tracking space, with zero at
 * -Z. */
#ifndef TAC_PLAYER_HEADING_H
#define TAC_PLAYER_HEADING_H

#include "player/input.h"

/* What the head turns about, from the eyes in the head's frame. */
#define NECK_PIVOT ((tac_vec3){0, -0.08f, 0.09f})

/* Where the body would face if it turned at once. */
float heading_wanted(tac_pose head, const hand_sample hands[2]);

float heading_follow(float heading, float wanted, float dt);

#endif

/* The shoulder girdle: a collarbone that turns at the breastbone, and so lends the arm reach. In the chest's frame. */
#ifndef TAC_RIG_GIRDLE_H
#define TAC_RIG_GIRDLE_H

#include "rig/arm.h"

/* About how much further a hand reaches for it, without strain. */
#define GIRDLE_REACH 0.05f

/* The collarbone's inner end, for an arm whose shoulder is at rest. */
tac_vec3 girdle_root(const arm_bones *resting);

/* Where the shoulder goes for a wrist: up and forward with it, and further if the arm wouldn't reach. */
tac_vec3 girdle_shoulder(const arm_bones *resting, tac_vec3 wrist);

/* Turns the collarbone from `shoulder` until the wrist is within `reach`, or as far as it goes. */
tac_vec3 girdle_reach(const arm_bones *resting, tac_vec3 shoulder, tac_vec3 wrist, float reach);

#endif

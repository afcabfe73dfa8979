/* From however someone has landed to the nearest place on the way up the ladder. */
#ifndef TAC_CHARACTER_GATHERING_H
#define TAC_CHARACTER_GATHERING_H

#include "character/postures.h"
#include "physics/port.h"

struct character;

/* A moment of the movement up from a rung, and where on the floor it is. */
typedef struct foothold {
    rung from;
    float share;
    tac_pose root;
} foothold;

/* The one that is least far from how they lie, and leaves room to stand up. */
foothold gathering_choose(const physics *engine, const struct character *self, float ground);

/* How long they take to get there. */
float gathering_seconds(const struct character *self, foothold start);

/* Takes a pose in the world back toward how they landed, by the share of the way that is still to go. */
void gathering_blend(const struct character *self, float left, tac_pose joints[BONES]);

/* Bends each limb of a pose out of the ground, and lifts its end. As `share` goes to 0, so does the change. */
void gathering_lift_limbs(const struct character *self, float ground, float share, tac_pose joints[BONES]);

/* A hand's rotation, bent back as far as keeps its fingers out of the ground. */
tac_quat gathering_level_hand(const struct character *self, tac_side side, tac_pose hand, float ground);

#endif

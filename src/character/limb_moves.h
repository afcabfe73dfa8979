/* Takes one limb of a pose in the world a share of the way into a gesture. Pure geometry: each leaves the pose whole.
 */
#ifndef TAC_CHARACTER_LIMB_MOVES_H
#define TAC_CHARACTER_LIMB_MOVES_H

#include "character/attitude.h"
#include "rig/keyframes.h"

struct character;

/* Only floats, like the next. */
typedef struct hand_up {
    float height;        /* 0 is beside the face, and 1 over the head */
    float spread, ahead; /* from 0 to 1: further out, round a large head; and further forward */
    float swing;         /* of the forearm, outward, in radians */
} hand_up;

typedef enum resting_place {
    RESTING_BY_SIDE, /* as the posture has it */
    RESTING_ON_LAP,
    RESTING_ON_KNEE,
    RESTING_ON_BELLY,
    RESTING_ON_FURNITURE,
} resting_place;

void limb_raise_hand(const struct character *self, tac_side side, hand_up how, float share, tac_pose joints[BONES]);

/* `shares` are by bone, as in a keyframe. */
void limb_set_arm(const struct character *self, tac_side side, const arm_angles *angles, const float shares[3],
                  tac_pose joints[BONES]);

/* Where a hand would rest on their own body. */
hand_rest limb_find_rest(const struct character *self, tac_side side, resting_place where,
                         const tac_pose joints[BONES]);

/* The hand goes on an arc, which is higher the further it goes. */
void limb_rest_arm(const struct character *self, tac_side side, hand_rest rest, float share, tac_pose joints[BONES]);

/* Puts the sole on what they sit or lie on, `reach` ahead of the hip. */
void limb_draw_up_knee(const struct character *self, tac_side side, float reach, float share, tac_pose joints[BONES]);

/* In radians. A knee goes no further than straight. */
void limb_lift_leg(const struct character *self, tac_side side, float lift, float kick, tac_pose joints[BONES]);

#endif

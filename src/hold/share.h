/* Where a body should be when several hands hold it and disagree.
 *
 * Real hands always disagree by more than it takes to use up their strength against each other, which would leave the
 * body neither carried nor damped. So they first agree on one pose, and all drive toward that.
 */
#ifndef TAC_HOLD_SHARE_H
#define TAC_HOLD_SHARE_H

#include "props/joints.h"

typedef struct wish {
    tac_pose grip; /* where the hand is on the body, in the body's frame */
    tac_pose goal; /* where the hand wants to be */
    float strength;
} wish;

/* The body's pose that suits the wishes best, found from `pose` and never far from it. */
tac_pose share_agree(const wish *wishes, size_t count, tac_pose pose);

/* The same for a mechanism that is at `pose`, and can only move on its rail. One hand needs this too: it would spend
 * its strength on pulling a door off its hinges, and its wrist would hold a lever still. */
tac_pose share_agree_on_rail(const wish *wishes, size_t count, tac_pose pose, const rail *track);

#endif

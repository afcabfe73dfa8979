/* Arms that answer a player: they meet a raised hand as a mirror would, and return a hug. */
#ifndef TAC_CHARACTER_GESTURES_H
#define TAC_CHARACTER_GESTURES_H

#include "character/cast.h"

/* Changes the meant pose. */
void gestures_pose(const cast *troupe, character *self, float dt);

/* Whether it answers a raised hand, rather than a hug. */
bool gestures_is_mirroring(const gesture *arm);

#endif

/* Where a new character stands. */
#ifndef TAC_CHARACTER_PLACING_H
#define TAC_CHARACTER_PLACING_H

#include "character/cast.h"

/* Their definition's pose, set upright; or without one, the free floor nearest to the origin. */
tac_pose placing_find(const cast *troupe, const character *self);

#endif

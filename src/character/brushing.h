/* Nothing stops fingers, or the toes of a walker, so they are folded out of the walls and furniture that they brush.
 * In a gesture, fingers are also folded out of the body. */
#ifndef TAC_CHARACTER_BRUSHING_H
#define TAC_CHARACTER_BRUSHING_H

#include "character/cast.h"

/* Changes only the pose on show, once that has been read from the body. */
void brushing_fold(const cast *troupe, character *self);

#endif

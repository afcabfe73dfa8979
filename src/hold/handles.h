/* Where a hand goes on a prop's authored grab points and lines. */
#ifndef TAC_HOLD_HANDLES_H
#define TAC_HOLD_HANDLES_H

#include "props/props.h"

typedef struct handle_fit {
    tac_pose offset; /* of the prop, in the hand's frame */
    slide line;      /* without its friction; empty for a point */
} handle_fit;

/* The best grab point within reach of a hand at this pose. False if there is none. */
bool handles_nearest(const prop *item, tac_side side, tac_pose hand, float palm_offset, handle_fit *fit);

/* The first that suits the side, taken at its middle. The head takes a right hand's. NULL if there is none. */
const tac_grab_point *handles_first(const prop *item, tac_side side, handle_fit *fit);

/* Where something this thick lies against the palm, in the hand's frame. */
tac_vec3 palm_seat(tac_side side, float radius);

#endif

/* Chooses a side for a gesture, and a form of it that this body has room for where it is. */
#ifndef TAC_CHARACTER_GESTURE_CHOICE_H
#define TAC_CHARACTER_GESTURE_CHOICE_H

#include "character/cast.h"

typedef struct gesture_wish {
    tac_gesture kind; /* any before TAC_GESTURE_POINT_TO */
    tac_side side;    /* TAC_NO_SIDE lets them choose */
    const char *target;
    float seconds;     /* zero is the gesture's own */
    tac_vec3 place;    /* to turn to */
    tac_player player; /* who is there, if anyone */
} gesture_wish;

/* Begins it. On failure nothing changes. */
bool gesture_make(cast *troupe, character *self, const gesture_wish *wish, tac_error *error);

#endif

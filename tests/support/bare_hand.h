/* Tracked joints for tests, made from the model hand. */
#ifndef TESTS_SUPPORT_BARE_HAND_H
#define TESTS_SUPPORT_BARE_HAND_H

#include "tactus/player.h"

typedef enum gesture {
    GESTURE_OPEN,
    GESTURE_POINT,
    GESTURE_PINCH,
    GESTURE_FIST,
} gesture;

/* In the same space as `grip`, with the palm behind it as a real one is. */
void bare_hand_joints(tac_side side, tac_pose grip, gesture shape, tac_pose joints[TAC_HAND_JOINTS]);

#endif

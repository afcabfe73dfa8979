/* One body's movements between standing and the floor, fitted to its skin once and then played back. */
#ifndef TAC_RIG_FLOOR_MOVES_H
#define TAC_RIG_FLOOR_MOVES_H

#include "rig/floor/angles.h"
#include "rig/skin/skin.h"

/* Each goes away from standing, and comes after the one that it starts from. */
typedef enum floor_move {
    MOVE_HALF_KNEEL,
    MOVE_KNEEL,
    MOVE_HANDS_DOWN,
    MOVE_LIE_PRONE,
    MOVE_SIT_BACK,
    MOVE_SIT_DOWN,
    MOVE_ELBOWS_DOWN,
    MOVE_LIE_BACK,
    MOVE_SIT_UP,
    FLOOR_MOVES,
} floor_move;

enum {
    MOST_MOVE_STEPS = 48,
};

typedef struct move_frame {
    puppet_angles angles;
    float open[2], leaning[2]; /* of each hand, from 0 to 1 */
} move_frame;

typedef struct floor_moves {
    move_frame frames[FLOOR_MOVES][MOST_MOVE_STEPS + 1];
    int steps[FLOOR_MOVES];
    float seconds[FLOOR_MOVES];
} floor_moves;

void floor_moves_fit(floor_moves *moves, const skeleton *bones, const skin *field, const tac_pose standing[BONES]);

/* Smooth in `share`, and at rest at 0 and 1. */
move_frame floor_moves_at(const floor_moves *moves, floor_move move, float share);

#endif

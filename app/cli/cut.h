/* Cuts an input line short, so that a run can end in the middle of it with the poses as far as they had come. */
#ifndef APP_CLI_CUT_H
#define APP_CLI_CUT_H

#include "tactus/recording.h"

/* A zeroed one is ready. */
typedef struct line_cutter {
    double last_time;
    struct last_poses {
        tac_player player;
        tac_pose head, hands[2];
    } last[TAC_MAX_PLAYERS];

    /* What a cut line points to. */
    tac_line_player players[TAC_MAX_PLAYERS];
    tac_input inputs[TAC_MAX_PLAYERS];
    tac_hand_input hands[TAC_MAX_PLAYERS][2];
} line_cutter;

/* Call it with each line, once the line has been played. */
void cutter_note(line_cutter *cutter, const tac_world *world, const tac_line *line);

/* The next line, ending at `time`, which is before its own. */
tac_line cutter_cut(line_cutter *cutter, const tac_world *world, const tac_line *line, double time);

#endif

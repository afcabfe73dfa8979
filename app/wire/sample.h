/* One moment of a player's input, as a plain value that can be copied and queued. All zeros is nothing tracked. */
#ifndef APP_WIRE_SAMPLE_H
#define APP_WIRE_SAMPLE_H

#include "tactus/player.h"

typedef struct hand_sample {
    tac_hand_input input; /* its `joints` is always NULL */
    bool has_joints;
    tac_pose joints[TAC_HAND_JOINTS];
} hand_sample;

typedef struct input_sample {
    int64_t seq;
    double time; /* the client's clock, in seconds */
    tac_pose head;
    hand_sample hands[2];
    tac_pose joints[TAC_BODY_JOINTS];
} input_sample;

/* Fills in the head, the hands and the body's joints. */
void sample_set_input(input_sample *sample, const tac_input *input);

/* The result points into `sample` and `hands`. */
tac_input sample_get_input(const input_sample *sample, tac_hand_input hands[2]);

/* Moves each pose that is tracked in both a share of the way to `next`'s. Grips and buttons stay. */
void sample_blend_poses(input_sample *sample, const input_sample *next, float share);

#endif

/* A player's entry in an input line. */
#ifndef TAC_IMPORT_INPUT_H
#define TAC_IMPORT_INPUT_H

#include "import/document.h"

typedef struct hand_values {
    tac_hand_input input; /* input_view sets its size and its joints */
    bool has_joints;
    tac_pose joints[TAC_HAND_JOINTS];
} hand_values;

/* The last value of everything, which may be copied. A pose that isn't tracked is all zeros. */
typedef struct input_values {
    tac_pose head;
    hand_values hands[2];
    tac_pose joints[TAC_BODY_JOINTS];
} input_values;

extern const char *const SIDE_NAMES[];

/* Changes the values that the entry mentions. */
bool input_read(const json_t *json, input_values *values, const location *at);

/* The pose that starts at item `first` of a list. */
bool input_read_pose(const json_t *list, size_t first, tac_pose *pose, const location *at);

/* A control's position from `low` to 1. One that isn't a number keeps its last value. */
bool input_read_axis(const json_t *json, float low, float *value, const location *at);

/* Points into `values`. */
tac_input input_view(input_values *values);

/* Mentions every value. */
json_t *input_write(const tac_input *input);

#endif

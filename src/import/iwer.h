/* Recordings made by IWER, the Immersive Web Emulation Runtime.
 *
 *     {"schema": [[id, {"handedness", "hasGrip", "hasHand", "hasGamepad", "numButtons", ...}], ...],
 *      "frames": [[milliseconds, the head's pose..., [id, the target ray's pose..., grip?, joints?, gamepad?], ...]]}
 */
#ifndef TAC_IMPORT_IWER_H
#define TAC_IMPORT_IWER_H

#include "import/input.h"

bool iwer_recognise(const json_t *json);

/* Checks the outline, and gives the number of frames. */
bool iwer_open(const json_t *json, size_t *frame_count, const location *root);

/* Replaces all of `values`. The time is in seconds from the first frame. */
bool iwer_read_frame(const json_t *json, size_t index, double *time, input_values *values, const location *root);

#endif

/* Recordings made by IWER, the Immersive Web Emulation Runtime.
 *
 *     {"schema": [[id, {"handedness", "hasGrip", "hasHand", "hasGamepad", "numButtons", ...}], ...],
 *      "frames": [[milliseconds, the head's pose..., [id, the target ray's pose..., grip?, joints?, gamepad?], ...]]}
 */
#ifndef TAC_IMPORT_IWER_H
#define TAC_IMPORT_IWER_H

#include "import/input.h"

bool iwer_recognise(const json_t *json);

bool iwer_check_outline(const json_t *json, const location *root);

/* `json` has the schema and at least the first frame. Replaces all of `values`. The time is in seconds from that one.
 */
bool iwer_read_frame(const json_t *json, const json_t *frame, size_t index, double *time, input_values *values,
                     const location *root);

#endif

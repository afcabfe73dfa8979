/* Measures a player from a straight pose and arm circles. */
#ifndef TAC_PLAYER_CALIBRATION_H
#define TAC_PLAYER_CALIBRATION_H

#include "base/fields.h"
#include "player/input.h"
#include "tactus/rig.h"

#define CALIBRATION_SAMPLES 320

typedef struct calibration {
    tac_calibration_step step;
    bool seated;
    float seconds; /* of this step that have counted */
    float waited;  /* and that have passed */
    tac_pose head; /* its mean while it was still */
    uint32_t count;
    tac_vec3 wrists[CALIBRATION_SAMPLES]; /* from the neck, with the left ones mirrored onto the right */
    tac_vec3 last[2];
} calibration;

extern const field calibration_fields[];

float calibration_progress(const calibration *run);

/* `wrists` are in the tracking space, and NULL where not tracked. Returns true when it has ended: then either `advice`
 * is set, or else `profile`. */
bool calibration_update(calibration *run, tac_pose head, const tac_vec3 *wrists[2], float dt, tac_profile *profile,
                        const char **advice);

/* The measurements with guesses in place of zeros. `eyes` is their height when first seen. */
tac_profile profile_completed(tac_profile known, float eyes);

#endif

/* The last moments of a held prop's motion, and the throw that they amount to.
 *
 * People let go a little after their swing's peak, when the hand has slowed and turned. They mean the peak.
 */
#ifndef TAC_HOLD_SWING_H
#define TAC_HOLD_SWING_H

#include "base/fields.h"
#include "tactus/core.h"

#define SWING_SAMPLES 24

typedef struct swing_sample {
    tac_vec3 position; /* of the centre of mass */
    tac_vec3 spin;
    float age;
} swing_sample;

typedef struct swing {
    swing_sample samples[SWING_SAMPLES]; /* newest first; those that are all zero are unused */
} swing;

extern const field swing_fields[];

/* `ride` is the velocity of the thrower as a whole, which is no part of the swing. */
void swing_note(swing *path, tac_vec3 position, tac_vec3 spin, tac_vec3 ride, float dt);

/* The motion at the peak of speed within the last `seconds`. False if too little is known, the peak is under `slowest`,
 * or the prop has since stopped. */
bool swing_peak(const swing *path, float seconds, float slowest, tac_vec3 *velocity, tac_vec3 *spin);

#endif

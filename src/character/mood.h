/* How a character feels, as far as their body shows it. All zeros is neutral, and changes nothing. */
#ifndef TAC_CHARACTER_MOOD_H
#define TAC_CHARACTER_MOOD_H

#include "base/fields.h"
#include "rig/keyframes.h"

typedef struct temper {
    float valence, vigour;               /* both from -1 to 1 */
    float wanted_valence, wanted_vigour; /* which those ease to */
    double breath_lead;                  /* the seconds by which their breathing has run ahead of the clock */
} temper;

extern const field temper_fields[];

/* Energy is from 0 to 1. */
void mood_set(temper *mood, float valence, float energy);
float mood_energy(const temper *mood);

void mood_update(temper *mood, float dt);

/* Factors on a movement's size and speed. */
float mood_size(const temper *mood);
float mood_speed(const temper *mood);

/* Adds how they carry their trunk, head and shoulders. */
void mood_bear(const temper *mood, keyframe *bearing);

/* Adds their resting face, which gives way to any other feeling and to a mouth that speaks, by 0 to 1. */
void mood_show(const temper *mood, float talking, float shown[EXPRESSIONS]);

#endif

/* Sound as overlapping frames of 30 ms, one for each 10 ms, and their spectra. */
#ifndef APP_SPEECH_EARS_SPECTRUM_H
#define APP_SPEECH_EARS_SPECTRUM_H

#include "speech/audio.h"

#include <complex.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    HOP = MICROPHONE_RATE / 100,
    FRAME_LENGTH = 3 * HOP,
    FOURIER_LENGTH = 512,
    BIN_COUNT = FOURIER_LENGTH / 2 + 1,
    BAND_COUNT = 17,
    HISTORY_LENGTH = 16384,
};

/* The first bin of each band, and the end of the last: 125 Hz to 7 kHz, about as an ear parts them. */
extern const int BAND_STARTS[BAND_COUNT + 1];

/* The last second of a sound. A zeroed one is silent. */
typedef struct sound_history {
    float samples[HISTORY_LENGTH];
    size_t count; /* ever added */
} sound_history;

static inline void history_add(sound_history *self, float sample)
{
    self->samples[self->count++ % HISTORY_LENGTH] = sample;
}

/* The newest is 0 samples ago, and what is yet to come is silent. */
static inline float history_get(const sound_history *self, int ago)
{
    return ago < 0 ? 0 : self->samples[(self->count - 1 - (size_t)ago) % HISTORY_LENGTH];
}

static inline float power_of(float complex value)
{
    return crealf(value) * crealf(value) + cimagf(value) * cimagf(value);
}

/* In place, for a power of two up to HISTORY_LENGTH. The inverse undoes it exactly. */
void fourier_transform(float complex *values, int count, bool inverse);

/* Of the frame that ended `ago` samples ago. White noise gives each bin its own power. */
void spectrum_take(const sound_history *sound, int ago, float complex bins[BIN_COUNT]);

/* Adds a frame to `overlap`, and takes out the HOP samples that are now whole. */
void spectrum_play(const float complex bins[BIN_COUNT], float overlap[FRAME_LENGTH], float samples[HOP]);

float band_sum(const float powers[BIN_COUNT], int band);

#endif

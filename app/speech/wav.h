/* Reads WAV files as synthesisers write them, and changes a sound's rate. */
#ifndef APP_SPEECH_WAV_H
#define APP_SPEECH_WAV_H

#include "tactus/core.h"

/* One channel. Free the samples. */
typedef struct waveform {
    int16_t *samples;
    size_t count;
    uint32_t rate;
} waveform;

/* Takes whole numbers of 8 to 32 bits, or floats, and mixes the channels. A streamed file's sizes may be wrong. */
bool wav_read(const void *bytes, size_t size, waveform *read, tac_error *error);

/* The same for 16-bit samples with no header. */
bool wav_read_bare(const void *bytes, size_t size, uint32_t rate, waveform *read, tac_error *error);

/* False, with the sound as it was, if memory runs out. */
bool waveform_resample(waveform *self, uint32_t rate);

#endif

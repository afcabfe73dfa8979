/* Synthesised speech, mixed into tracks at the microphone's rate. */
#ifndef TESTS_SPEECH_SOUNDS_H
#define TESTS_SPEECH_SOUNDS_H

#include "net/child.h"
#include "speech/audio.h"
#include "speech/ears/dice.h"
#include "speech/wav.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLES(seconds) ((size_t)lround((seconds)*MICROPHONE_RATE))

/* In one of espeak-ng's voices, or "flite:" and one of flite's. It starts and ends with its sound. */
static inline waveform say(const char *voice, const char *text)
{
    const char *espeak[] = {"espeak-ng", "--stdout", "-v", voice, text, NULL};
    const char *flite[] = {"flite", "-voice", voice + strcspn(voice, ":") + 1, "-t", text, "-o", "/dev/stdout", NULL};
    size_t size = 0, first = 0;
    tac_error error = {0};
    waveform sound = {0};
    char *wav = child_run(&(child_def){.arguments = strchr(voice, ':') ? flite : espeak},
                          &(child_job){NULL, 8 << 20, 120, NULL}, &size, &error);
    if (!wav || !wav_read(wav, size, &sound, &error) || !waveform_resample(&sound, MICROPHONE_RATE)) {
        print_error("%s\n", error.message);
        abort();
    }
    free(wav);
    while (first < sound.count && abs(sound.samples[first]) < 100)
        first++;
    while (sound.count > first && abs(sound.samples[sound.count - 1]) < 100)
        sound.count--;
    sound.count -= first;
    memmove(sound.samples, sound.samples + first, sound.count * sizeof *sound.samples);
    return sound;
}

static inline waveform silence(double seconds)
{
    return (waveform){calloc(SAMPLES(seconds), sizeof(int16_t)), SAMPLES(seconds), MICROPHONE_RATE};
}

static inline double seconds_of(waveform sound)
{
    return (double)sound.count / MICROPHONE_RATE;
}

static inline void add_sample(waveform track, size_t at, double value)
{
    if (at < track.count)
        track.samples[at] = (int16_t)lround(fmax(INT16_MIN, fmin(INT16_MAX, track.samples[at] + value)));
}

static inline void mix(waveform track, waveform sound, double seconds, double gain)
{
    for (size_t i = 0, at = SAMPLES(seconds); i < sound.count; i++)
        add_sample(track, at + i, gain * sound.samples[i]);
}

static inline double level_of(waveform sound)
{
    double energy = 0;
    for (size_t i = 0; i < sound.count; i++)
        energy += (double)sound.samples[i] * sound.samples[i];
    return sqrt(energy / (double)sound.count);
}

/* Like a fan's: strongest below 600 Hz, where speech is too. `level` is its root mean square. */
static inline void add_noise(waveform track, double level, uint64_t seed)
{
    dice chance = {seed};
    double noise = 0;
    for (size_t i = 0; i < track.count; i++) {
        noise = 0.8 * noise + 0.6 * sqrt(3) * level * (2 * dice_roll(&chance) - 1);
        add_sample(track, i, noise);
    }
}

#endif

/* A vowel is told by its first two formants, which are peaks of a linear predictor's spectrum; the jaw by loudness. */
#include "speech/visemes.h"

#include "speech/audio.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RATE 8000 /* vowels need no more, and hisses lie above it */
#define WINDOW 256
#define ORDER 10
#define BINS 100      /* of the spectrum, up to half the rate */
#define SILENCE 60.0f /* a level, in a sample's units */

/* Of a sentence's usual level. An "m" is about as loud as the first, and the lips are closed for it. */
#define HUM 0.36f
#define SHOUT 1.3f

typedef struct formants {
    float first, second; /* Hz; zero if there is none */
} formants;

/* Between those of low and high voices. VRM's `ih` is the vowel of "see", and its `ee` that of "bed". */
static const struct {
    tac_expression shape;
    formants typical;
} VOWELS[] = {
    {TAC_EXPRESSION_AA, {780, 1300}}, {TAC_EXPRESSION_IH, {320, 2350}}, {TAC_EXPRESSION_OU, {330, 1150}},
    {TAC_EXPRESSION_EE, {580, 1950}}, {TAC_EXPRESSION_OH, {540, 900}},
};

static float sample_at(const waveform *sound, long index)
{
    return index >= 0 && (size_t)index < sound->count ? (float)sound->samples[index] : 0;
}

/* Writes the window round `time` with its treble raised, and returns its level without that. */
static float cut_window(const waveform *sound, float time, double window[WINDOW])
{
    long start = lroundf(time * RATE) - WINDOW / 2;
    double energy = 0;
    for (long i = 0; i < WINDOW; i++) {
        double taper = 0.54 - 0.46 * cos(2 * M_PI * (double)i / (WINDOW - 1)), now = sample_at(sound, start + i);
        window[i] = taper * (now - 0.9 * sample_at(sound, start + i - 1));
        energy += taper * now * now;
    }
    return (float)sqrt(energy / (0.54 * WINDOW));
}

/* By the Levinson-Durbin recursion. */
static void fit_predictor(const double window[WINDOW], double terms[ORDER + 1])
{
    double likeness[ORDER + 1] = {0};
    for (int lag = 0; lag <= ORDER; lag++)
        for (int i = lag; i < WINDOW; i++)
            likeness[lag] += window[i] * window[i - lag];
    memset(terms, 0, (ORDER + 1) * sizeof *terms);
    terms[0] = 1;
    double miss = likeness[0] * 1.0001 + 1e-9;
    for (int order = 1; order <= ORDER; order++) {
        double sum = 0, before[ORDER + 1];
        for (int i = 0; i < order; i++)
            sum += terms[i] * likeness[order - i];
        double reflection = -sum / miss;
        memcpy(before, terms, sizeof before);
        for (int i = 1; i <= order; i++)
            terms[i] += reflection * before[order - i];
        miss *= 1 - reflection * reflection;
    }
}

/* The inverse of the spectrum's power. */
static double damping_at(const double terms[ORDER + 1], int bin)
{
    double real = 0, imaginary = 0;
    for (int i = 0; i <= ORDER; i++) {
        real += terms[i] * cos(M_PI * bin * i / BINS);
        imaginary += terms[i] * sin(M_PI * bin * i / BINS);
    }
    return real * real + imaginary * imaginary;
}

static formants find_formants(const double window[WINDOW])
{
    double terms[ORDER + 1], damping[BINS];
    fit_predictor(window, terms);
    for (int bin = 0; bin < BINS; bin++)
        damping[bin] = damping_at(terms, bin);
    formants found = {0};
    for (int bin = 4; bin < BINS - 1 && found.second == 0; bin++)
        if (damping[bin] < damping[bin - 1] && damping[bin] <= damping[bin + 1])
            *(found.first == 0 ? &found.first : &found.second) = (float)bin * RATE / 2 / BINS;
    return found;
}

static tac_expression nearest_vowel(formants heard)
{
    size_t best = 0;
    float least = INFINITY;
    for (size_t i = 0; i < sizeof VOWELS / sizeof *VOWELS; i++) {
        float distance =
            hypotf(logf(heard.first / VOWELS[i].typical.first), logf(heard.second / VOWELS[i].typical.second));
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return VOWELS[best].shape;
}

/* Its weight is still a level. */
static tac_viseme read_key(const waveform *sound, float time, tac_expression last)
{
    double window[WINDOW];
    float level = cut_window(sound, time, window);
    if (level < SILENCE)
        return TAC_DEF(tac_viseme, .time = time, .shape = last);
    formants heard = find_formants(window);
    return TAC_DEF(tac_viseme, .time = time, .shape = heard.second > 0 ? nearest_vowel(heard) : last, .weight = level);
}

/* So that a quiet voice opens the mouth as far as a loud one. */
static void scale_weights(tac_viseme *keys, size_t count)
{
    double squares = 0, sum = 0;
    for (size_t i = 0; i < count; i++) {
        squares += (double)keys[i].weight * keys[i].weight;
        sum += keys[i].weight;
    }
    for (size_t i = 0; i < count && sum > 0; i++) {
        float weight = (keys[i].weight * (float)(sum / squares) - HUM) / (SHOUT - HUM);
        keys[i].weight = roundf(fminf(fmaxf(weight, 0), 1) * 100) / 100;
    }
}

bool visemes_find(const waveform *sound, viseme_track *found)
{
    size_t count = sound->count * VISEMES_PER_SECOND / VOICE_RATE + 2;
    tac_viseme *keys = calloc(count, sizeof *keys);
    waveform low = {calloc(sound->count + 1, sizeof *sound->samples), sound->count, sound->rate};
    if (low.samples)
        memcpy(low.samples, sound->samples, sound->count * sizeof *sound->samples);
    bool ok = keys && low.samples && waveform_resample(&low, RATE);
    for (size_t i = 0; ok && i < count; i++)
        keys[i] = read_key(&low, (float)i / VISEMES_PER_SECOND, i ? keys[i - 1].shape : TAC_EXPRESSION_AA);
    free(low.samples);
    if (!ok) {
        free(keys);
        return false;
    }
    keys[count - 1].weight = 0;
    scale_weights(keys, count);
    *found = (viseme_track){keys, count};
    return true;
}

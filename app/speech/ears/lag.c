/* A normalised cross-correlation. Both sounds are whitened first, since any two vowels are otherwise much alike. */
#include "speech/ears/lag.h"

#include <math.h>

enum {
    SPREAD = 4,    /* bins each way, over which harmonics are smoothed */
    TOP_BIN = 160, /* 5 kHz, above which a fraction of a sample matters, and resamplers differ */
    FADE = 32,     /* samples, so that the cut makes no click */
    FINE = HISTORY_LENGTH / FOURIER_LENGTH,
};

/* They flatten the spectrum where it stands above the noise, and drop the rest. */
static void choose_weights(const sound_history *heard, int length, const float *noise, float weights[BIN_COUNT])
{
    float powers[BIN_COUNT] = {0}, most = 0;
    int frames = 0;
    for (int ago = 0; ago + FRAME_LENGTH <= length; ago += HOP, frames++) {
        float complex bins[BIN_COUNT];
        spectrum_take(heard, ago, bins);
        for (int k = 0; k < BIN_COUNT; k++)
            most = fmaxf(most, powers[k] += power_of(bins[k]));
    }
    for (int k = SPREAD; k < TOP_BIN; k++) {
        float power = 0, hiss = 0;
        for (int near = k - SPREAD; near <= k + SPREAD; near++) {
            power += powers[near];
            hiss += (float)frames * noise[near];
        }
        weights[k] = sqrtf(fmaxf(0, 1 - 3 * hiss / (power + hiss)) / (power + 10 * hiss + 2e-3f * most));
    }
}

/* Leaves the correlation in the real parts of `results`, and what was played, whitened, in the imaginary parts. Returns
 * the energy of what was heard, whitened. */
static float correlate(lag_finder *self, const float *weights)
{
    float energy = 0;
    fourier_transform(self->both, HISTORY_LENGTH, false);
    for (int k = 0; k < HISTORY_LENGTH; k++) {
        int mirror = (HISTORY_LENGTH - k) % HISTORY_LENGTH, fine = k < mirror ? k : mirror;
        float part = (float)(fine % FINE) / FINE;
        float weight = fine / FINE < TOP_BIN ? weights[fine / FINE] * (1 - part) + weights[fine / FINE + 1] * part : 0;
        float complex heard = 0.5f * weight * (self->both[k] + conjf(self->both[mirror]));
        float complex played = -0.5f * I * weight * (self->both[k] - conjf(self->both[mirror]));
        self->results[k] = played * conjf(heard) + I * played;
        energy += power_of(heard);
    }
    fourier_transform(self->results, HISTORY_LENGTH, true);
    return energy / HISTORY_LENGTH;
}

/* An echo is seldom a whole number of samples late. This is the square of how much higher the peak truly is. */
static float rise_between_samples(const lag_finder *self, int lag)
{
    float peak = crealf(self->results[lag]), after = crealf(self->results[lag + 1]);
    float before = crealf(self->results[(lag + HISTORY_LENGTH - 1) % HISTORY_LENGTH]);
    float bend = peak * (2 * peak - before - after);
    float rise = bend > 0 ? 1 + (after - before) * (after - before) / (8 * bend) : 1;
    return fminf(rise * rise, 1.5f);
}

lag_match lag_find(lag_finder *self, const sound_history *heard, const sound_history *played, int length,
                   const float noise[BIN_COUNT])
{
    float weights[BIN_COUNT] = {0};
    choose_weights(heard, length, noise, weights);
    for (int ago = 0; ago < HISTORY_LENGTH; ago++) {
        float fade = fminf(1, (float)(ago < length - ago ? ago : length - ago) / FADE);
        self->both[ago] = (fade > 0 ? fade * history_get(heard, ago) : 0) + I * history_get(played, ago);
    }
    double heard_energy = correlate(self, weights), played_energy = 0;
    lag_match best = {0};
    for (int lag = -length; lag <= LONGEST_LAG && heard_energy > 0; lag++) {
        double together = lag < 0 ? 0 : crealf(self->results[lag]), leaving = lag < 0 ? 0 : cimagf(self->results[lag]);
        double coming = cimagf(self->results[lag + length]);
        double share = together * together / (heard_energy * (played_energy + 1e-3 * heard_energy));
        if (share > best.share)
            best = (lag_match){lag, (float)share, (float)(heard_energy / played_energy)};
        played_energy += coming * coming - leaving * leaving;
    }
    best.share *= rise_between_samples(self, best.lag);
    return best;
}

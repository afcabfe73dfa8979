#include "speech/ears/echo.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DECIBEL 0.2303f /* as a natural logarithm of power */

#define UNFOUND_LEAK 3e-4f /* of what a browser's own canceller leaves, which matches nothing */
#define LEAST_LEAK 1e-3f   /* of the echo's own power */
#define DRIFT 2e-4         /* of a tap's power, for each frame */
#define LEAST_SHARE 0.3f   /* that two sounds have in common, for one to be the other's echo */
#define SAME_LAG 24        /* samples */
#define RINGING_FRAMES (LONGEST_LAG / HOP + 60)

/* ---- Filtering ---- */

static void restart_filter(echo_filter *self, float gain)
{
    *self = (echo_filter){0};
    for (int i = 0; i < ECHO_TAPS; i++)
        self->doubt[i][i] = gain * (i == 1 ? 2 : 0.1 * pow(0.8, i));
}

/* Takes the echo out of `bin`, learns from what is left, and returns the power of the echo that it may have missed. */
static float filter(echo_filter *self, float complex *bin, float noise, float gain)
{
    double complex left = *bin, toward[ECHO_TAPS];
    double missed = 0, loudness = 0;
    for (int i = 0; i < ECHO_TAPS; i++) {
        left -= self->taps[i] * self->played[i];
        loudness += power_of(self->played[i]);
    }
    *bin = (float complex)left;
    self->error = 0.5f * (self->error + power_of(*bin));
    if (loudness * gain < noise)
        return 0;
    for (int i = 0; i < ECHO_TAPS; i++) {
        double complex sum = 0;
        for (int j = 0; j < ECHO_TAPS; j++)
            sum += self->doubt[i][j] * conjf(self->played[j]);
        toward[i] = sum;
        missed += creal(self->played[i] * sum);
    }
    /* Frames overlap, so each tells less than it seems to. Someone's talking makes the error large, and the step small.
     */
    double trust = 1 / (fabs(missed) + 2 * (self->error + noise));
    for (int i = 0; i < ECHO_TAPS; i++) {
        double complex step = toward[i] * trust;
        self->taps[i] += step * left;
        for (int j = 0; j < i; j++)
            self->doubt[j][i] = conj(self->doubt[i][j] -= step * conj(toward[j]));
        self->doubt[i][i] += DRIFT * power_of((float complex)self->taps[i]) - creal(step * conj(toward[i]));
    }
    return (float)fabs(missed);
}

static void take_played(echo_canceller *self, int ago)
{
    float complex bins[BIN_COUNT];
    spectrum_take(&self->played, ago + (self->found ? self->match.lag - HOP : 0), bins);
    float decay = self->found ? 0.75f : 0.97f;
    for (int k = 0; k < BIN_COUNT; k++) {
        float complex *played = self->filters[k].played;
        memmove(played + 1, played, (ECHO_TAPS - 1) * sizeof *played);
        played[0] = bins[k];
        self->tail[k] = fmaxf(decay * self->tail[k], power_of(bins[k]));
    }
}

static void cancel_frame(echo_canceller *self, int ago, const float *noise, echo_frame *out)
{
    struct echo_balance balance = {0};
    spectrum_take(&self->heard, ago, out->bins);
    if (self->since_played > 0)
        take_played(self, ago);
    for (int k = 0; k < BIN_COUNT; k++) {
        float complex heard = out->bins[k];
        bool filters = self->found && self->since_played > 0;
        out->echo[k] = filters ? filter(&self->filters[k], &out->bins[k], noise[k], self->match.gain) : 0;
        out->powers[k] = power_of(out->bins[k]);
        balance.heard += power_of(heard);
        balance.left += out->powers[k];
        balance.guessed += power_of(heard - out->bins[k]);
        balance.overlap += crealf(out->bins[k] * conjf(heard - out->bins[k]));
    }
    memmove(self->recent + 1, self->recent, sizeof self->recent - sizeof balance);
    self->recent[0] = balance;
}

/* ---- What the filters leave ---- */

static float get_leak(const echo_canceller *self, int band)
{
    return expf(self->leaks[band]) * (self->found ? self->match.gain : UNFOUND_LEAK);
}

/* It settles where a quarter of the frames have more. What has far more is probably speech. */
static void follow_leak(echo_canceller *self, int band, const float *noise, bool talking, const echo_frame *frame)
{
    float left = band_sum(frame->powers, band), hiss = band_sum(noise, band);
    float expected = get_leak(self, band) * band_sum(self->tail, band), step = 0;
    if (left < expected)
        step = -0.4f;
    else if (left > 4 * hiss && left < 100 * expected)
        step = talking ? 0.02f : left < 5 * expected ? 1.2f : 0.3f;
    self->leaks[band] = fminf(fmaxf(self->leaks[band] + step * DECIBEL, logf(LEAST_LEAK)), self->found ? 1 : 4);
}

static void add_leaks(echo_canceller *self, const float *noise, bool talking, echo_frame *frame)
{
    for (int band = 0; band < BAND_COUNT; band++) {
        float leak = get_leak(self, band);
        int end = band + 1 < BAND_COUNT ? BAND_STARTS[band + 1] : BIN_COUNT;
        for (int k = band ? BAND_STARTS[band] : 0; k < end; k++)
            frame->echo[k] += leak * self->tail[k];
        follow_leak(self, band, noise, talking, frame);
    }
}

void echo_cancel(echo_canceller *self, const int16_t *heard, const int16_t *played, const float noise[BIN_COUNT],
                 bool talking, echo_frame *out)
{
    self->since_played -= self->since_played > 0;
    for (int i = 0; i < HOP; i++) {
        history_add(&self->heard, heard[i]);
        history_add(&self->played, played[i]);
        self->since_played = abs(played[i]) > 8 ? RINGING_FRAMES : self->since_played;
    }
    cancel_frame(self, 0, noise, out);
    if (self->since_played > 0)
        add_leaks(self, noise, talking, out);
    else
        memset(self->tail, 0, sizeof self->tail);
}

/* ---- Finding it ---- */

/* Starts afresh, and learns from the frames that have just passed. */
static void follow(echo_canceller *self, lag_match match, int frames, const float *noise)
{
    self->found = true;
    self->match = match;
    memset(self->leaks, 0, sizeof self->leaks);
    memset(self->tail, 0, sizeof self->tail);
    for (int k = 0; k < BIN_COUNT; k++)
        restart_filter(&self->filters[k], match.gain);
    for (int ago = frames + ECHO_TAPS; ago-- > 0;) {
        echo_frame passed;
        if (ago < frames)
            cancel_frame(self, ago * HOP, noise, &passed);
        else
            take_played(self, ago * HOP);
    }
}

static struct echo_balance sum_recent(const echo_canceller *self, int frames)
{
    struct echo_balance sum = {0};
    for (int i = 0; i < frames && i < ECHO_MEMORY; i++) {
        sum.heard += self->recent[i].heard;
        sum.left += self->recent[i].left;
        sum.guessed += self->recent[i].guessed;
        sum.overlap += self->recent[i].overlap;
    }
    return sum;
}

bool echo_explain(echo_canceller *self, int frames, const float noise[BIN_COUNT])
{
    if (self->since_played == 0)
        return false;
    frames = frames * HOP < LONGEST_MATCH ? frames : LONGEST_MATCH / HOP;
    lag_match match = lag_find(&self->finder, &self->heard, &self->played, frames * HOP, noise);
    struct echo_balance sum = sum_recent(self, frames);
    bool moved = !self->found || abs(match.lag - self->match.lag) > SAME_LAG;
    /* A voice over the echo has nothing in common with the filters' guess, but a louder or shifted echo has. */
    bool changed = sum.overlap * sum.overlap > 0.4f * sum.left * sum.guessed || sum.left > 1.5f * sum.heard;
    if (match.share < LEAST_SHARE || !(moved || changed || sum.left > 3 * (1 - match.share) * sum.heard))
        return false;
    follow(self, match, frames, noise);
    return true;
}

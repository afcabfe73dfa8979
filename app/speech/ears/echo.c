#include "speech/ears/echo.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DECIBEL 0.2303f /* as a natural logarithm of power */

#define UNFOUND_LEAK 3e-4f /* of what a browser's own canceller leaves, which matches nothing */
#define LEAST_LEAK 1e-3f   /* of the echo's own power */
#define DISTORTION 0.2f    /* of the power played, which a loudspeaker may spread over all bins */
#define SAME_LAG 24        /* samples */
#define LONG_MATCH 20      /* frames */
#define FIRST_WORDS 100    /* frames */
#define RINGING_FRAMES (LONGEST_LAG / HOP + 60)

/* ---- Filtering ---- */

static void restart_filter(echo_filter *self, float gain)
{
    *self = (echo_filter){0};
    for (int i = 0; i < ECHO_TAPS; i++)
        self->doubt[i][i] = gain * (i == 1 ? 2 : 0.1 * pow(0.8, i));
}

/* Takes the echo out of `bin`, learns from what is left, and returns the power of the echo that it may have missed. */
static float filter(echo_filter *self, float complex *bin, float noise, float gain, float drift)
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
        self->doubt[i][i] += drift * power_of((float complex)self->taps[i]) - creal(step * conj(toward[i]));
    }
    return (float)fabs(missed);
}

static void take_played(echo_canceller *self, int ago)
{
    float complex bins[BIN_COUNT];
    spectrum_take(&self->played, ago + (self->found ? self->match.lag - HOP : 0), bins);
    float decay = self->found ? 0.75f : 0.97f, spread = 0;
    for (int k = 0; k < BIN_COUNT; k++)
        spread += DISTORTION / BIN_COUNT * power_of(bins[k]);
    for (int k = 0; k < BIN_COUNT; k++) {
        float complex *played = self->filters[k].played;
        memmove(played + 1, played, (ECHO_TAPS - 1) * sizeof *played);
        played[0] = bins[k];
        self->playing[k] = power_of(bins[k]) + spread;
        self->tail[k] = fmaxf(decay * self->tail[k], self->playing[k]);
    }
}

/* The part of a tap's power by which it may change in a frame. Two sound cards' clocks drift apart, which turns the
 * higher bins faster. */
static float drift_of(int bin)
{
    return 2e-4f + 2e-7f * (float)(bin * bin);
}

static void cancel_frame(echo_canceller *self, int ago, const float *noise, echo_frame *out)
{
    spectrum_take(&self->heard, ago, out->bins);
    if (self->since_played > 0)
        take_played(self, ago);
    bool filters = self->found && self->since_played > 0;
    struct echo_balance *balances = memset(self->recent[self->frames++ % ECHO_MEMORY], 0, sizeof *self->recent);
    for (int k = 0, band = 0; k < BIN_COUNT; k++) {
        float complex heard = out->bins[k];
        out->echo[k] = filters ? filter(&self->filters[k], &out->bins[k], noise[k], self->match.gain, drift_of(k)) : 0;
        out->powers[k] = power_of(out->bins[k]);
        band += band + 1 < BAND_COUNT && k == BAND_STARTS[band + 1];
        balances[band].heard += power_of(heard);
        balances[band].left += out->powers[k];
        balances[band].guessed += power_of(heard - out->bins[k]);
        balances[band].overlap += out->bins[k] * conjf(heard - out->bins[k]);
    }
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
    if (left < expected) /* a pause says nothing of how well the next word will be cancelled */
        step = band_sum(self->playing, band) > 0.2f * band_sum(self->tail, band) ? -0.5f : 0;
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
    self->frames_played += self->since_played == RINGING_FRAMES;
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
    /* The room is still the same, so what the filters used to leave is a guide. */
    float guess = logf(fminf(1, 0.15f + 3 * fabsf(1 - match.share)));
    for (int band = 0; band < BAND_COUNT; band++)
        self->leaks[band] = self->found ? fminf(guess, self->leaks[band] + 15 * DECIBEL) : guess;
    self->found = true;
    self->match = match;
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

/* The least share that this echo has with nobody speaking over it. In a room it varies more. */
static float share_alone(const echo_canceller *self)
{
    float usual = fminf(1, self->match.share);
    return fmaxf(0.25f, 0.75f * usual * usual);
}

/* Whether the filters have lately been wrong, by how much of what they leave is only their guess again, louder or
 * shifted. A voice over the echo has nothing in common with that guess, even if it says the same words. */
static bool has_changed(const echo_canceller *self, lag_match match)
{
    float heard = 0, left = 0, guessed = 0, alike = 0;
    for (int band = 0; band < BAND_COUNT; band++) {
        float complex overlap = 0;
        float in_band = 1;
        for (int i = 0; i < ECHO_MEMORY; i++) {
            heard += self->recent[i][band].heard;
            left += self->recent[i][band].left;
            in_band += self->recent[i][band].guessed;
            overlap += self->recent[i][band].overlap;
        }
        guessed += in_band;
        alike += power_of(overlap) / in_band;
    }
    if (abs(match.lag - self->match.lag) > SAME_LAG)
        return match.share >= share_alone(self) || guessed < 0.1f * heard || alike > 0.2f * guessed ||
               alike > 0.35f * left;
    return alike > 0.35f * left || left > fminf(1.5f, 3 * (1 - match.share)) * heard;
}

/* How much of the sound a match must explain. A room's echo gives a half or more, and for a tenth of a second another
 * person in a like voice seldom gives a third; so it asks for more of an echo that it doesn't expect. */
static float share_needed(const echo_canceller *self, lag_match match, int frames)
{
    if (frames >= LONG_MATCH)
        return 0.25f;
    if (!self->found)
        return self->frames_played < FIRST_WORDS ? 0.3f : 0.45f;
    if (abs(match.lag - self->match.lag) <= SAME_LAG)
        return share_alone(self);
    return fabsf(logf(match.gain / self->match.gain)) < 8 * DECIBEL ? fmaxf(0.25f, 0.55f * self->match.share) : 0.7f;
}

bool echo_explain(echo_canceller *self, int frames, const float noise[BIN_COUNT])
{
    if (self->since_played == 0)
        return false;
    frames = frames * HOP < LONGEST_MATCH ? frames : LONGEST_MATCH / HOP;
    lag_match match = lag_find(&self->finder, &self->heard, &self->played, frames * HOP, noise);
    if (match.share < share_needed(self, match, frames) || (self->found && !has_changed(self, match)))
        return false;
    follow(self, match, frames, noise);
    return true;
}

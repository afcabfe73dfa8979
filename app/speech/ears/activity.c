#include "speech/ears/activity.h"

#include <math.h>
#include <string.h>

#define LEAST_NOISE 16.0f /* a power, 78 dB below full scale */
#define STANDS_OUT 5.0f   /* times the power of the noise and echo in a band */
#define LAST(frames) (((uint32_t)1 << (frames)) - 1)

enum {
    SPAN_FRAMES = 25,
    ONSET_FRAMES = 16,    /* an onset is this many frames, */
    ONSET_SOUNDING = 9,   /* of which so many sound, */
    ONSET_SPEECHLIKE = 4, /* and so many are voiced or hiss as an "s" does */
    HANGOVER_FRAMES = 25,
    CHECK_FRAMES = 12,
    FAINT_FRAMES = 40,
};

/* ---- Noise ---- */

static void follow_noise(noise_floor *self, const float *powers)
{
    if (self->frames++ < ACTIVITY_DELAY) /* the first frames are partly from before the start */
        return;
    size_t frame = self->frames - 1 - ACTIVITY_DELAY, span = frame / SPAN_FRAMES;
    for (int k = 1; k + 1 < BIN_COUNT; k++) {
        float power = (powers[k - 1] + powers[k] + powers[k + 1]) / 3;
        float least = self->smoothed[k] += (power - self->smoothed[k]) * fmaxf(0.25f, 1 / (float)(frame + 1));
        float *own = &self->least[span % NOISE_SPANS][k];
        *own = frame % SPAN_FRAMES == 0 || frame < 4 || least < *own ? least : *own;
        for (size_t i = 0; i <= span && i < NOISE_SPANS; i++)
            least = self->least[i][k] < least ? self->least[i][k] : least;
        self->powers[k] = 3 * least; /* the least is about a third of the mean */
    }
}

/* ---- One frame ---- */

static void clean(voice_activity *self, echo_frame *frame, const float *noise, int16_t *cleaned)
{
    for (int k = 0; k < BIN_COUNT; k++) {
        float wanted = frame->powers[k] + noise[k];
        frame->bins[k] *= wanted / (wanted + 2 * frame->echo[k]);
    }
    if (self->muted > 0) {
        self->muted--;
        memset(frame->bins, 0, sizeof frame->bins);
    }
    float samples[HOP];
    spectrum_play(frame->bins, self->overlap, samples);
    for (int i = 0; i < HOP; i++) {
        history_add(&self->cleaned, samples[i]);
        cleaned[i] = (int16_t)lrintf(samples[i] > INT16_MAX   ? INT16_MAX
                                     : samples[i] < INT16_MIN ? INT16_MIN
                                                              : samples[i]);
    }
}

/* Whether the last 40 ms repeat, at a pitch from 60 to 440 Hz. */
static bool is_voiced(const sound_history *sound)
{
    enum {
        STEP = 4,
        SHORTEST = MICROPHONE_RATE / STEP / 440 + 1,
        LONGEST = MICROPHONE_RATE / STEP / 60,
        LENGTH = 96,
    };
    float low[LENGTH + LONGEST] = {0}, best = 0, before = 1;
    for (int i = 0; i < LENGTH + LONGEST; i++)
        for (int j = 0; j < 2 * STEP; j++) /* a band round 700 Hz, which has no rumble */
            low[i] += history_get(sound, i * STEP + j) - history_get(sound, (i + 2) * STEP + j);
    int period = 0;
    for (int lag = 1; lag <= LONGEST; lag++) {
        float together = 0, apart = 1;
        for (int i = 0; i < LENGTH; i++) {
            together += 2 * low[i] * low[i + lag];
            apart += low[i] * low[i] + low[i + lag] * low[i + lag];
        }
        float likeness = together / apart;
        if (likeness > before && likeness > best + (lag == period + 1 ? 0 : 0.05f)) {
            best = likeness;
            period = lag;
        }
        before = likeness;
    }
    return best > 0.55f && period >= SHORTEST;
}

typedef struct frame_shape {
    int standing_out;       /* bands */
    int wide;               /* those of them that aren't far below the strongest. A beep has one or two */
    float power, low, high; /* in all of them; below 1 kHz; above 2.8 kHz */
} frame_shape;

static frame_shape find_shape(const echo_frame *frame, const float *noise)
{
    frame_shape shape = {0};
    float powers[BAND_COUNT];
    for (int band = 0; band < BAND_COUNT; band++) {
        float power = band_sum(frame->powers, band);
        powers[band] = power > STANDS_OUT * (band_sum(noise, band) + band_sum(frame->echo, band)) ? power : 0;
        shape.standing_out += powers[band] > 0;
        shape.power += powers[band];
        shape.low += BAND_STARTS[band] < 32 ? powers[band] : 0;
        shape.high += BAND_STARTS[band] > 90 ? powers[band] : 0;
    }
    for (int band = 0; band < BAND_COUNT; band++)
        shape.wide += powers[band] > 2e-3f * shape.power;
    return shape;
}

static void note_frame(voice_activity *self, frame_shape shape)
{
    /* What is far below the sound before it is the room's ringing, or a breath. */
    self->peak = fmaxf(0.95f * self->peak, shape.power);
    bool sounding = shape.standing_out >= 2 && shape.power > 5e-4f * self->peak;
    bool hisses = shape.high > 0.9f * shape.power, dying = shape.power < 0.03f * self->peak;
    bool speechlike = sounding && shape.wide >= 3 && !dying &&
                      (hisses || (shape.low > 0.1f * shape.power && is_voiced(&self->cleaned)));
    self->sounding = self->sounding << 1 | sounding;
    self->speechlike = self->speechlike << 1 | speechlike;
}

/* ---- Frames in a row ---- */

static bool is_onset(const voice_activity *self)
{
    return (self->sounding & 1) && __builtin_popcount(self->sounding & LAST(ONSET_FRAMES)) >= ONSET_SOUNDING &&
           __builtin_popcount(self->speechlike & LAST(ONSET_FRAMES)) >= ONSET_SPEECHLIKE;
}

static bool is_echo(voice_activity *self, const float *noise)
{
    int frames = 32 - __builtin_clz(self->sounding & LAST(ONSET_FRAMES + 6)); /* since it began to sound */
    self->until_check = CHECK_FRAMES;
    if (!echo_explain(&self->canceller, frames + ACTIVITY_DELAY + 1, noise))
        return false;
    self->sounding = self->speechlike = 0;
    return true;
}

/* One that is too faint to sound is best found now: its loudest syllable alone would be too little to know it by. */
static void look_for_faint_echo(voice_activity *self, const float *noise)
{
    if (!self->canceller.found && self->noise.frames % FAINT_FRAMES == 0 && !(self->sounding & LAST(ONSET_FRAMES)))
        echo_explain(&self->canceller, LONGEST_MATCH / HOP, noise);
}

sound_kind activity_judge(voice_activity *self, const int16_t *heard, const int16_t *played, int16_t *cleaned)
{
    echo_frame frame;
    float noise[BIN_COUNT];
    for (int k = 0; k < BIN_COUNT; k++)
        noise[k] = self->noise.powers[k] + LEAST_NOISE;
    echo_cancel(&self->canceller, heard, played, noise, self->talking, &frame);
    follow_noise(&self->noise, frame.powers);
    clean(self, &frame, noise, cleaned);
    note_frame(self, self->noise.frames > ACTIVITY_DELAY + 1 ? find_shape(&frame, noise) : (frame_shape){0});

    if (!self->talking) {
        look_for_faint_echo(self, noise);
        self->talking = is_onset(self) && !is_echo(self, noise);
        return self->talking ? SOUND_ONSET : self->sounding & LAST(4) ? SOUND_UNSURE : SOUND_QUIET;
    }
    if ((self->sounding & 1) && --self->until_check <= 0)
        is_echo(self, noise);
    self->talking = self->sounding & LAST(HANGOVER_FRAMES);
    return self->sounding & 1 ? SOUND_SPEECH : SOUND_QUIET;
}

void activity_forget(voice_activity *self)
{
    memset(self->overlap, 0, sizeof self->overlap);
    self->muted = ACTIVITY_DELAY;
    self->sounding = self->speechlike = 0;
    self->talking = false;
}

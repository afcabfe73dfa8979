#include "speech/ears/cepstra.h"

#include "speech/ears/dice.h"

#include <math.h>
#include <sphinxbase/fe.h>
#include <stdlib.h>
#include <string.h>

enum {
    PEAK = 20000,
    HISS = 24,     /* the model has never met perfect silence, which a synthesiser or a noise gate makes */
    LEAD = 3200,   /* samples of background at each end, from which the front end learns the noise */
    STRETCH = 800, /* samples */
    MARGIN = 15,   /* quiet frames that are kept beside a loud one */
};

/* The quietest stretch; NULL if even that is speech. */
static const int16_t *find_background(const int16_t *samples, size_t count, int peak)
{
    const int16_t *quietest = NULL;
    long least = (long)STRETCH * peak / 16;
    for (size_t at = 0; at + STRETCH <= count; at += STRETCH / 2) {
        long sum = 0;
        for (size_t i = at; i < at + STRETCH; i++)
            sum += abs(samples[i]);
        if (sum < least) {
            least = sum;
            quietest = samples + at;
        }
    }
    return quietest;
}

static int16_t *level(const int16_t *samples, size_t count)
{
    int16_t *levelled = malloc((count + (size_t)2 * LEAD) * sizeof *levelled);
    int peak = 1;
    for (size_t i = 0; i < count; i++)
        peak = abs(samples[i]) > peak ? abs(samples[i]) : peak;
    const int16_t *background = find_background(samples, count, peak);
    dice chance = {1};
    for (size_t i = 0; levelled && i < count + (size_t)2 * LEAD; i++) {
        int sample = i >= LEAD && i - LEAD < count ? samples[i - LEAD] : background ? background[i % STRETCH] : 0;
        levelled[i] = (int16_t)(sample * PEAK / peak + (int)dice_below(&chance, 2 * HISS + 1) - HISS);
    }
    return levelled;
}

/* The model takes away the mean, which would otherwise depend on how much silence there is. */
static void shorten_pauses(cepstra *self)
{
    float least = INFINITY, most = -INFINITY;
    for (int i = 0; i < self->count; i++) {
        least = fminf(least, self->frames[i][0]);
        most = fmaxf(most, self->frames[i][0]);
    }
    float loud = least + 0.5f * (most - least);
    int kept = 0, keep_until = -1;
    for (int i = -MARGIN; i < self->count; i++) {
        if (i + MARGIN < self->count && self->frames[i + MARGIN][0] >= loud)
            keep_until = i + 2 * MARGIN;
        if (i >= 0 && i <= keep_until)
            memmove(self->frames[kept++], self->frames[i], sizeof self->mean);
    }
    self->count = kept;
}

cepstra cepstra_make(fe_t *front_end, const int16_t *samples, size_t count)
{
    cepstra made = {0};
    int16_t *levelled = level(samples, count);
    fe_start_stream(front_end);
    fe_start_utt(front_end);
    if (!levelled || fe_process_utt(front_end, levelled, count + (size_t)2 * LEAD, &made.frames, &made.count) < 0)
        made.count = 0;
    free(levelled);
    shorten_pauses(&made);
    for (int i = 0; i < made.count; i++)
        for (int k = 0; k < CEPSTRUM_SIZE; k++)
            made.mean[k] += made.frames[i][k] / (float)made.count;
    return made;
}

void cepstra_free(cepstra *self)
{
    if (self->frames)
        fe_free_2d(self->frames);
    *self = (cepstra){0};
}

static float get(const cepstra *self, int at, int k)
{
    return self->frames[at < 0 ? 0 : at < self->count ? at : self->count - 1][k];
}

void cepstra_get_streams(const cepstra *self, int at, float streams[STREAM_COUNT][CEPSTRUM_SIZE])
{
    for (int k = 0; k < CEPSTRUM_SIZE; k++) {
        streams[0][k] = get(self, at, k) - self->mean[k];
        streams[1][k] = get(self, at + 2, k) - get(self, at - 2, k);
        streams[2][k] = get(self, at + 3, k) - get(self, at - 1, k) - get(self, at + 1, k) + get(self, at - 3, k);
    }
}

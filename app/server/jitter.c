#include "server/jitter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ON_TIME 0.95      /* the share of samples that the lag lets arrive before they are needed */
#define CLOCK_JUMP 1.0    /* seconds that a client's clock may gain between two samples */
#define SETTLE_TIME 0.25  /* seconds in which the playhead closes on its aim */
#define SKIP_DISTANCE 0.5 /* seconds behind its aim at which it skips instead */
#define CONTROL_NOISE 0.05f

/* Each hand's grip, trigger and buttons, as levels from 0 to 1. */
#define BUTTONS 4
#define CONTROLS (2 * (2 + BUTTONS))

/* The course of the controls over samples that are about to become one. */
typedef struct course {
    float first[CONTROLS], low[CONTROLS], high[CONTROLS];
} course;

static void read_controls(const input_sample *sample, float levels[CONTROLS])
{
    for (int side = 0; side < 2; side++) {
        const tac_hand_input *hand = &sample->hands[side].input;
        *levels++ = hand->grip;
        *levels++ = hand->trigger;
        for (int button = 0; button < BUTTONS; button++)
            *levels++ = (float)(hand->buttons >> button & 1);
    }
}

static course course_from(const input_sample *sample)
{
    course path;
    read_controls(sample, path.first);
    read_controls(sample, path.low);
    read_controls(sample, path.high);
    return path;
}

/* False if going straight from the first sample to this one would miss a press or a release on the way. */
static bool course_extend(course *path, const input_sample *sample, float noise)
{
    float levels[CONTROLS];
    read_controls(sample, levels);
    for (int i = 0; i < CONTROLS; i++) {
        if (path->high[i] > fmaxf(path->first[i], levels[i]) + noise ||
            path->low[i] < fminf(path->first[i], levels[i]) - noise)
            return false;
        path->low[i] = fminf(path->low[i], levels[i]);
        path->high[i] = fmaxf(path->high[i], levels[i]);
    }
    return true;
}

static void remove_waiting(jitter *buffer, size_t first, size_t count)
{
    buffer->waiting_count -= count;
    memmove(&buffer->waiting[first], &buffer->waiting[first + count],
            (buffer->waiting_count - first) * sizeof(input_sample));
}

/* The oldest waiting sample that isn't a press or a release, or else the oldest. */
static size_t find_spare(const jitter *buffer)
{
    for (size_t i = 0; i + 1 < buffer->waiting_count; i++) {
        course path = course_from(i ? &buffer->waiting[i - 1] : &buffer->current);
        if (course_extend(&path, &buffer->waiting[i], 0) && course_extend(&path, &buffer->waiting[i + 1], 0))
            return i;
    }
    return 0;
}

static int compare_seconds(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* The clocks' offset is inside both measures, so a short history follows their drift. */
static void adapt_lag(jitter *buffer, double transit, double wait)
{
    size_t slot = buffer->history_count++ % JITTER_HISTORY;
    buffer->transits[slot] = transit;
    buffer->waits[slot] = wait;

    size_t count = buffer->history_count < JITTER_HISTORY ? buffer->history_count : JITTER_HISTORY;
    double waits[JITTER_HISTORY], quickest = transit;
    for (size_t i = 0; i < count; i++) {
        waits[i] = buffer->waits[i];
        quickest = fmin(quickest, buffer->transits[i]);
    }
    qsort(waits, count, sizeof(double), compare_seconds);
    buffer->lag = fmin(waits[(size_t)(ON_TIME * (double)count)], quickest + JITTER_MAX_DELAY);
}

void jitter_push(jitter *buffer, const input_sample *sample, double now)
{
    double gap = now - buffer->arrived_at;
    double step = sample->time - buffer->sent_at;
    if (!(step >= 0 && step <= gap + CLOCK_JUMP))
        step = gap;
    buffer->sent_at = sample->time;
    buffer->arrived_at = now;
    buffer->newest += step;

    /* After a silence there is nothing to blend from, and the old measures may no longer hold. */
    if (buffer->history_count == 0 || (gap > JITTER_SILENCE && buffer->waiting_count == 0)) {
        buffer->history_count = 0;
        buffer->playhead = buffer->newest;
        buffer->pulled_at = now;
        step = 0;
    }
    adapt_lag(buffer, now - buffer->newest, now - buffer->newest + step);

    if (buffer->waiting_count == JITTER_CAPACITY)
        remove_waiting(buffer, find_spare(buffer), 1);
    buffer->waiting[buffer->waiting_count] = *sample;
    buffer->waiting[buffer->waiting_count++].time = buffer->newest;
}

/* It changes speed rather than jumping, because a jump in a hand's target would be felt as a jerk. */
static void move_playhead(jitter *buffer, double now)
{
    double elapsed = fmax(now - buffer->pulled_at, 0);
    double behind = now - buffer->lag - (buffer->playhead + elapsed);
    double gain = fmax(behind * fmin(elapsed / SETTLE_TIME, 1), -elapsed / 2);
    buffer->playhead = fmin(buffer->playhead + elapsed + (behind > SKIP_DISTANCE ? behind : gain), buffer->newest);
    buffer->pulled_at = now;
}

/* Takes the samples that the playhead has passed. It goes back to a press or release that no tick would see. */
static void reach_samples(jitter *buffer)
{
    course path = course_from(&buffer->current);
    size_t count = 0;
    while (count < buffer->waiting_count && buffer->waiting[count].time <= buffer->playhead) {
        if (!course_extend(&path, &buffer->waiting[count], CONTROL_NOISE)) {
            buffer->playhead = buffer->waiting[count - 1].time;
            break;
        }
        count++;
    }
    if (count > 0) {
        buffer->current = buffer->waiting[count - 1];
        buffer->playing = true;
        remove_waiting(buffer, 0, count);
    }
}

bool jitter_pull(jitter *buffer, double now, input_sample *sample)
{
    bool silent = buffer->waiting_count == 0 && now - buffer->arrived_at > JITTER_SILENCE;
    if (silent) {
        buffer->current = (input_sample){.seq = buffer->current.seq};
    } else {
        move_playhead(buffer, now);
        reach_samples(buffer);
    }

    *sample = buffer->current;
    if (buffer->waiting_count > 0 && buffer->waiting[0].time > sample->time) {
        double share = (buffer->playhead - sample->time) / (buffer->waiting[0].time - sample->time);
        sample_blend_poses(sample, &buffer->waiting[0], (float)share);
    }
    return buffer->playing;
}

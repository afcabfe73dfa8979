#include "hold/swing.h"

#include "base/array.h"
#include "base/least_squares.h"
#include "base/vecmath.h"

#include <string.h>

/* Longer fits average out more tracking noise, but follow a quick swing less closely. */
#define FIT_SECONDS 0.14f
#define CLOSEST_SAMPLES (1.0f / 150)
#define FEWEST_SAMPLES 4

/* A prop that has less than this share of its peak speed left was stopped on purpose. */
#define STOPPED_SHARE 0.12f

#define STRETCH_SECONDS 0.02f

/* A swing may still be speeding up when the hand opens. */
#define PEAK_AHEAD_SECONDS 0.02f

/* Of a swing that slows more sharply than it sped up, against one that doesn't. */
#define LOPSIDED_ODDS 0.2

static const field sample_fields[] = {
    FIELD(swing_sample, position, FIELD_FLOATS),
    FIELD(swing_sample, spin, FIELD_FLOATS),
    FIELD(swing_sample, age, FIELD_FLOATS),
    {0},
};

const field swing_fields[] = {
    FIELD_OF(swing, samples, swing_sample, sample_fields),
    {0},
};

static size_t count_samples(const swing *path)
{
    size_t count = 0;
    while (count < SWING_SAMPLES && path->samples[count].age > 0)
        count++;
    return count;
}

void swing_note(swing *path, tac_vec3 position, tac_vec3 spin, tac_vec3 ride, float dt)
{
    swing_sample *samples = path->samples;
    size_t count = count_samples(path);
    for (size_t i = 0; i < count; i++) {
        samples[i].age += dt;
        samples[i].position = vec3_mad(samples[i].position, ride, dt);
    }
    if (count < 2 || samples[1].age - samples[0].age >= CLOSEST_SAMPLES)
        memmove(samples + 1, samples, (SWING_SAMPLES - 1) * sizeof *samples);
    samples[0] = (swing_sample){position, spin, dt};
}

/* ---- The peak ---- */

/* The samples as a distance along their path against time. Both are zero at the newest, and negative before. */
typedef struct track {
    const swing_sample *samples;
    size_t count;
    float times[SWING_SAMPLES], distances[SWING_SAMPLES];
} track;

static track unroll(const swing *path)
{
    track line = {.samples = path->samples, .count = 1};
    for (size_t count = count_samples(path); line.count < count; line.count++) {
        size_t i = line.count;
        line.times[i] = path->samples[0].age - path->samples[i].age;
        if (line.times[i] < -FIT_SECONDS && i >= FEWEST_SAMPLES)
            break;
        line.distances[i] =
            line.distances[i - 1] - vec3_distance(path->samples[i].position, path->samples[i - 1].position);
    }
    return line;
}

static float speed_between(const track *line, size_t newer, size_t older)
{
    return (line->distances[newer] - line->distances[older]) / (line->times[newer] - line->times[older]);
}

/* The speed over the quickest short stretch. */
static float peak_speed(const track *line, float seconds)
{
    float quickest = 0;
    for (size_t newer = 0; newer + 1 < line->count && line->times[newer] >= -seconds; newer++) {
        size_t older = newer + 1;
        while (older + 1 < line->count && line->times[newer] - line->times[older] < STRETCH_SECONDS)
            older++;
        quickest = fmaxf(quickest, speed_between(line, newer, older));
    }
    /* A mean over a stretch is a little under its peak. */
    return 1.005f * quickest;
}

/* Fits, on top of a steady speed, one that peaks at `time` like a bell: from nothing `rise` seconds before, to nothing
 * `fall` seconds after. Returns the misses. */
static double fit_bell(const track *line, float time, float rise, float fall)
{
    fit sums = {.terms = 3};
    for (size_t i = 0; i < line->count; i++) {
        float t = clamp(line->times[i] - time, -rise, fall);
        float span = t < 0 ? rise : fall;
        fit_add(&sums, (double[]){1, line->times[i], t / 2 + span * sinf(PI * t / span) / (2 * PI)}, line->distances[i],
                1);
    }
    fit_result bell = fit_solve(sums);
    return bell.weights[2] > 0 ? bell.misses : INFINITY;
}

/* A peak is flat, so noise moves its highest point a long way, and on an arc the direction with it. This is the mean
 * time of many bells' peaks instead, each weighted by how likely it makes the samples. */
static float peak_time(const track *line, float seconds)
{
    static const float rises[] = {0.12f, 0.16f, 0.21f, 0.27f, 0.35f, 0.48f};
    static const float falls[] = {1, 0.55f, 0.3f}; /* as shares of the rise */
    enum {
        TIMES = 24,
        SHAPES = COUNT_OF(rises) * COUNT_OF(falls)
    };
    double misses[TIMES][SHAPES];
    double least = INFINITY;
    for (int i = 0; i < TIMES; i++) {
        for (size_t shape = 0; shape < SHAPES; shape++) {
            float rise = rises[shape / COUNT_OF(falls)];
            misses[i][shape] = fit_bell(line, lerp(PEAK_AHEAD_SECONDS, -seconds, (float)i / (TIMES - 1)), rise,
                                        rise * falls[shape % COUNT_OF(falls)]);
            least = fmin(least, misses[i][shape]);
        }
    }
    double variance = 1.5 * fmax(least / fmax((double)line->count - 5, 1), 1e-8);
    double total = 0;
    double time = 0;
    for (int i = 0; i < TIMES && !isinf(least); i++) {
        for (size_t shape = 0; shape < SHAPES; shape++) {
            double weight =
                exp((least - misses[i][shape]) / (2 * variance)) * (shape % COUNT_OF(falls) ? LOPSIDED_ODDS : 1);
            total += weight;
            time += weight * fminf(lerp(PEAK_AHEAD_SECONDS, -seconds, (float)i / (TIMES - 1)), 0);
        }
    }
    return total > 0 ? (float)(time / total) : 0;
}

static float distance_at(const track *line, float time)
{
    size_t i = 1;
    while (i + 1 < line->count && line->times[i] > time)
        i++;
    return line->distances[i] + speed_between(line, i - 1, i) * (time - line->times[i]);
}

/* Along the path, not in time: a path's shape is simple even where its speed isn't. */
static tac_vec3 direction_at(const track *line, float distance)
{
    float length = -line->distances[line->count - 1];
    float tangent[3];
    for (int axis = 0; axis < 3; axis++) {
        fit sums = {.terms = 3};
        for (size_t i = 0; i < line->count; i++) {
            tac_vec3 p = vec3_sub(line->samples[i].position, line->samples[0].position);
            double s = (line->distances[i] - distance) / length;
            fit_add(&sums, (double[]){1, s, s * s}, axis == 0 ? p.x : axis == 1 ? p.y : p.z, 1);
        }
        tangent[axis] = (float)fit_solve(sums).weights[1];
    }
    return vec3_direction(vec3(tangent[0], tangent[1], tangent[2]), VEC3_ZERO);
}

static tac_vec3 spin_at(const track *line, float time)
{
    tac_vec3 sum = VEC3_ZERO;
    float total = 0;
    for (size_t i = 0; i < line->count; i++) {
        float weight = fmaxf(1 - fabsf(line->times[i] - time) / 0.035f, 1e-6f);
        sum = vec3_mad(sum, line->samples[i].spin, weight);
        total += weight;
    }
    return vec3_scale(sum, 1 / total);
}

bool swing_peak(const swing *path, float seconds, float slowest, tac_vec3 *velocity, tac_vec3 *spin)
{
    track line = unroll(path);
    if (line.count < FEWEST_SAMPLES)
        return false;
    float speed = peak_speed(&line, seconds);
    if (speed < slowest)
        return false;
    float time = peak_time(&line, seconds);
    tac_vec3 direction = direction_at(&line, distance_at(&line, time));
    tac_vec3 last_step = vec3_sub(line.samples[0].position, line.samples[1].position);
    if (vec3_dot(last_step, direction) / -line.times[1] < STOPPED_SHARE * speed)
        return false;
    *velocity = vec3_scale(direction, speed);
    *spin = spin_at(&line, time);
    return true;
}

#include "hold/swing.h"

#include "base/vecmath.h"

#include <string.h>

/* Longer fits average out more tracking noise, but follow a quick swing less closely. */
#define FIT_SECONDS 0.14f
#define CLOSEST_SAMPLES (1.0f / 150)
#define FEWEST_SAMPLES 4

/* A prop that has less than this share of its peak speed left was stopped on purpose. */
#define STOPPED_SHARE 0.12f

/* How much a fit prefers a swing that slows as it sped up, against one that suits the noise. */
#define SYMMETRY 3e-6

/* A throwing arm takes about a quarter of a second from rest to its peak. */
#define BELL_RATE (PI * FIT_SECONDS / 0.25f)

enum {
    MOST_TERMS = 4
};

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

void swing_note(swing *path, tac_vec3 position, tac_vec3 spin, float dt)
{
    swing_sample *samples = path->samples;
    size_t count = count_samples(path);
    for (size_t i = 0; i < count; i++)
        samples[i].age += dt;
    if (count < 2 || samples[1].age - samples[0].age >= CLOSEST_SAMPLES)
        memmove(samples + 1, samples, (SWING_SAMPLES - 1) * sizeof *samples);
    samples[0] = (swing_sample){position, spin, dt};
}

/* ---- Least squares ---- */

typedef struct fit {
    int terms;
    double normal[MOST_TERMS][MOST_TERMS + 1];
    double squares;
} fit;

static void fit_add(fit *sums, const double *terms, double value)
{
    for (int i = 0; i < sums->terms; i++) {
        for (int j = 0; j < sums->terms; j++)
            sums->normal[i][j] += terms[i] * terms[j];
        sums->normal[i][sums->terms] += terms[i] * value;
    }
    sums->squares += value * value;
}

/* Returns the sum of the squared misses. */
static double fit_solve(fit sums, double *weights)
{
    int n = sums.terms;
    double misses = sums.squares;
    for (int i = 0; i < n; i++) {
        sums.normal[i][i] += 1e-12;
        misses -= sums.normal[i][n] * sums.normal[i][n] / sums.normal[i][i];
        for (int row = i + 1; row < n; row++) {
            double factor = sums.normal[row][i] / sums.normal[i][i];
            for (int column = i; column <= n; column++)
                sums.normal[row][column] -= factor * sums.normal[i][column];
        }
    }
    for (int i = n - 1; i >= 0; i--) {
        weights[i] = sums.normal[i][n];
        for (int j = i + 1; j < n; j++)
            weights[i] -= sums.normal[i][j] * weights[j];
        weights[i] /= sums.normal[i][i];
    }
    return misses;
}

/* ---- The peak ---- */

/* The samples as a distance along their path against time. Both are zero at the newest, and negative before. */
typedef struct track {
    const swing_sample *samples;
    size_t count;
    float times[SWING_SAMPLES], distances[SWING_SAMPLES];
} track;

typedef struct peak {
    float time, distance, speed;
} peak;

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

/* How a bell-shaped speed falls away from its peak, and the distance that this loses. Time is in FIT_SECONDS. */
static double slowing(double t)
{
    return 1 - cos(t * BELL_RATE);
}

static double shortfall(double t)
{
    return t - sin(t * BELL_RATE) / BELL_RATE;
}

/* Fits a speed that falls away from `time`, with its own steepness on each side. Returns the misses. */
static double fit_speed(const track *line, float time, peak *found)
{
    fit sums = {.terms = 4};
    for (size_t i = 0; i < line->count; i++) {
        double t = (line->times[i] - time) / FIT_SECONDS;
        fit_add(&sums, (double[]){1, t, shortfall(t), t > 0 ? shortfall(t) : 0}, line->distances[i]);
    }
    sums.normal[3][3] += SYMMETRY;
    double w[MOST_TERMS];
    double misses = fit_solve(sums, w);

    /* A peak that is still to come is read where the swing is now. */
    double t = fminf(-time, 0) / FIT_SECONDS;
    *found = (peak){fminf(time, 0), (float)(w[0] + w[1] * t + w[2] * shortfall(t)),
                    (float)(w[1] + w[2] * slowing(t)) / FIT_SECONDS};
    return w[2] > 0 && w[2] + w[3] > 0 ? INFINITY : misses;
}

static float speed_between(const track *line, size_t newer, size_t older)
{
    return (line->distances[newer] - line->distances[older]) / (line->times[newer] - line->times[older]);
}

static peak find_peak(const track *line, float seconds)
{
    /* The quickest stretch of two intervals stands unless a curve fits, and bounds the curve if one does. */
    peak quickest = {0, 0, speed_between(line, 0, 2)};
    for (size_t i = 2; i + 1 < line->count && line->times[i] >= -seconds; i++)
        if (speed_between(line, i - 1, i + 1) > quickest.speed)
            quickest = (peak){line->times[i], line->distances[i], speed_between(line, i - 1, i + 1)};

    peak best = quickest;
    double least = INFINITY;
    for (int ms = 60; (float)ms >= -1000 * seconds; ms -= ms > 0 ? 4 : 1) {
        peak found;
        double misses = fit_speed(line, (float)ms / 1000, &found);
        if (misses < least) {
            least = misses;
            best = found;
        }
    }
    /* A mean over a stretch is always a little under its peak. */
    best.speed = clamp(best.speed, 1.005f * quickest.speed, 1.03f * quickest.speed);
    return best;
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
            fit_add(&sums, (double[]){1, s, s * s}, axis == 0 ? p.x : axis == 1 ? p.y : p.z);
        }
        double w[MOST_TERMS];
        fit_solve(sums, w);
        tangent[axis] = (float)w[1];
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

bool swing_peak(const swing *path, float seconds, tac_vec3 *velocity, tac_vec3 *spin)
{
    track line = unroll(path);
    if (line.count < FEWEST_SAMPLES || line.distances[line.count - 1] > -0.001f)
        return false;
    peak top = find_peak(&line, seconds);
    tac_vec3 direction = direction_at(&line, top.distance);
    tac_vec3 last_step = vec3_sub(line.samples[0].position, line.samples[1].position);
    if (vec3_dot(last_step, direction) / -line.times[1] < STOPPED_SHARE * top.speed)
        return false;
    *velocity = vec3_scale(direction, top.speed);
    *spin = spin_at(&line, top.time);
    return true;
}

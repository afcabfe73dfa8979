#include "touch/travel.h"

#include "base/vecmath.h"

#include <string.h>

#define SMOOTHING 0.04f

/* Speed is displacement over this long. To add up each tick's step would turn jitter into travel. */
#define WINDOW 0.3f
#define SAMPLE_SECONDS (WINDOW / (TRAVEL_SAMPLES - 0.5f))
#define STARTS_MOVING 0.030f
#define STOPS_MOVING 0.018f

/* It is at rest after this long, which is more than it takes to turn round. */
#define PAUSE 0.2f

/* Coming back by this much is a turn. A rub is four in quick succession, or two that end swings wider than noise. */
#define TURN 0.005f
#define WIDE_SWING 0.009f
#define RUBBING_TURNS 4
#define SLOWEST_SWING 0.75f

/* A run is a stroke once a rub of 1 Hz would have turned. */
#define STROKE_SECONDS 0.55f
#define SHORTEST_STROKE 0.015f

/* A hand that only slides off as it lifts runs for less than this. */
#define BRIEFEST_STROKE 0.1f

/* A stroke goes at least this far along the skin for each metre away from it. */
#define STEEPEST_LIFT 0.7f

#define LEAST_KEPT (1.0f / 3)

const field travel_fields[] = {
    FIELD(touch_path, raw, FIELD_FLOATS),
    FIELD(touch_path, at, FIELD_FLOATS),
    FIELD(touch_path, past, FIELD_FLOATS),
    FIELD(touch_path, since_sample, FIELD_FLOATS),
    FIELD(touch_path, speed, FIELD_FLOATS),
    FIELD(touch_path, still, FIELD_FLOATS),
    FIELD(touch_path, moving, FIELD_BOOL),
    FIELD(touch_path, running, FIELD_BOOL),
    FIELD(touch_path, origin, FIELD_FLOATS),
    FIELD(touch_path, run_seconds, FIELD_FLOATS),
    FIELD(touch_path, start, FIELD_FLOATS),
    FIELD(touch_path, tip, FIELD_FLOATS),
    FIELD(touch_path, swing_seconds, FIELD_FLOATS),
    FIELD(touch_path, turns, FIELD_UINTS),
    FIELD(touch_path, manner, FIELD_UINTS),
    FIELD(touch_path, kept, FIELD_FLOATS),
    {0},
};

static float across(tac_vec3 a, tac_vec3 b, tac_vec3 normal)
{
    return vec3_length(vec3_reject(vec3_sub(a, b), normal));
}

static tac_vec3 oldest(const touch_path *path)
{
    return path->past[TRAVEL_SAMPLES - 1];
}

static void measure_speed(touch_path *path, tac_vec3 normal, float dt)
{
    path->since_sample = fminf(path->since_sample + dt, WINDOW);
    while (path->since_sample >= SAMPLE_SECONDS) {
        memmove(path->past + 1, path->past, sizeof path->past - sizeof *path->past);
        path->past[0] = path->at;
        path->since_sample -= SAMPLE_SECONDS;
    }
    /* From the farthest sample, since a rub may be back where it was a window ago. */
    path->speed = 0;
    for (int i = 0; i < TRAVEL_SAMPLES; i++)
        path->speed = fmaxf(path->speed, across(path->at, path->past[i], normal) / WINDOW);
    path->moving = path->speed > (path->running ? STOPS_MOVING : STARTS_MOVING);
    path->still = path->moving ? 0 : path->still + dt;
}

static void forget_swings(touch_path *path)
{
    path->start = oldest(path);
    path->tip = path->at;
    path->swing_seconds = 0;
    path->turns = 0;
}

static bool is_landing(const touch_path *path, tac_vec3 normal)
{
    return vec3_dot(vec3_sub(path->origin, path->at), normal) >
           fmaxf(across(path->at, path->origin, normal), WIDE_SWING);
}

static void follow_run(touch_path *path, tac_vec3 normal, float dt)
{
    path->run_seconds += dt;
    if (path->moving && !path->running) {
        path->running = true;
        path->origin = oldest(path);
        path->run_seconds = 0;
        if (path->turns == 0)
            forget_swings(path);
    } else if (path->still > PAUSE && path->run_seconds > STROKE_SECONDS + PAUSE) {
        path->running = false;
    }
    if (!path->running || path->manner != TAC_MANNER_RESTING)
        return;
    /* Fingers touch first, and slide while the palm comes down. That is still the landing. */
    if (is_landing(path, normal)) {
        path->running = false;
        forget_swings(path);
    }
    /* A slip that came to nothing gives no head start to whatever follows. */
    if (!path->moving && across(path->at, path->origin, normal) < SHORTEST_STROKE)
        path->running = false;
}

static void follow_swing(touch_path *path, tac_vec3 normal, float dt)
{
    float reach = across(path->tip, path->start, normal), now = across(path->at, path->start, normal);
    path->swing_seconds += dt;
    if (now > reach) {
        path->tip = path->at;
    } else if (reach > TURN && across(path->at, path->tip, normal) > TURN && reach - now > TURN / 2) {
        path->origin = path->start = path->tip;
        path->tip = path->at;
        path->run_seconds = path->swing_seconds = 0;
        path->turns = (uint32_t)fminf((float)path->turns + (reach > WIDE_SWING ? 2 : 1), RUBBING_TURNS);
    }
    if (path->swing_seconds > SLOWEST_SWING)
        forget_swings(path);
}

static bool has_stroked(const touch_path *path, tac_vec3 normal, float seconds)
{
    float risen = vec3_dot(vec3_sub(path->at, path->origin), normal);
    return path->running && path->run_seconds >= seconds &&
           across(path->at, path->origin, normal) >= fmaxf(SHORTEST_STROKE, STEEPEST_LIFT * risen);
}

static tac_manner judge(const touch_path *path, tac_vec3 normal)
{
    if (path->turns >= RUBBING_TURNS)
        return TAC_MANNER_RUBBING;
    if (path->manner == TAC_MANNER_STROKING)
        return path->running ? TAC_MANNER_STROKING : TAC_MANNER_RESTING;
    bool turning = across(path->tip, path->start, normal) - across(path->at, path->start, normal) > TURN / 4;
    return has_stroked(path, normal, STROKE_SECONDS) && !turning ? TAC_MANNER_STROKING : TAC_MANNER_RESTING;
}

void travel_update(touch_path *path, tac_vec3 step, tac_vec3 normal, float dt)
{
    path->raw = vec3_add(path->raw, step);
    path->at = vec3_lerp(path->at, path->raw, smoothing(dt, SMOOTHING));
    measure_speed(path, normal, dt);
    follow_run(path, normal, dt);
    follow_swing(path, normal, dt);

    /* The last swing of a rub is no stroke: one that follows has to set off afresh. */
    if (path->manner == TAC_MANNER_RUBBING && path->turns < RUBBING_TURNS)
        path->running = false;
    tac_manner manner = judge(path, normal);
    path->kept += dt;
    if (manner != path->manner && path->kept >= LEAST_KEPT) {
        path->manner = manner;
        path->kept = 0;
    }
}

void travel_finish(touch_path *path, tac_vec3 normal)
{
    if (path->manner == TAC_MANNER_RESTING && path->kept >= BRIEFEST_STROKE &&
        has_stroked(path, normal, BRIEFEST_STROKE))
        path->manner = TAC_MANNER_STROKING;
}

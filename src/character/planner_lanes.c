/* Where steps land, and the lookahead: a lane for each way of stepping, a step further in each round. */
#include "base/lanes.h"
#include "character/planner.h"

/* In legs: how far an ankle lands from under its hip, and from the other ankle. */
#define REACH 0.6f
#define SPAN 0.95f

/* In scales: how far past the capture point a foot lands, and how far outside it. */
#define PAST 0.03f
#define OUTSIDE 0.035f

/* A step counts as this much travel, in legs, and so does crossing. */
#define STEP_COST 0.3f
#define CROSS_COST 0.35f

/* ---- Level vectors ---- */

typedef struct flats {
    lanes x, z;
} flats;

LANES_INLINE flats flats_of(tac_vec3 v)
{
    return (flats){lanes_of(v.x), lanes_of(v.z)};
}

LANES_INLINE flats flats_sub(flats a, flats b)
{
    return (flats){a.x - b.x, a.z - b.z};
}

LANES_INLINE flats flats_scale(flats v, lanes scale)
{
    return (flats){v.x * scale, v.z * scale};
}

LANES_INLINE flats flats_mad(flats a, flats b, lanes scale)
{
    return (flats){a.x + b.x * scale, a.z + b.z * scale};
}

LANES_INLINE lanes flats_dot(flats a, flats b)
{
    return a.x * b.x + a.z * b.z;
}

LANES_INLINE lanes flats_length(flats v)
{
    return lanes_sqrt(flats_dot(v, v));
}

/* Of somebody who faces that way. */
LANES_INLINE flats flats_right(flats ahead)
{
    return (flats){-ahead.z, ahead.x};
}

/* From `centre` by `off`, but no further than `radius`. */
LANES_INLINE flats flats_within(flats centre, flats off, lanes radius)
{
    return flats_mad(centre, off, lanes_lesser(radius / flats_length(off), lanes_of(1)));
}

/* ---- A step ---- */

/* A swing_task in each lane. */
typedef struct swings {
    flats stance, stance_ahead;
    flats ahead;   /* that the foot lands facing */
    lanes outward; /* 1 for a right foot, and -1 for a left */
    lanes cross;   /* 1 in front, -1 behind, or 0 */
} swings;

typedef struct masses {
    flats place, velocity;
} masses;

static const float CROSS_SIGNS[] = {[CROSS_NOT] = 0, [CROSS_IN_FRONT] = 1, [CROSS_BEHIND] = -1};

LANES_INLINE swings swings_of(const swing_task *task)
{
    return (swings){flats_of(task->stance.place), flats_of(ahead_of(task->stance.yaw)), flats_of(ahead_of(task->yaw)),
                    lanes_of(task->foot == TAC_LEFT ? -1 : 1), lanes_of(CROSS_SIGNS[task->cross])};
}

LANES_INLINE flats capture_of(const balance_model *model, masses mass)
{
    return flats_mad(mass.place, mass.velocity, lanes_of(1 / model->omega));
}

LANES_INLINE flats clear_of_stance(const balance_model *model, const swings *task, flats place)
{
    flats out = flats_scale(flats_right(task->stance_ahead), task->outward), off = flats_sub(place, task->stance);
    lanes beside = flats_dot(off, out), fore = flats_dot(off, task->stance_ahead), room = lanes_of(room_ahead(model));
    lanes least = room_beside(model) * lanes_lerp(lanes_of(1), lanes_of(0.2f), lanes_share(lanes_abs(fore) / room - 1));
    int_lanes crosses = lanes_below(lanes_of(0), lanes_abs(task->cross));
    beside = lanes_pick(crosses, beside, lanes_greater(beside, least));
    fore = lanes_pick(crosses, task->cross * lanes_greater(task->cross * fore, room), fore);
    return flats_mad(flats_mad(task->stance, out, beside), task->stance_ahead, fore);
}

static void keep_within_reach(const balance_model *model, const swings *task, const flats *centre, flats *wanted)
{
    flats hip = flats_mad(*centre, flats_right(task->ahead), task->outward * model->half_hips);
    lanes span = SPAN * model->leg + (1 - 2 * lanes_abs(task->cross)) * model->half_hips;
    flats place = clear_of_stance(model, task, *wanted);
    for (int i = 0; i < 2; i++) {
        place = flats_within(hip, flats_sub(place, hip), lanes_of(REACH * model->leg));
        place = clear_of_stance(model, task, flats_within(task->stance, flats_sub(place, task->stance), span));
    }
    *wanted = place;
}

LANES_INLINE flats catching_place(const balance_model *model, const swings *task, masses landed)
{
    flats place = flats_within(capture_of(model, landed), flats_scale(landed.velocity, lanes_of(0.1f)),
                               lanes_of(PAST * model->scale));
    place = flats_mad(place, flats_right(task->ahead),
                      task->outward * (1 - lanes_abs(task->cross)) * (OUTSIDE * model->scale));
    place = flats_mad(place, task->ahead, lanes_of(-model->rest));
    keep_within_reach(model, task, &landed.place, &place);
    return place;
}

tac_vec3 SIMD_NAME(place_within_reach)(const balance_model *model, const swing_task *task, tac_vec3 centre,
                                       tac_vec3 wanted)
{
    swings same = swings_of(task);
    flats middle = flats_of(centre), place = flats_of(wanted);
    keep_within_reach(model, &same, &middle, &place);
    return vec3(place.x[0], 0, place.z[0]);
}

tac_vec3 SIMD_NAME(place_to_catch)(const balance_model *model, const swing_task *task, pendulum landed)
{
    swings same = swings_of(task);
    flats place = catching_place(model, &same, (masses){flats_of(landed.place), flats_of(landed.velocity)});
    return vec3(place.x[0], 0, place.z[0]);
}

/* ---- The lookahead ---- */

enum {
    LOOKAHEAD = 4,
    MAX_PLANS =
        48, /* in one round. Only a step that doesn't cross has three next ones, so there are 6, 10, 22 and 42 */
};

/* A step to try, after those that have led to it. */
typedef struct plan {
    float stance_x, stance_z, ahead_x, ahead_z; /* of the standing foot */
    float place_x, place_z, velocity_x, velocity_z;
    float from_x, from_z, outward, cross; /* of the swinging one */
    float cost;                           /* of those before */
    int first;                            /* which of the tasks they began with */
} plan;

/* The model's laws are linear, so what they make of a unit says all. */
typedef struct outlook {
    const balance_model *model;
    tac_vec3 ahead;
    float gain;
    pendulum by_place, by_velocity;
} outlook;

/* After a swing, with the pressure on the standing sole doing its best. */
LANES_INLINE masses swing_through(const outlook *view, const swings *task, masses mass)
{
    const balance_model *model = view->model;
    flats capture = flats_sub(capture_of(model, mass), task->stance), right = flats_right(task->stance_ahead);
    lanes fore = flats_dot(capture, task->stance_ahead), beside = flats_dot(capture, right);
    fore =
        lanes_clamp(model->rest + (fore - model->rest) * view->gain, lanes_of(-model->behind), lanes_of(model->ahead));
    beside = lanes_clamp(beside * view->gain, lanes_of(-model->half_width), lanes_of(model->half_width));
    flats pressure = flats_mad(flats_mad(task->stance, task->stance_ahead, fore), right, beside);
    flats off = flats_sub(mass.place, pressure);
    return (masses){flats_mad(flats_mad(pressure, off, lanes_of(view->by_place.place.x)), mass.velocity,
                              lanes_of(view->by_velocity.place.x)),
                    flats_mad(flats_scale(off, lanes_of(view->by_place.velocity.x)), mass.velocity,
                              lanes_of(view->by_velocity.velocity.x))};
}

LANES_INLINE void list_corners(const balance_model *model, flats ankle, flats ahead, flats corners[4])
{
    float margin = catching_margin(model);
    for (int i = 0; i < 4; i++)
        corners[i] =
            flats_mad(flats_mad(ankle, ahead, lanes_of(i < 2 ? model->ahead - margin : margin - model->behind)),
                      flats_right(ahead), lanes_of(i & 1 ? model->half_width - margin : margin - model->half_width));
}

/* As planner_is_caught: a point is outside some corners if, seen from it, one has all the others on its left. */
LANES_INLINE unsigned caught_lanes(const balance_model *model, const swings *task, flats landing, flats capture)
{
    flats corners[8];
    list_corners(model, flats_sub(task->stance, capture), task->stance_ahead, corners);
    list_corners(model, flats_sub(landing, capture), task->ahead, corners + 4);
    lanes outside = lanes_of(-INFINITY);
    for (int i = 0; i < 8; i++) {
        lanes least = lanes_of(0);
        for (int k = 0; k < 8; k++)
            least = lanes_lesser(flats_dot(flats_right(corners[i]), corners[k]), least);
        outside = lanes_greater(least, outside);
    }
    return lanes_bits(lanes_below(outside, lanes_of(0)));
}

/* Notes the costs of those that recover, and appends the next steps of the rest. Returns the end of that list. */
static plan *try_plans(const outlook *view, const plan *plans, int count, float *costs, plan *next)
{
#define PLAN(lane, part) &plans[(lane) < count ? (lane) : 0].part
    const balance_model *model = view->model;
    lanes_table s = LANES_GATHER(PLAN, stance_x), m = LANES_GATHER(PLAN, place_x), f = LANES_GATHER(PLAN, from_x);
    swings task = {
        {s.columns[0], s.columns[1]}, {s.columns[2], s.columns[3]}, flats_of(view->ahead), f.columns[2], f.columns[3]};
    masses mass = swing_through(view, &task, (masses){{m.columns[0], m.columns[1]}, {m.columns[2], m.columns[3]}});
    flats landing = catching_place(model, &task, mass);
    lanes step_cost = flats_length(flats_sub(landing, (flats){f.columns[0], f.columns[1]})) / model->leg + STEP_COST +
                      lanes_abs(task.cross) * CROSS_COST;
    unsigned caught = caught_lanes(model, &task, landing, capture_of(model, mass));

    /* The standing leg must still reach the ground. */
    flats hip = flats_mad(mass.place, flats_right(task.ahead), -task.outward * model->half_hips);
    int_lanes reaches =
        lanes_at_most(flats_length(flats_sub(hip, task.stance)), lanes_of(0.85f * model->leg + model->rest));
    FOR_EACH_LANE(i, lanes_bits(reaches) & first_lanes(count)) {
        const plan *last = &plans[i];
        float cost = last->cost + step_cost[i];
        if (caught >> i & 1) {
            costs[last->first] = fminf(costs[last->first], cost);
            continue;
        }
        /* A crossed stance is undone first. */
        for (crossing cross = CROSS_NOT; next && cross <= (last->cross == 0 ? CROSS_BEHIND : CROSS_NOT); cross++)
            *next++ = (plan){landing.x[i],
                             landing.z[i],
                             view->ahead.x,
                             view->ahead.z,
                             mass.place.x[i],
                             mass.place.z[i],
                             mass.velocity.x[i],
                             mass.velocity.z[i],
                             last->stance_x,
                             last->stance_z,
                             -last->outward,
                             CROSS_SIGNS[cross],
                             cost,
                             last->first};
    }
    return next;
}

void SIMD_NAME(look_ahead)(const balance_model *model, const footing feet[2], pendulum mass, const swing_task *tasks,
                           int count, float *costs)
{
    float seconds = catching_seconds(model);
    outlook view = {model, ahead_of(tasks[0].yaw), pressure_to_rest(model, VEC3_X, VEC3_ZERO).x,
                    pendulum_after(model, (pendulum){VEC3_X, VEC3_ZERO}, VEC3_ZERO, seconds),
                    pendulum_after(model, (pendulum){VEC3_ZERO, VEC3_X}, VEC3_ZERO, seconds)};
    plan rounds[2][MAX_PLANS];
    for (int i = 0; i < count; i++) {
        tac_vec3 stance = tasks[i].stance.place, ahead = ahead_of(tasks[i].stance.yaw),
                 from = feet[tasks[i].foot].place;
        rounds[0][i] = (plan){stance.x,
                              stance.z,
                              ahead.x,
                              ahead.z,
                              mass.place.x,
                              mass.place.z,
                              mass.velocity.x,
                              mass.velocity.z,
                              from.x,
                              from.z,
                              tasks[i].foot == TAC_LEFT ? -1 : 1,
                              CROSS_SIGNS[tasks[i].cross],
                              0,
                              i};
        costs[i] = INFINITY;
    }
    for (int step = 0; step < LOOKAHEAD; step++) {
        plan *first = step + 1 < LOOKAHEAD ? rounds[(step + 1) % 2] : NULL, *next = first;
        for (int i = 0; i < count; i += LANES)
            next = try_plans(&view, &rounds[step % 2][i], count - i, costs, next);
        count = next ? (int)(next - first) : 0;
    }
}

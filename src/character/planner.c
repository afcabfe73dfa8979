#include "character/planner.h"

#define CATCHING_SECONDS 0.25f

/* In legs: how far an ankle lands from under its hip, and from the other ankle. */
#define REACH 0.6f
#define SPAN 0.95f

/* In scales: the room that one ankle leaves the other beside it and ahead of it; how far past the capture point a foot
 * lands, and how far outside it; and how far inside the soles it must be for them to stop it within a second. */
#define ROOM_BESIDE 0.125f
#define ROOM_AHEAD 0.27f
#define PAST 0.03f
#define OUTSIDE 0.035f
#define MARGIN 0.008f

/* A step counts as this much travel, in legs, and so does crossing. */
#define STEP_COST 0.3f
#define CROSS_COST 0.35f

enum {
    LOOKAHEAD = 4,
};

float catching_seconds(const balance_model *model)
{
    return CATCHING_SECONDS * model->pace;
}

static float room_beside(const balance_model *model)
{
    return fminf(ROOM_BESIDE * model->scale, 1.9f * model->half_stance);
}

static float room_ahead(const balance_model *model)
{
    return fminf(fmaxf(ROOM_AHEAD * model->scale, 4.2f * model->thigh), 0.5f * model->leg);
}

static tac_vec3 within(tac_vec3 point, tac_vec3 centre, float radius)
{
    return vec3_add(centre, vec3_limit(vec3_sub(point, centre), radius));
}

static tac_vec3 clear_of_stance(const balance_model *model, const swing_task *task, tac_vec3 place)
{
    tac_vec3 from = level(task->stance.place), ahead = ahead_of(task->stance.yaw);
    tac_vec3 out = outward_of(task->stance.yaw, task->foot);
    float beside = vec3_dot(vec3_sub(place, from), out), fore = vec3_dot(vec3_sub(place, from), ahead);
    float room = room_ahead(model);
    if (task->cross == CROSS_NOT)
        beside = fmaxf(beside, room_beside(model) * lerp(1, 0.2f, clamp(fabsf(fore) / room - 1, 0, 1)));
    else
        fore = task->cross == CROSS_IN_FRONT ? fmaxf(fore, room) : fminf(fore, -room);
    return vec3_mad(vec3_mad(from, out, beside), ahead, fore);
}

tac_vec3 step_within_reach(const balance_model *model, const swing_task *task, tac_vec3 centre, tac_vec3 wanted)
{
    tac_vec3 hip = vec3_mad(centre, outward_of(task->yaw, task->foot), model->half_hips);
    float span = SPAN * model->leg + (task->cross == CROSS_NOT ? model->half_hips : -model->half_hips);
    for (int i = 0; i < 2; i++) {
        wanted = within(clear_of_stance(model, task, wanted), hip, REACH * model->leg);
        wanted = within(wanted, level(task->stance.place), span);
    }
    return clear_of_stance(model, task, wanted);
}

tac_vec3 step_to_catch(const balance_model *model, const swing_task *task, pendulum landed)
{
    tac_vec3 middle =
        vec3_add(capture_point(model, landed), vec3_limit(vec3_scale(landed.velocity, 0.1f), PAST * model->scale));
    if (task->cross == CROSS_NOT)
        middle = vec3_mad(middle, outward_of(task->yaw, task->foot), OUTSIDE * model->scale);
    return step_within_reach(model, task, landed.place, vec3_mad(middle, ahead_of(task->yaw), -model->rest));
}

tac_vec3 step_round(const balance_model *model, footing stance, tac_vec3 point)
{
    tac_vec3 from = level(stance.place), ahead = ahead_of(stance.yaw), right = right_of(stance.yaw);
    tac_vec3 off = vec3_sub(level(point), from);
    float inside = hypotf(vec3_dot(off, right) / room_beside(model), vec3_dot(off, ahead) / room_ahead(model));
    return inside < 1 ? vec3_mad(from, off, 1 / fmaxf(inside, 0.05f)) : level(point);
}

bool planner_is_caught(const balance_model *model, const footing feet[2], tac_vec3 capture)
{
    return vec3_equal(soles_nearest(model, feet, 2, MARGIN * model->scale, capture), capture);
}

/* The least cost of recovering with `task` first, or infinity. */
static float cost_of(const balance_model *model, const footing from[2], pendulum mass, swing_task task, int steps)
{
    footing feet[2] = {from[0], from[1]};
    tac_vec3 pressure = pressure_to_rest(model, capture_point(model, mass), sole_middle(model, task.stance));
    mass = pendulum_after(model, mass, soles_nearest(model, &task.stance, 1, 0, pressure), catching_seconds(model));
    feet[task.foot] = (footing){step_to_catch(model, &task, mass), task.yaw};

    /* The standing leg must still reach the ground. */
    tac_vec3 hip = vec3_mad(mass.place, outward_of(task.yaw, !task.foot), model->half_hips);
    if (vec3_distance(hip, level(task.stance.place)) > 0.85f * model->leg + model->rest)
        return INFINITY;
    float cost = vec3_distance(feet[task.foot].place, level(from[task.foot].place)) / model->leg + STEP_COST +
                 (task.cross == CROSS_NOT ? 0 : CROSS_COST);
    if (planner_is_caught(model, feet, capture_point(model, mass)))
        return cost;

    /* A crossed stance is undone first. */
    float rest = INFINITY;
    crossing last = task.cross == CROSS_NOT ? CROSS_BEHIND : CROSS_NOT;
    for (crossing cross = CROSS_NOT; steps > 1 && cross <= last; cross++)
        rest = fminf(rest,
                     cost_of(model, feet, mass, (swing_task){!task.foot, cross, feet[task.foot], task.yaw}, steps - 1));
    return cost + rest;
}

bool planner_choose(const balance_model *model, const footing feet[2], pendulum mass, unsigned free, swing_task *best)
{
    float yaw = feet[0].yaw + angle_wrap(feet[1].yaw - feet[0].yaw) / 2, least = INFINITY;
    bool crossed = vec3_dot(vec3_sub(feet[TAC_RIGHT].place, feet[TAC_LEFT].place), right_of(yaw)) < 0;
    tac_vec3 capture = capture_point(model, mass);
    for (tac_side foot = TAC_LEFT; foot <= TAC_RIGHT; foot++) {
        /* The leg with less weight on it is the readier. */
        float loaded = vec3_distance(capture, sole_middle(model, feet[foot])) <
                       vec3_distance(capture, sole_middle(model, feet[!foot]));
        for (crossing cross = CROSS_NOT; free & 1U << foot && cross <= (crossed ? CROSS_NOT : CROSS_BEHIND); cross++) {
            swing_task task = {foot, cross, feet[!foot], yaw};
            float cost =
                cost_of(model, feet, mass, task, LOOKAHEAD) + 0.1f * loaded + (cross == CROSS_BEHIND ? 0.02f : 0);
            if (cost < least) {
                least = cost;
                *best = task;
            }
        }
    }
    return least < INFINITY;
}

#include "character/strides.h"

/* At a pace of 1. */
#define SWING_SECONDS 0.42f
#define BRISK_SWING_SECONDS 0.3f

/* Of one step: in legs, and its turn. */
#define LONGEST_STRIDE 0.7f
#define WIDEST_STRIDE 0.26f
#define STEP_TURN (45 * DEGREES)

step_plan stride_plan(const pacer *work, tac_side foot, step_purpose purpose)
{
    const balance_model *model = work->model;
    footing stance = work->walk->feet[!foot];
    step_plan plan = {.task = {foot, CROSS_NOT, stance, stance.yaw}};
    plan.seconds = (work->wish.brisk || purpose == STEP_TIDYING ? BRISK_SWING_SECONDS : SWING_SECONDS) * model->pace;

    /* Once the stride is at its longest, more speed comes from quicker steps. */
    float hurried =
        LONGEST_STRIDE * model->leg / fmaxf(vec3_length(work->walk->velocity), 0.1f) - SHIFT_SECONDS * model->pace;
    plan.seconds = clamp(hurried, 0.9f * catching_seconds(model), plan.seconds);

    /* A foot turns out readily, and in only a little. */
    float turn = angle_wrap(work->wish.heading - stance.yaw), in = 0.7f * STEP_TURN;
    turn = foot == TAC_LEFT ? clamp(turn, -in, STEP_TURN) : clamp(turn, -STEP_TURN, in);
    plan.task.yaw = angle_wrap(stance.yaw + turn);
    tac_vec3 out = outward_of(stance.yaw + turn / 2, foot), from = sole_middle(model, stance);
    float width = 2 * model->half_stance + 0.08f * model->scale * fabsf(turn);
    if (purpose != STEP_WALKING) {
        plan.middle = vec3_mad(from, out, width);
        plan.offset = vec3_scale(out, purpose == STEP_GIVEN ? -width : -0.4f * width);
        return plan;
    }

    /* Sideways, the leading foot makes all the ground and the other closes up. */
    float period = plan.seconds + SHIFT_SECONDS * model->pace, growth = expf(model->omega * period);
    tac_vec3 stride = vec3_limit(vec3_scale(work->walk->velocity, period), LONGEST_STRIDE * model->leg);
    float aside = clamp(vec3_dot(stride, out), -WIDEST_STRIDE * model->leg, WIDEST_STRIDE * model->leg);
    stride = vec3_mad(vec3_reject(stride, out), out, aside);
    width += fabsf(aside);
    plan.middle = vec3_mad(vec3_add(from, stride), out, width);
    plan.offset = vec3_mad(vec3_scale(stride, 1 / (growth - 1)), out, -width / (growth + 1));
    return plan;
}

tac_vec3 stride_launch(const pacer *work, const step_plan *plan)
{
    tac_vec3 from = sole_middle(work->model, plan->task.stance);
    if (work->walk->purpose == STEP_GIVEN)
        return from;
    return vec3_lerp(from, vec3_add(plan->middle, plan->offset), expf(-work->model->omega * plan->seconds));
}

tac_vec3 stride_pressure(const pacer *work, const step_plan *plan, tac_vec3 capture, float seconds)
{
    return pressure_to_reach(work->model, capture, vec3_add(plan->middle, plan->offset), fmaxf(seconds, SHORTEST_PLAN));
}

bool stride_would_stumble(const pacer *work, const step_plan *plan, float shift)
{
    const balance_model *model = work->model;
    tac_vec3 pressure = pressure_to_reach(model, work->capture, stride_launch(work, plan), fmaxf(shift, SHORTEST_PLAN));
    pendulum mass = pendulum_after(model, work->mass, soles_nearest(model, work->walk->feet, 2, 0, pressure), shift);
    pressure = stride_pressure(work, plan, capture_point(model, mass), plan->seconds);
    mass = pendulum_after(model, mass, soles_nearest(model, &plan->task.stance, 1, 0, pressure), plan->seconds);
    tac_vec3 middle = vec3_sub(capture_point(model, mass), plan->offset);
    tac_vec3 ankle = vec3_mad(middle, ahead_of(plan->task.yaw), -model->rest);
    return vec3_distance(middle, plan->middle) > 2 * STUMBLE * model->scale ||
           vec3_distance(ankle, step_within_reach(model, &plan->task, mass.place, ankle)) > STUMBLE * model->scale / 2;
}

#include "character/planner.h"

#define CATCHING_SECONDS 0.25f

float catching_seconds(const balance_model *model)
{
    return CATCHING_SECONDS * model->pace;
}

tac_vec3 step_within_reach(const balance_model *model, const swing_task *task, tac_vec3 centre, tac_vec3 wanted)
{
    return SIMD_CHOOSE(simd_best(), place_within_reach)(model, task, centre, wanted);
}

tac_vec3 step_to_catch(const balance_model *model, const swing_task *task, pendulum landed)
{
    return SIMD_CHOOSE(simd_best(), place_to_catch)(model, task, landed);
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
    return vec3_equal(soles_nearest(model, feet, 2, catching_margin(model), capture), capture);
}

int planner_first_steps(const footing feet[2], unsigned free, swing_task tasks[MAX_FIRST_STEPS])
{
    float yaw = feet[0].yaw + angle_wrap(feet[1].yaw - feet[0].yaw) / 2;
    bool crossed = vec3_dot(vec3_sub(feet[TAC_RIGHT].place, feet[TAC_LEFT].place), right_of(yaw)) < 0;
    int count = 0;
    for (tac_side foot = TAC_LEFT; foot <= TAC_RIGHT; foot++)
        for (crossing cross = CROSS_NOT; free & 1U << foot && cross <= (crossed ? CROSS_NOT : CROSS_BEHIND); cross++)
            tasks[count++] = (swing_task){foot, cross, feet[!foot], yaw};
    return count;
}

bool planner_choose(const balance_model *model, const footing feet[2], pendulum mass, unsigned free, swing_task *best)
{
    swing_task tasks[MAX_FIRST_STEPS];
    float costs[MAX_FIRST_STEPS], least = INFINITY;
    int count = planner_first_steps(feet, free, tasks);
    if (count)
        SIMD_CHOOSE(simd_best(), look_ahead)(model, feet, mass, tasks, count, costs);
    tac_vec3 capture = capture_point(model, mass);
    const float off[2] = {vec3_distance(capture, sole_middle(model, feet[0])),
                          vec3_distance(capture, sole_middle(model, feet[1]))};
    for (int i = 0; i < count; i++) {
        /* The leg with less weight on it is the readier. */
        float loaded = off[tasks[i].foot] < off[!tasks[i].foot];
        float cost = costs[i] + 0.1f * loaded + (tasks[i].cross == CROSS_BEHIND ? 0.02f : 0);
        if (cost < least) {
            least = cost;
            *best = tasks[i];
        }
    }
    return least < INFINITY;
}

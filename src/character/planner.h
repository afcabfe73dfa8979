/* Where a foot can go, and which step catches a fall. */
#ifndef TAC_CHARACTER_PLANNER_H
#define TAC_CHARACTER_PLANNER_H

#include "base/simd.h"
#include "character/balance.h"

/* Which side of the standing foot a swinging one lands on. */
typedef enum crossing {
    CROSS_NOT,
    CROSS_IN_FRONT,
    CROSS_BEHIND,
} crossing;

typedef struct swing_task {
    tac_side foot;
    crossing cross;
    footing stance;
    float yaw; /* that the foot lands with */
} swing_task;

float catching_seconds(const balance_model *model);

/* How far inside the soles the capture point must be for them to stop it within a second. */
static inline float catching_margin(const balance_model *model)
{
    return 0.008f * model->scale;
}

/* The room that one ankle leaves the other. */
static inline float room_beside(const balance_model *model)
{
    return clamp(0.125f * model->scale, 0, 1.9f * model->half_stance);
}

static inline float room_ahead(const balance_model *model)
{
    return clamp(0.27f * model->scale, 4.2f * model->thigh, 0.5f * model->leg);
}

/* The nearest place to `wanted` for an ankle, with the centre of mass at `centre`. */
tac_vec3 step_within_reach(const balance_model *model, const swing_task *task, tac_vec3 centre, tac_vec3 wanted);

/* Where to land so as to stop, given the mass as it will be at touchdown. */
tac_vec3 step_to_catch(const balance_model *model, const swing_task *task, pendulum landed);

/* A point of a swing's path, moved out of the standing leg's way. */
tac_vec3 step_round(const balance_model *model, footing stance, tac_vec3 point);

/* Whether the soles alone can bring the mass to rest. */
bool planner_is_caught(const balance_model *model, const footing feet[2], tac_vec3 capture);

enum {
    MAX_FIRST_STEPS = 6,
};

/* Each foot in `free`, a bit for each side, with each way of crossing. Returns how many. */
int planner_first_steps(const footing feet[2], unsigned free, swing_task tasks[MAX_FIRST_STEPS]);

/* The best of those, looking four steps ahead. False if none recovers. */
bool planner_choose(const balance_model *model, const footing feet[2], pendulum mass, unsigned free, swing_task *best);

/* ---- planner_lanes.c ---- */

/* For step_within_reach and step_to_catch. */
SIMD_DECLARE(tac_vec3, place_within_reach, const balance_model *model, const swing_task *task, tac_vec3 centre,
             tac_vec3 wanted);
SIMD_DECLARE(tac_vec3, place_to_catch, const balance_model *model, const swing_task *task, pendulum landed);

/* The least cost of recovering after each of one or more first steps, or infinity. */
SIMD_DECLARE(void, look_ahead, const balance_model *model, const footing feet[2], pendulum mass,
             const swing_task *tasks, int count, float *costs);

#endif

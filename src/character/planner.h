/* Where a foot can go, and which step catches a fall. */
#ifndef TAC_CHARACTER_PLANNER_H
#define TAC_CHARACTER_PLANNER_H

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

/* The nearest place to `wanted` for an ankle, with the centre of mass at `centre`. */
tac_vec3 step_within_reach(const balance_model *model, const swing_task *task, tac_vec3 centre, tac_vec3 wanted);

/* Where to land so as to stop, given the mass as it will be at touchdown. */
tac_vec3 step_to_catch(const balance_model *model, const swing_task *task, pendulum landed);

/* A point of a swing's path, moved out of the standing leg's way. */
tac_vec3 step_round(const balance_model *model, footing stance, tac_vec3 point);

/* Whether the soles alone can bring the mass to rest. */
bool planner_is_caught(const balance_model *model, const footing feet[2], tac_vec3 capture);

/* Tries each foot in `free`, a bit for each side, and each way of crossing, four steps ahead. False if none recovers.
 */
bool planner_choose(const balance_model *model, const footing feet[2], pendulum mass, unsigned free, swing_task *best);

#endif

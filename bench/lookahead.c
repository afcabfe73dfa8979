/* The balance lookahead by each path, for the built-in avatar at ease, shoved from all sides at up to 2 m/s. */
#include "character/planner.h"
#include "support/measure.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

enum {
    SHOVES = 2000,
    REPEATS = 15,
};

/* Seconds for one. */
static double time_shoves(simd_path path, const balance_model *model, float costs[SHOVES][MAX_FIRST_STEPS])
{
    const footing feet[2] = {{{-model->half_stance, 0, 0}, 0.1f}, {{model->half_stance, 0, 0}, -0.1f}};
    swing_task tasks[MAX_FIRST_STEPS];
    int count = planner_first_steps(feet, 3, tasks);
    double start = cpu_seconds();
    for (int i = 0; i < SHOVES; i++) {
        pendulum mass = {vec3(0, 0, -model->rest), spiral_point(i, 2 / sqrtf(SHOVES))};
        SIMD_CHOOSE(path, look_ahead)(model, feet, mass, tasks, count, costs[i]);
    }
    return (cpu_seconds() - start) / SHOVES;
}

int main(void)
{
    tac_error error;
    tac_world *world = tac_world_create(&TAC_DEF(tac_world_def), &error);
    require(world, &error);
    tac_character kai =
        tac_character_create(world, &TAC_DEF(tac_character_def, .name = "kai", .pose = POSE_IDENTITY), &error);
    require(kai.generation, &error);

    const simd_path paths[2] = {simd_best(), SIMD_PORTABLE};
    static float costs[2][SHOVES][MAX_FIRST_STEPS];
    double least[2] = {INFINITY, INFINITY};
    for (int i = 0; i < 2 * REPEATS; i++)
        least[i % 2] =
            fmin(least[i % 2], time_shoves(paths[i % 2], &cast_get(&world->sim->troupe, kai)->model, costs[i % 2]));
    require(!memcmp((const void *)costs[0], (const void *)costs[1], sizeof *costs),
            &(tac_error){.message = "the two paths disagree"});
    printf("{\"avx2\":%s,\"best\":%g,\"portable\":%g}\n", paths[0] == SIMD_AVX2 ? "true" : "false", least[0], least[1]);
    tac_world_destroy(world);
    return 0;
}

/* How many allocations the usual scene's ticks make, after as many to warm up.
 *
 *     allocations RECORDING
 */
#include "../tests/support/heap.h"
#include "support/measure.h"
#include "support/usual.h"

#include <stdio.h>

#define TICKS (20 * TRACK_RATE)

/* Gives how many of them found the character touched. */
static int run_ticks(const usual *scene)
{
    int touched = 0;
    for (int i = 0; i < TICKS; i++) {
        usual_give_input(scene);
        tac_world_tick(scene->world);
        touched += usual_is_touched(scene);
    }
    return touched;
}

int main(int argc, char **argv)
{
    track played = track_load(argc > 1 ? argv[1] : "");
    usual scene = usual_create(&(usual_def){&played, .props = 20, .characters = 1});
    size_t setting_up = heap.allocations;
    run_ticks(&scene);
    size_t warmed = heap.allocations;
    int touched = run_ticks(&scene);
    size_t steady = heap.allocations - warmed;
    printf("{\"setting_up\": %zu, \"warming\": %zu, \"steady\": %zu, \"ticks\": %d, \"touched\": %d}\n", setting_up,
           warmed - setting_up, steady, TICKS, touched);
    return 0;
}

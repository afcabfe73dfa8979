/* The usual scene's tick, beside the engine's steps within it: tick RECORDING CHARACTERS UNSCRIPTED SECONDS RUNS */
#include "physics/port.h"
#include "support/costs.h"
#include "support/measure.h"
#include "support/usual.h"

#include <stdio.h>
#include <stdlib.h>

static double engine_seconds;

/* The linker sends the library's steps through here. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
physics_contacts __real_physics_step(physics *engine, float seconds);

physics_contacts __wrap_physics_step(physics *engine, float seconds)
{
    double began = cpu_seconds();
    physics_contacts contacts = __real_physics_step(engine, seconds);
    engine_seconds += cpu_seconds() - began;
    return contacts;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

typedef struct tally {
    costs whole, engine;
    size_t touched;
} tally;

static void run(const usual_def *def, size_t ticks, tally *sum)
{
    usual scene = usual_create(def);
    sum->touched = 0;
    for (size_t tick = 0; tick < ticks; tick++) {
        track_sample sample = usual_sample(&scene, tac_world_get_tick(scene.world));
        engine_seconds = 0;
        double began = cpu_seconds();
        track_give(scene.world, scene.player, &sample);
        tac_world_tick(scene.world);
        costs_note(&sum->whole, tick, cpu_seconds() - began);
        costs_note(&sum->engine, tick, engine_seconds);
        sum->touched += usual_is_touched(&scene);
    }
    tac_world_destroy(scene.world);
}

int main(int argc, char **argv)
{
    require(argc == 6, &(tac_error){.message = "usage: tick RECORDING CHARACTERS UNSCRIPTED SECONDS RUNS"});
    track played = track_load(argv[1]);
    usual_def def = {&played, .props = 20, .characters = (int)strtol(argv[2], NULL, 10), .unscripted = *argv[3] == '1'};
    size_t ticks = TRACK_RATE * strtoul(argv[4], NULL, 10);
    static tally sum;
    for (long runs = strtol(argv[5], NULL, 10); runs > 0; runs--)
        run(&def, ticks, &sum);
    printf("{\"tick\": %g, \"engine\": %g, \"median\": %g, \"dearest\": %g, \"touched\": %g}\n", costs_mean(&sum.whole),
           costs_mean(&sum.engine), costs_median(&sum.whole), sum.whole.least[costs_dearest(&sum.whole)],
           (double)sum.touched / (double)ticks);
    array_free(&played);
    return 0;
}

/* The public calls on a world as a whole. */
#include "world/world.h"

#include "base/error.h"
#include "import/defs.h"
#include "world/snapshot.h"

#include <math.h>

tac_world *tac_world_create(const tac_world_def *def, tac_error *error)
{
    tac_world *world = calloc(1, sizeof *world);
    if (!world) {
        error_memory(error);
        return NULL;
    }
    world->sim = simulation_create(def ? def : &TAC_DEF(tac_world_def), error);
    if (world->sim)
        return world;
    free(world);
    return NULL;
}

tac_world *tac_world_create_from_scene(const tac_scene *scene, tac_error *error)
{
    tac_world *world = tac_world_create(scene->world, error);
    bool ok = world && (!scene->environment || simulation_set_environment(world->sim, scene->environment, error));
    for (size_t i = 0; ok && i < scene->body_count; i++)
        ok = simulation_add_body(world->sim, scene->bodies[i], error);
    for (size_t i = 0; ok && i < scene->player_count; i++)
        ok = players_add(&world->sim->people, scene->players[i], NULL, error);
    for (size_t i = 0; ok && i < scene->character_count; i++)
        ok = cast_add(&world->sim->troupe, scene->characters[i], NULL, error);
    if (ok)
        return world;
    tac_world_destroy(world);
    return NULL;
}

void tac_world_destroy(tac_world *world)
{
    if (!world)
        return;
    recorder_destroy(world->tape);
    simulation_destroy(world->sim);
    free(world);
}

const tac_world_def *tac_world_get_def(const tac_world *world)
{
    return &world->sim->def;
}

uint64_t tac_world_get_tick(const tac_world *world)
{
    return world->sim->tick;
}

double tac_world_get_time(const tac_world *world)
{
    return simulation_time_of(world->sim, world->sim->tick);
}

uint64_t tac_world_get_hash(const tac_world *world)
{
    return simulation_hash(world->sim);
}

tac_events tac_world_get_events(const tac_world *world)
{
    return (tac_events){world->sim->events.pointers.items, world->sim->events.pointers.count};
}

/* ---- Commands ---- */

static bool do_now(tac_world *world, const tac_command *command, tac_error *error)
{
    tac_command *copy = command_copy(command, error);
    if (!copy)
        return false;
    /* Noted even if it fails, since trying may use up a handle. */
    recorder_note_immediate(world->tape, copy);
    bool ok = simulation_apply(world->sim, copy, error);
    command_free(copy);
    return ok;
}

bool world_do(tac_world *world, tac_command command, tac_error *error)
{
    command.struct_size = sizeof command;
    return do_now(world, &command, error);
}

bool tac_world_perform(tac_world *world, const tac_command *command, tac_error *error)
{
    bool ok = do_now(world, command, error);
    events_publish_more(&world->sim->events);
    return ok;
}

bool tac_world_submit(tac_world *world, const tac_command *command, tac_error *error)
{
    tac_command *copy = command_copy(command, error);
    if (!copy)
        return false;
    if (copy->immediate || copy->kind == TAC_COMMAND_JOIN || copy->kind == TAC_COMMAND_LEAVE ||
        copy->kind == TAC_COMMAND_SAY) {
        recorder_note_immediate(world->tape, copy);
        simulation_apply_or_refuse(world->sim, copy);
        command_free(copy);
        return true;
    }
    if (array_push(&world->sim->queue, copy))
        return true;
    command_free(copy);
    return error_memory(error);
}

/* ---- Time ---- */

uint32_t world_advance_to(tac_world *world, double time)
{
    simulation *sim = world->sim;
    uint32_t ticks = 0;
    for (; simulation_time_of(sim, sim->tick + 1) <= time + TIME_SLACK; ticks++) {
        double end = simulation_time_of(sim, sim->tick + 1);
        float t = time - end <= TIME_SLACK ? 1 : (float)((end - sim->clock) / (time - sim->clock));
        FOR_EACH_PLAYER(person, &sim->people)
            sample_blend(&person->input, &person->state.from, &person->state.given, t);
        recorder_before_tick(world->tape, sim);
        simulation_tick(sim, &world->watch);
    }
    sim->clock = fmax(time, sim->clock);
    FOR_EACH_PLAYER(person, &sim->people)
        person->state.from = person->state.given;
    events_publish(&sim->events);
    props_publish_changes(&sim->scenery);
    recorder_after_advance(world->tape, sim);
    return ticks;
}

uint32_t tac_world_advance(tac_world *world, double seconds)
{
    const simulation *sim = world->sim;
    double time = sim->clock + (isfinite(seconds) ? fmin(fmax(seconds, 0), TAC_MAX_ADVANCE) : 0);
    /* An advance that ends with a tick ends exactly there. Or rounding would add up over the hours, until every tick
     * ran an advance late. */
    uint64_t nearest = (uint64_t)round(time * sim->def.tick_rate);
    double end = simulation_time_of(sim, nearest);
    return world_advance_to(world, nearest > sim->tick && fabs(time - end) <= TIME_SLACK ? end : time);
}

void tac_world_tick(tac_world *world)
{
    world_advance_to(world, simulation_time_of(world->sim, world->sim->tick + 1));
}

/* ---- Saving ---- */

bool tac_world_save(const tac_world *world, tac_buffer *state, tac_error *error)
{
    byte_array text = {0};
    snapshot *taken = snapshot_take(world->sim, true, NULL);
    bool ok = taken && snapshot_write(taken, &text) && bytes_append(&text, "", 1);
    snapshot_release(taken);
    if (ok) {
        *state = (tac_buffer){text.items, text.count - 1};
        return true;
    }
    array_free(&text);
    return error_memory(error);
}

bool tac_world_restore(tac_world *world, const char *state, size_t size, tac_error *error)
{
    simulation *sim = simulation_load(state, size, error);
    if (!sim)
        return false;
    sim->holding.hooks = world->sim->holding.hooks;
    simulation_destroy(world->sim);
    world->sim = sim;
    recorder_restart(world->tape, sim);
    return true;
}

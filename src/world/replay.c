/* The public calls that play lines of input, and that keep them. */
#include "base/error.h"
#include "base/text.h"
#include "world/world.h"

#include <string.h>

static bool check_time(const simulation *sim, double time, tac_error *error)
{
    /* A recording's clock may have been saved part of the way to the next tick. */
    double last = simulation_time_of(sim, sim->tick);
    if (!(time >= last - TIME_SLACK))
        return error_set(error, TAC_ERROR_INVALID, "time: %.6f is before %.6f, which the world has already reached",
                         time, last);
    if (time > sim->clock + TAC_MAX_ADVANCE)
        return error_set(error, TAC_ERROR_LIMIT,
                         "time: %.6g is more than %d s after the line before; times are seconds from the start", time,
                         TAC_MAX_ADVANCE);
    return true;
}

static bool no_such_player(const simulation *sim, const char *name, tac_error *error)
{
    char names[200] = "";
    FOR_EACH_PLAYER(person, &sim->people) {
        size_t length = strlen(names);
        text_format(names + length, sizeof names - length, "%s\"%s\"", length ? ", " : "", person->def->name);
    }
    return error_set(error, TAC_ERROR_NOT_FOUND, "players: there is no player named \"%s\"; the scene has %s", name,
                     names[0] ? names : "no players");
}

bool tac_world_play(tac_world *world, const tac_line *line, tac_error *error)
{
    if (line->start && !tac_world_restore(world, line->start, line->start_size, error))
        return false;
    simulation *sim = world->sim;
    if (line->has_time && !check_time(sim, line->time, error))
        return false;

    for (size_t i = 0; i < line->command_count; i++)
        if (!tac_world_submit(world, line->commands[i], error))
            return false;
    for (size_t i = 0; i < line->player_count; i++)
        if (!tac_player_set_input(world, tac_player_find(world, line->players[i].name), line->players[i].input))
            return no_such_player(sim, line->players[i].name, error);

    if (line->has_time || line->start)
        world_advance_to(world, line->has_time ? line->time : sim->clock);
    else
        tac_world_tick(world);
    return true;
}

bool tac_world_start_recording(tac_world *world, double seconds, tac_error *error)
{
    if (!(seconds >= 0))
        return error_set(error, TAC_ERROR_INVALID, "the seconds to keep must not be negative");
    recorder *tape = seconds > 0 ? recorder_create(world->sim, seconds) : NULL;
    if (seconds > 0 && !tape)
        return error_memory(error);
    recorder_destroy(world->tape);
    world->tape = tape;
    return true;
}

void tac_world_limit_recording(tac_world *world, size_t bytes)
{
    recorder_limit(world->tape, bytes);
}

static tac_recording *copy_recording(const tac_world *world, bool recent, tac_error *error)
{
    if (world->tape)
        return recorder_copy(world->tape, world->sim, recent, error);
    error_set(error, TAC_ERROR_INVALID, "the world isn't recording");
    return NULL;
}

tac_recording *tac_world_copy_recording(const tac_world *world, tac_error *error)
{
    return copy_recording(world, false, error);
}

tac_recording *tac_world_copy_recent_recording(const tac_world *world, tac_error *error)
{
    return copy_recording(world, true, error);
}

bool tac_world_save_recording(const tac_world *world, tac_buffer *recording, tac_error *error)
{
    tac_recording *copy = tac_world_copy_recording(world, error);
    bool ok = copy && tac_recording_write(copy, recording, error);
    tac_recording_destroy(copy);
    return ok;
}

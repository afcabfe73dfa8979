#include "world/simulation.h"

#include "base/error.h"
#include "base/hash.h"
#include "character/conduct.h"
#include "hold/drive.h"
#include "hold/grab.h"
#include "import/defs.h"
#include "props/contacts.h"
#include "world/meeting.h"
#include "world/moving_in.h"

static void apply_commands(simulation *sim)
{
    for (size_t i = 0; i < sim->queue.count; i++) {
        simulation_apply_or_refuse(sim, sim->queue.items[i]);
        command_free(sim->queue.items[i]);
    }
    sim->queue.count = 0;
    simulation_follow_cuts(sim);
}

static void aim_drives(simulation *sim, float dt)
{
    interactors_update(&sim->holding, dt);
    grabs_update(&sim->holding, dt);
    players_aim(&sim->people, dt);
    sockets_update(&sim->seats, dt);
    premises_admit_carried(&sim->site, &sim->scenery, &sim->open);
    passes_update(&sim->open, dt);
    company_meet(&sim->people, dt);
    meeting_aim(sim, dt);
    cast_intend(&sim->troupe, simulation_time_of(sim, sim->tick), dt);
    holds_aim(&sim->holding, dt);
}

/* Returns how many steps it took. */
static int step_engine(simulation *sim, float dt)
{
    int steps = holds_count_steps(&sim->holding, cast_count_steps(&sim->troupe, dt), dt);
    float step_seconds = dt / (float)steps;
    impacts_age(&sim->blows, dt);
    for (int i = 0; i < steps; i++) {
        joints_brake_at_stops(&sim->hinges, step_seconds);
        cast_before_step(&sim->troupe, step_seconds);
        physics_contacts contacts = physics_step(sim->engine, step_seconds);
        cast_after_step(&sim->troupe, step_seconds);
        pads_note_step(&sim->padding, sim->engine, dt);
        bumps_note_step(sim, contacts, step_seconds, dt);
        props_note_contacts(&sim->scenery, contacts, step_seconds);
        impacts_note_contacts(&sim->blows, contacts, step_seconds);
        players_note_step(&sim->people, contacts, step_seconds);
        holds_note_step(&sim->holding, contacts, step_seconds, 1 / (float)steps);
    }
    physics_stops_set(sim->engine, NULL, 0);
    props_resist_rolling(&sim->scenery, dt);
    return steps;
}

static void sense(simulation *sim, float dt)
{
    props_sense(&sim->scenery);
    joints_sense(&sim->hinges);
    holds_sense(&sim->holding);
    grabs_sense(&sim->holding, dt);
    meeting_sense(sim);
    simulation_report_impacts(sim);
    players_sense(&sim->people, dt);
}

static void pose_characters(simulation *sim, float dt)
{
    size_t first_event = sim->events.pending.count;
    cast_pose(&sim->troupe, simulation_time_of(sim, sim->tick), dt);
    simulation_report_touches(sim, first_event);
}

void simulation_tick(simulation *sim, stopwatch *watch)
{
    float dt = simulation_dt(sim);
    sim->events.tick = ++sim->tick;
    size_t commands = sim->queue.count;
    stopwatch_start(watch);

    players_track(&sim->people, dt);
    stopwatch_lap(watch, "tracking", sim->people.all.used, "players");
    apply_commands(sim);
    stopwatch_lap(watch, "commands", commands, "commands");
    players_grip(&sim->people, dt);
    aim_drives(sim, dt);
    stopwatch_lap(watch, "drives", sim->people.all.used + sim->troupe.all.used, "people");
    int steps = step_engine(sim, dt);
    stopwatch_lap(watch, "physics", (size_t)steps, "steps");
    sense(sim, dt);
    stopwatch_lap(watch, "sensing", sim->scenery.all.used, "bodies");
    pose_characters(sim, dt);
    stopwatch_lap(watch, "posing", sim->troupe.all.used, "characters");
}

simulation *simulation_open(const tac_world_def *def, tac_error *error)
{
    simulation *sim = calloc(1, sizeof *sim);
    if (!sim) {
        error_memory(error);
        return NULL;
    }
    sim->engine = world_def_copy(&sim->def, def, error) ? physics_create(error) : NULL;
    sim->site = (premises){.engine = sim->engine, .room = sim->def.room};
    sim->scenery = (props){.engine = sim->engine, .events = &sim->events};
    sim->open = (passes){.engine = sim->engine};
    sim->hinges = (joint_set){.scenery = &sim->scenery};
    sim->seats = (sockets){.scenery = &sim->scenery, .open = &sim->open, .stock_due = true};
    sim->holding = (holds){
        .engine = sim->engine,
        .site = &sim->site,
        .scenery = &sim->scenery,
        .open = &sim->open,
        .hinges = &sim->hinges,
        .seats = &sim->seats,
        .events = &sim->events,
        .limbs = grips_on(&sim->troupe),
        .hooks = {.score = tac_default_score, .throw_profile = tac_default_throw},
    };
    sim->people = (players){.holding = &sim->holding};
    sim->troupe = (cast){.engine = sim->engine,
                         .events = &sim->events,
                         .holding = &sim->holding,
                         .site = &sim->site,
                         .room = sim->def.room};
    if (sim->engine && (decor_open(&sim->setting, sim->def.room) || error_memory(error)))
        return sim;
    simulation_destroy(sim);
    return NULL;
}

simulation *simulation_create(const tac_world_def *def, tac_error *error)
{
    simulation *sim = simulation_open(def, error);
    if (!sim || premises_build(&sim->site, !sim->def.no_floor, error))
        return sim;
    simulation_destroy(sim);
    return NULL;
}

void simulation_destroy(simulation *sim)
{
    if (!sim)
        return;
    for (size_t i = 0; i < sim->queue.count; i++)
        command_free(sim->queue.items[i]);
    array_free(&sim->queue);
    players_free(&sim->people);
    cast_free(&sim->troupe);
    decor_free(&sim->setting);
    array_free(&sim->open.all);
    array_free(&sim->hinges.all);
    props_free(&sim->scenery);
    premises_free(&sim->site);
    tac_room_release(sim->def.room);
    events_free(&sim->events);
    physics_destroy(sim->engine);
    free(sim);
}

uint64_t simulation_hash(const simulation *sim)
{
    uint64_t hash = hash_bytes(HASH_START, &sim->tick, sizeof sim->tick);
    hash = hash_bytes(hash, &sim->setting.shown.revision, sizeof sim->setting.shown.revision);
    FOR_EACH_PROP(item, &sim->scenery)
        hash = hash_bytes(hash, &item->state.motion, sizeof item->state.motion);
    FOR_EACH_PLAYER(person, &sim->people) {
        hash = hash_bytes(hash, &person->state.origin, sizeof person->state.origin);
        for (int part = 0; part < PARTS; part++)
            hash = hash_bytes(hash, &person->state.body.parts[part].motion, sizeof(physics_motion));
    }
    FOR_EACH_CHARACTER(self, &sim->troupe)
        hash = hash_bytes(hash, self->state.joints, sizeof self->state.joints);
    FOR_EACH_HOLDER(hand, &sim->holding) {
        hash = hash_bytes(hash, &hand->state.motion, sizeof hand->state.motion);
        hash = hash_bytes(hash, &hand->state.held.joined.load, sizeof(physics_body));
    }
    return hash;
}

/* All of a world that is saved and restored. */
#ifndef TAC_WORLD_SIMULATION_H
#define TAC_WORLD_SIMULATION_H

#include "character/cast.h"
#include "player/players.h"
#include "props/impacts.h"
#include "props/premises.h"
#include "room/decor/decor.h"
#include "tactus/command.h"
#include "tactus/world.h"
#include "world/pads.h"
#include "world/stopwatch.h"

typedef struct simulation {
    tac_world_def def;
    uint64_t tick;
    double clock; /* the time that advances have asked for; less than a tick past the last one */
    physics *engine;
    event_queue events;
    premises site;
    props scenery;
    passes open;
    joint_set hinges;
    sockets seats;
    impacts blows;
    holds holding;
    players people;
    cast troupe;
    decor setting;
    pads padding;               /* empty between ticks */
    ARRAY(tac_command *) queue; /* for the next tick */
} simulation;

simulation *simulation_create(const tac_world_def *def, tac_error *error);

/* The same, with its premises yet to be built. */
simulation *simulation_open(const tac_world_def *def, tac_error *error);
void simulation_destroy(simulation *sim);

static inline double simulation_time_of(const simulation *sim, uint64_t tick)
{
    return (double)tick / sim->def.tick_rate;
}

static inline float simulation_dt(const simulation *sim)
{
    return 1 / (float)sim->def.tick_rate;
}

/* Makes a body with its joints. NULL on failure. */
prop *simulation_add_body(simulation *sim, const tac_body_def *def, tac_error *error);

/* Runs the queued commands and the players' `input`. */
void simulation_tick(simulation *sim, stopwatch *watch);

/* Carries out a checked command. If it can't, it changes nothing. */
bool simulation_apply(simulation *sim, const tac_command *command, tac_error *error);

/* Carries out those that are about a character. */
bool simulation_direct(simulation *sim, const tac_command *command, tac_error *error);

bool simulation_act(simulation *sim, character *self, const tac_command *command, tac_error *error);

/* Replaces it with one that was saved. On failure nothing changes. */
bool simulation_set_environment(simulation *sim, const char *text, tac_error *error);

bool simulation_edit_room(simulation *sim, const tac_command *command, tac_error *error);

/* NULL, with an error, if there is none. */
player *simulation_find_player(simulation *sim, const char *name, tac_error *error);

/* The same as applying, but a failure becomes a TAC_EVENT_REFUSED. */
void simulation_apply_or_refuse(simulation *sim, const tac_command *command);

/* Turns this tick's impacts into events and haptics. */
void simulation_report_impacts(simulation *sim);

/* Gives a pulse to each hand whose touch on a character is among the events from `first` on. */
void simulation_report_touches(simulation *sim, size_t first);

uint64_t simulation_hash(const simulation *sim);

/* From what snapshot_write gave. */
simulation *simulation_load(const char *text, size_t size, tac_error *error);

#endif

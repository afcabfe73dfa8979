/* All that a saved world holds, as raw bytes: quick to take, and for any thread to write out later.
 *
 *     snapshot *taken = snapshot_take(sim, true, NULL);
 *     bool ok = taken && snapshot_write(taken, &text);
 *     snapshot_release(taken);
 */
#ifndef TAC_WORLD_SNAPSHOT_H
#define TAC_WORLD_SNAPSHOT_H

#include "world/simulation.h"

#include <jansson.h>
#include <stdatomic.h>

/* A body's definition never changes, so one snapshot hands its copy on to the next. */
typedef struct shared_def {
    atomic_int users;
    tac_body_def *def;
} shared_def;

typedef struct snapped_prop {
    prop_state state;
    shared_def *shared;
} snapped_prop;

typedef struct world_counters {
    double tick, clock;
    uint32_t bodies_made, players_made, characters_made;
} world_counters;

typedef struct snapshot {
    atomic_int users;
    tac_world_def def; /* its room is retained */
    world_counters counters;
    ARRAY(snapped_prop) bodies;
    ARRAY(player_state) players;
    ARRAY(character_state) characters;
    /* Lists. As JSON they don't keep an avatar's whole file in memory. */
    json_t *player_defs, *character_defs, *commands;
    ARRAY(joint) joints;
    ARRAY(pass) passes;
    ARRAY(impact) impacts;
    ARRAY(nearness) near;
    ARRAY(doorway) cuts;
    ARRAY(physics_body) premises;
    decor setting; /* only its outdoors and its pages */
    byte_array engine;
    size_t size; /* about how many bytes it has of its own */
} snapshot;

/* A recording leaves out the queue, as it notes each command when it runs. `earlier` is NULL, or of the same
 * simulation. NULL when memory runs out. */
snapshot *snapshot_take(const simulation *sim, bool with_queue, const snapshot *earlier);

/* The second allows NULL. */
snapshot *snapshot_retain(snapshot *self);
void snapshot_release(snapshot *self);

/* Appends it as a saved world. */
bool snapshot_write(const snapshot *self, byte_array *text);

#endif

/* The public calls on bodies. */
#include "base/sized.h"
#include "world/world.h"

static tac_body handle_of(const prop *item)
{
    return item ? item->state.id : (tac_body){0};
}

tac_body tac_body_create(tac_world *world, const tac_body_def *def, tac_error *error)
{
    if (!world_do(world, (tac_command){.kind = TAC_COMMAND_SPAWN, .body_def = def}, error))
        return (tac_body){0};
    return tac_body_find(world, def->name);
}

bool tac_body_destroy(tac_world *world, tac_body body)
{
    const prop *item = props_get(&world->sim->scenery, body);
    return item && world_do(world, (tac_command){.kind = TAC_COMMAND_REMOVE, .body = item->def->name}, NULL);
}

tac_body tac_body_find(const tac_world *world, const char *name)
{
    return handle_of(slots_find(&world->sim->scenery.all, name));
}

tac_body tac_body_next(const tac_world *world, tac_body after)
{
    return handle_of(slots_first_from(&world->sim->scenery.all, after.generation ? (size_t)after.index + 1 : 0));
}

tac_body tac_body_next_moved(const tac_world *world, tac_body after)
{
    return handle_of(
        props_first_in(&world->sim->scenery, PROPS_CHANGED, after.generation ? (size_t)after.index + 1 : 0));
}

const tac_body_def *tac_body_get_def(const tac_world *world, tac_body body)
{
    const prop *item = props_get(&world->sim->scenery, body);
    return item ? item->def : NULL;
}

bool tac_body_get_state(const tac_world *world, tac_body body, tac_body_state *state)
{
    const prop *item = props_get(&world->sim->scenery, body);
    if (!item)
        return false;
    tac_body_state whole = {
        .pose = item->state.motion.pose,
        .velocity = item->state.motion.velocity,
        .spin = item->state.motion.spin,
        .asleep = physics_body_is_asleep(world->sim->engine, item->state.body),
        .holders = item->holders,
        .socketed = is_socketed(item),
    };
    rail track;
    whole.has_value = joints_find_rail(&world->sim->hinges, item, &track);
    whole.value = whole.has_value ? rail_value(&track) : 0;
    return sized_write(state, &whole, sizeof whole);
}

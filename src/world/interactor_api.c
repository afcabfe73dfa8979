/* The public calls on interactors. */
#include "base/sized.h"
#include "world/world.h"

static const interactor *find(const tac_world *world, tac_player id, tac_side hand)
{
    player *person = players_get(&world->sim->people, id);
    return person ? player_interactor(person, hand) : NULL;
}

bool tac_interactor_get_state(const tac_world *world, tac_player id, tac_side hand, tac_interactor_state *state)
{
    const interactor *own = find(world, id, hand);
    if (!own)
        return false;
    const props *scenery = &world->sim->scenery;
    const prop *held = props_of_body(scenery, own->state.held.body);
    tac_interactor_state whole = {
        .aim = own->state.aim,
        .aimed_at = props_get(scenery, own->state.target) ? own->state.target : (tac_body){0},
        .holding = held ? held->state.id : (tac_body){0},
        .hold_pose = own->state.held.pose,
        .distance = own->state.held.distance,
        .placing = own->state.placing,
    };
    return sized_write(state, &whole, sizeof whole);
}

size_t tac_interactor_get_candidates(const tac_world *world, tac_player id, tac_side hand, tac_candidate *candidates,
                                     size_t capacity)
{
    const interactor *own = find(world, id, hand);
    if (!own || capacity == 0 || !candidates || candidates->struct_size < sizeof candidates->struct_size)
        return 0;
    tac_candidate ranked[TAC_MAX_CANDIDATES];
    size_t count = interactor_rank(&world->sim->holding, own, own->state.target, ranked);
    count = count < capacity ? count : capacity;
    for (size_t i = 0; i < count; i++) {
        uint32_t *item = (uint32_t *)((char *)candidates + i * candidates->struct_size);
        *item = candidates->struct_size;
        sized_write(item, &ranked[i], sizeof ranked[i]);
    }
    return count;
}

void tac_world_set_scorer(tac_world *world, tac_score_fn score, void *user)
{
    world->sim->holding.hooks.score = score ? score : tac_default_score;
    world->sim->holding.hooks.score_user = user;
}

void tac_world_set_throw_profile(tac_world *world, tac_throw_fn profile, void *user)
{
    world->sim->holding.hooks.throw_profile = profile;
    world->sim->holding.hooks.throw_user = user;
}

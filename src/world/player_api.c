/* The public calls on players and their hands. */
#include "base/sized.h"
#include "base/vecmath.h"
#include "hold/consent.h"
#include "world/world.h"

static tac_player handle_of(const player *person)
{
    return person ? person->state.id : (tac_player){0};
}

tac_player tac_player_create(tac_world *world, const tac_player_def *def, tac_error *error)
{
    if (!world_do(world, (tac_command){.kind = TAC_COMMAND_JOIN, .player_def = def}, error))
        return (tac_player){0};
    return tac_player_find(world, def->name);
}

bool tac_player_destroy(tac_world *world, tac_player id)
{
    const player *person = players_get(&world->sim->people, id);
    return person && world_do(world, (tac_command){.kind = TAC_COMMAND_LEAVE, .player = person->def->name}, NULL);
}

tac_player tac_player_find(const tac_world *world, const char *name)
{
    return handle_of(slots_find(&world->sim->people.all, name));
}

tac_player tac_player_next(const tac_world *world, tac_player after)
{
    return handle_of(slots_first_from(&world->sim->people.all, after.generation ? (size_t)after.index + 1 : 0));
}

const tac_player_def *tac_player_get_def(const tac_world *world, tac_player id)
{
    const player *person = players_get(&world->sim->people, id);
    return person ? person->def : NULL;
}

bool tac_player_allows(const tac_world *world, tac_player id, tac_player other, tac_liberty liberty)
{
    const tac_player_def *own = tac_player_get_def(world, id), *theirs = tac_player_get_def(world, other);
    return own && theirs && consent_allows(own, theirs, liberty);
}

bool tac_player_set_input(tac_world *world, tac_player id, const tac_input *input)
{
    player *person = players_get(&world->sim->people, id);
    return person && sample_read(&person->state.given, input);
}

bool tac_player_get_state(const tac_world *world, tac_player id, tac_player_state *state)
{
    const player *person = players_get(&world->sim->people, id);
    if (!person)
        return false;
    tac_pose head = is_tracked(person->state.head) ? person->state.head : person->state.from.head;
    tac_player_state whole = {.origin = person->state.origin, .has_head = is_tracked(head)};
    if (whole.has_head)
        whole.head = pose_mul(whole.origin, head);
    return sized_write(state, &whole, sizeof whole);
}

static void describe_hand(const simulation *sim, const player *person, const player_hand *own, tac_hand_state *state)
{
    const holder_state *hold = &own->hold.state;
    const prop *held =
        props_of_body(&sim->scenery, held_body(&own->hold) ? held_body(&own->hold) : own->reach.state.held.body);
    state->pose = hold->motion.pose;
    state->target = pose_mul(person->state.origin, own->track.wanted);
    state->velocity = hold->motion.velocity;
    state->spin = hold->motion.spin;
    state->force = hold->force;
    state->holding = held ? held->state.id : (tac_body){0};
    segment part;
    const character *gripped = cast_of_body(&sim->troupe, held_body(&own->hold), &part);
    if (gripped) {
        state->holding_character = gripped->state.id;
        state->holding_bone = segment_bone(part);
    }
    if (own->clasping.other.generation) {
        state->holding_player = own->clasping.other;
        state->holding_bone = clasp_bone(&own->clasping);
    }
    state->held_by = handle_of(clasp_find_holder(&sim->people, person, own->hold.who.side));
    state->tracked = own->track.tracked;
    state->bare = own->is_bare;
    state->gripping = own->gripping;
    state->touching = hold->touching || state->holding_player.generation || state->held_by.generation;
    state->ghost = vec3_distance(state->pose.position, state->target.position) > own->hold.tuning->ghost_distance;
}

bool tac_hand_get_state(const tac_world *world, tac_player id, tac_side side, tac_hand_state *state)
{
    const player *person = players_get(&world->sim->people, id);
    if (!person || (side != TAC_LEFT && side != TAC_RIGHT))
        return false;
    const player_hand *own = &person->state.hands[side];
    tac_hand_state whole = {.tracked = true};
    if (hand_is_present(own)) {
        describe_hand(world->sim, person, own, &whole);
    } else if (is_tracked(person->state.from.hands[side].pose)) {
        /* It was tracked in an advance too short for a tick, and gets its body in the next. */
        whole.pose = whole.target = pose_mul(person->state.origin, person->state.from.hands[side].pose);
    } else {
        return false;
    }
    hand_get_joints(own, whole.joints);
    return sized_write(state, &whole, sizeof whole);
}

tac_pose tac_hand_get_pose(const tac_world *world, tac_player id, tac_side side)
{
    tac_hand_state state = TAC_DEF(tac_hand_state);
    tac_hand_get_state(world, id, side, &state);
    return state.pose;
}

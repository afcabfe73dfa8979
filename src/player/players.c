#include "player/players.h"

#include "base/error.h"
#include "base/vecmath.h"
#include "hold/grab.h"
#include "import/defs.h"
#include "player/heading.h"

const field player_fields[] = {
    FIELD(player_state, id, FIELD_UINTS),
    FIELD(player_state, origin, FIELD_FLOATS),
    FIELD(player_state, head, FIELD_FLOATS),
    FIELD(player_state, head_tracked, FIELD_BOOL),
    FIELD(player_state, heading, FIELD_FLOATS),
    FIELD_AS("gaze", player_state, gaze.state, interactor_state, interactor_fields),
    FIELD_OF(player_state, worn, belt, belt_fields),
    FIELD_OF(player_state, given, input_sample, input_fields),
    FIELD_OF(player_state, from, input_sample, input_fields),
    FIELD_OF(player_state, hands, player_hand, hand_fields),
    {0},
};

actor player_actor(const player *person, tac_side side)
{
    return (actor){person->state.id, person->def->name, side};
}

static interactor *interactor_at(player *person, tac_side side)
{
    return side == TAC_HEAD ? &person->state.gaze : &person->state.hands[side].reach;
}

interactor *player_interactor(player *person, tac_side side)
{
    return side >= TAC_LEFT && side <= TAC_HEAD && interactor_at(person, side)->state.present
               ? interactor_at(person, side)
               : NULL;
}

/* Points all that borrows from the definition at the present one. */
static void lend_def(players *people, player *person)
{
    const tac_player_def *def = person->def;
    uint32_t index = person->state.id.index;
    people->all.all.items[index].name = def->name;
    for (int side = 0; side < 2; side++) {
        holder *hold = &person->state.hands[side].hold;
        hold->who = player_actor(person, side);
        hold->tuning = def->tuning;
        hold->index = 2 * index + side;
    }
    for (int side = TAC_LEFT; side <= TAC_HEAD; side++) {
        interactor *reach = people->holding->interactors[3 * index + side] = interactor_at(person, side);
        reach->who = player_actor(person, side);
        reach->def = def;
        reach->hand = side == TAC_HEAD ? NULL : &person->state.hands[side].hold;
        reach->keeps_target = side != TAC_HEAD || def->head_aims;
    }
    people->holding->seats->wearers[index] =
        (carrier){person->state.worn.body, def->sockets, def->socket_count, NULL, player_actor(person, TAC_NO_SIDE)};
}

static bool admit(players *people, player *person, tac_error *error)
{
    const char *name = person->def->name;
    tac_player *id = &person->state.id;
    if (slots_find(&people->all, name))
        return error_set(error, TAC_ERROR_INVALID, "there is already a player named \"%s\"", name);
    if (people->all.used >= TAC_MAX_PLAYERS || id->index >= TAC_MAX_PLAYERS)
        return error_set(error, TAC_ERROR_LIMIT, "a world holds at most %d players", TAC_MAX_PLAYERS);
    if (!slots_add(&people->all, person, name, &id->index, &id->generation))
        return error_set(error, TAC_ERROR_MEMORY, "there is no place for player \"%s\"", name);
    lend_def(people, person);
    return true;
}

static void free_player(player *person)
{
    free(person->def);
    free(person);
}

player *players_add(players *people, const tac_player_def *def, const player_state *saved, tac_error *error)
{
    player *person = calloc(1, sizeof *person);
    if (!person) {
        error_memory(error);
        return NULL;
    }
    person->def = player_def_copy(def, error);
    if (person->def && saved)
        person->state = *saved;
    else if (person->def)
        person->state.origin = person->def->pose;
    if (!person->def || !admit(people, person, error)) {
        free_player(person);
        return NULL;
    }
    /* A world that fails to be restored is thrown away whole, this player with it. */
    for (int side = 0; side < 2; side++)
        if (!hand_restore(people->holding, &person->state.hands[side], error))
            return NULL;
    belt *worn = &person->state.worn;
    bool ok = interactor_restore(people->holding, &person->state.gaze, error) &&
              (!worn->body || belt_make(people->holding->engine, worn, error));
    return ok ? person : NULL;
}

void players_remove(players *people, player *person)
{
    holds *all = people->holding;
    uint32_t index = person->state.id.index;
    for (int side = 0; side < 2; side++)
        hand_remove(all, &person->state.hands[side]);
    interactor_release(all, &person->state.gaze, TAC_REASON_HOLDER_REMOVED);
    belt_remove(all->seats, &person->state.worn);
    all->seats->wearers[index] = (carrier){0};
    for (int side = TAC_LEFT; side <= TAC_HEAD; side++)
        all->interactors[3 * index + side] = NULL;
    slots_remove(&people->all, person->state.id.index);
    free_player(person);
}

void players_free(players *people)
{
    for (size_t i = 0; i < people->all.all.count; i++)
        if (people->all.all.items[i].item)
            free_player(people->all.all.items[i].item);
    array_free(&people->all.all);
}

player *players_get(const players *people, tac_player id)
{
    return slots_get(&people->all, id.index, id.generation);
}

bool player_tune(players *people, player *person, const tac_tuning *changes, tac_error *error)
{
    tac_tuning tuning = *person->def->tuning;
    tuning_merge(&tuning, changes);
    tac_player_def changed = *person->def;
    changed.tuning = &tuning;
    tac_player_def *def = player_def_copy(&changed, error);
    if (!def)
        return false;

    free(person->def);
    person->def = def;
    lend_def(people, person);
    for (int side = 0; side < 2; side++)
        if (hand_is_present(&person->state.hands[side]))
            holder_retune(people->holding, &person->state.hands[side].hold);
    return true;
}

/* Returns how far the head has moved. Where it reappears says nothing about how it got there. */
static tac_vec3 track_head(player *person, float dt)
{
    player_state *state = &person->state;
    tac_pose head = person->input.head;
    bool followed = state->head_tracked && is_tracked(head);
    tac_vec3 step = followed ? vec3_sub(head.position, state->head.position) : VEC3_ZERO;
    state->head_tracked = is_tracked(head);
    if (!state->head_tracked)
        return step;
    float wanted = heading_wanted(head, person->input.hands);
    state->heading = is_tracked(state->head) ? heading_follow(state->heading, wanted, dt) : wanted;
    state->head = head;
    return step;
}

static void wear_belt(players *people, player *person, float dt)
{
    player_state *state = &person->state;
    tac_pose goal = pose_mul(state->origin, (tac_pose){state->head.position, quat_about(VEC3_UP, state->heading)});
    if (!state->worn.body) {
        state->worn = (belt){.motion.pose = goal, .goal = goal};
        if (!belt_make(people->holding->engine, &state->worn, NULL))
            return;
        lend_def(people, person);
        people->holding->seats->stock_due = true;
    }
    belt_follow(people->holding->seats, &state->worn, goal, dt);
}

void players_track(players *people, float dt)
{
    FOR_EACH_PLAYER(person, people) {
        player_state *state = &person->state;
        tac_vec3 body_step = track_head(person, dt);
        state->gaze.state.present = is_tracked(state->head);
        if (state->gaze.state.present)
            state->gaze.state.aim = pose_mul(state->origin, state->head);
        if (state->gaze.state.present && person->def->socket_count > 0)
            wear_belt(people, person, dt);
        for (int side = 0; side < 2; side++) {
            player_hand *own = &state->hands[side];
            hand_track(people->holding, own, &person->input.hands[side], state->origin, body_step, dt);
            if (hand_is_present(own))
                hand_aim(people->holding, own, state->gaze.state.present ? &state->gaze.state.aim : NULL);
        }
    }
}

void players_grip(players *people, float dt)
{
    grabs_check(people->holding, dt);
    FOR_EACH_PLAYER(person, people) {
        for (int side = 0; side < 2; side++) {
            player_hand *own = &person->state.hands[side];
            if (!hand_is_present(own))
                continue;
            hand_unstick(people->holding, own, dt);
            hand_grip(people->holding, own, dt);
        }
    }
}

void players_sense(players *people, float dt)
{
    FOR_EACH_PLAYER(person, people) {
        belt *worn = &person->state.worn;
        if (worn->body)
            worn->motion = physics_body_get_motion(people->holding->engine, worn->body);
        for (int side = 0; side < 2; side++)
            if (hand_is_present(&person->state.hands[side]))
                hand_sense(people->holding, &person->state.hands[side], dt);
    }
}

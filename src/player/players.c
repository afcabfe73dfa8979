#include "player/players.h"

#include "base/error.h"
#include "base/vecmath.h"
#include "hold/grab.h"
#include "import/defs.h"

const field player_fields[] = {
    FIELD(player_state, id, FIELD_UINTS),
    FIELD(player_state, origin, FIELD_FLOATS),
    FIELD(player_state, head, FIELD_FLOATS),
    FIELD(player_state, head_tracked, FIELD_BOOL),
    FIELD_OF(player_state, given, input_sample, input_fields),
    FIELD_OF(player_state, from, input_sample, input_fields),
    FIELD_OF(player_state, hands, player_hand, hand_fields),
    {0},
};

actor player_actor(const player *person, tac_side side)
{
    return (actor){person->state.id, person->def->name, side};
}

/* Points all that borrows from the definition at the present one. */
static void lend_def(players *people, player *person)
{
    people->all.all.items[person->state.id.index].name = person->def->name;
    for (int side = 0; side < 2; side++) {
        holder *hold = &person->state.hands[side].hold;
        hold->who = player_actor(person, side);
        hold->tuning = person->def->tuning;
        hold->index = 2 * person->state.id.index + side;
    }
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
    return person;
}

void players_remove(players *people, player *person)
{
    for (int side = 0; side < 2; side++)
        if (hand_is_present(&person->state.hands[side]))
            holds_remove(people->holding, &person->state.hands[side].hold);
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
static tac_vec3 track_head(player *person)
{
    player_state *state = &person->state;
    bool tracked = is_tracked(person->input.head);
    tac_vec3 step =
        tracked && state->head_tracked ? vec3_sub(person->input.head.position, state->head.position) : VEC3_ZERO;
    state->head_tracked = tracked;
    if (tracked)
        state->head = person->input.head;
    return step;
}

void players_track(players *people, float dt)
{
    FOR_EACH_PLAYER(person, people) {
        tac_vec3 body_step = track_head(person);
        for (int side = 0; side < 2; side++)
            hand_track(people->holding, &person->state.hands[side], &person->input.hands[side], person->state.origin,
                       body_step, dt);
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
            hand_grip(people->holding, own, &person->input.hands[side]);
        }
    }
}

void players_sense(players *people, float dt)
{
    FOR_EACH_PLAYER(person, people) {
        for (int side = 0; side < 2; side++) {
            player_hand *own = &person->state.hands[side];
            if (!hand_is_present(own))
                continue;
            haptics_strain(people->holding, &own->hold, &own->feel, dt);
            hand_pose_fingers(own, &person->input.hands[side], dt);
        }
    }
}

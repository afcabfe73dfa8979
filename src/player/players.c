#include "player/players.h"

#include "base/error.h"

#include "import/defs.h"

const field player_fields[] = {
    FIELD(player_state, id, FIELD_UINTS),
    FIELD(player_state, origin, FIELD_FLOATS),
    FIELD(player_state, head, FIELD_FLOATS),
    FIELD(player_state, head_tracked, FIELD_BOOL),
    FIELD(player_state, first_eye_height, FIELD_FLOATS),
    FIELD(player_state, heading, FIELD_FLOATS),
    FIELD_OF(player_state, body, torso, torso_fields),
    FIELD_OF(player_state, guess, estimate, estimate_fields),
    FIELD_OF(player_state, moving, locomotion, locomotion_fields),
    FIELD_OF(player_state, menu, panel, panel_fields),
    FIELD_OF(player_state, measuring, calibration, calibration_fields),
    FIELD_OF(player_state, learning, passive, passive_fields),
    FIELD_AS("gaze", player_state, gaze.state, interactor_state, interactor_fields),
    FIELD(player_state, in_contact, FIELD_UINTS),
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
    if (people->holding->interactors_used <= 3 * (size_t)index)
        people->holding->interactors_used = 3 * ((size_t)index + 1);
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
    player_def_free(person->def);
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
    ok = ok && torso_restore(people->holding, person, error) && estimate_restore(people->holding, person, error);
    return ok ? person : NULL;
}

void players_remove(players *people, player *person)
{
    holds *all = people->holding;
    uint32_t index = person->state.id.index;
    clasps_forget(people, person);
    company_forget(people, person);
    torso_remove(all, person);
    estimate_remove(all, person);
    for (int side = 0; side < 2; side++) {
        haul_end(all, person, side, TAC_REASON_HOLDER_REMOVED);
        hand_remove(all, &person->state.hands[side]);
    }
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
    company_free(&people->together);
}

player *players_get(const players *people, tac_player id)
{
    return slots_get(&people->all, id.index, id.generation);
}

static bool redefine(players *people, player *person, const tac_player_def *changed, tac_error *error)
{
    tac_player_def *def = player_def_copy(changed, error);
    if (!def)
        return false;
    player_def_free(person->def);
    person->def = def;
    lend_def(people, person);
    return true;
}

bool player_tune(players *people, player *person, const tac_tuning *changes, tac_error *error)
{
    tac_tuning tuning = *person->def->tuning;
    tuning_merge(&tuning, changes);
    tac_player_def changed = *person->def;
    changed.tuning = &tuning;
    if (!redefine(people, person, &changed, error))
        return false;
    for (int side = 0; side < 2; side++)
        if (hand_is_present(&person->state.hands[side]))
            holder_retune(people->holding, &person->state.hands[side].hold);
    return true;
}

bool player_set_consent(players *people, player *person, const tac_consent *changes, tac_error *error)
{
    tac_consent consent = *person->def->consent;
    consent.touch = changes->touch.who ? changes->touch : consent.touch;
    consent.push = changes->push.who ? changes->push : consent.push;
    consent.grab = changes->grab.who ? changes->grab : consent.grab;
    tac_player_def changed = *person->def;
    changed.consent = &consent;
    return redefine(people, person, &changed, error);
}

bool player_set_rig(players *people, player *person, tac_rig rig, tac_error *error)
{
    tac_player_def changed = *person->def;
    changed.rig = rig;
    if (rig == person->def->rig)
        return true;
    if (!redefine(people, person, &changed, error))
        return false;
    torso_remove(people->holding, person);
    estimate_remove(people->holding, person);
    return true;
}

bool player_learn_profile(players *people, player *person, const tac_profile *profile, tac_error *error)
{
    tac_player_def changed = *person->def;
    changed.eye_height = profile->eye_height;
    changed.arm_length = profile->arm_length;
    changed.shoulder_width = profile->shoulder_width;
    changed.shoulder_drop = profile->shoulder_drop;
    changed.hip_height = profile->hip_height;
    changed.shin_length = profile->shin_length;
    return redefine(people, person, &changed, error);
}

bool player_set_profile(players *people, player *person, const tac_profile *profile, tac_error *error)
{
    if (!player_learn_profile(people, person, profile, error))
        return false;
    person->state.learning = (passive){0};
    torso_remove(people->holding, person);
    estimate_remove(people->holding, person);
    return true;
}

tac_profile player_known_profile(const player *person)
{
    const tac_player_def *def = person->def;
    return TAC_DEF(tac_profile, .eye_height = def->eye_height, .arm_length = def->arm_length,
                   .shoulder_width = def->shoulder_width, .shoulder_drop = def->shoulder_drop,
                   .hip_height = def->hip_height, .shin_length = def->shin_length);
}

bool player_wear(players *people, player *person, const tac_avatar *avatar, tac_error *error)
{
    tac_player_def changed = *person->def;
    changed.avatar = avatar;
    return redefine(people, person, &changed, error);
}

tac_profile player_profile(const player *person)
{
    return profile_completed(player_known_profile(person), person->state.first_eye_height);
}

void player_put_on_belt(players *people, player *person, tac_pose place)
{
    person->state.worn = (belt){.motion.pose = place, .goal = place};
    if (!belt_make(people->holding->engine, &person->state.worn, NULL))
        return;
    lend_def(people, person);
    people->holding->seats->stock_due = true;
}

/* What each command does. */
#include "base/error.h"
#include "base/text.h"

#include "hold/consent.h"
#include "import/defs.h"
#include "props/layers.h"
#include "world/meeting.h"
#include "world/moving_in.h"

static prop *find_body(simulation *sim, const char *name, tac_error *error)
{
    prop *item = slots_find(&sim->scenery.all, name);
    if (!item)
        error_set(error, TAC_ERROR_NOT_FOUND, "there is no body named \"%s\"", name);
    return item;
}

player *simulation_find_player(simulation *sim, const char *name, tac_error *error)
{
    player *person = slots_find(&sim->people.all, name);
    if (!person)
        error_set(error, TAC_ERROR_NOT_FOUND, "there is no player named \"%s\"", name);
    return person;
}

static void destroy_body(simulation *sim, prop *item)
{
    joints_forget(&sim->hinges, item->state.body);
    passes_forget_body(&sim->open, item->state.body);
    props_remove(&sim->scenery, item);
}

prop *simulation_add_body(simulation *sim, const tac_body_def *def, tac_error *error)
{
    prop *item = props_add(&sim->scenery, def, NULL, error);
    if (item && !joints_add(&sim->hinges, item, error)) {
        destroy_body(sim, item);
        return NULL;
    }
    sim->seats.stock_due = true;
    return item;
}

static bool spawn(simulation *sim, const tac_command *command, tac_error *error)
{
    const player *sender = command->player ? simulation_find_player(sim, command->player, error) : NULL;
    prop *item = sender || !command->player ? simulation_add_body(sim, command->body_def, error) : NULL;
    if (!item)
        return false;
    item->state.senders = sender ? PLAYER_BIT(sender->state.id.index) : 0;
    if (item->mass.mass > 0 && sim->people.all.used > 0)
        passes_add_overlaps(&sim->open, item->state.body, LAYERS_PLAYER);
    event_about(events_add(&sim->events, TAC_EVENT_SPAWNED), item);
    return true;
}

static bool remove_body(simulation *sim, const tac_command *command, tac_error *error)
{
    prop *item = find_body(sim, command->body, error);
    if (!item)
        return false;
    FOR_EACH_PLAYER(person, &sim->people)
        haul_forget_body(&sim->holding, person, item->state.id);
    holds_forget_body(&sim->holding, item->state.body);
    sockets_forget(&sim->seats, item->state.body);
    event_about(events_add(&sim->events, TAC_EVENT_REMOVED), item);
    destroy_body(sim, item);
    return true;
}

static bool join(simulation *sim, const tac_command *command, tac_error *error)
{
    const player *person = players_add(&sim->people, command->player_def, NULL, error);
    if (person)
        events_add_for(&sim->events, TAC_EVENT_JOINED, player_actor(person, TAC_NO_SIDE));
    return person != NULL;
}

static bool leave(simulation *sim, const tac_command *command, tac_error *error)
{
    player *person = simulation_find_player(sim, command->player, error);
    if (!person)
        return false;
    actor who = {person->state.id, command->player, TAC_NO_SIDE};
    cast_forget_player(&sim->troupe, who.player);
    players_remove(&sim->people, person);
    events_add_for(&sim->events, TAC_EVENT_LEFT, who);
    return true;
}

static bool say(simulation *sim, const tac_command *command, tac_error *error)
{
    const player *person = simulation_find_player(sim, command->player, error);
    if (!person)
        return false;
    tac_event *event = events_add_said(&sim->events, player_actor(person, TAC_NO_SIDE), command->text);
    if (!event)
        return error_memory(error);
    const character *hearer = command->character ? slots_find(&sim->troupe.all, command->character) : NULL;
    event->character = hearer ? hearer->state.id : (tac_character){0};
    text_copy(event->character_name, sizeof event->character_name, command->character);
    event->typed = command->typed;
    event->replayed = command->replayed;
    return true;
}

static bool change_player(simulation *sim, const tac_command *command, tac_error *error)
{
    player *person = simulation_find_player(sim, command->player, error);
    if (!person)
        return false;
    switch (command->kind) {
    case TAC_COMMAND_TUNE:
        return player_tune(&sim->people, person, command->tuning, error);
    case TAC_COMMAND_WEAR:
        return player_wear(&sim->people, person, command->avatar, error);
    case TAC_COMMAND_SET_CONSENT:
        return player_set_consent(&sim->people, person, command->consent, error);
    case TAC_COMMAND_SET_RIG:
        return player_set_rig(&sim->people, person, command->rig, error);
    case TAC_COMMAND_SET_PROFILE:
        return player_set_profile(&sim->people, person, command->profile, error);
    case TAC_COMMAND_TELEPORT:
        return locomotion_teleport(&sim->holding, person, command->to, error);
    case TAC_COMMAND_TURN:
        return locomotion_turn(&sim->holding, person, command->angle, error);
    case TAC_COMMAND_SET_ORIGIN:
        return locomotion_set_origin(&sim->holding, person, command->pose, command->pinned, error);
    case TAC_COMMAND_CALIBRATE:
        person->state.measuring = (calibration){.step = TAC_CALIBRATION_STRAIGHT, .seated = command->seated};
        break;
    case TAC_COMMAND_CANCEL_CALIBRATION:
        person->state.measuring = (calibration){0};
        break;
    case TAC_COMMAND_OPEN_PANEL:
        panel_open(person, command->hand);
        break;
    default:
        panel_close(&person->state.menu);
    }
    return true;
}

static bool work_interactor(simulation *sim, const tac_command *command, tac_error *error)
{
    player *person = simulation_find_player(sim, command->player, error);
    prop *item = person && command->body ? find_body(sim, command->body, error) : NULL;
    if (!person || (command->body && !item))
        return false;
    interactor *own = player_interactor(person, command->hand);
    if (!own)
        return error_set(error, TAC_ERROR_INVALID, "that hand or head has not been tracked yet");

    holds *all = &sim->holding;
    switch (command->kind) {
    case TAC_COMMAND_ACQUIRE:
        return interactor_acquire(all, own, item, command->distance, error);
    case TAC_COMMAND_SET_TARGET:
        return interactor_set_target(all, own, item, error);
    case TAC_COMMAND_CYCLE_TARGET:
        return interactor_cycle_target(all, own, command->backward, error);
    case TAC_COMMAND_DROP:
        return clasp_end(&sim->people, person, command->hand, TAC_REASON_DROPPED) ||
               interactor_drop(all, own, simulation_dt(sim), error);
    case TAC_COMMAND_THROW:
        return interactor_throw(all, own, command->strength, error);
    case TAC_COMMAND_CHANGE_DISTANCE:
        return interactor_change_distance(all, own, command->distance, error);
    case TAC_COMMAND_ROTATE:
        return interactor_rotate(own, command->turn, error);
    default:
        own->state.placing = !own->state.placing;
        return true;
    }
}

bool simulation_apply(simulation *sim, const tac_command *command, tac_error *error)
{
    meeting_list_visitors(sim);
    switch (command->kind) {
    case TAC_COMMAND_SPAWN:
        return spawn(sim, command, error);
    case TAC_COMMAND_REMOVE:
        return remove_body(sim, command, error);
    case TAC_COMMAND_JOIN:
        return join(sim, command, error);
    case TAC_COMMAND_LEAVE:
        return leave(sim, command, error);
    case TAC_COMMAND_SAY:
        return say(sim, command, error);
    case TAC_COMMAND_TUNE:
    case TAC_COMMAND_SET_RIG:
    case TAC_COMMAND_SET_PROFILE:
    case TAC_COMMAND_TELEPORT:
    case TAC_COMMAND_TURN:
    case TAC_COMMAND_SET_ORIGIN:
    case TAC_COMMAND_CALIBRATE:
    case TAC_COMMAND_CANCEL_CALIBRATION:
    case TAC_COMMAND_OPEN_PANEL:
    case TAC_COMMAND_CLOSE_PANEL:
    case TAC_COMMAND_WEAR:
    case TAC_COMMAND_SET_CONSENT:
        return change_player(sim, command, error);
    case TAC_COMMAND_ACQUIRE:
    case TAC_COMMAND_SET_TARGET:
    case TAC_COMMAND_CYCLE_TARGET:
    case TAC_COMMAND_DROP:
    case TAC_COMMAND_THROW:
    case TAC_COMMAND_CHANGE_DISTANCE:
    case TAC_COMMAND_ROTATE:
    case TAC_COMMAND_TOGGLE_PLACEMENT:
        return work_interactor(sim, command, error);
    case TAC_COMMAND_EMBODY:
    case TAC_COMMAND_ADD_CHARACTER:
    case TAC_COMMAND_REMOVE_CHARACTER:
    case TAC_COMMAND_SET_AVATAR:
    case TAC_COMMAND_PLAY:
    case TAC_COMMAND_EXPRESS:
    case TAC_COMMAND_ACT:
    case TAC_COMMAND_PROBE:
    case TAC_COMMAND_SET_STASIS:
    case TAC_COMMAND_SET_BOUNDARIES:
    case TAC_COMMAND_EDIT_SKIN:
    case TAC_COMMAND_UNDO_SKIN:
    case TAC_COMMAND_PUSH:
    case TAC_COMMAND_SET_HOLD_MODE:
    case TAC_COMMAND_SPEAK:
    case TAC_COMMAND_SET_MOOD:
    case TAC_COMMAND_ANIMATE:
        return simulation_direct(sim, command, error);
    case TAC_COMMAND_EDIT_ROOM:
        return simulation_edit_room(sim, command, error);
    case TAC_COMMAND_SET_ROOM:
        return simulation_set_room(sim, command, error);
    case TAC_COMMAND_UNKNOWN:
        break;
    }
    return error_set(error, TAC_ERROR_UNSUPPORTED, "this version has no command \"%s\"", command_verb(command));
}

void simulation_apply_or_refuse(simulation *sim, const tac_command *command)
{
    tac_error error;
    if (simulation_apply(sim, command, &error))
        return;
    tac_event *event = events_add(&sim->events, TAC_EVENT_REFUSED);
    /* So that a shared room can tell whose command it was. */
    text_copy(event->player_name, sizeof event->player_name, command->player);
    text_copy(event->character_name, sizeof event->character_name, command->character);
    text_copy(event->command, sizeof event->command, command_verb(command));
    text_copy(event->text, sizeof event->text, error.message);
}

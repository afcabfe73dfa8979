/* Hands each intent to what carries it out. */
#include "voice/listener_parts.h"

static void obey_place(exchange *talk, const intent *wanted)
{
    const listener_def *def = &talk->ears->def;
    if (!def->open_place || !def->save_scene)
        exchange_refuse(talk, "Only the app has places to open and save.");
    else if (wanted->kind == INTENT_SAVE_SCENE)
        def->save_scene(def->user, talk->who->name, wanted->title);
    else
        def->open_place(def->user, talk->who->name, wanted->kind == INTENT_OPEN_STAGE ? "stage" : "scene");
}

static void obey(exchange *talk, const intent *wanted)
{
    switch (wanted->kind) {
    case INTENT_EDIT:
        obey_edit(talk, wanted);
        break;
    case INTENT_OUTDOORS:
        obey_outdoors(talk, wanted);
        break;
    case INTENT_SWITCH:
        obey_switch(talk, wanted);
        break;
    case INTENT_DISMISS:
        obey_dismiss(talk, wanted);
        break;
    case INTENT_RETURN:
        obey_return(talk, wanted);
        break;
    case INTENT_HELP:
        answer_help(talk, wanted->about);
        break;
    case INTENT_STATUS:
        answer_status(talk);
        break;
    case INTENT_PERFORMANCE:
        answer_performance(talk);
        break;
    case INTENT_EXIT_HEADSET:
        exchange_say(talk, talk->who->meter.headset ? "Leaving the headset." : "You aren't in a headset.");
        break;
    case INTENT_SCAN_ROOM:
        exchange_say(talk, talk->who->meter.headset ? "Asking the headset to scan the room."
                                                    : "Scanning needs a headset in passthrough.");
        break;
    default:
        obey_place(talk, wanted);
    }
}

/* A command that needs the same standing. Words can do nothing that a message couldn't. */
static tac_command_kind find_like_command(const intent *wanted)
{
    switch (wanted->kind) {
    case INTENT_SWITCH:
        return wanted->which == SWITCH_STASIS      ? TAC_COMMAND_SET_STASIS
               : wanted->which == SWITCH_HOLD_MODE ? TAC_COMMAND_SET_HOLD_MODE
               : wanted->which == SWITCH_EDIT_SKIN ? TAC_COMMAND_EDIT_SKIN
                                                   : TAC_COMMAND_SAY;
    case INTENT_REQUEST:
        return TAC_COMMAND_ACT;
    case INTENT_DISMISS:
        return TAC_COMMAND_REMOVE_CHARACTER;
    case INTENT_RETURN:
        return TAC_COMMAND_ADD_CHARACTER;
    case INTENT_HELP:
    case INTENT_STATUS:
    case INTENT_PERFORMANCE:
    case INTENT_EXIT_HEADSET:
        return TAC_COMMAND_SAY;
    default:
        return TAC_COMMAND_EDIT_ROOM;
    }
}

static void announce(exchange *talk, const char *type, const intent *wanted)
{
    intent_write(listener_open_event(talk->ears, type, talk->who->name), wanted);
    jtext_close(&talk->ears->events, '}');
}

void obey_all(exchange *talk, intent_list *list, const char *type)
{
    for (size_t i = 0, count; i < list->count; i += count) {
        intent *wanted = &list->items[i];
        count = 1;
        if (wanted->recalls && find_absentee(talk->ears, wanted->character))
            *wanted = (intent){.kind = INTENT_RETURN, .character = wanted->character};
        if (!speaker_may(talk->ears, talk->who, find_like_command(wanted))) {
            exchange_refuse(talk, "Only the host can do that.");
            continue;
        }
        if (wanted->kind == INTENT_SWITCH && !settle_switch(talk, wanted))
            continue;
        announce(talk, type, wanted);
        if (wanted->kind != INTENT_REQUEST) {
            obey(talk, wanted);
            continue;
        }
        while (i + count < list->count && wanted[count].kind == INTENT_REQUEST &&
               wanted[count].character == wanted->character)
            announce(talk, type, &wanted[count++]);
        request_steps(talk, wanted, count);
    }
}

/* Requests that come one after another: in "go to the desk and kneel", the kneeling waits for the walk. */
#include "voice/listener_parts.h"

#include <string.h>

#define ERRAND_SECONDS 120.0

/* Goes on until one is a walk, which the rest wait for. */
static void take_steps(exchange *talk, next_steps *errand)
{
    while (errand->done < errand->steps.count) {
        intent step = errand->steps.items[errand->done++];
        const tac_character_def *def = tac_character_get_def(talk->ears->world, errand->who);
        char name[TAC_NAME_SIZE];
        snprintf(name, sizeof name, "%s", def ? def->name : "");
        step.character = name;
        if (!def || !obey_request(talk, &step))
            errand->done = errand->steps.count;
        else if (request_is_a_walk(&step))
            break;
    }
    errand->tick = tac_world_get_tick(talk->ears->world);
    errand->first_event = tac_world_get_events(talk->ears->world).count;
}

static next_steps *errand_of(listener *self, tac_character who)
{
    return &self->errands[who.index % TAC_MAX_CHARACTERS];
}

void request_steps(exchange *talk, const intent *steps, size_t count)
{
    tac_character who = choose_character(talk, steps->character, true);
    if (!who.generation)
        return;
    next_steps *errand = errand_of(talk->ears, who);
    *errand =
        (next_steps){.who = who, .asked = listener_now(talk->ears), .steps.count = count, .is_remark = talk->is_remark};
    memcpy(errand->player, talk->who->name, sizeof errand->player);
    memcpy(errand->steps.items, steps, count * sizeof *steps);
    take_steps(talk, errand);
}

static bool ends_walk(const tac_event *event)
{
    return event->type == TAC_EVENT_ACTION_ENDED && event->outcome != TAC_OUTCOME_DONE &&
           request_is_a_walk(&(intent){.action = event->action});
}

void follow_errand(listener *self, const tac_event *event, size_t index)
{
    next_steps *errand = errand_of(self, event->character);
    bool is_older = errand->tick == tac_world_get_tick(self->world) && index < errand->first_event;
    if (errand->done == errand->steps.count || errand->who.generation != event->character.generation || is_older ||
        !(event->type == TAC_EVENT_ARRIVED || event->type == TAC_EVENT_REFUSED || ends_walk(event)))
        return;
    speaker *who = find_speaker(self, errand->player);
    if (!who || event->type != TAC_EVENT_ARRIVED || !listener_is_recent(self, errand->asked, ERRAND_SECONDS)) {
        errand->done = errand->steps.count;
        return;
    }
    exchange talk;
    begin_exchange(&talk, self, who, NULL);
    talk.is_remark = errand->is_remark;
    take_steps(&talk, errand);
    end_exchange(&talk);
}

void listener_follow_acts(listener *self)
{
    tac_events events = tac_world_get_events(self->world);
    for (size_t i = 0; i < events.count; i++)
        if (ends_walk(events.items[i]))
            follow_errand(self, events.items[i], i);
}

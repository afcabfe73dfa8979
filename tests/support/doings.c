#include "support/doings.h"

#include "base/text.h"

#include <string.h>

const char *ending_since(const stage *set, size_t mark)
{
    for (size_t i = mark; i < set->events.count; i++) {
        const tac_event *event = &set->events.items[i];
        if (event->type == TAC_EVENT_REFUSED || event->type == TAC_EVENT_ACTION_ENDED)
            return event->type == TAC_EVENT_REFUSED ? "refused" : tac_outcome_name(event->outcome);
    }
    return NULL;
}

const char *doings_of(const stage *set)
{
    static char text[1024];
    text[0] = '\0';
    for (size_t i = 0; i < set->events.count; i++) {
        const tac_event *event = &set->events.items[i];
        size_t used = strlen(text);
        if (event->type == TAC_EVENT_ACTION_BEGAN)
            text_format(text + used, sizeof text - used, " +%s", event->action);
        else if (event->type == TAC_EVENT_ACTION_ENDED)
            text_format(text + used, sizeof text - used, " -%s:%s", event->action, tac_outcome_name(event->outcome));
    }
    return text + (text[0] != '\0');
}

void await_doings(stage *set, float seconds)
{
    for (long left = lroundf(seconds / set->dt); left > 0; left--) {
        tick(set);
        if (count_events(set, TAC_EVENT_ACTION_BEGAN, TAC_REASON_NONE) ==
            count_events(set, TAC_EVENT_ACTION_ENDED, TAC_REASON_NONE))
            return;
    }
    fail_msg("an action hasn't ended: %s", doings_of(set));
}

size_t count_reflexes(const stage *set, tac_reflex reflex)
{
    size_t count = 0;
    for (const tac_event *event = set->events.items; event < set->events.items + set->events.count; event++)
        count += event->type == TAC_EVENT_REFLEX && event->reflex == reflex && strncmp(event->text, "You ", 4) == 0;
    return count;
}

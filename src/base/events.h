/* Events gather while a world advances, and are published together when the advance ends. */
#ifndef TAC_BASE_EVENTS_H
#define TAC_BASE_EVENTS_H

#include "base/array.h"
#include "tactus/event.h"

typedef ARRAY(tac_event) event_array;

typedef struct event_queue {
    event_array pending, published;
    ARRAY(const tac_event *) pointers; /* to the published ones */
    uint64_t tick;                     /* stamped on new events */
    tac_event spare;                   /* takes an event that there is no memory for */
} event_queue;

/* Who an event is about. */
typedef struct actor {
    tac_player player;
    const char *name;
    tac_side side;
} actor;

/* Each returns the event for filling in, valid until the next. */
tac_event *events_add(event_queue *queue, tac_event_type type);
tac_event *events_add_for(event_queue *queue, tac_event_type type, actor who);

void events_publish(event_queue *queue);
void events_free(event_queue *queue);

#endif

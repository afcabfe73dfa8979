/* Events gather while a world advances, and are published together when the advance ends. */
#ifndef TAC_BASE_EVENTS_H
#define TAC_BASE_EVENTS_H

#include "base/array.h"
#include "tactus/event.h"

typedef ARRAY(tac_event) event_array;
typedef ARRAY(void *) block_array;

typedef struct event_queue {
    event_array pending, published;
    ARRAY(const tac_event *) pointers; /* to the published ones */
    block_array pending_memory, published_memory;
    uint64_t tick;   /* stamped on new events */
    tac_event spare; /* takes an event that there is no memory for */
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

/* With a copy of the words. NULL if memory runs out. */
tac_event *events_add_said(event_queue *queue, actor who, const char *words);

/* For what the next event points to; it lasts as long as that does. NULL if memory runs out. */
void *events_allocate(event_queue *queue, size_t size);

void events_publish(event_queue *queue);

/* Keeps the published ones too. Without the memory for that, the new ones wait for the next time. */
void events_publish_more(event_queue *queue);

void events_free(event_queue *queue);

#endif

#include "base/events.h"

#include "base/text.h"

#include <string.h>

tac_event *events_add(event_queue *queue, tac_event_type type)
{
    queue->spare = (tac_event){.type = type, .tick = queue->tick, .hand = TAC_NO_SIDE};
    if (!array_push(&queue->pending, queue->spare))
        return &queue->spare;
    return &queue->pending.items[queue->pending.count - 1];
}

tac_event *events_add_for(event_queue *queue, tac_event_type type, actor who)
{
    tac_event *event = events_add(queue, type);
    event->player = who.player;
    event->hand = who.side;
    text_copy(event->player_name, sizeof event->player_name, who.name);
    return event;
}

tac_event *events_add_said(event_queue *queue, actor who, const char *words)
{
    size_t size = strlen(words) + 1;
    char *copy = events_allocate(queue, size);
    if (!copy)
        return NULL;
    tac_event *event = events_add_for(queue, TAC_EVENT_SAID, who);
    event->words = memcpy(copy, words, size);
    return event;
}

void *events_allocate(event_queue *queue, size_t size)
{
    void *block = malloc(size + 1);
    if (block && array_push(&queue->pending_memory, block))
        return block;
    free(block);
    return NULL;
}

static void free_blocks(block_array *blocks)
{
    for (size_t i = 0; i < blocks->count; i++)
        free(blocks->items[i]);
    array_free(blocks);
}

static void point_to_published(event_queue *queue)
{
    queue->pointers.count = 0;
    for (size_t i = 0; i < queue->published.count; i++)
        if (!array_push(&queue->pointers, &queue->published.items[i]))
            break;
}

void events_publish(event_queue *queue)
{
    free_blocks(&queue->published_memory);
    queue->published_memory = queue->pending_memory;
    queue->pending_memory = (block_array){0};

    event_array spent = queue->published;
    queue->published = queue->pending;
    queue->pending = spent;
    queue->pending.count = 0;
    point_to_published(queue);
}

void events_publish_more(event_queue *queue)
{
    if (array_reserve(&queue->published, queue->published.count + queue->pending.count) &&
        array_reserve(&queue->published_memory, queue->published_memory.count + queue->pending_memory.count)) {
        for (size_t i = 0; i < queue->pending.count; i++)
            queue->published.items[queue->published.count++] = queue->pending.items[i];
        for (size_t i = 0; i < queue->pending_memory.count; i++)
            queue->published_memory.items[queue->published_memory.count++] = queue->pending_memory.items[i];
        queue->pending.count = queue->pending_memory.count = 0;
    }
    point_to_published(queue);
}

void events_free(event_queue *queue)
{
    free_blocks(&queue->pending_memory);
    free_blocks(&queue->published_memory);
    array_free(&queue->pending);
    array_free(&queue->published);
    array_free(&queue->pointers);
}

const char *tac_event_type_name(tac_event_type type)
{
    static const char *const names[] = {
        [TAC_EVENT_SPAWNED] = "spawned",
        [TAC_EVENT_REMOVED] = "removed",
        [TAC_EVENT_JOINED] = "joined",
        [TAC_EVENT_LEFT] = "left",
        [TAC_EVENT_REFUSED] = "refused",
        [TAC_EVENT_GRABBED] = "grabbed",
        [TAC_EVENT_RELEASED] = "released",
        [TAC_EVENT_SNAPPED] = "snapped",
        [TAC_EVENT_RESET] = "reset",
        [TAC_EVENT_TRACKING_LOST] = "tracking_lost",
        [TAC_EVENT_TRACKING_FOUND] = "tracking_found",
        [TAC_EVENT_HAPTIC] = "haptic",
        [TAC_EVENT_IMPACT] = "impact",
        [TAC_EVENT_ACQUIRED] = "acquired",
        [TAC_EVENT_THROWN] = "thrown",
        [TAC_EVENT_UNSTABLE] = "unstable",
        [TAC_EVENT_SOCKETED] = "socketed",
        [TAC_EVENT_UNSOCKETED] = "unsocketed",
        [TAC_EVENT_SWITCHED] = "switched",
        [TAC_EVENT_CALIBRATED] = "calibrated",
        [TAC_EVENT_CALIBRATION_FAILED] = "calibration_failed",
        [TAC_EVENT_PRESSED] = "pressed",
        [TAC_EVENT_CLICKED] = "clicked",
        [TAC_EVENT_CANCELLED] = "cancelled",
        [TAC_EVENT_DIAGNOSTIC] = "diagnostic",
        [TAC_EVENT_CHARACTER_ADDED] = "character_added",
        [TAC_EVENT_CHARACTER_REMOVED] = "character_removed",
        [TAC_EVENT_CLIP_ENDED] = "clip_ended",
        [TAC_EVENT_PROBED] = "probed",
        [TAC_EVENT_SKIN_EDITED] = "skin_edited",
        [TAC_EVENT_TOUCH_BEGAN] = "touch_began",
        [TAC_EVENT_TOUCH_CHANGED] = "touch_changed",
        [TAC_EVENT_TOUCH_ENDED] = "touch_ended",
        [TAC_EVENT_STARTLED] = "startled",
        [TAC_EVENT_BRACED] = "braced",
        [TAC_EVENT_STEPPED] = "stepped",
        [TAC_EVENT_ARRIVED] = "arrived",
        [TAC_EVENT_COMPROMISED] = "compromised",
        [TAC_EVENT_FELT] = "felt",
        [TAC_EVENT_EDITED] = "edited",
        [TAC_EVENT_SAID] = "said",
        [TAC_EVENT_ACTION_BEGAN] = "action_began",
        [TAC_EVENT_ACTION_ENDED] = "action_ended",
        [TAC_EVENT_REFLEX] = "reflex",
        [TAC_EVENT_CONTACT_BEGAN] = "contact_began",
        [TAC_EVENT_CONTACT_ENDED] = "contact_ended",
    };
    return (size_t)type < COUNT_OF(names) ? names[type] : "unknown";
}

const char *tac_reason_name(tac_reason reason)
{
    static const char *const names[] = {
        [TAC_REASON_NONE] = "none",
        [TAC_REASON_DROPPED] = "dropped",
        [TAC_REASON_THROWN] = "thrown",
        [TAC_REASON_OCCLUDED] = "occluded",
        [TAC_REASON_DISTANCE_EXCEEDED] = "distance_exceeded",
        [TAC_REASON_UNSTABLE] = "unstable",
        [TAC_REASON_TARGET_INVALID] = "target_invalid",
        [TAC_REASON_HOLDER_REMOVED] = "holder_removed",
        [TAC_REASON_CONTACT] = "contact",
        [TAC_REASON_GRAB] = "grab",
        [TAC_REASON_STRAIN] = "strain",
        [TAC_REASON_CLICK] = "click",
        [TAC_REASON_CONSENT_WITHDRAWN] = "consent_withdrawn",
        [TAC_REASON_PULLED_AWAY] = "pulled_away",
        [TAC_REASON_TRACKING_LOST] = "tracking_lost",
    };
    return (size_t)reason < COUNT_OF(names) ? names[reason] : "unknown";
}

const char *tac_outcome_name(tac_outcome outcome)
{
    static const char *const names[] = {"done", "failed", "replaced"};
    return (size_t)outcome < COUNT_OF(names) ? names[outcome] : NULL;
}

const char *tac_gesture_name(tac_gesture which)
{
    static const char *const names[] = {"raise_hand", "wave",    "nod",      "shake_head", "draw_up_knee",
                                        "rest_arm",   "turn_to", "point_to", "animate"};
    return (size_t)which < COUNT_OF(names) ? names[which] : NULL;
}

const char *tac_reflex_name(tac_reflex reflex)
{
    static const char *const names[] = {"startle", "glance", "settle", "mirror", "hug"};
    return (size_t)reflex < COUNT_OF(names) ? names[reflex] : NULL;
}

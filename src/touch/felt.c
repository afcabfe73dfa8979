#include "touch/felt.h"

#include "base/text.h"

#include <string.h>

#define ECHO_SECONDS 1.0f

/* Each weight is sure of this many places, so touches can't flush a fall, and old falls can't shut out touches. */
enum {
    KEPT = 2
};

_Static_assert(KEPT <= TAC_MAX_FELT / FELT_WEIGHTS, "a full queue always has one to spare");

static const field sentence_fields[] = {
    FIELD(sentence, serial, FIELD_UINTS),
    FIELD(sentence, weight, FIELD_UINTS),
    FIELD(sentence, age, FIELD_DOUBLE),
    FIELD(sentence, text, FIELD_TEXT),
    {0},
};

const field felt_queue_fields[] = {
    FIELD_OF(felt_queue, items, sentence, sentence_fields),
    FIELD(felt_queue, made, FIELD_UINTS),
    {0},
};

size_t felt_count(const felt_queue *queue)
{
    size_t count = 0;
    while (count < TAC_MAX_FELT && queue->items[count].serial)
        count++;
    return count;
}

/* The oldest of the slightest kind that has more than its share, counting the newcomer. */
static size_t least_missed(const felt_queue *queue, felt_weight coming)
{
    for (felt_weight weight = FELT_SLIGHT; weight < FELT_WEIGHTS; weight++) {
        size_t count = weight == coming, oldest = 0;
        for (size_t i = TAC_MAX_FELT; i-- > 0;) {
            if (queue->items[i].weight == weight) {
                oldest = i;
                count++;
            }
        }
        if (count > KEPT)
            return oldest;
    }
    return 0;
}

void felt_add(felt_queue *queue, feeler self, felt_weight weight, const char *text)
{
    size_t count = felt_count(queue);
    for (size_t i = 0; i < count; i++)
        if (queue->items[i].age < ECHO_SECONDS && strcmp(queue->items[i].text, text) == 0)
            return;
    if (count == TAC_MAX_FELT)
        array_close_gap(queue->items, &count, least_missed(queue, weight), sizeof *queue->items);
    sentence *added = &queue->items[count];
    *added = (sentence){.serial = ++queue->made, .weight = weight};
    text_copy(added->text, sizeof added->text, text);
    tac_event *event = feeler_add_event(self, TAC_EVENT_FELT);
    text_copy(event->text, sizeof event->text, text);
}

void felt_age(felt_queue *queue, float dt)
{
    for (size_t i = felt_count(queue); i-- > 0;)
        queue->items[i].age += dt;
}

/* The felt queue: the last few sentences about what has happened to a character's body. */
#ifndef TAC_TOUCH_FELT_H
#define TAC_TOUCH_FELT_H

#include "base/fields.h"
#include "touch/scene.h"

typedef enum felt_weight {
    FELT_SLIGHT,  /* a touch */
    FELT_NOTABLE, /* a push, a hold, a startle */
    FELT_GRAVE,   /* a fall, being carried */
    FELT_WEIGHTS,
} felt_weight;

typedef struct sentence {
    uint32_t serial; /* zero in a free slot */
    felt_weight weight;
    double age;
    char text[TAC_FELT_SIZE];
} sentence;

typedef struct felt_queue {
    sentence items[TAC_MAX_FELT]; /* the oldest first, and free slots last */
    uint32_t made;
} felt_queue;

extern const field felt_queue_fields[];

size_t felt_count(const felt_queue *queue);

/* Also gives the event. The same words again within a second are dropped. */
void felt_add(felt_queue *queue, feeler self, felt_weight weight, const char *text);

void felt_age(felt_queue *queue, float dt);

#endif

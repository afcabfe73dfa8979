/* Notices what is done to a character's whole body, and tells their felt queue, naming whoever did it. */
#ifndef TAC_CHARACTER_DEEDS_H
#define TAC_CHARACTER_DEEDS_H

#include "base/fields.h"
#include "tactus/core.h"

struct cast;
struct character;

/* Each flag is set from when that is told until it is over. */
typedef struct deeds {
    bool pushed, led, hugged, carried, knelt;
    bool falling, fallen;     /* until they start to get up, and until they stand */
    float unhugged;           /* seconds, since a hug is often loosened for a moment */
    char doer[TAC_NAME_SIZE]; /* who last pushed or had hold of them, if anyone */
    float doer_seconds;       /* until that is forgotten */
} deeds;

extern const field deeds_fields[];

void deeds_update(const struct cast *troupe, struct character *self, float dt);

/* For a push that is nobody's. */
void deeds_note_impulse(const struct cast *troupe, struct character *self, float speed);

#endif

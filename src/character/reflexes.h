/* Notices what a character's body does by itself, and tells of it in events, none too often. */
#ifndef TAC_CHARACTER_REFLEXES_H
#define TAC_CHARACTER_REFLEXES_H

#include "base/fields.h"
#include "tactus/gesture.h"

struct cast;
struct character;

enum {
    REFLEXES = TAC_REFLEX_HUG + 1,
};

typedef struct reflexes {
    uint32_t showing;       /* a bit for each that showed in the last tick */
    float quiet[REFLEXES];  /* seconds until each may be told again */
    float settling_seconds; /* until they have settled after being moved */
} reflexes;

extern const field reflexes_fields[];

/* After their touches have been felt. */
void reflexes_update(struct cast *troupe, struct character *self, float dt);

#endif

/* Tells the blows from the contacts that merely go on, for sounds and haptics. */
#ifndef TAC_PROPS_IMPACTS_H
#define TAC_PROPS_IMPACTS_H

#include "base/fields.h"
#include "physics/port.h"

/* More than this at once can't be told apart by ear or hand. */
#define MAX_IMPACTS 64

typedef struct impact {
    physics_body a, b;
    tac_vec3 point;
    float speed;
    float age; /* zero in the tick that it happened */
} impact;

extern const field impact_fields[];

/* Recent ones. A blow takes the engine several steps, so a pair that is listed can't strike again. */
typedef struct impacts {
    impact items[MAX_IMPACTS];
    size_t count;
} impacts;

void impacts_age(impacts *recent, float tick_seconds);
void impacts_note_contacts(impacts *recent, physics_contacts contacts, float step_seconds);

#endif

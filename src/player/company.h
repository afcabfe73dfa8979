/* Where players meet: whether their hands, bodies and props pass through, stop at or push each other. */
#ifndef TAC_PLAYER_COMPANY_H
#define TAC_PLAYER_COMPANY_H

#include "base/array.h"
#include "base/fields.h"
#include "physics/port.h"

struct player;
struct players;

/* Two bodies of different players that are near each other. */
typedef struct nearness {
    physics_body bodies[2]; /* the lower id first */
    float speeds[2];        /* of each toward the other, until they met */
    bool met;
    bool passing; /* through each other, until they are clear */
} nearness;

extern const field nearness_fields[];

typedef struct company {
    ARRAY(nearness) near; /* in the order of their bodies */

    /* Scratch, within one tick. */
    ARRAY(nearness) earlier;
    ARRAY(struct belonging) belongings;
    ARRAY(physics_stop) stops;
} company;

/* Sets the engine's stops for this tick, and tells of contacts. After everything that moves or makes a body. */
void company_meet(struct players *people, float dt);

/* A prop at rest passes to whoever's things touch it. */
void company_note_step(struct players *people, physics_contacts contacts, float step_seconds);

/* Before a player leaves. */
void company_forget(struct players *people, struct player *person);

void company_free(company *together);

#endif

/* The ground's push on someone who stands. It acts on the trunk: the legs follow the feet, and carry nothing. */
#ifndef TAC_CHARACTER_SUPPORT_H
#define TAC_CHARACTER_SUPPORT_H

#include "physics/port.h"

struct character;

typedef struct support {
    bool on;
    tac_vec3 acceleration; /* level, as balance has chosen it */
    float height, rise;    /* where the pelvis should be, and how fast that moves */
} support;

/* Before each of the engine's steps. */
void support_push(physics *engine, const struct character *self, float seconds);

/* After it. The feet's drives would brake the body, which only the pressure on the soles may do. */
void support_take_back(physics *engine, struct character *self, float seconds);

#endif

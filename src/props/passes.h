/* Pairs that pass through each other until they are clear: a hand and what it has let go of, or appeared inside. */
#ifndef TAC_PROPS_PASSES_H
#define TAC_PROPS_PASSES_H

#include "base/array.h"
#include "base/fields.h"
#include "physics/port.h"

/* An overlap this shallow is a resting contact. */
#define TOUCH_DEPTH 0.002f

typedef struct pass {
    physics_body a, b;
    float seconds; /* that it lasts at least */
} pass;

extern const field pass_fields[];

typedef struct passes {
    physics *engine;
    ARRAY(pass) all;
} passes;

bool passes_add(passes *open, pass pair);

/* Lets a body pass through whatever it overlaps in these layers, instead of flinging it. */
void passes_add_overlaps(passes *open, physics_body body, uint32_t layers);

/* The same for a body that has been put somewhere, and all scenery but the floor, which it would fall through. */
void passes_add_arrival(passes *open, physics_body body);

/* Before the body is destroyed. */
void passes_forget_body(passes *open, physics_body body);

/* Gives collision back to the pairs that are clear of each other. */
void passes_update(passes *open, float dt);

#endif

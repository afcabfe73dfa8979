/* Pairs that pass through each other for now: a hand and what it holds, or has just let go of, or appeared inside. */
#ifndef TAC_HOLD_PASSES_H
#define TAC_HOLD_PASSES_H

#include "hold/holds.h"

/* An overlap this shallow is a resting contact. */
#define TOUCH_DEPTH 0.002f

bool passes_add(holds *all, physics_body a, physics_body b);

/* Lets a body that has just appeared pass through whatever it overlaps in these layers, instead of flinging it. */
void passes_add_overlaps(holds *all, physics_body body, uint32_t layers);

void passes_forget_body(holds *all, physics_body body);

/* Gives collision back to the pairs that no grab joins, and that are clear of each other. */
void passes_update(holds *all);

#endif

/* Aims the drives that take holders to their goals. Nothing else moves a holder in a step. */
#ifndef TAC_HOLD_DRIVE_H
#define TAC_HOLD_DRIVE_H

#include "hold/holds.h"

void holds_aim(holds *all, float dt);

/* How many steps this tick needs, so that no holder, nor what it holds, passes through anything. It is
 * `least` or more. */
int holds_count_steps(const holds *all, int least, float dt);

/* Damps a spring so that it never closes `error` faster than `braking` can stop, nor faster than `fastest`. */
physics_spring spring_without_overshoot(physics_spring spring, float error, float braking, float fastest);

#endif

/* Grabs: a rigid weld between a holder and a body, from the reach that finds it to the release or the break. */
#ifndef TAC_HOLD_GRAB_H
#define TAC_HOLD_GRAB_H

#include "hold/holds.h"

/* The prop whose surface is nearest to the palm point, or else to the holder's centre, within reach and in sight. */
prop *grab_find(const holds *all, const holder *hand, tac_vec3 palm_point);

/* Welds the body where it is. */
bool grab_begin(holds *all, holder *hand, physics_body body);

/* Makes the weld that a restored holder's state describes. */
bool grab_restore(holds *all, holder *hand, tac_error *error);

/* Does nothing to an empty holder. */
void grab_release(holds *all, holder *hand, tac_reason reason);
void grab_release_all(holds *all, physics_body body, tac_reason reason);

/* How many hold a body. */
uint32_t grab_count(const holds *all, physics_body body);

/* Breaks the grabs that have been overstretched. It runs before any holder is moved to its new goal. */
void grabs_check(holds *all, float dt);

#endif

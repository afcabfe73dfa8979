/* Grabs: a rigid weld between a holder and a prop or a limb, from the reach that finds it to the release or the break.
 */
#ifndef TAC_HOLD_GRAB_H
#define TAC_HOLD_GRAB_H

#include "hold/handles.h"
#include "hold/holds.h"

typedef enum grab_kind {
    GRAB_PROP,
    GRAB_CLIMBABLE,
} grab_kind;

/* The body of that kind whose surface is nearest to the palm point, or else to the holder's centre, within reach and in
 * sight. */
prop *grab_find(const holds *all, const holder *hand, grab_kind kind);

/* Takes a prop from its socket or interactor, and welds it where it is, or draws it into `fit` if that isn't NULL. */
bool grab_begin(holds *all, holder *hand, prop *item, const handle_fit *fit);

/* Welds a limb, once the holder has closed the gap to its skin. */
bool grab_begin_limb(holds *all, holder *hand, limb_grip grip);

/* Makes the link that a restored holder's state describes. */
bool grab_restore(holds *all, holder *hand, tac_error *error);

/* The holder opens: the prop is thrown with its swing, or dropped, perhaps into a socket. */
void grab_let_go(holds *all, holder *hand, float dt);

/* Ends a grab with no throw and no catch. Like grab_let_go, it does nothing to an empty holder. */
void grab_release(holds *all, holder *hand, tac_reason reason);
void grab_release_all(holds *all, physics_body body, tac_reason reason);

/* Says that a prop, already released, has been thrown, and lets it out through the hand, which may be NULL. */
void grab_announce_throw(holds *all, actor who, const holder *hand, const prop *item);

/* Breaks the grabs that have been overstretched, or share a prop with someone who no longer wants that. It runs before
 * any holder is moved to its new goal. */
void grabs_check(holds *all, float dt);

/* Moves on the grabs that are seating or sliding, before the step, and notes every swing, after it. */
void grabs_update(holds *all, float dt);
void grabs_sense(holds *all, float dt);

#endif

/* What a stage's events say of a character's actions and reflexes. */
#ifndef TESTS_SUPPORT_DOINGS_H
#define TESTS_SUPPORT_DOINGS_H

#include "support/cast.h"

/* How the first action to end since there were `mark` events did so: an outcome's name, "refused", or NULL. */
const char *ending_since(const stage *set, size_t mark);

/* Every beginning and end so far, as in "+wave -wave:done". Valid until the next call. */
const char *doings_of(const stage *set);

/* Ticks until no action is left open, and asserts that this takes no longer. */
void await_doings(stage *set, float seconds);

/* Those of a kind whose sentence is in the second person. */
size_t count_reflexes(const stage *set, tac_reflex reflex);

#endif

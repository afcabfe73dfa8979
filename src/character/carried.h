/* The regime of someone who is lifted by the hips. They have their whole weight, and hold themselves upright. */
#ifndef TAC_CHARACTER_CARRIED_H
#define TAC_CHARACTER_CARRIED_H

#include "character/conduct.h"

extern const regime_rules CARRIED_RULES;

/* Whether two hands on their hips have taken their weight. */
bool carried_is_lifted(const character *self);

void carried_begin(character *self);

#endif

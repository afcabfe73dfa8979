/* The regime of someone who plays a clip. Drives take the body through it, until someone handles them. */
#ifndef TAC_CHARACTER_PERFORMING_H
#define TAC_CHARACTER_PERFORMING_H

#include "character/conduct.h"

extern const regime_rules PERFORMING_RULES;

/* They stand from where the clip has them, or if they can't, fall and get up. */
void performing_stop(cast *troupe, character *self);

/* Hands them to balance, if they are on their feet. The clip starts again once they are left alone. */
void performing_interrupt(cast *troupe, character *self);

#endif

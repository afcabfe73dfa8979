/* Capsules inside a skin, by which a character meets the room, props and themselves. */
#ifndef TAC_CHARACTER_CAPSULES_H
#define TAC_CHARACTER_CAPSULES_H

#include "character/physique.h"

/* Fills in each segment's capsules, and which of the others it meets. */
void capsules_fit(physique *build, const tac_avatar *avatar);

#endif

/* Guesses how a mouth moves from spelling alone. */
#ifndef TAC_CHARACTER_VOWELS_H
#define TAC_CHARACTER_VOWELS_H

#include "character/mouthing.h"

/* Fills an empty track. With `seconds` above zero it is fitted to that. The text is sound UTF-8. */
void vowels_guess(const char *text, float seconds, mouth_track *track);

#endif

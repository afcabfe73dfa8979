/* Puts touches, and things done to a character, into sentences in the second person. */
#ifndef TAC_TOUCH_WORDS_H
#define TAC_TOUCH_WORDS_H

#include "touch/felt.h"
#include "touch/touch.h"

/* Those marked take a region. */
typedef enum deed {
    DEED_PUSHED,
    DEED_FELL,
    DEED_HELD,   /* region */
    DEED_LET_GO, /* region */
    DEED_LED,    /* region */
    DEED_HUGGED,
    DEED_CARRIED,
    DEED_PUT_DOWN,
    DEED_DROPPED,
    DEED_PRESSED_TO_KNEES,
    DEED_GOT_UP,
    DEED_STARTLED, /* region */
} deed;

void words_for_touch(const skin_touch *about, char text[TAC_FELT_SIZE]);

/* `name` is that of whoever did it, or NULL. */
felt_weight words_for_deed(deed what, const char *name, tac_region region, char text[TAC_FELT_SIZE]);

#endif

/* An avatar's shell and organs as JSON, which docs/anatomy.md describes. */
#ifndef APP_WIRE_SKIN_H
#define APP_WIRE_SKIN_H

#include "tactus/avatar.h"
#include "wire/jtext.h"

/* It makes the shell, so keep it off a room's thread. Running out of memory sets the text's `failed`. */
void skin_write(jtext *text, const tac_avatar *avatar);

#endif

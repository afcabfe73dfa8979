/* What the files that write a frame share. */
#ifndef APP_WIRE_FRAME_PARTS_H
#define APP_WIRE_FRAME_PARTS_H

#include "tactus/tactus.h"
#include "wire/jtext.h"

/* By tac_side. */
extern const char *const SIDES[];

void frame_write_players(jtext *text, const tac_world *world, bool joints);

#endif

/* What the files that write a frame share. */
#ifndef APP_WIRE_FRAME_PARTS_H
#define APP_WIRE_FRAME_PARTS_H

#include "tactus/tactus.h"
#include "wire/jtext.h"

/* By tac_side. */
extern const char *const SIDES[];

void frame_write_players(jtext *text, const tac_world *world, bool joints);
void frame_write_characters(jtext *text, const tac_world *world);

/* These write keys of a player and of a hand, if they have any. */
void frame_write_avatar(jtext *text, const tac_world *world, tac_player player);
void frame_write_nearest_skin(jtext *text, const tac_world *world, const tac_hand_state *hand);

/* The keys of a character that are about touch. */
void frame_write_touches(jtext *text, const tac_world *world, tac_character character);

#endif

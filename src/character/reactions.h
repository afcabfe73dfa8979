/* What a character's sense of touch does to them: their face, their gaze, their tension and their feet. */
#ifndef TAC_CHARACTER_REACTIONS_H
#define TAC_CHARACTER_REACTIONS_H

#include "character/cast.h"

/* Once they are posed and their contacts are complete. `before` is their joints a tick ago. */
void reactions_update(cast *troupe, character *self, const tac_pose before[BONES], float dt);

/* For a character who is about to be removed. */
void reactions_end(cast *troupe, character *self);

feeler character_feeler(const cast *troupe, const character *self);

#endif

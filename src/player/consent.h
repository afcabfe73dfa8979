/* What one player lets another do. */
#ifndef TAC_PLAYER_CONSENT_H
#define TAC_PLAYER_CONSENT_H

#include "tactus/player.h"

bool consent_allows(const tac_player_def *own, const tac_player_def *other, tac_liberty liberty);

#endif

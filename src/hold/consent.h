/* What one player lets another do, and whose each prop is. A set of players has a bit for each one's index. */
#ifndef TAC_HOLD_CONSENT_H
#define TAC_HOLD_CONSENT_H

#include "hold/holds.h"

#define PLAYER_BIT(index) ((uint32_t)1 << (index))

bool consent_allows(const tac_player_def *own, const tac_player_def *other, tac_liberty liberty);

/* Whether each of `owners` allows each of `others` but themselves. */
bool consent_given(const holds *all, uint32_t owners, uint32_t others, tac_liberty liberty);

/* Nobody touches without being touched, so it takes the leave of both. */
bool consent_to_meet(const holds *all, uint32_t some, uint32_t others);

/* Those who hold or wear a prop, or whatever it is socketed in. */
uint32_t consent_owners(const holds *all, const prop *item);

/* Whether a hand may close on a prop, whoever has it. */
bool consent_to_take(const holds *all, const holder *hand, const prop *item);

#endif

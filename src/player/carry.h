/* Moves a player's origin, and brings along their hands, their body and what they carry. */
#ifndef TAC_PLAYER_CARRY_H
#define TAC_PLAYER_CARRY_H

#include "player/player.h"

/* A turn about the head, and then a shift, both in world space. */
typedef struct origin_move {
    tac_vec3 shift;
    float yaw;
} origin_move;

/* The head's place in the world, and the point under it at the origin's height. */
tac_vec3 player_eyes(const player *person);
tac_vec3 player_feet(const player *person);

/* Puts all of it in the new place, with its motion turned. */
void carry_jump(holds *all, player *person, origin_move move);

/* Once in each tick, even without a move. All of it gains the speed that the origin gains, and then travels in the
 * engine's steps like anything else: so it never lags, and still stops at walls. */
void carry_glide(holds *all, player *person, origin_move move, float dt);

#endif

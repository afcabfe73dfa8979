/* Where people start in a place. All of these poses are upright, on the floor. */
#ifndef APP_SERVER_SPAWNS_H
#define APP_SERVER_SPAWNS_H

#include "tactus/player.h"
#include "tactus/room.h"
#include "tactus/world.h"

/* The angle about +Y by which it is turned. */
float spawn_get_heading(tac_pose pose);
tac_vec3 spawn_turn_point(tac_vec3 point, float angle);
tac_pose spawn_facing(tac_vec3 point, tac_vec3 target);

/* The floor point under their head, in their tracking space. */
tac_vec3 spawn_get_tracked_head(const tac_player_state *player);

/* The origin that puts a player's head over `spawn`, facing as it does. */
tac_pose spawn_under_head(tac_pose spawn, const tac_player_state *player);

/* `wanted`, or if one of those points is too near it, the nearest free floor beside or behind it. */
tac_pose spawn_find_free(const tac_world *world, tac_pose wanted, const tac_vec3 *taken, size_t count);

/* Free floor for each, with the characters near the middle, or near `visitor` if that isn't NULL. Players face them. */
void spawns_arrange(const tac_room *scan, const tac_vec3 *visitor, tac_pose *characters, size_t character_count,
                    tac_pose players[TAC_MAX_PLAYERS]);

#endif

/* The `act` actions that send a character somewhere. */
#ifndef TAC_WORLD_GOING_H
#define TAC_WORLD_GOING_H

#include "world/simulation.h"

bool going_has_action(const char *action);
bool going_act(simulation *sim, character *self, const tac_command *command, tac_error *error);

/* Where they would look to face the target: at a player's head, and otherwise level with their own eyes. */
bool going_find_sight(simulation *sim, const character *self, const tac_command *command, tac_vec3 *place,
                      tac_player *who, tac_error *error);

/* The one who is the target, or else the nearest. NULL unless their head is tracked. */
const player *going_find_player(simulation *sim, const character *self, const tac_command *command, tac_error *error);

#endif

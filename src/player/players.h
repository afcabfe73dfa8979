/* A world's players. */
#ifndef TAC_PLAYER_PLAYERS_H
#define TAC_PLAYER_PLAYERS_H

#include "player/company.h"
#include "player/player.h"

typedef struct players {
    holds *holding;
    slots all;
    company together;
} players;

#define FOR_EACH_PLAYER(item, owner) FOR_EACH_SLOT(player, item, &(owner)->all)

/* `saved` is NULL but when a world is restored. */
player *players_add(players *people, const tac_player_def *def, const player_state *saved, tac_error *error);
void players_remove(players *people, player *person);

/* Frees the players, but leaves their bodies to the engine's end. */
void players_free(players *people);

player *players_get(const players *people, tac_player id);

/* On failure these change nothing. */
bool player_tune(players *people, player *person, const tac_tuning *changes, tac_error *error);
bool player_set_rig(players *people, player *person, tac_rig rig, tac_error *error);
bool player_set_profile(players *people, player *person, const tac_profile *profile, tac_error *error);
bool player_set_consent(players *people, player *person, const tac_consent *changes, tac_error *error);
bool player_wear(players *people, player *person, const tac_avatar *avatar, tac_error *error);

/* The same for the same person, whose body goes on as it was. */
bool player_learn_profile(players *people, player *person, const tac_profile *profile, tac_error *error);

/* Makes the belt of a player who should have one. */
void player_put_on_belt(players *people, player *person, tac_pose place);

/* The stages of a tick, in order (stages.c). */
void players_track(players *people, float dt);
void players_grip(players *people, float dt);
void players_aim(players *people, float dt);
void players_note_step(players *people, physics_contacts contacts, float step_seconds);
void players_sense(players *people, float dt);

#endif

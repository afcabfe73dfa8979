/* A world's players. */
#ifndef TAC_PLAYER_PLAYERS_H
#define TAC_PLAYER_PLAYERS_H

#include "player/belt.h"
#include "player/hand.h"

/* What a saved world keeps of a player, beside the definition. */
typedef struct player_state {
    tac_player id;
    tac_pose origin;
    tac_pose head; /* in the tracking space; its last tracked pose */
    bool head_tracked;
    float heading; /* see heading.h */
    interactor gaze;
    belt worn;
    input_sample given; /* for the end of the next advance */
    input_sample from;  /* as it was given for the end of the last */
    player_hand hands[2];
} player_state;

extern const field player_fields[];

typedef struct player {
    player_state state;
    tac_player_def *def;
    input_sample input; /* what this tick consumes */
} player;

typedef struct players {
    holds *holding;
    slots all;
} players;

#define FOR_EACH_PLAYER(item, owner) FOR_EACH_SLOT(player, item, &(owner)->all)

/* `saved` is NULL but when a world is restored. */
player *players_add(players *people, const tac_player_def *def, const player_state *saved, tac_error *error);
void players_remove(players *people, player *person);

/* Frees the players, but leaves their bodies to the engine's end. */
void players_free(players *people);

player *players_get(const players *people, tac_player id);
actor player_actor(const player *person, tac_side side);

/* NULL until that hand, or the head, has been tracked. */
interactor *player_interactor(player *person, tac_side side);

/* On failure the tuning stays as it was. */
bool player_tune(players *people, player *person, const tac_tuning *changes, tac_error *error);

/* The stages of a tick, in order. */
void players_track(players *people, float dt);
void players_grip(players *people, float dt);
void players_sense(players *people, float dt);

#endif

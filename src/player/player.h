/* One player: all of their parts, and the input that this tick consumes. */
#ifndef TAC_PLAYER_PLAYER_H
#define TAC_PLAYER_PLAYER_H

#include "player/belt.h"
#include "player/calibration.h"
#include "player/estimate.h"
#include "player/hand.h"
#include "player/locomotion.h"
#include "player/panel.h"
#include "player/passive.h"
#include "player/torso.h"

/* What a saved world keeps of a player, beside the definition. */
typedef struct player_state {
    tac_player id;
    tac_pose origin;
    tac_pose head; /* in the tracking space; its last tracked pose */
    bool head_tracked;
    float first_eye_height;
    float heading;      /* see heading.h */
    input_sample given; /* for the end of the next advance */
    input_sample from;  /* as it was given for the end of the last */
    player_hand hands[2];
    interactor gaze;
    belt worn;
    torso body;
    estimate guess;
    locomotion moving;
    panel menu;
    calibration measuring;
    passive learning;
    uint32_t in_contact[3]; /* the players whom each hand, and the body, is against */
} player_state;

extern const field player_fields[];

typedef struct player {
    player_state state;
    tac_player_def *def;
    input_sample input;
} player;

actor player_actor(const player *person, tac_side side);

/* NULL until that hand, or the head, has been tracked. */
interactor *player_interactor(player *person, tac_side side);

/* With zero for what isn't known. */
tac_profile player_known_profile(const player *person);

/* With guesses for what isn't known. */
tac_profile player_profile(const player *person);

#endif

/* A hand whose joints are tracked: when it grips, and which of it is solid. */
#ifndef TAC_PLAYER_BARE_H
#define TAC_PLAYER_BARE_H

#include "hold/holds.h"
#include "player/input.h"
#include "rig/hand_model.h"

typedef struct bare_hand {
    tac_pose joints[TAC_HAND_JOINTS]; /* as last tracked, in the hand's frame */
    tac_vec3 palm;                    /* where the solid palm is: a grip pose lies in front of a real one */
    tac_vec3 tips[FINGERS];           /* where the solid fingertips are; inside the palm while they are curled */
    bool pinching, fist;
} bare_hand;

extern const field bare_fields[];

/* Takes this tick's joints. */
void bare_track(bare_hand *bare, const hand_sample *input, const tac_tuning *tuning);

/* Moves the solid parts after the joints. Fingertips that `poke` are solid while their fingers are straight. */
void bare_move_parts(bare_hand *bare, bool poke, float dt);

/* Gives the hand's body these parts, or with NULL a controller's. */
void bare_reshape(physics *engine, physics_body body, const bare_hand *bare);

tac_part palm_part(tac_vec3 centre);

#endif

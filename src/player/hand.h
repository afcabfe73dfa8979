/* A player's hand: a holder whose goal is the tracked pose, and whose grip follows the input. */
#ifndef TAC_PLAYER_HAND_H
#define TAC_PLAYER_HAND_H

#include "hold/holds.h"
#include "player/haptics.h"
#include "player/input.h"
#include "player/tracking.h"
#include "rig/hand_model.h"

typedef struct player_hand {
    holder hold;
    tracking track;
    haptics feel;
    bool bare;
    bool gripping;
    float stuck_seconds;
    finger_angles fingers[FINGERS];
} player_hand;

extern const field hand_fields[];

static inline bool hand_is_present(const player_hand *own)
{
    return own->hold.state.body != 0;
}

/* Makes the body and the grab that a restored hand's state describes. */
bool hand_restore(holds *all, player_hand *own, tac_error *error);

/* The stages of a tick, in order. Only the first is for a hand that isn't present, which it may make appear. */
void hand_track(holds *all, player_hand *own, const hand_sample *input, tac_pose origin, tac_vec3 body_step, float dt);
void hand_unstick(holds *all, player_hand *own, float dt);
void hand_grip(holds *all, player_hand *own, const hand_sample *input);
void hand_pose_fingers(player_hand *own, const hand_sample *input, float dt);

#endif

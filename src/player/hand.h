/* A player's hand: a holder whose goal is the tracked pose, and whose grip follows the input. */
#ifndef TAC_PLAYER_HAND_H
#define TAC_PLAYER_HAND_H

#include "hold/interactor.h"
#include "player/bare.h"
#include "player/clasp.h"
#include "player/finger_pose.h"
#include "player/haptics.h"
#include "player/tracking.h"

typedef struct player_hand {
    holder hold;
    interactor reach;
    tracking track;
    tac_pose aim; /* in the hand's frame, as last tracked */
    haptics feel;
    finger_poses fingers;
    bool is_bare;
    bare_hand bare;
    bool gripping;
    float squeeze, trigger; /* as last tracked */
    float stuck_seconds;
    clasp clasping;
} player_hand;

extern const field hand_fields[];

static inline bool hand_is_present(const player_hand *own)
{
    return own->hold.state.body != 0;
}

/* Makes the body and the holds that a restored hand's state describes. */
bool hand_restore(holds *all, player_hand *own, tac_error *error);
void hand_remove(holds *all, player_hand *own);

typedef enum grip_edge {
    GRIP_SAME,
    GRIP_CLOSED,
    GRIP_OPENED,
} grip_edge;

/* For a grip that has just closed. False if no prop or character is in reach. */
bool hand_take(holds *all, player_hand *own);

/* Where the person's wrist would be with the hand at this pose, and where that of the simulated hand is. */
tac_vec3 hand_wrist(const player_hand *own, tac_pose pose);
tac_vec3 hand_drawn_wrist(const player_hand *own, tac_pose pose);

/* The stages of a tick, in order. Only the first is for a hand that isn't present, which it may make appear. */
void hand_track(holds *all, player_hand *own, const hand_sample *input, tac_pose origin, tac_vec3 body_step, float dt);
void hand_set_goal(const holds *all, player_hand *own, tac_pose origin, const tac_pose *head);
void hand_unstick(holds *all, player_hand *own, float dt);
grip_edge hand_read_grip(player_hand *own);
void hand_note_drift(player_hand *own);
void hand_sense(holds *all, player_hand *own, float dt);

/* In the hand's frame. */
void hand_get_joints(const player_hand *own, tac_pose joints[TAC_HAND_JOINTS]);
tac_vec3 hand_fingertip(const player_hand *own, int finger);

#endif

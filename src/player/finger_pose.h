/* Poses the fingers that are drawn: curled by the input, wrapped round what is held, and out of the scenery. */
#ifndef TAC_PLAYER_FINGER_POSE_H
#define TAC_PLAYER_FINGER_POSE_H

#include "hold/holds.h"
#include "rig/hand_model.h"

typedef struct finger_poses {
    finger_angles shown[FINGERS], wanted[FINGERS];
    uint32_t wrapped;    /* how many have been fitted to the held prop */
    tac_pose wrapped_at; /* its place in the hand then */
} finger_poses;

extern const field finger_fields[];

/* `palm` is where the model hand is, in the holder's frame. */
void fingers_update(const holds *all, const holder *hand, finger_poses *fingers, tac_vec3 palm, float grip,
                    float trigger, float dt);

#endif

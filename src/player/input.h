/* A player's input as the simulation keeps it: whole, finite and in range. A pose that isn't tracked is all zeros. */
#ifndef TAC_PLAYER_INPUT_H
#define TAC_PLAYER_INPUT_H

#include "base/fields.h"
#include "tactus/player.h"

typedef struct hand_sample {
    tac_pose pose, aim;
    float grip, trigger, stick[2];
    uint32_t buttons;
    uint32_t bare; /* whether there are joints; as wide as the rest, so that the struct has no padding to compare */
    tac_pose joints[TAC_HAND_JOINTS];
} hand_sample;

typedef struct input_sample {
    tac_pose head;
    hand_sample hands[2];
    tac_pose joints[TAC_BODY_JOINTS];
} input_sample;

extern const field input_fields[];

static inline bool is_tracked(tac_pose pose)
{
    return pose.rotation.x != 0 || pose.rotation.y != 0 || pose.rotation.z != 0 || pose.rotation.w != 0;
}

/* False if one of the caller's structs has no size. Reading what sample_view gives changes nothing. */
bool sample_read(input_sample *sample, const tac_input *input);

/* The sample as public structs, which point into it and into `hands`. */
tac_input sample_view(const input_sample *sample, tac_hand_input hands[2]);

/* Poses that both have are interpolated. All else is `to`'s. */
void sample_blend(input_sample *blend, const input_sample *from, const input_sample *to, float t);

#endif

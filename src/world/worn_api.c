/* The public call that poses a worn avatar. It has no state: the person's estimate is all that it follows. */
#include "base/sized.h"
#include "rig/blink.h"
#include "rig/retarget.h"
#include "world/world.h"

#include <string.h>

static const tac_pose *fingers_in_world(const player_hand *own, tac_pose fingers[TAC_HAND_JOINTS])
{
    if (!hand_is_present(own))
        return NULL;
    hand_get_joints(own, fingers);
    for (int i = 0; i < TAC_HAND_JOINTS; i++)
        fingers[i] = pose_mul(own->hold.state.motion.pose, fingers[i]);
    return fingers;
}

bool tac_player_get_worn(const tac_world *world, tac_player id, tac_worn_state *state, tac_pose *joints,
                         size_t capacity)
{
    const player *person = players_get(&world->sim->people, id);
    skeleton bones;
    tac_pose own[BONES], worn[BONES], fingers[2][TAC_HAND_JOINTS];
    wearer body = {.bones = &bones, .joints = own};
    if (!person || !person->def->avatar || !player_get_body(person, &bones, own, &body.floor))
        return false;
    body.eyes = pose_mul(person->state.origin, person->state.head).position;
    for (int side = 0; side < 2; side++) {
        const player_hand *hand = &person->state.hands[side];
        body.fingers[side] = fingers_in_world(hand, fingers[side]);
        body.wrists[side] = hand_is_present(hand) ? hand_drawn_wrist(hand, hand->hold.state.motion.pose)
                                                  : own[bone_on(side, TAC_BONE_LEFT_HAND)].position;
    }

    const tac_avatar *avatar = person->def->avatar;
    retarget(&avatar->bones, &body, worn);
    if (capacity > 0)
        memcpy(joints, worn, (capacity < BONES ? capacity : BONES) * sizeof *joints);
    tac_worn_state whole = {
        .avatar = avatar,
        .scale = retarget_scale(&avatar->bones, &bones),
        .blink = blink_at(person->def->name, tac_world_get_time(world)),
    };
    return sized_write(state, &whole, sizeof whole);
}

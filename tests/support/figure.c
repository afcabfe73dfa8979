#include "support/figure.h"

#include "rig/hand_model.h"

stage figure_open(uint32_t rate, const tac_tuning *tuning)
{
    stage set = stage_open(rate, tuning);
    tell(&set, TAC_COMMAND_SET_RIG, (tac_command){.rig = TAC_RIG_FULL});
    tell(&set, TAC_COMMAND_SET_PROFILE, (tac_command){.profile = &TAC_DEF(tac_profile, .arm_length = ARM_LENGTH)});
    set.head = pose_at(vec3(0, EYE_HEIGHT, 0));
    for (int side = 0; side < 2; side++)
        set.hands[side].pose = (tac_pose){{side == TAC_LEFT ? -0.2f : 0.2f, 1.15f, -0.3f}, FINGERS_AHEAD};
    wait_for(&set, 0.3f);
    return set;
}

void figure_shift(stage *set, tac_vec3 step, float yaw)
{
    tac_pose before = pose_at(set->head.position);
    tac_pose after = {vec3_add(before.position, step), quat_about(VEC3_UP, yaw)};
    tac_pose *poses[] = {&set->head, &set->hands[0].pose, &set->hands[1].pose};
    for (size_t i = 0; i < COUNT_OF(poses); i++)
        *poses[i] = pose_mul(after, pose_relative(before, *poses[i]));
}

tac_pose joint_of(const stage *set, tac_bone bone)
{
    tac_pose pose = {0};
    assert_true(tac_player_get_joint(set->world, set->ada, bone, &pose));
    return pose;
}

tac_vec3 wrist_of(const stage *set, tac_side side)
{
    tac_hand_state hand = hand_of(set, side);
    tac_vec3 gripping = RIGHT_GRIPPING_WRIST;
    gripping.x *= side == TAC_LEFT ? -1 : 1;
    return pose_apply(hand.pose, hand.bare ? hand.joints[0].position : gripping);
}

tac_arm_state arm_of(const stage *set, tac_side side)
{
    tac_arm_state state = TAC_DEF(tac_arm_state);
    assert_true(tac_arm_get_state(set->world, set->ada, side, &state));
    return state;
}

static tac_player_state player_of(const stage *set)
{
    tac_player_state state = TAC_DEF(tac_player_state);
    assert_true(tac_player_get_state(set->world, set->ada, &state));
    return state;
}

tac_pose origin_of(const stage *set)
{
    return player_of(set).origin;
}

tac_pose eyes_of(const stage *set)
{
    return player_of(set).head;
}

tac_locomotion_state locomotion_of(const stage *set)
{
    tac_locomotion_state state = TAC_DEF(tac_locomotion_state);
    assert_true(tac_locomotion_get_state(set->world, set->ada, &state));
    return state;
}

void tell(stage *set, tac_command_kind kind, tac_command command)
{
    command.kind = kind;
    command.player = "ada";
    submit(set, command);
}

/* An avatar on a player: its size, its wrists, its feet and its fingers. */
#include "import/avatar/avatar.h"
#include "support/cast.h"
#include "support/figure.h"

static const char *const AVATARS[] = {"robot.vrm", "short.vrm", "tall.vrm", "minimal.vrm",
                                      "avatars/chill_penguin.vrm0.vrm"};

static float worn_joints(const stage *set, tac_pose joints[BONES])
{
    tac_worn_state worn = TAC_DEF(tac_worn_state);
    assert_true(tac_player_get_worn(set->world, set->ada, &worn, joints, BONES));
    return worn.scale;
}

static stage wearing(const char *name)
{
    const tac_avatar *avatar = avatar_named(name);
    stage set = figure_open(90, NULL);
    tell(&set, TAC_COMMAND_WEAR, (tac_command){.avatar = avatar});
    tick(&set);
    return set;
}

TEST(eyes_and_wrists_stay_on_the_players_from_a_reach_to_a_crouch)
{
    for (size_t i = 0; i < COUNT_OF(AVATARS); i++) {
        stage set = wearing(AVATARS[i]);
        const tac_avatar *avatar = avatar_named(AVATARS[i]);
        tac_pose joints[BONES];
        assert_near(worn_joints(&set, joints) * avatar->info.eye_height, EYE_HEIGHT, 1 * MM);
        for (int step = 0; step < 180; step++) {
            figure_shift(&set, vec3(0, step < 90 ? 0 : -0.007f, 0), 0);
            set.hands[TAC_RIGHT].pose.position.x += step < 90 ? 0.003f : 0;
            tick(&set);
            float scale = worn_joints(&set, joints);
            assert_below(vec3_distance(pose_apply(joints[TAC_BONE_HEAD], vec3_scale(avatar->bones.eyes, scale)),
                                       eyes_of(&set).position),
                         1 * MM);
            for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
                tac_hand_state hand = hand_of(&set, side);
                assert_below(vec3_distance(joints[bone_on(side, TAC_BONE_LEFT_HAND)].position,
                                           pose_apply(hand.pose, hand.joints[0].position)),
                             1 * MM);
                assert_above(joints[bone_on(side, TAC_BONE_LEFT_FOOT)].position.y, -1 * MM);
            }
            assert_above(joints[TAC_BONE_HIPS].position.y, 0);
        }
        stage_close(&set);
    }
}

TEST(its_feet_stand_on_the_floor_and_stay_planted_through_a_sway)
{
    for (size_t i = 0; i < 3; i++) {
        stage set = wearing(AVATARS[i]);
        tac_pose before[BONES], after[BONES];
        float scale = worn_joints(&set, before);
        assert_near(before[TAC_BONE_LEFT_FOOT].position.y,
                    scale * skeleton_place(&avatar_named(AVATARS[i])->bones, TAC_BONE_LEFT_FOOT).y, 0.01f);
        for (int step = 0; step < 90; step++) {
            figure_shift(&set, vec3(0.0004f, -0.002f, 0), 0);
            tick(&set);
        }
        worn_joints(&set, after);
        assert_below(vec3_distance(before[TAC_BONE_LEFT_FOOT].position, after[TAC_BONE_LEFT_FOOT].position), 0.01f);
        stage_close(&set);
    }
}

TEST(its_fingers_follow_the_hands)
{
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        stage set = wearing("robot.vrm");
        for (int closed = 0; closed < 2; closed++) {
            set.hands[side].grip = set.hands[side].trigger = (float)closed;
            wait_for(&set, 0.5f);
            tac_pose joints[BONES];
            worn_joints(&set, joints);
            tac_hand_state hand = hand_of(&set, side);
            const tac_bone bones[] = {TAC_BONE_LEFT_THUMB_DISTAL, TAC_BONE_LEFT_INDEX_DISTAL,
                                      TAC_BONE_LEFT_LITTLE_DISTAL};
            const int tracked[] = {3, 8, 23};
            for (size_t i = 0; i < COUNT_OF(bones); i++)
                assert_below(vec3_distance(joints[bone_on(side, bones[i])].position,
                                           pose_apply(hand.pose, hand.joints[tracked[i]].position)),
                             0.025f);
        }
        stage_close(&set);
    }
}

TEST(it_comes_off_and_needs_the_full_rig)
{
    stage set = wearing("robot.vrm");
    tac_worn_state worn = TAC_DEF(tac_worn_state);
    tell(&set, TAC_COMMAND_SET_RIG, (tac_command){.rig = TAC_RIG_HANDS});
    tick(&set);
    assert_false(tac_player_get_worn(set.world, set.ada, &worn, NULL, 0));
    tell(&set, TAC_COMMAND_SET_RIG, (tac_command){.rig = TAC_RIG_FULL});
    tick(&set);
    assert_true(tac_player_get_worn(set.world, set.ada, &worn, NULL, 0));
    tell(&set, TAC_COMMAND_WEAR, (tac_command){0});
    tick(&set);
    assert_false(tac_player_get_worn(set.world, set.ada, &worn, NULL, 0));
    stage_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eyes_and_wrists_stay_on_the_players_from_a_reach_to_a_crouch),
        cmocka_unit_test(its_feet_stand_on_the_floor_and_stay_planted_through_a_sway),
        cmocka_unit_test(its_fingers_follow_the_hands),
        cmocka_unit_test(it_comes_off_and_needs_the_full_rig),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The estimate's feet, its tracked joints and its checks, and how it comes through transitions. */
#include "rig/skeleton.h"
#include "support/bare_hand.h"
#include "support/person.h"

#define BIT(bone) (UINT64_C(1) << TAC_BONE_##bone)

static float feet_from_hips(const subject *ada)
{
    tac_vec3 feet = vec3_lerp(joint_of(&ada->set, TAC_BONE_LEFT_FOOT).position,
                              joint_of(&ada->set, TAC_BONE_RIGHT_FOOT).position, 0.5f);
    return vec3_length(vec3_reject(vec3_sub(feet, joint_of(&ada->set, TAC_BONE_HIPS).position), VEC3_UP));
}

TEST(feet_step_one_at_a_time_without_sliding_in_any_direction_at_any_rate)
{
    const uint32_t rates[] = {30, 72, 90, 144, 240};
    const tac_vec3 ways[] = {{0, 0, -2.4f}, {1, 0, 0}, {0, 0, 1.4f}};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        subject ada = subject_open(rates[i], 1.45f + 0.1f * (float)i, true);
        for (size_t j = 0; j < COUNT_OF(ways); j++) {
            int before = ada.steps;
            travel(&ada, ways[j], 2);
            hold_still(&ada, 1.5f);
            assert_in_range(ada.steps - before, 3, 9);
            assert_below(feet_from_hips(&ada), 0.12f);
        }
        assert_int_equal(ada.flights, 0);
        assert_int_equal(ada.changes, 0);
        assert_below(ada.depth, 0);
        assert_figure(&ada.set, "a planted foot's slide (mm)", ada.slide / MM, 10);
        assert_figure(&ada.set, "a bone's change of length (mm)", ada.stretch / MM, 1);
        subject_close(&ada);
    }
}

TEST(swaying_and_glancing_move_no_foot_but_turning_round_does)
{
    subject ada = subject_open(90, 1.6f, true);
    for (int i = 0; i < 360; i++) {
        float phase = (float)i * PI / 90;
        tac_pose neck = {vec3_add(vec3(0.06f * sinf(phase), 1.52f, 0.09f), random_vector(&ada.set, 0.5f * MM)),
                         quat_about(VEC3_UP, 40 * DEGREES * sinf(phase))};
        ada.set.head = pose_mul(neck, pose_at(vec3(0, 0.08f, -0.09f)));
        subject_tick(&ada);
    }
    assert_int_equal(ada.steps, 0);
    for (int i = 0; i < 180; i++) {
        figure_shift(&ada.set, VEC3_ZERO, PI / 180);
        subject_tick(&ada);
    }
    hold_still(&ada, 2);
    assert_int_equal(ada.flights, 0);
    for (int side = 0; side < 2; side++)
        assert_above(quat_rotate(joint_of(&ada.set, bone_on(side, TAC_BONE_LEFT_FOOT)).rotation, VEC3_FORWARD).z, 0.7f);
    subject_close(&ada);
}

TEST(feet_leave_the_floor_in_a_jump_and_walk_after_the_stick)
{
    subject ada = subject_open(90, 1.6f, true);
    travel(&ada, vec3(0, 0.35f, 0), 0.25f);
    assert_above(joint_of(&ada.set, TAC_BONE_LEFT_TOES).position.y, 0.15f);
    travel(&ada, vec3(0, -0.35f, 0), 0.25f);
    hold_still(&ada, 0.5f);
    watch_again(&ada);
    ada.set.hands[TAC_LEFT].stick[1] = 1;
    hold_still(&ada, 3);
    ada.set.hands[TAC_LEFT].stick[1] = 0;
    hold_still(&ada, 1.5f);
    assert_in_range(ada.steps, 6, 14);
    assert_below(joint_of(&ada.set, TAC_BONE_LEFT_FOOT).position.z, -4);
    assert_below(feet_from_hips(&ada), 0.12f);
    subject_close(&ada);
}

TEST(a_foot_kicks_a_ball_and_leaves_a_crate_be)
{
    for (int crate = 0; crate < 2; crate++) {
        subject ada = subject_open(90, 1.6f, true);
        tac_vec3 start = vec3(0.06f, 0.11f, -1);
        tac_body body = crate ? add_box(&ada.set, "crate", vec3(0.4f, 0.22f, 0.4f), 20, start)
                              : add_ball(&ada.set, "ball", 0.11f, 0.4f, start);
        travel(&ada, vec3(0, 0, -1.8f), 1.6f);
        float moved = vec3_distance(body_of(&ada.set, body).pose.position, start);
        if (crate)
            assert_below(moved, 5 * MM);
        else
            assert_above(moved, 0.5f);
        subject_close(&ada);
    }
}

/* As the player sees them. */
static void read_joints(const stage *set, tac_pose joints[BONES])
{
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
        joints[bone] = origin_of(set);
        tac_player_get_joint(set->world, set->ada, bone, &joints[bone]);
        joints[bone] = pose_relative(origin_of(set), joints[bone]);
    }
}

static float furthest_from(const stage *set, const tac_pose before[BONES])
{
    tac_pose now[BONES];
    read_joints(set, now);
    float furthest = 0;
    for (int bone = 0; bone < BONES; bone++)
        furthest = fmaxf(furthest, vec3_distance(now[bone].position, before[bone].position));
    return furthest;
}

TEST(a_teleport_or_a_snap_turn_carries_the_whole_body_in_its_posture)
{
    const attitude poses[] = {STANDING, SQUATTING, KNEELING};
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        subject ada = subject_open(90, 1.6f, true);
        add_box(&ada.set, "stage", vec3(4, 1, 4), 0, vec3(10, 0.5f, 0));
        assume(&ada, poses[i], 1);
        hold_still(&ada, 3);
        tac_posture posture = estimate_of(&ada.set).posture;
        tac_pose before[BONES];
        read_joints(&ada.set, before);
        for (int jump = 0; jump < 4; jump++) {
            if (jump % 2)
                tell(&ada.set, TAC_COMMAND_TURN, (tac_command){.angle = 2.5f});
            else
                tell(&ada.set, TAC_COMMAND_TELEPORT, (tac_command){.to = jump ? vec3(-20, 0, 5) : vec3(10, 1, 0)});
            watch_again(&ada);
            for (int step = 0; step < 20; step++) {
                subject_tick(&ada);
                assert_below(furthest_from(&ada.set, before), 5 * MM);
            }
            assert_int_equal(estimate_of(&ada.set).posture, posture);
            assert_near(estimate_of(&ada.set).support, jump < 2 ? 1 : 0, 1 * MM);
        }
        subject_close(&ada);
    }
}

TEST(a_body_waits_for_lost_tracking_and_starts_again_where_it_is_found)
{
    subject ada = subject_open(90, 1.6f, true);
    hold_still(&ada, 1);
    tac_pose before[BONES];
    read_joints(&ada.set, before);
    assert_int_equal(estimate_of(&ada.set).tracked, BIT(HEAD) | BIT(LEFT_HAND) | BIT(RIGHT_HAND));
    stage seen = ada.set;
    ada.set.hands[TAC_LEFT].pose = (tac_pose){0};
    hold_still(&ada, 1);
    assert_int_equal(estimate_of(&ada.set).tracked, BIT(HEAD) | BIT(RIGHT_HAND));
    ada.set.head = ada.set.hands[TAC_RIGHT].pose = (tac_pose){0};
    hold_still(&ada, 2);
    assert_int_equal(estimate_of(&ada.set).tracked, 0);
    assert_below(furthest_from(&ada.set, before), 0.05f);
    assert_int_equal(ada.steps + ada.changes, 0);

    ada.set.head = seen.head;
    for (int side = 0; side < 2; side++)
        ada.set.hands[side] = seen.hands[side];
    figure_shift(&ada.set, vec3(1.5f, 0, 0), 2);
    tick(&ada.set);
    assert_near(joint_of(&ada.set, TAC_BONE_HIPS).position.x, 1.5f, 0.2f);
    wait_for(&ada.set, 1.5f);
    watch_again(&ada);
    hold_still(&ada, 1);
    assert_below(feet_from_hips(&ada), 0.12f);
    assert_posture(&ada, STANDING, NONE);
    subject_close(&ada);
}

TEST(the_hands_rig_has_no_estimate_and_the_full_one_finds_its_posture_at_once)
{
    subject ada = subject_open(90, 1.6f, true);
    assume(&ada, KNEELING, 1);
    tell(&ada.set, TAC_COMMAND_SET_RIG, (tac_command){.rig = TAC_RIG_HANDS});
    tac_body ball = add_ball(&ada.set, "ball", 0.11f, 0.4f, vec3(0.1f, 0.11f, 0));
    wait_for(&ada.set, 0.5f);
    tac_pose joint;
    assert_false(tac_estimate_get_state(ada.set.world, ada.set.ada, &TAC_DEF(tac_estimate_state)));
    assert_false(tac_player_get_joint(ada.set.world, ada.set.ada, TAC_BONE_HIPS, &joint));
    assert_near(body_of(&ada.set, ball).pose.position.x, 0.1f, 1 * MM);
    tell(&ada.set, TAC_COMMAND_SET_RIG, (tac_command){.rig = TAC_RIG_FULL});
    watch_again(&ada);
    subject_tick(&ada);
    assert_posture(&ada, KNEELING, NONE);
    subject_close(&ada);
}

TEST(a_world_saved_in_mid_step_goes_on_with_the_same_joints)
{
    subject ada = subject_open(90, 1.6f, false);
    travel(&ada, vec3(0, 0, -0.9f), 0.8f);
    while (ada.last.planted[TAC_LEFT] && ada.last.planted[TAC_RIGHT] && ada.place.z > -2)
        travel(&ada, vec3(0, 0, -0.11f), 0.1f);
    assert_above(ada.place.z, -2);
    tac_error error;
    tac_buffer saved = {0};
    assert_ok(tac_world_save(ada.set.world, &saved, &error), &error);
    subject twin = ada;
    twin.set.world = tac_world_create(&TAC_DEF(tac_world_def), &error);
    twin.set.events = (stage){0}.events;
    assert_ok(tac_world_restore(twin.set.world, saved.data, saved.size, &error), &error);
    tac_buffer_free(&saved);

    tac_pose joints[2][BONES];
    subject *both[] = {&ada, &twin};
    for (int part = 0; part < 6; part++) {
        for (int i = 0; i < 2; i++) {
            if (part < 4)
                travel(both[i], vec3(0.05f, 0, -0.2f), 0.2f);
            else
                assume(both[i], KNEELING, 1);
            read_joints(&both[i]->set, joints[i]);
        }
        assert_memory_equal(joints[0], joints[1], sizeof joints[0]);
    }
    subject_close(&twin);
    subject_close(&ada);
}

TEST(tracked_joints_replace_estimated_ones_and_say_so)
{
    subject ada = subject_open(90, 1.6f, true);
    tell(&ada.set, TAC_COMMAND_TURN, (tac_command){.angle = 1});
    tac_pose body[TAC_BODY_JOINTS] = {0};
    body[TAC_BONE_HIPS] = (tac_pose){{0.03f, 0.96f, 0.12f}, quat_about(VEC3_UP, 0.3f)};
    body[TAC_BONE_LEFT_FOOT] = pose_at(vec3(-0.15f, 0.4f, -0.3f));
    ada.set.joints = body;
    wait_for(&ada.set, 2);
    assert_int_equal(estimate_of(&ada.set).tracked,
                     BIT(HEAD) | BIT(LEFT_HAND) | BIT(RIGHT_HAND) | BIT(HIPS) | BIT(LEFT_FOOT));
    tac_pose joints[BONES];
    read_joints(&ada.set, joints);
    assert_below(vec3_distance(joints[TAC_BONE_HIPS].position, body[TAC_BONE_HIPS].position), 0.1f * MM);
    assert_below(vec3_distance(joints[TAC_BONE_LEFT_FOOT].position, body[TAC_BONE_LEFT_FOOT].position), 0.1f * MM);
    assert_near(vec3_distance(joints[TAC_BONE_LEFT_FOOT].position, joints[TAC_BONE_LEFT_LOWER_LEG].position),
                profile_of(&ada.set).shin_length, 1 * MM);
    assert_true(estimate_of(&ada.set).planted[TAC_RIGHT]);

    ada.set.joints = NULL;
    watch_again(&ada);
    hold_still(&ada, 1.5f);
    assert_int_equal(estimate_of(&ada.set).tracked & BIT(LEFT_FOOT), 0);
    assert_true(estimate_of(&ada.set).planted[TAC_LEFT]);
    assert_below(joint_of(&ada.set, TAC_BONE_LEFT_FOOT).position.y, 0.1f);
    subject_close(&ada);
}

TEST(a_hands_joints_tell_its_side_in_any_shape_and_any_way_up)
{
    stage set = {.random = 1};
    tac_pose joints[TAC_HAND_JOINTS] = {0};
    assert_int_equal(tac_hand_find_side(joints), TAC_NO_SIDE);
    assert_int_equal(tac_hand_find_side(NULL), TAC_NO_SIDE);
    for (int i = 0; i < 80; i++) {
        tac_pose grip = {random_vector(&set, 2), QUAT_IDENTITY};
        grip.rotation = quat_from_turn(random_vector(&set, 3));
        bare_hand_joints(i % 2, grip, i / 2 % 4, joints);
        for (int joint = 0; joint < TAC_HAND_JOINTS; joint++)
            joints[joint].position = vec3_add(joints[joint].position, random_vector(&set, 1 * MM));
        assert_int_equal(tac_hand_find_side(joints), i % 2);
    }
}

static void assert_finding(subject *ada, const char *word, uint64_t joint)
{
    assert_int_equal(count_events(&ada->set, TAC_EVENT_DIAGNOSTIC, 0), 1);
    assert_contains(last_event(&ada->set, TAC_EVENT_DIAGNOSTIC)->text, word);
    assert_true(estimate_of(&ada->set).doubtful & joint);
}

TEST(a_lasting_violation_marks_its_joints_and_is_reported_once)
{
    const char *const words[] = {"support", "lengths", "floor"};
    const uint64_t marked[] = {BIT(LEFT_FOOT), BIT(RIGHT_HAND), BIT(LEFT_FOOT)};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        subject ada = subject_open(45, 1.6f, true);
        tac_pose body[TAC_BODY_JOINTS] = {[TAC_BONE_LEFT_FOOT] = pose_at(vec3(-0.1f, -0.5f, 0.1f)),
                                          [TAC_BONE_LEFT_LOWER_LEG] = pose_at(vec3(-0.1f, 0.3f, 0.1f))};
        tac_vec3 lift = vec3(0, i == 0 ? 0.4f : 0, 0), reach = vec3(i == 1 ? 1.2f : 0, 0, 0);
        ada.set.joints = i == 2 ? body : NULL;
        figure_shift(&ada.set, lift, 0);
        move_hand(&ada.set, TAC_RIGHT, reach, 1);
        assert_int_equal(estimate_of(&ada.set).doubtful, 0);
        wait_for(&ada.set, 4);
        assert_finding(&ada, words[i], marked[i]);
        assert_near(vec3_distance(joint_of(&ada.set, TAC_BONE_RIGHT_HAND).position,
                                  joint_of(&ada.set, TAC_BONE_RIGHT_LOWER_ARM).position),
                    ada.lengths[TAC_BONE_RIGHT_HAND], 1 * MM);

        ada.set.joints = NULL;
        figure_shift(&ada.set, vec3_scale(lift, -1), 0);
        move_hand(&ada.set, TAC_RIGHT, vec3_scale(reach, -1), 1);
        wait_for(&ada.set, 1);
        assert_int_equal(estimate_of(&ada.set).doubtful, 0);
        stage_close(&ada.set);
    }
}

TEST(a_posture_that_flickers_is_reported_and_brisk_squats_are_not)
{
    subject ada = subject_open(90, 1.6f, true);
    attitude low = STANDING;
    low.eyes.y = 0.8f;
    for (int i = 0; i < 12; i++)
        assume(&ada, i % 2 ? STANDING : low, 0.6f);
    assert_int_equal(count_events(&ada.set, TAC_EVENT_DIAGNOSTIC, 0), 0);
    for (int i = 0; i < 24; i++)
        assume(&ada, i % 2 ? STANDING : low, 0.22f);
    assert_finding(&ada, "flicker", BIT(HIPS));
    stage_close(&ada.set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_step_one_at_a_time_without_sliding_in_any_direction_at_any_rate),
        cmocka_unit_test(swaying_and_glancing_move_no_foot_but_turning_round_does),
        cmocka_unit_test(feet_leave_the_floor_in_a_jump_and_walk_after_the_stick),
        cmocka_unit_test(a_foot_kicks_a_ball_and_leaves_a_crate_be),
        cmocka_unit_test(a_teleport_or_a_snap_turn_carries_the_whole_body_in_its_posture),
        cmocka_unit_test(a_body_waits_for_lost_tracking_and_starts_again_where_it_is_found),
        cmocka_unit_test(the_hands_rig_has_no_estimate_and_the_full_one_finds_its_posture_at_once),
        cmocka_unit_test(a_world_saved_in_mid_step_goes_on_with_the_same_joints),
        cmocka_unit_test(tracked_joints_replace_estimated_ones_and_say_so),
        cmocka_unit_test(a_hands_joints_tell_its_side_in_any_shape_and_any_way_up),
        cmocka_unit_test(a_lasting_violation_marks_its_joints_and_is_reported_once),
        cmocka_unit_test(a_posture_that_flickers_is_reported_and_brisk_squats_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

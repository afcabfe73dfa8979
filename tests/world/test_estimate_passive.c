/* Lengths that are measured as a player plays. */
#include "support/person.h"

#define RATE 30

static const tac_player_def *known(const subject *ada)
{
    return tac_player_get_def(ada->set.world, ada->set.ada);
}

static size_t locks(const subject *ada)
{
    return count_events(&ada->set, TAC_EVENT_CALIBRATED, 0);
}

/* Bones change their lengths here, so there is no watch on them. */
static void spend(subject *ada, attitude pose, float seconds)
{
    assume(ada, pose, 1);
    hold_still(ada, seconds);
}

TEST(height_hips_and_shin_converge_and_lock)
{
    subject ada = subject_open(RATE, 1.7f, false);
    hold_still(&ada, 10);
    assert_true(known(&ada)->eye_height == 0);
    hold_still(&ada, 6);
    assert_int_equal(locks(&ada), 1);
    assert_near(known(&ada)->eye_height, 1.7f, 5 * MM);

    /* Long arms on short legs, and a long shin. */
    attitude hanging = STANDING, kneeling = KNEELING;
    hanging.right.y = 0.5f;
    kneeling.eyes.y = 0.7f;
    spend(&ada, hanging, 21);
    assert_int_equal(locks(&ada), 2);
    assert_near(known(&ada)->hip_height, 0.55f * 1.7f, 0.015f);
    assert_near(joint_of(&ada.set, TAC_BONE_LEFT_UPPER_LEG).position.y, known(&ada)->hip_height, 0.01f);
    spend(&ada, kneeling, 12);
    assert_int_equal(locks(&ada), 3);
    assert_near(known(&ada)->shin_length, 0.3f * 1.7f - 0.035f, 0.01f);

    tac_profile locked = profile_of(&ada.set);
    attitude tiptoe = STANDING;
    tiptoe.eyes.y = 1.04f;
    spend(&ada, tiptoe, 21);
    tac_profile after = profile_of(&ada.set);
    assert_memory_equal(&after, &locked, sizeof locked);
    assert_int_equal(locks(&ada), 3);
    stage_close(&ada.set);
}

TEST(jumps_tiptoes_stooping_and_a_step_stool_are_not_the_height)
{
    subject ada = subject_open(RATE, 1.6f, false);
    add_box(&ada.set, "stool", vec3(1, 0.3f, 1), 0, vec3(0, 0.15f, -1));
    hold_still(&ada, 2);
    travel(&ada, vec3(0, 0.3f, 0), 0.3f);
    travel(&ada, vec3(0, -0.3f, 0), 0.3f);
    travel(&ada, vec3(0, 0.3f, -1), 1.5f);
    hold_still(&ada, 3);
    travel(&ada, vec3(0, -0.3f, 1), 1.5f);
    spend(&ada, (attitude){.eyes = {0, 1.045f, 0}, .right = {0.14f, 0.565f, 0.03f}}, 1);
    spend(&ada, (attitude){.eyes = {0, 0.94f, -0.05f}, .pitch = -40, .right = STANDING.right}, 16);
    spend(&ada, SQUATTING, 16);
    assert_int_equal(locks(&ada), 0);
    spend(&ada, STANDING, 15);
    assert_near(known(&ada)->eye_height, 1.6f, 0.01f);
    stage_close(&ada.set);
}

TEST(someone_first_seen_seated_is_measured_once_they_stand)
{
    subject ada = subject_open(RATE, 1.25f, false);
    hold_still(&ada, 20);
    assert_int_equal(locks(&ada), 0);
    ada.eye_height = 1.75f;
    spend(&ada, STANDING, 1);
    assert_near(profile_of(&ada.set).eye_height, 1.75f, 0.03f);
    hold_still(&ada, 15);
    assert_near(known(&ada)->eye_height, 1.75f, 5 * MM);
    assert_posture(&ada, STANDING, NONE);
    stage_close(&ada.set);
}

TEST(a_given_length_is_kept_and_a_lost_head_measures_nothing)
{
    subject ada = subject_open(RATE, 1.6f, false);
    tac_pose head = ada.set.head;
    ada.set.head = (tac_pose){0};
    hold_still(&ada, 17);
    assert_int_equal(locks(&ada), 0);
    ada.set.head = head;
    tell(&ada.set, TAC_COMMAND_SET_PROFILE,
         (tac_command){.profile = &TAC_DEF(tac_profile, .eye_height = 1.62f, .hip_height = 0.9f)});
    hold_still(&ada, 22);
    assert_int_equal(locks(&ada), 0);
    assert_true(known(&ada)->eye_height == 1.62f && known(&ada)->hip_height == 0.9f);
    stage_close(&ada.set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(height_hips_and_shin_converge_and_lock),
        cmocka_unit_test(jumps_tiptoes_stooping_and_a_step_stool_are_not_the_height),
        cmocka_unit_test(someone_first_seen_seated_is_measured_once_they_stand),
        cmocka_unit_test(a_given_length_is_kept_and_a_lost_head_measures_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

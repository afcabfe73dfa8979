/* Measuring a player. */
#include "rig/hand_model.h"
#include "support/figure.h"

typedef struct attempt {
    float arm, eyes;
    float size; /* of the circles, in radians */
    float bend; /* the share of the arm that the elbows take, at most */
    bool seated;
} attempt;

static tac_calibration_step step_of(const stage *set)
{
    tac_calibration_state state = TAC_DEF(tac_calibration_state);
    assert_true(tac_calibration_get_state(set->world, set->ada, &state));
    return state.step;
}

/* Someone who faces -X draws circles with 5 mm of noise and 5% of outliers, and looks about meanwhile. */
static tac_profile calibrate(stage *set, attempt try)
{
    tac_pose body = {{0.3f, try.eyes, 0.2f}, quat_about(VEC3_UP, PI / 2)};
    tac_vec3 neck = vec3(0, -0.08f, 0.09f);
    set->head = body;
    tell(set, TAC_COMMAND_CALIBRATE, (tac_command){.seated = try.seated});
    wait_for(set, 2.1f);
    for (float t = 0; step_of(set) == TAC_CALIBRATION_CIRCLES;) {
        t += set->dt;
        set->head = pose_mul(
            body, pose_mul((tac_pose){neck, quat_about(VEC3_UP, 0.6f * sinf(t))}, pose_at(vec3_scale(neck, -1))));
        for (int side = 0; side < 2; side++) {
            float out = side == TAC_LEFT ? -1.0f : 1.0f;
            float radius = try.size * (0.65f + 0.35f * sinf(0.9f * t));
            tac_vec3 direction = quat_rotate(
                quat_from_turn(vec3(radius * sinf(4 * t), out * (radius * cosf(4 * t) - 0.7f), 0)), VEC3_FORWARD);
            tac_vec3 wrist =
                vec3_mad(vec3(0.19f * out, -0.2f, 0.1f), direction, try.arm * (1 - try.bend * fabsf(sinf(2.3f * t))));
            wrist = vec3_add(wrist, random_vector(set, random_between(set, 0, 1) < 0.05f ? 0.3f : 0.005f * sqrtf(3)));
            tac_vec3 in_hand = vec3(RIGHT_GRIPPING_WRIST.x * out, RIGHT_GRIPPING_WRIST.y, RIGHT_GRIPPING_WRIST.z);
            set->hands[side].pose =
                pose_mul(body, pose_mul((tac_pose){wrist, quat_between(VEC3_UP, vec3_scale(direction, -1))},
                                        pose_at(vec3_scale(in_hand, -1))));
        }
        tick(set);
    }
    tac_profile profile = TAC_DEF(tac_profile);
    assert_true(tac_player_get_profile(set->world, set->ada, &profile));
    return profile;
}

TEST(noisy_circles_give_the_arm_standing_or_seated)
{
    FOR_EACH_RATE(rate) {
        float miss = 0;
        for (int i = 0; i < 4; i++) {
            stage set = stage_open(rate, NULL);
            set.random = rate + (uint64_t)i;
            attempt try = {0.45f + 0.07f * (float)i, i % 2 ? 1.2f : 1.65f, 0.8f + 0.15f * (float)i, 0, i % 2};
            tac_profile profile = calibrate(&set, try);
            assert_int_equal(count_events(&set, TAC_EVENT_CALIBRATED, 0), 1);
            miss = fmaxf(miss, fabsf(profile.arm_length - try.arm));
            assert_near(profile.shoulder_width, 0.38f, 0.03f);
            assert_near(profile.shoulder_drop, 0.2f, 0.01f);
            assert_near(profile.eye_height, try.seated ? 2.9f * try.arm : try.eyes, 0.05f);
            stage_close(&set);
        }
        assert_figure(&(stage){.rate = rate}, "arm's length from circles (mm)", miss / MM, 15);
    }
}

TEST(calibration_resizes_the_body)
{
    stage set = figure_open(90, NULL);
    calibrate(&set, (attempt){0.66f, 1.8f, 1, 0, false});
    wait_for(&set, 0.5f);
    tac_arm_state arm = arm_of(&set, TAC_LEFT);
    assert_near(vec3_distance(arm.points[0], arm.points[1]) + vec3_distance(arm.points[1], arm.points[2]), 0.66f,
                0.015f);
    stage_close(&set);
}

static void assert_advice(attempt try, const char *advice)
{
    stage set = stage_open(90, NULL);
    set.head.position.y = 1.4f;
    tick(&set);
    assert_near(calibrate(&set, try).arm_length, 0.46f * 1.4f, 1e-6f);
    assert_contains(last_event(&set, TAC_EVENT_CALIBRATION_FAILED)->text, advice);
    stage_close(&set);
}

TEST(poor_attempt_is_refused_with_advice_and_keeps_the_guess)
{
    assert_advice((attempt){0.6f, 1.65f, 0.25f, 0, false}, "bigger circles");
    assert_advice((attempt){0.6f, 1.65f, 1, 0.4f, false}, "elbows straight");
    assert_advice((attempt){0.6f, 1.05f, 1, 0, false}, "Choose seated");

    stage set = stage_open(90, NULL);
    tell(&set, TAC_COMMAND_CALIBRATE, (tac_command){0});
    wait_for(&set, 10.2f);
    assert_contains(last_event(&set, TAC_EVENT_CALIBRATION_FAILED)->text, "hardly moved");
    set.head.rotation = quat_about(VEC3_X, -1);
    tell(&set, TAC_COMMAND_CALIBRATE, (tac_command){0});
    wait_for(&set, 12.2f);
    assert_contains(last_event(&set, TAC_EVENT_CALIBRATION_FAILED)->text, "look straight ahead");
    tell(&set, TAC_COMMAND_CALIBRATE, (tac_command){0});
    tell(&set, TAC_COMMAND_CANCEL_CALIBRATION, (tac_command){0});
    tick(&set);
    assert_int_equal(step_of(&set), TAC_CALIBRATION_NONE);
    stage_close(&set);
}

TEST(headset_that_starts_on_a_desk_does_not_leave_short_arms)
{
    stage set = stage_open(90, NULL);
    tell(&set, TAC_COMMAND_SET_RIG, (tac_command){.rig = TAC_RIG_FULL});
    for (int i = 0; i <= 90; i++) {
        set.head.position.y = 0.75f + 0.01f * (float)i;
        tick(&set);
    }
    tac_arm_state arm = arm_of(&set, TAC_LEFT);
    assert_above(vec3_distance(arm.points[0], arm.points[1]) + vec3_distance(arm.points[1], arm.points[2]), 0.64f);
    stage_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noisy_circles_give_the_arm_standing_or_seated),
        cmocka_unit_test(calibration_resizes_the_body),
        cmocka_unit_test(poor_attempt_is_refused_with_advice_and_keeps_the_guess),
        cmocka_unit_test(headset_that_starts_on_a_desk_does_not_leave_short_arms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

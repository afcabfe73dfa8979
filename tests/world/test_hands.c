/* Empty hands: following, stopping at things, snapping, and what they do to light props. */
#include "rig/hand_model.h"
#include "support/place.h"
#include "support/stage.h"

#define BALL_MASS 0.0027f
#define BALL_RADIUS 0.02f

/* A wall whose near face is the plane x = 0. */
static void add_wall(stage *set, float thickness)
{
    add_box(set, "wall", vec3(thickness, 3, 3), 0, vec3(-thickness / 2, 1.5f, 0));
}

static void show_right_hand(stage *set, tac_vec3 position)
{
    set->hands[TAC_RIGHT].pose = pose_at(position);
    tick(set);
}

static float overshoot_of_jump(stage *set, tac_vec3 jump)
{
    tac_vec3 end = vec3_add(set->hands[TAC_RIGHT].pose.position, jump);
    set->hands[TAC_RIGHT].pose.position = end;
    float overshoot = 0;
    for (uint32_t i = 0; i < set->rate; i++) {
        tick(set);
        tac_vec3 past = vec3_sub(hand_of(set, TAC_RIGHT).pose.position, end);
        overshoot = fmaxf(overshoot, vec3_dot(past, vec3_direction(jump, VEC3_UP)));
    }
    assert_below(lag_of(set, TAC_RIGHT), 0.1f * MM + GRAIN);
    return overshoot;
}

TEST(hand_does_not_overshoot_a_jump)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        show_right_hand(&set, vec3(0, 1, 0));
        float overshoot = overshoot_of_jump(&set, vec3(0.3f, 0, 0));
        assert_figure(&set, "overshoot of a 0.3 m jump (mm)", overshoot / MM, 2);
        assert_below(overshoot_of_jump(&set, vec3(-0.17f, 0.17f, 0.17f)), 2 * MM);
        assert_below(overshoot_of_jump(&set, vec3(0, 0, 1.5f)), 2 * MM);
        assert_int_equal(count_events(&set, TAC_EVENT_SNAPPED, 0), 0);
        stage_close(&set);
    }
}

TEST(hand_stops_at_a_wall_and_is_still)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        add_wall(&set, 1);
        show_right_hand(&set, vec3(0.2f, 1, 0));
        set.hands[TAC_RIGHT].pose.position.x = -0.3f;

        float deepest = 0;
        float jitter = 0;
        tac_vec3 resting = VEC3_ZERO;
        for (uint32_t i = 0; i < 3 * rate; i++) {
            tick(&set);
            tac_vec3 position = hand_of(&set, TAC_RIGHT).pose.position;
            deepest = fmaxf(deepest, PALM_SIZE.x / 2 - position.x);
            if (i <= rate / 4)
                resting = position;
            jitter = fmaxf(jitter, vec3_distance(position, resting));
        }
        assert_figure(&set, "depth in a wall (mm)", deepest / MM, 1);
        assert_figure(&set, "jitter at a wall (mm)", jitter / MM, 0.5);
        assert_int_equal(count_events(&set, TAC_EVENT_SNAPPED, 0), 0);

        tac_hand_state hand = hand_of(&set, TAC_RIGHT);
        assert_true(hand.touching && hand.ghost);
        assert_near(hand.force.x, -90, 0.5);
        stage_close(&set);
    }
}

TEST(strength_is_the_same_on_a_diagonal)
{
    stage set = stage_open(90, NULL);
    add_wall(&set, 1);
    show_right_hand(&set, vec3(0.1f, 0.1f, 0));
    move_hand(&set, TAC_RIGHT, vec3(-0.3f, -0.3f, 0), 0.3f);
    wait_for(&set, 0.3f);
    assert_near(vec3_length(hand_of(&set, TAC_RIGHT).force), 90, 0.5);
    stage_close(&set);
}

TEST(ghost_shows_only_beyond_its_distance)
{
    stage set = stage_open(90, NULL);
    add_wall(&set, 1);
    show_right_hand(&set, vec3(0.1f, 1, 0));
    move_hand(&set, TAC_RIGHT, vec3(-0.17f, 0, 0), 0.3f);
    assert_false(hand_of(&set, TAC_RIGHT).ghost);
    move_hand(&set, TAC_RIGHT, vec3(-0.02f, 0, 0), 0.1f);
    assert_true(hand_of(&set, TAC_RIGHT).ghost);
    stage_close(&set);
}

TEST(hand_stuck_behind_a_thin_wall_snaps_after_a_second)
{
    FOR_EACH_RATE(rate) {
        stage set = stage_open(rate, NULL);
        add_wall(&set, 0.01f);
        show_right_hand(&set, vec3(1, 1, 0));
        set.hands[TAC_RIGHT].pose.position.x = -0.4f;
        wait_for(&set, 0.95f);
        assert_above(hand_of(&set, TAC_RIGHT).pose.position.x, 0.019f);
        wait_for(&set, 0.1f);
        assert_int_equal(count_events(&set, TAC_EVENT_SNAPPED, 0), 1);
        assert_below(lag_of(&set, TAC_RIGHT), 0.1f * MM);
        stage_close(&set);
    }
}

TEST(far_target_snaps_at_once_but_never_into_the_ground)
{
    stage set = stage_open(90, NULL);
    show_right_hand(&set, vec3(0, 1, 0));
    show_right_hand(&set, vec3(2.5f, 1, 0));
    assert_int_equal(count_events(&set, TAC_EVENT_SNAPPED, 0), 1);
    assert_below(vec3_length(hand_of(&set, TAC_RIGHT).velocity), 0.001f);

    set.hands[TAC_RIGHT].pose.position.y = -3;
    wait_for(&set, 2);
    assert_int_equal(count_events(&set, TAC_EVENT_SNAPPED, 0), 1);
    assert_near(hand_of(&set, TAC_RIGHT).pose.position.y, PALM_SIZE.y / 2, MM);
    stage_close(&set);
}

TEST(two_hands_meet)
{
    stage set = stage_open(90, NULL);
    set.hands[TAC_LEFT].pose = pose_at(vec3(-0.2f, 1, 0));
    show_right_hand(&set, vec3(0.2f, 1, 0));
    tac_pose middle = pose_at(vec3(0, 1, 0));
    move_hands(&set, &middle, &middle, 0.2f);
    wait_for(&set, 0.5f);
    assert_near(hand_of(&set, TAC_RIGHT).pose.position.x - hand_of(&set, TAC_LEFT).pose.position.x, PALM_SIZE.x, MM);
    stage_close(&set);
}

TEST(hand_that_appears_inside_a_prop_does_not_fling_it)
{
    stage set = stage_open(90, NULL);
    add_table(&set);
    tac_body box = add_box(&set, "box", vec3(0.2f, 0.2f, 0.2f), 0.2f, vec3(0, TABLE_TOP + 0.1f, 0));
    show_right_hand(&set, vec3(0.05f, TABLE_TOP + 0.1f, 0));
    move_hand(&set, TAC_RIGHT, vec3(0.2f, 0, 0), 0.3f);
    assert_near(body_of(&set, box).pose.position.x, 0, MM);
    move_hand(&set, TAC_RIGHT, vec3(-0.2f, 0, 0), 0.5f);
    assert_below(body_of(&set, box).pose.position.x, -0.06f);
    stage_close(&set);
}

TEST(slowly_drifting_heading_resets_nothing)
{
    stage set = stage_open(90, NULL);
    for (int i = 0; i < 2000; i++) {
        set.hands[TAC_RIGHT].pose = (tac_pose){{0, 1, 0}, quat_about(VEC3_UP, 1 + (float)i * 1e-6f)};
        tick(&set);
    }
    assert_below(quat_angle(hand_of(&set, TAC_RIGHT).pose.rotation, set.hands[TAC_RIGHT].pose.rotation), 1e-4f);
    assert_near(quat_angle(QUAT_IDENTITY, (tac_quat){0, 0, 0, 1.0000001f}), 0, 0);
    stage_close(&set);
}

TEST(harder_blows_pulse_harder_and_resting_is_silent)
{
    float strengths[2];
    for (int i = 0; i < 2; i++) {
        stage set = stage_open(90, NULL);
        add_wall(&set, 1);
        show_right_hand(&set, vec3(0.3f, 1, 0));
        move_hand(&set, TAC_RIGHT, vec3(-0.281f, 0, 0), i ? 0.1f : 0.6f);
        wait_for(&set, 1);
        assert_int_equal(count_events(&set, TAC_EVENT_HAPTIC, 0), 1);
        assert_int_equal(last_event(&set, TAC_EVENT_HAPTIC)->reason, TAC_REASON_CONTACT);
        assert_int_equal(last_event(&set, TAC_EVENT_HAPTIC)->hand, TAC_RIGHT);
        strengths[i] = last_event(&set, TAC_EVENT_HAPTIC)->strength;
        stage_close(&set);
    }
    assert_above(strengths[1], 2 * strengths[0]);
}

TEST(fast_light_ball_never_passes_a_thin_wall)
{
    FOR_EACH_RATE(rate) {
        int through = 0;
        stage set = stage_open(rate, NULL);
        add_wall(&set, 0.02f);
        for (int i = 0; i < 20; i++) {
            tac_part sphere = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = BALL_RADIUS);
            tac_body ball = add_body(&set, (tac_body_def){.name = "ball",
                                                          .parts = &sphere,
                                                          .mass = BALL_MASS,
                                                          .pose.position = {1 + 0.0147f * (float)i, 1.5f, 0},
                                                          .velocity = {-20, 0, 0}});
            wait_for(&set, 0.2f);
            through += body_of(&set, ball).pose.position.x < 0;
            tac_body_destroy(set.world, ball);
        }
        assert_figure(&set, "balls of 20 through a wall", through, 0);
        stage_close(&set);
    }
}

/* A 1 m rod on a hand at the origin's height, swung about the hand so that the point that meets the ball does 10 m/s.
 */
static float speed_after_batting(uint32_t rate, float phase)
{
    const float lever = 0.8f;
    stage set = stage_open(rate, NULL);
    tac_pose grip = {{0, 1.2f, 0}, quat_about(VEC3_UP, -2.2f - phase)};
    tac_part shaft = TAC_DEF(tac_part, .kind = TAC_PART_BOX, .size = {1, 0.02f, 0.02f});
    tac_body rod = add_body(
        &set, (tac_body_def){
                  .name = "rod", .parts = &shaft, .mass = 0.3f, .pose = pose_mul(grip, pose_at(vec3(0.5f, 0, 0)))});
    grab_at(&set, TAC_RIGHT, grip, rod);
    add_box(&set, "tee", vec3(0.01f, 1.18f, 0.01f), 0, vec3(lever, 0.59f, 0));
    tac_body ball = add_ball(&set, "ball", BALL_RADIUS, BALL_MASS, vec3(lever, 1.2f, 0));
    wait_for(&set, 0.7f);

    float fastest = 0;
    float angle = -2.2f - phase;
    for (int i = 1; angle < 1; i++) {
        angle += fminf(60 * (float)i * set.dt, 10 / lever) * set.dt;
        set.hands[TAC_RIGHT].pose.rotation = quat_about(VEC3_UP, angle);
        tick(&set);
        fastest = fmaxf(fastest, vec3_length(body_of(&set, ball).velocity));
    }
    stage_close(&set);
    return fastest;
}

TEST(swung_rod_never_misses_a_light_ball)
{
    FOR_EACH_RATE(rate) {
        int missed = 0;
        for (int i = 0; i < 20; i++) {
            float speed = speed_after_batting(rate, 0.009f * (float)i);
            missed += speed < 9;
            assert_below(speed, 14);
        }
        assert_figure(&(stage){.rate = rate}, "balls of 20 missed by a rod", missed, 0);
    }
}

TEST(light_ball_is_not_crushed_into_the_table)
{
    FOR_EACH_RATE(rate) {
        float deepest = 0;
        for (int slam = 0; slam < 2; slam++) {
            stage set = stage_open(rate, NULL);
            add_table(&set);
            tac_body ball = add_ball(&set, "ball", BALL_RADIUS, BALL_MASS, vec3(0, TABLE_TOP + BALL_RADIUS, 0));
            set.hands[TAC_RIGHT].pose = (tac_pose){{0, TABLE_TOP + 0.2f, 0}, quat_about(VEC3_FORWARD, -PI / 2)};
            wait_for(&set, 1);
            for (uint32_t i = 0; i < 2 * rate; i++) {
                float *height = &set.hands[TAC_RIGHT].pose.position.y;
                *height = move_toward(*height, TABLE_TOP - 0.1f, (slam ? 2.0f : 0.3f) * set.dt);
                tick(&set);
                deepest = fmaxf(deepest, TABLE_TOP + BALL_RADIUS - body_of(&set, ball).pose.position.y);
            }
            tac_hand_state hand = hand_of(&set, TAC_RIGHT);
            assert_near(hand.force.y, -90, 1);
            assert_near(hand.pose.position.y, TABLE_TOP + 2 * BALL_RADIUS + PALM_SIZE.x / 2, 3 * MM);

            move_hand(&set, TAC_RIGHT, vec3(0, 0.3f, 0), 0.3f);
            assert_below(vec3_length(body_of(&set, ball).velocity), 0.05f);
            stage_close(&set);
        }
        assert_figure(&(stage){.rate = rate}, "depth of a pressed ball (mm)", deepest / MM, 3);
    }
}

TEST(light_ball_strikes_with_its_true_mass)
{
    stage set = stage_open(90, NULL);
    tac_body block = add_box(&set, "block", vec3(0.2f, 0.2f, 0.2f), 1, vec3(0, 5, 0));
    tac_part sphere = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = BALL_RADIUS);
    add_body(&set, (tac_body_def){.name = "ball",
                                  .parts = &sphere,
                                  .mass = BALL_MASS,
                                  .restitution = 0.8f,
                                  .pose.position = {-0.5f, 5, 0},
                                  .velocity = {10, 0, 0}});
    wait_for(&set, 0.2f);
    assert_near(body_of(&set, block).velocity.x, 1.8f * 10 * BALL_MASS / (1 + BALL_MASS), 0.002f);
    assert_near(last_event(&set, TAC_EVENT_IMPACT)->impulse, 10 * BALL_MASS, 0.001f);
    stage_close(&set);
}

TEST(rolling_ball_comes_to_rest)
{
    stage set = stage_open(90, NULL);
    tac_part sphere = TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.04f);
    tac_body ball = add_body(
        &set,
        (tac_body_def){
            .name = "ball", .parts = &sphere, .mass = 0.15f, .pose.position = {0, 0.04f, 0}, .velocity = {1, 0, 0}});
    wait_for(&set, 12);
    assert_true(body_of(&set, ball).asleep);
    assert_near(body_of(&set, ball).pose.position.x, 3, 1.5);
    stage_close(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hand_does_not_overshoot_a_jump),
        cmocka_unit_test(hand_stops_at_a_wall_and_is_still),
        cmocka_unit_test(strength_is_the_same_on_a_diagonal),
        cmocka_unit_test(ghost_shows_only_beyond_its_distance),
        cmocka_unit_test(hand_stuck_behind_a_thin_wall_snaps_after_a_second),
        cmocka_unit_test(far_target_snaps_at_once_but_never_into_the_ground),
        cmocka_unit_test(two_hands_meet),
        cmocka_unit_test(hand_that_appears_inside_a_prop_does_not_fling_it),
        cmocka_unit_test(slowly_drifting_heading_resets_nothing),
        cmocka_unit_test(harder_blows_pulse_harder_and_resting_is_silent),
        cmocka_unit_test(fast_light_ball_never_passes_a_thin_wall),
        cmocka_unit_test(swung_rod_never_misses_a_light_ball),
        cmocka_unit_test(light_ball_is_not_crushed_into_the_table),
        cmocka_unit_test(light_ball_strikes_with_its_true_mass),
        cmocka_unit_test(rolling_ball_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Throws: what a swing and a late release give. */
#include "support/stage.h"
#include "support/swing.h"

typedef struct flight {
    tac_vec3 velocity, spin;
    tac_reason reason;
} flight;

static flight throw_ball(uint32_t rate, swing_shape shape, float late, float mass, float noise, uint64_t seed)
{
    stage set = stage_open(rate, NULL);
    set.random = seed;
    tac_pose start = pose_along(shape, -1);
    tac_body ball = add_ball(&set, "ball", 0.035f, mass, pose_apply(start, vec3(-0.055f, 0, 0)));
    grab_at(&set, TAC_RIGHT, start, ball);
    for (long i = lroundf((shape.rise + late + 0.1f) / set.dt); i >= 0; i--) {
        tac_pose pose = pose_along(shape, late - (float)i * set.dt);
        /* Uniform, with this standard deviation on each axis. */
        pose.position = vec3_add(pose.position, random_vector(&set, noise * sqrtf(3)));
        set.hands[TAC_RIGHT] = TAC_DEF(tac_hand_input, .pose = pose, .grip = (float)(i > 0));
        tick(&set);
    }
    /* A few ticks on, to see that the hand hasn't got in its way. */
    for (int i = 1; i <= 4; i++) {
        set.hands[TAC_RIGHT].pose = pose_along(shape, late + (float)i * set.dt);
        tick(&set);
    }
    flight result = {vec3_mad(body_of(&set, ball).velocity, VEC3_UP, 5 * set.dt * GRAVITY), body_of(&set, ball).spin,
                     last_event(&set, TAC_EVENT_RELEASED)->reason};
    assert_int_equal(count_events(&set, TAC_EVENT_THROWN, 0), result.reason == TAC_REASON_THROWN);
    stage_close(&set);
    return result;
}

typedef struct miss {
    float speed, angle; /* the worst, in per cent and degrees */
    float mean_angle;
} miss;

static void note_misses(miss *worst, uint32_t rate, swing_shape shape)
{
    for (int ms = 0; ms <= 45; ms += 3) {
        flight ball = throw_ball(rate, shape, (float)ms / 1000, 0.15f, MM, (uint64_t)ms + rate);
        assert_int_equal(ball.reason, TAC_REASON_THROWN);
        worst->speed = fmaxf(worst->speed, 100 * fabsf(vec3_length(ball.velocity) / PEAK - 1));
        worst->angle = fmaxf(worst->angle, vec3_angle(ball.velocity, VEC3_FORWARD) / DEGREES);
        worst->mean_angle += vec3_angle(ball.velocity, VEC3_FORWARD) / DEGREES / 16;
    }
}

TEST(late_release_still_gets_the_swing)
{
    FOR_EACH_RATE(rate) {
        miss worst = {0};
        note_misses(&worst, rate, (swing_shape){0.25f, 0.25f, 0});
        note_misses(&worst, rate, (swing_shape){0.3f, 0.1f, 0});
        note_misses(&worst, rate, (swing_shape){0.15f, 0.15f, 0});
        assert_figure(&(stage){.rate = rate}, "straight throw's speed (%)", worst.speed, 5);
        assert_figure(&(stage){.rate = rate}, "straight throw's direction (degrees)", worst.angle, 3);
    }
}

TEST(late_release_on_an_arc_flies_as_the_peak_did)
{
    FOR_EACH_RATE(rate) {
        miss worst = {0};
        note_misses(&worst, rate, (swing_shape){0.25f, 0.25f, 0.6f});
        assert_figure(&(stage){.rate = rate}, "overarm throw's speed (%)", worst.speed, 5);
        assert_figure(&(stage){.rate = rate}, "overarm throw's mean direction (degrees)", worst.mean_angle, 3);
        /* This arc turns a degree in 2 ms, which is as well as noisy positions can time a peak. */
        assert_figure(&(stage){.rate = rate}, "overarm throw's worst direction (degrees)", worst.angle, 5);
    }
}

TEST(throw_keeps_the_spin_of_the_wrist)
{
    flight ball = throw_ball(90, (swing_shape){0.25f, 0.25f, 0.6f}, 0.03f, 0.15f, 0, 1);
    assert_near(ball.spin.x, -PEAK / 0.6f, 0.5f);
}

TEST(hand_that_stops_and_then_opens_drops_the_ball)
{
    FOR_EACH_RATE(rate) {
        for (int ms = 15; ms <= 105; ms += 15) {
            for (int fall = 70; fall <= 250; fall += 180) {
                swing_shape shape = {0.25f, (float)fall / 1000, 0};
                flight ball = throw_ball(rate, shape, shape.fall + (float)ms / 1000, 0.15f, MM, (uint64_t)ms);
                assert_int_equal(ball.reason, TAC_REASON_DROPPED);
                assert_below(vec3_length(ball.velocity), 0.6f);
            }
        }
    }
}

TEST(heavy_prop_is_limited_by_the_strength_of_the_hand)
{
    flight ball = throw_ball(90, (swing_shape){0.25f, 0.25f, 0}, 0, 6, 0, 1);
    assert_above(-ball.velocity.z, 1.5f);
    assert_below(-ball.velocity.z, 90 / 6.4f * 0.25f);
}

TEST(still_hands_that_disagree_throw_nothing_as_they_open_in_turn)
{
    for (int delay = 0; delay < 10; delay++) {
        stage set = stage_open(90, NULL);
        tac_body box = add_box(&set, "box", vec3(0.2f, 0.1f, 0.1f), 0.5f, vec3(0, 1.5f, 0));
        grab_at(&set, TAC_LEFT, pose_at(vec3(-0.13f, 1.5f, 0)), box);
        grab_at(&set, TAC_RIGHT, pose_at(vec3(0.13f, 1.5f, 0)), box);
        move_hand(&set, TAC_RIGHT, vec3(0.3f, 0, 0), 0.5f);
        wait_for(&set, 1);
        set.hands[TAC_LEFT].grip = 0;
        wait_for(&set, (float)delay * set.dt);
        set.hands[TAC_RIGHT].grip = 0;
        tick(&set);
        assert_int_equal(count_events(&set, TAC_EVENT_THROWN, 0), 0);
        assert_near(body_of(&set, box).velocity.x, 0, 0.15f);
        stage_close(&set);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_release_still_gets_the_swing),
        cmocka_unit_test(late_release_on_an_arc_flies_as_the_peak_did),
        cmocka_unit_test(throw_keeps_the_spin_of_the_wrist),
        cmocka_unit_test(hand_that_stops_and_then_opens_drops_the_ball),
        cmocka_unit_test(heavy_prop_is_limited_by_the_strength_of_the_hand),
        cmocka_unit_test(still_hands_that_disagree_throw_nothing_as_they_open_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Bracing and startle. */
#include "support/dummy.h"

#define BEHIND vec3(0, 1.6f, 0.7f)

/* Zero if it doesn't startle. */
static float startle_of(dummy *kai, tac_skin_hit on, float from, float speed)
{
    size_t before = dummy_count(kai, TAC_EVENT_STARTLED), touches = dummy_count(kai, TAC_EVENT_TOUCH_BEGAN);
    dummy_land(kai, TOUCHER_RIGHT_HAND, on, from, speed);
    dummy_wait(kai, 1.5f);
    assert_int_equal(dummy_count(kai, TAC_EVENT_TOUCH_BEGAN), touches + 1);
    return dummy_count(kai, TAC_EVENT_STARTLED) > before ? last_event(&kai->set, TAC_EVENT_STARTLED)->strength : 0;
}

static float first_startle(uint32_t rate, tac_region region, bool behind, float from, float speed)
{
    dummy *kai = dummy_open(rate);
    kai->noise = 2 * MM;
    kai->face = behind ? BEHIND : kai->face;
    float strength = startle_of(kai, dummy_region(kai, region), from, speed);
    dummy_close(kai);
    return strength;
}

TEST(a_watched_touch_does_not_startle_and_the_same_one_from_behind_does)
{
    static const tac_region watched[] = {TAC_REGION_CHEST, TAC_REGION_CROWN, TAC_REGION_LEFT_SHOULDER_SIDE,
                                         TAC_REGION_RIGHT_SHOULDER_TOP, TAC_REGION_BELLY};
    static const float speeds[] = {0.1f, 0.5f, 1};
    FOR_EACH_RATE(rate) {
        for (size_t i = 0; i < 2 * COUNT_OF(speeds); i++) {
            float speed = speeds[i / 2], from = i % 2 ? 0.08f : 0.3f;
            for (size_t j = 0; j < COUNT_OF(watched); j++)
                assert_near(first_startle(rate, watched[j], false, from, speed), 0, 0);
            assert_above(first_startle(rate, TAC_REGION_UPPER_BACK, true, from, speed), 0.5f);
            assert_above(first_startle(rate, TAC_REGION_LOWER_BACK, false, from, speed), 0.5f);
        }
    }
}

TEST(a_slap_that_they_braced_for_startles_a_third_as_much)
{
    FOR_EACH_RATE(rate) {
        assert_near(first_startle(rate, TAC_REGION_CHEST, false, 0.8f, 2.5f), 1.0f / 3, 0.02);
        assert_near(first_startle(rate, TAC_REGION_UPPER_BACK, true, 0.8f, 2.5f), 1, 0.02);
    }
}

TEST(repeats_habituate_and_time_undoes_it)
{
    dummy *kai = dummy_open(72);
    tac_skin_hit back = dummy_region(kai, TAC_REGION_UPPER_BACK);
    float first = startle_of(kai, back, 0.2f, 0.5f);
    assert_near(startle_of(kai, back, 0.2f, 0.5f), first / 2, 0.05);
    for (int i = 0; i < 4; i++)
        assert_near(startle_of(kai, back, 0.2f, 0.5f), 0, 0);
    dummy_wait(kai, 120);
    assert_near(startle_of(kai, back, 0.2f, 0.5f), first, 0.05);
    dummy_close(kai);
}

TEST(a_startle_lasts_one_tick_and_points_away_from_the_touch)
{
    dummy *kai = dummy_open(90);
    dummy_reach(kai, TOUCHER_LEFT_HAND, dummy_region(kai, TAC_REGION_UPPER_BACK).point, 1);
    dummy_tick(kai);
    assert_above(kai->sense.taken.startle, 0.5f);
    assert_below(kai->sense.taken.startle_way.z, -0.8f);
    assert_int_equal(last_event(&kai->set, TAC_EVENT_STARTLED)->region, TAC_REGION_UPPER_BACK);
    dummy_tick(kai);
    assert_near(kai->sense.taken.startle, 0, 0);
    dummy_close(kai);
}

TEST(a_second_hand_and_still_furniture_are_no_surprise)
{
    dummy *kai = dummy_open(90);
    tac_vec3 chest = dummy_region(kai, TAC_REGION_CHEST).point, back = dummy_region(kai, TAC_REGION_UPPER_BACK).point;
    float time;
    FOR_TICKS(time, kai, 2) {
        dummy_reach(kai, TOUCHER_LEFT_HAND, chest, 1);
        dummy_reach(kai, TOUCHER_RIGHT_HAND, vec3(back.x, back.y, back.z + fmaxf(0.3f - 0.2f * time, 0)), 1);
        if (time > 1)
            dummy_reach(kai, TOUCHER_PROP, back, 1);
        dummy_tick(kai);
    }
    assert_int_equal(dummy_count(kai, TAC_EVENT_TOUCH_BEGAN), 3);
    assert_int_equal(dummy_count(kai, TAC_EVENT_STARTLED), 0);
    dummy_close(kai);
}

TEST(only_the_part_that_a_seen_hand_is_about_to_reach_braces)
{
    FOR_EACH_RATE(rate) {
        dummy *kai = dummy_open(rate);
        kai->noise = 2 * MM;
        dummy_land(kai, TOUCHER_LEFT_HAND, dummy_region(kai, TAC_REGION_CHEST), 0.3f, 0.12f);
        dummy_wait(kai, 1);
        dummy_land(kai, TOUCHER_LEFT_HAND, dummy_region(kai, TAC_REGION_UPPER_BACK), 0.5f, 1);
        dummy_wait(kai, 1);
        assert_int_equal(dummy_count(kai, TAC_EVENT_BRACED), 0);

        tac_skin_hit brow = dummy_region(kai, TAC_REGION_FOREHEAD);
        dummy_land(kai, TOUCHER_LEFT_HAND, brow, 0.7f, 0.8f);
        assert_int_equal(dummy_count(kai, TAC_EVENT_BRACED), 1);
        const tac_event *braced = last_event(&kai->set, TAC_EVENT_BRACED);
        assert_int_equal(braced->part, TAC_BODY_PART_HEAD);
        assert_near((float)(last_event(&kai->set, TAC_EVENT_TOUCH_BEGAN)->tick - braced->tick) * kai->set.dt, 0.35,
                    0.1);
        assert_above(kai->sense.ahead.bracing[TAC_BODY_PART_HEAD], 0.7f);
        assert_near(kai->sense.ahead.bracing[TAC_BODY_PART_LEFT_ARM], 0, 0);
        dummy_hold(kai, TOUCHER_LEFT_HAND, brow.point, 1, 1);
        assert_near(kai->sense.ahead.bracing[TAC_BODY_PART_HEAD], 0, 0);
        dummy_close(kai);
    }
}

TEST(the_most_imminent_hand_counts_and_not_the_nearest)
{
    dummy *kai = dummy_open(90);
    tac_skin_hit belly = dummy_region(kai, TAC_REGION_BELLY), brow = dummy_region(kai, TAC_REGION_FOREHEAD);
    float time;
    FOR_TICKS(time, kai, 0.3f) {
        dummy_reach(kai, TOUCHER_LEFT_HAND, vec3_mad(belly.point, belly.normal, 0.05f), 1);
        dummy_reach(kai, TOUCHER_RIGHT_HAND, vec3_mad(brow.point, brow.normal, 0.7f - 1.5f * time), 1);
        dummy_tick(kai);
    }
    assert_int_equal(last_event(&kai->set, TAC_EVENT_BRACED)->hand, TAC_RIGHT);
    assert_near(kai->sense.ahead.bracing[TAC_BODY_PART_TRUNK], 0, 0);
    dummy_close(kai);
}

TEST(their_own_movement_does_not_make_them_brace)
{
    float time;
    for (int i = 0; i < 3; i++) {
        dummy *kai = dummy_open(120);
        kai->noise = 2 * MM;
        tac_vec3 arm = dummy_region(kai, TAC_REGION_LEFT_FOREARM).point;
        tac_vec3 ahead = vec3_mad(dummy_region(kai, TAC_REGION_CHEST).point, VEC3_FORWARD, 0.15f);
        FOR_TICKS(time, kai, 3) {
            /* They sway under a hand that rests, toward one that waits, and away from one that keeps pace. */
            float shift = i < 2 ? 0.1f * sinf(8 * time) : 0.5f * time;
            float last = i < 2 ? 0.1f * sinf(8 * (time - kai->set.dt)) : shift - 0.5f * kai->set.dt;
            dummy_move(kai, vec3(0, 0, shift - last), 0);
            dummy_reach(kai, TOUCHER_LEFT_HAND, vec3_add(i ? ahead : arm, vec3(0, 0, i == 1 ? 0 : shift)), 1);
            dummy_tick(kai);
        }
        assert_int_equal(dummy_count(kai, TAC_EVENT_BRACED), 0);
        dummy_close(kai);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_watched_touch_does_not_startle_and_the_same_one_from_behind_does),
        cmocka_unit_test(a_slap_that_they_braced_for_startles_a_third_as_much),
        cmocka_unit_test(repeats_habituate_and_time_undoes_it),
        cmocka_unit_test(a_startle_lasts_one_tick_and_points_away_from_the_touch),
        cmocka_unit_test(a_second_hand_and_still_furniture_are_no_surprise),
        cmocka_unit_test(only_the_part_that_a_seen_hand_is_about_to_reach_braces),
        cmocka_unit_test(the_most_imminent_hand_counts_and_not_the_nearest),
        cmocka_unit_test(their_own_movement_does_not_make_them_brace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

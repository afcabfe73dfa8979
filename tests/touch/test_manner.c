/* Resting, stroking and rubbing, and the life of a touch, under tracking noise. */
#include "support/dummy.h"

#include <string.h>

#define NOISE (2 * MM)

static const tac_skin_hit FLAT = {.normal = {0, 0, 1}, .bone = TAC_BONE_CHEST, .region = TAC_REGION_UPPER_BACK};

/* A hand on a flat patch of the back, `along` and `across` from its middle, as the chest is posed now. */
static void slide_to(dummy *kai, float along, float across)
{
    tac_pose chest = kai->joints[TAC_BONE_CHEST];
    uint32_t hand = dummy_toucher(kai, TOUCHER_RIGHT_HAND, pose_mul(chest, pose_at(vec3(across, along, 0.13f))));
    tac_skin_hit at = FLAT;
    at.normal = quat_rotate(chest.rotation, FLAT.normal);
    /* The contact jumps about under the palm. */
    tac_vec3 jump = vec3_reject(random_vector(&kai->set, 0.03f), at.normal);
    at.point = vec3_add(vec3_mad(kai->list.touchers[hand].place, at.normal, -0.03f), jump);
    dummy_contact(kai, hand, at, 1);
    dummy_tick(kai);
}

static dummy *noisy(uint32_t rate, int seed)
{
    dummy *kai = dummy_open(rate);
    kai->noise = NOISE;
    kai->set.random += 1000 * (uint64_t)seed;
    return kai;
}

static void wander(dummy *kai, bool walking)
{
    if (walking)
        dummy_move(kai, vec3(0, 0, -kai->set.dt), 1.5f * kai->set.dt);
}

/* Lifts the hand, and gives the first letters of each manner that was reported, in order. */
static const char *manners(dummy *kai)
{
    static char told[64];
    size_t count = 0;
    dummy_wait(kai, 0.3f);
    assert_int_equal(dummy_count(kai, TAC_EVENT_TOUCH_BEGAN), 1);
    assert_int_equal(dummy_count(kai, TAC_EVENT_TOUCH_ENDED), 1);
    for (size_t i = 0; i < kai->set.events.count && count < sizeof told - 1; i++) {
        const tac_event *event = &kai->set.events.items[i];
        char letter = "-sr"[event->manner];
        if (event->type >= TAC_EVENT_TOUCH_BEGAN && event->type <= TAC_EVENT_TOUCH_ENDED &&
            (!count || told[count - 1] != letter))
            told[count++] = letter;
    }
    told[count] = '\0';
    dummy_close(kai);
    return told;
}

TEST(resting_hand_is_not_a_stroke_under_tracking_noise)
{
    float time;
    FOR_EACH_RATE(rate) {
        for (int seed = 0; seed < 6; seed++) {
            dummy *kai = noisy(rate, seed);
            FOR_TICKS(time, kai, 10) {
                wander(kai, seed % 2);
                slide_to(kai, 0, 0);
            }
            assert_int_equal(dummy_count(kai, TAC_EVENT_TOUCH_CHANGED), 0);
            assert_string_equal(manners(kai), "-");
        }
    }
}

TEST(a_stroke_of_any_length_is_a_stroke_and_never_a_rub)
{
    static const float lengths[] = {0.03f, 0.06f, 0.2f};
    float time;
    FOR_EACH_RATE(rate) {
        for (int i = 0; i < 48; i++) {
            float speed = 0.04f + 0.02f * (float)(i % 4), length = lengths[i / 4 % 3];
            bool lingers = i / 12 % 2;
            dummy *kai = noisy(rate, i);
            FOR_TICKS(time, kai, length / speed + (lingers ? 2.5f : 0)) {
                wander(kai, i / 24);
                slide_to(kai, clamp(speed * (time - (float)lingers), 0, length), 0);
            }
            assert_string_equal(manners(kai), lingers ? "-s-" : "-s");
        }
    }
}

TEST(a_rub_is_a_rub_and_never_a_stroke)
{
    static const float amplitudes[] = {0.01f, 0.02f, 0.05f};
    float time;
    FOR_EACH_RATE(rate) {
        for (int i = 0; i < 54; i++) {
            float hertz = 1 + (float)(i % 3), amplitude = amplitudes[i / 3 % 3];
            int shape = i / 9 % 3; /* from the middle, from one end, and in circles */
            dummy *kai = noisy(rate, i);
            FOR_TICKS(time, kai, 4.5f) {
                float angle = 2 * PI * hertz * fminf(time, 3);
                wander(kai, i / 27);
                slide_to(kai, shape == 1 ? 0 : amplitude * sinf(angle), shape == 0 ? 0 : amplitude * cosf(angle));
            }
            const char *told = manners(kai);
            if (strcmp(told, "-r-") != 0)
                fail_msg("%g Hz, %g m, shape %d, at %u Hz: %s", hertz, amplitude, shape, rate, told);
        }
    }
}

TEST(a_rub_of_one_centimetre_from_end_to_end_is_felt)
{
    float time;
    FOR_EACH_RATE(rate) {
        for (int hertz = 1; hertz <= 3; hertz++) {
            dummy *kai = noisy(rate, hertz);
            FOR_TICKS(time, kai, 4)
                slide_to(kai, 0.005f * sinf(2 * PI * (float)hertz * time), 0);
            assert_string_equal(manners(kai), "-r");
        }
    }
}

TEST(slow_strokes_to_and_fro_stay_strokes_until_they_become_a_rub)
{
    float time;
    FOR_EACH_RATE(rate) {
        for (int i = 0; i < 4; i++) {
            dummy *kai = noisy(rate, i);
            float speed = 0.04f + 0.02f * (float)i;
            FOR_TICKS(time, kai, 0.4f / speed)
                slide_to(kai, fabsf(remainderf(speed * time, 0.2f)), 0);
            FOR_TICKS(time, kai, 2)
                slide_to(kai, 0, 0.02f * sinf(4 * PI * time));
            FOR_TICKS(time, kai, 3)
                slide_to(kai, speed * time, 0);
            const char *told = manners(kai);
            assert_true(strcmp(told, "-srs") == 0 || strcmp(told, "-sr-s") == 0);
        }
    }
}

TEST(pressing_in_and_out_is_not_travel)
{
    dummy *kai = noisy(90, 0);
    float time;
    FOR_TICKS(time, kai, 3) {
        tac_pose pose = pose_at(vec3(0, 1.2f, 0.13f + 0.01f * sinf(10 * time)));
        dummy_contact(kai, dummy_toucher(kai, TOUCHER_LEFT_HAND, pose), FLAT, 1)->point = vec3(0, 1.2f, 0.1f);
        dummy_tick(kai);
    }
    assert_string_equal(manners(kai), "-");
}

TEST(a_fingertip_swept_from_the_wrist_strokes)
{
    dummy *kai = noisy(90, 0);
    float time;
    FOR_TICKS(time, kai, 1.5f) {
        tac_pose pose = {{0, 1.1f, 0.11f}, quat_about(FLAT.normal, 0.6f * time)};
        contact *tip = dummy_contact(kai, dummy_toucher(kai, TOUCHER_LEFT_HAND, pose), FLAT, 1);
        tip->point = pose_apply(pose, vec3(0, 0.1f, -0.01f));
        tip->finger = 1;
        dummy_tick(kai);
    }
    assert_string_equal(manners(kai), "-s");
}

TEST(a_stroke_from_the_forearm_to_the_shoulder_is_one_touch)
{
    float time;
    FOR_EACH_RATE(rate) {
        dummy *kai = noisy(rate, 0);
        tac_vec3 wrist = kai->joints[TAC_BONE_LEFT_HAND].position, top = kai->joints[TAC_BONE_LEFT_UPPER_ARM].position;
        FOR_TICKS(time, kai, 6) {
            tac_vec3 beside = vec3_mad(vec3_lerp(wrist, top, 0.15f + 0.8f * time / 6), VEC3_X, -0.06f);
            dummy_reach(kai, TOUCHER_RIGHT_HAND, dummy_skin(kai, beside).point, 1);
            dummy_tick(kai);
        }
        assert_int_equal(last_event(&kai->set, TAC_EVENT_TOUCH_BEGAN)->region, TAC_REGION_LEFT_FOREARM);
        assert_int_equal(last_event(&kai->set, TAC_EVENT_TOUCH_CHANGED)->region, TAC_REGION_LEFT_SHOULDER_SIDE);
        assert_int_equal(dummy_count(kai, TAC_EVENT_TOUCH_CHANGED), 4);
        assert_string_equal(manners(kai), "-s");
    }
}

TEST(a_palm_across_two_bones_is_one_touch_in_one_region)
{
    dummy *kai = noisy(90, 0);
    tac_skin_hit lower = dummy_region(kai, TAC_REGION_LEFT_FOREARM),
                 upper = dummy_region(kai, TAC_REGION_LEFT_UPPER_ARM);
    float time;
    FOR_TICKS(time, kai, 10) {
        uint32_t hand = dummy_toucher(kai, TOUCHER_LEFT_HAND, pose_at(vec3_lerp(lower.point, upper.point, 0.5f)));
        dummy_contact(kai, hand, lower, random_between(&kai->set, 0, 2));
        dummy_contact(kai, hand, upper, random_between(&kai->set, 0, 2));
        dummy_tick(kai);
    }
    assert_int_equal(dummy_count(kai, TAC_EVENT_TOUCH_CHANGED), 0);
    assert_string_equal(manners(kai), "-");
}

TEST(a_touch_outlasts_a_sixth_of_a_second_and_its_history_dies_with_it)
{
    float time;
    FOR_EACH_RATE(rate) {
        dummy *kai = noisy(rate, 0);
        FOR_TICKS(time, kai, 2)
            slide_to(kai, 0.02f * sinf(4 * PI * time), 0);
        dummy_wait(kai, 1.0f / 6);
        slide_to(kai, 0, 0);
        assert_int_equal(dummy_count(kai, TAC_EVENT_TOUCH_ENDED), 0);
        dummy_wait(kai, 0.2f);
        assert_int_equal(last_event(&kai->set, TAC_EVENT_TOUCH_ENDED)->manner, TAC_MANNER_RUBBING);
        kai->set.events.count = 0;
        FOR_TICKS(time, kai, 1)
            slide_to(kai, 0.1f, 0);
        assert_string_equal(manners(kai), "-");
    }
}

TEST(the_manner_changes_at_most_three_times_a_second)
{
    stage set = {.random = 7};
    touch_path path = {0};
    tac_vec3 velocity = VEC3_ZERO;
    int last = -1000, changes = 0;
    for (int i = 0; i < 90 * 300; i++) {
        if (random_between(&set, 0, 1) < 0.03f)
            velocity = random_vector(&set, random_between(&set, 0, 1) < 0.5f ? 0.1f : 0);
        tac_manner before = path.manner;
        travel_update(&path, vec3_scale(velocity, 1.0f / 90), VEC3_UP, 1.0f / 90);
        if (path.manner == before)
            continue;
        assert_above(i - last, 30);
        last = i;
        changes++;
    }
    assert_above(changes, 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resting_hand_is_not_a_stroke_under_tracking_noise),
        cmocka_unit_test(a_stroke_of_any_length_is_a_stroke_and_never_a_rub),
        cmocka_unit_test(a_rub_is_a_rub_and_never_a_stroke),
        cmocka_unit_test(a_rub_of_one_centimetre_from_end_to_end_is_felt),
        cmocka_unit_test(slow_strokes_to_and_fro_stay_strokes_until_they_become_a_rub),
        cmocka_unit_test(pressing_in_and_out_is_not_travel),
        cmocka_unit_test(a_fingertip_swept_from_the_wrist_strokes),
        cmocka_unit_test(a_stroke_from_the_forearm_to_the_shoulder_is_one_touch),
        cmocka_unit_test(a_palm_across_two_bones_is_one_touch_in_one_region),
        cmocka_unit_test(a_touch_outlasts_a_sixth_of_a_second_and_its_history_dies_with_it),
        cmocka_unit_test(the_manner_changes_at_most_three_times_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

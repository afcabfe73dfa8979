/* Which posture a player is in and what they rest on, for a child and for short and tall adults. */
#include "support/person.h"

static const struct {
    uint32_t rate;
    float eye_height;
} PEOPLE[] = {{45, 1.2f}, {90, 1.5f}, {72, 1.85f}};

#define FOR_EACH_PERSON(i) for (size_t i = 0; (i) < COUNT_OF(PEOPLE); (i)++)

static const attitude ON_HEELS = {.eyes = {0, 0.6f, 0}, .right = {0.08f, 0.2f, -0.1f}};
static const attitude CRAWLING = {.eyes = {0, 0.38f, -0.4f}, .pitch = -50, .right = {0.12f, 0.04f, -0.28f}};
static const attitude ON_FRONT = {.eyes = {0, 0.1f, -0.6f}, .pitch = -60, .right = {0.2f, 0.04f, -0.55f}};
static const attitude CROSS_LEGGED = {.eyes = {0, 0.47f, 0}, .right = {0.13f, 0.16f, -0.15f}};
static const attitude PROPPED = {.eyes = {0, 0.44f, 0.1f}, .pitch = 5, .right = {0.17f, 0.05f, 0.22f}};
static const attitude ON_BACK = {.eyes = {0, 0.12f, 0.45f}, .pitch = 85, .right = {0.18f, 0.04f, 0.03f}};

static subject person_at(size_t i)
{
    return subject_open(PEOPLE[i].rate, PEOPLE[i].eye_height, true);
}

static void settle_in(subject *ada, attitude pose)
{
    assume(ada, pose, 1.2f);
    hold_still(ada, 1.5f);
}

static tac_vec3 at(const subject *ada, tac_bone bone)
{
    return joint_of(&ada->set, bone).position;
}

TEST(looking_at_ones_feet_is_not_a_crouch)
{
    FOR_EACH_PERSON(i)
    {
        subject ada = person_at(i);
        tac_vec3 hips = at(&ada, TAC_BONE_HIPS), knee = at(&ada, TAC_BONE_LEFT_LOWER_LEG);
        /* About the base of the neck, which takes the eyes further down than a nod does. */
        tac_vec3 neck = vec3(0, 0.9f, 0.06f);
        attitude looking = STANDING;
        looking.pitch = -75;
        looking.eyes = vec3_add(neck, quat_rotate(quat_about(VEC3_X, -60 * DEGREES), vec3_sub(STANDING.eyes, neck)));
        assert_below(looking.eyes.y, 0.9f);
        settle_in(&ada, looking);
        assert_posture(&ada, STANDING, NONE);
        assert_int_equal(ada.changes + ada.steps, 0);
        assert_near(at(&ada, TAC_BONE_HIPS).y, hips.y, 0.025f * ada.eye_height);
        assert_near(at(&ada, TAC_BONE_LEFT_LOWER_LEG).y, knee.y, 0.015f * ada.eye_height);
        subject_close(&ada);
    }
}

TEST(a_squat_is_a_crouch_on_feet_that_stay)
{
    FOR_EACH_PERSON(i)
    {
        subject ada = person_at(i);
        settle_in(&ada, SQUATTING);
        assert_posture(&ada, CROUCHING, NONE);
        assert_below(at(&ada, TAC_BONE_LEFT_LOWER_LEG).z, at(&ada, TAC_BONE_LEFT_FOOT).z - 0.1f);
        assert_above(at(&ada, TAC_BONE_HIPS).z, at(&ada, TAC_BONE_CHEST).z);
        settle_in(&ada, STANDING);
        assert_posture(&ada, STANDING, NONE);
        assert_int_equal(ada.changes, 2);
        assert_int_equal(ada.steps, 0);
        subject_close(&ada);
    }
}

TEST(a_head_that_hovers_at_a_threshold_changes_the_posture_once_at_most)
{
    subject ada = subject_open(45, 1.6f, true);
    for (int percent = 94; percent > 10; percent -= 6) {
        float height = (float)percent / 100;
        attitude pose = {.eyes = {0, height, 0}, .right = {0.13f, fmaxf(height - 0.2f, 0.12f), -0.15f}};
        assume(&ada, pose, 0.3f);
        hold_still(&ada, 1.6f);
        watch_again(&ada);
        for (int i = 0; i < 6; i++) {
            pose.eyes.y = height + (i % 2 ? 0.01f : -0.01f);
            assume(&ada, pose, 0.3f);
        }
        assert_below(ada.changes, 1);
    }
    subject_close(&ada);
}

TEST(kneeling_then_the_heels_then_all_fours_then_the_front)
{
    FOR_EACH_PERSON(i)
    {
        subject ada = person_at(i);
        settle_in(&ada, KNEELING);
        assert_posture(&ada, KNEELING, NONE);
        assert_below(at(&ada, TAC_BONE_LEFT_LOWER_LEG).y, 0.1f);
        assert_above(at(&ada, TAC_BONE_LEFT_FOOT).z, at(&ada, TAC_BONE_LEFT_LOWER_LEG).z + 0.2f);
        settle_in(&ada, ON_HEELS);
        assert_posture(&ada, ON_HEELS, NONE);
        assert_below(at(&ada, TAC_BONE_RIGHT_LOWER_LEG).y, 0.1f);
        settle_in(&ada, CRAWLING);
        assert_posture(&ada, HANDS_AND_KNEES, NONE);
        assert_below(at(&ada, TAC_BONE_LEFT_LOWER_LEG).y, 0.1f);
        assert_near(at(&ada, TAC_BONE_HIPS).y, at(&ada, TAC_BONE_CHEST).y, 0.15f);
        settle_in(&ada, ON_FRONT);
        assert_posture(&ada, LYING, FRONT);
        assert_below(at(&ada, TAC_BONE_HIPS).y, 0.2f);
        assert_above(at(&ada, TAC_BONE_LEFT_FOOT).z, at(&ada, TAC_BONE_HEAD).z + 0.8f * ada.eye_height);
        settle_in(&ada, CRAWLING);
        settle_in(&ada, STANDING);
        assert_posture(&ada, STANDING, NONE);
        assert_below(ada.depth, 0.005f);
        assert_below(ada.fastest, 8);
        subject_close(&ada);
    }
}

TEST(sitting_on_the_floor_then_lying_on_the_back_and_the_side)
{
    FOR_EACH_PERSON(i)
    {
        subject ada = person_at(i);
        settle_in(&ada, CROSS_LEGGED);
        assert_posture(&ada, SITTING, CROSSED);
        assert_below(at(&ada, TAC_BONE_HIPS).y, 0.2f);
        assert_above(at(&ada, TAC_BONE_RIGHT_LOWER_LEG).x, at(&ada, TAC_BONE_RIGHT_FOOT).x + 0.15f);
        settle_in(&ada, PROPPED);
        assert_posture(&ada, SITTING, STRETCHED);
        assert_below(at(&ada, TAC_BONE_LEFT_FOOT).z, at(&ada, TAC_BONE_HIPS).z - 0.4f * ada.eye_height);
        settle_in(&ada, ON_BACK);
        assert_posture(&ada, LYING, BACK);
        assert_above(quat_rotate(joint_of(&ada.set, TAC_BONE_CHEST).rotation, VEC3_FORWARD).y, 0.9f);
        assert_below(at(&ada, TAC_BONE_LEFT_FOOT).z, at(&ada, TAC_BONE_HEAD).z - 0.8f * ada.eye_height);

        /* They roll to their right, about their own length. */
        tac_pose head = {vec3_scale(vec3(0.06f, 0.12f, 0.45f), ada.eye_height),
                         quat_mul(quat_about(VEC3_FORWARD, PI / 2), ada.set.head.rotation)};
        for (int step = 0; step < 60; step++) {
            ada.set.head = pose_lerp(ada.set.head, head, 0.1f);
            for (int side = 0; side < 2; side++) {
                tac_vec3 *hand = &ada.set.hands[side].pose.position;
                *hand = vec3_lerp(*hand, vec3_scale(vec3(0.2f, side ? 0.04f : 0.15f, 0.25f), ada.eye_height), 0.1f);
            }
            subject_tick(&ada);
        }
        hold_still(&ada, 1.5f);
        assert_posture(&ada, LYING, SIDE);
        assert_above(at(&ada, TAC_BONE_LEFT_UPPER_LEG).y, at(&ada, TAC_BONE_RIGHT_UPPER_LEG).y + 0.1f);
        assert_below(ada.depth, 0.005f);
        assert_below(ada.fastest, 8);
        subject_close(&ada);
    }
}

TEST(getting_up_from_stretched_legs_draws_the_feet_in_without_a_jump)
{
    const attitude upright = {.eyes = {0, 0.47f, 0.185f}, .right = {0.15f, 0.06f, 0.28f}};
    attitude lying = ON_BACK;
    lying.eyes.z += 0.2f;
    for (int i = 0; i < 6; i++) {
        subject ada = subject_open(90, 1.62f, true);
        settle_in(&ada, upright);
        settle_in(&ada, lying);
        settle_in(&ada, upright);
        assert_posture(&ada, SITTING, STRETCHED);
        watch_again(&ada);
        assume(&ada, STANDING, 1.5f + 0.2f * (float)i);
        hold_still(&ada, 0.5f);
        assert_posture(&ada, STANDING, NONE);
        assert_below(ada.fastest, 20);
        subject_close(&ada);
    }
}

static attitude seated_at(const subject *ada, float seat)
{
    float height = seat / ada->eye_height;
    return (attitude){.eyes = {0, height + 0.47f, 0.2f}, .right = {0.1f, height + 0.13f, 0.07f}};
}

TEST(sitting_on_a_box_puts_the_hips_on_it_and_the_legs_over_its_edge)
{
    const float seats[] = {0.25f, 0.45f, 0.6f};
    FOR_EACH_PERSON(i)
    {
        for (size_t j = 0; j < COUNT_OF(seats) - (i == 0); j++) {
            subject ada = person_at(i);
            float edge = 0.12f * ada.eye_height;
            add_box(&ada.set, "box", vec3(0.5f, seats[j], 0.45f), 0, vec3(0, seats[j] / 2, edge + 0.225f));
            settle_in(&ada, seated_at(&ada, seats[j]));
            assert_posture(&ada, SITTING, LEDGE);
            assert_near(estimate_of(&ada.set).support, 0, 1 * MM);
            assert_near(at(&ada, TAC_BONE_LEFT_UPPER_LEG).y, seats[j] + 0.1f, 0.05f);
            assert_below(at(&ada, TAC_BONE_LEFT_LOWER_LEG).z, edge);
            assert_below(at(&ada, TAC_BONE_LEFT_FOOT).z, edge);
            settle_in(&ada, STANDING);
            assert_posture(&ada, STANDING, NONE);
            subject_close(&ada);
        }
    }
}

TEST(leaning_over_a_table_is_neither_sitting_nor_lying_on_it)
{
    subject ada = subject_open(90, 1.6f, true);
    add_box(&ada.set, "table", vec3(1.6f, 0.05f, 1), 0, vec3(0, 0.725f, -0.7f));
    settle_in(&ada, (attitude){.eyes = {0, 0.78f, -0.28f}, .pitch = -55, .right = {0.15f, 0.52f, -0.28f}});
    assert_posture(&ada, CROUCHING, NONE);
    assert_near(estimate_of(&ada.set).support, 0, 1 * MM);
    subject_close(&ada);
}

TEST(standing_on_a_bed_makes_the_mattress_the_floor)
{
    FOR_EACH_PERSON(i)
    {
        subject ada = person_at(i);
        add_box(&ada.set, "bed", vec3(2, 0.5f, 3), 0, vec3(0, 0.25f, -1.8f));
        travel(&ada, vec3(0, 0.5f, -0.7f), 1);
        travel(&ada, vec3(0, 0, -1), 1);
        hold_still(&ada, 1);
        assert_posture(&ada, STANDING, NONE);
        assert_near(estimate_of(&ada.set).support, 0.5f, 1 * MM);
        assert_near(at(&ada, TAC_BONE_LEFT_TOES).y, 0.52f, 0.02f);

        watch_again(&ada);
        settle_in(&ada, KNEELING);
        assert_posture(&ada, KNEELING, NONE);
        settle_in(&ada, CROSS_LEGGED);
        settle_in(&ada, ON_BACK);
        assert_posture(&ada, LYING, BACK);
        assert_near(at(&ada, TAC_BONE_HIPS).y, 0.6f, 0.08f);
        assert_below(vec3_distance(at(&ada, TAC_BONE_HEAD), eyes_of(&ada.set).position), 0.16f);

        assert_below(ada.depth, 0.005f);
        settle_in(&ada, STANDING);
        travel(&ada, vec3(0, 0, 1.3f), 1.5f);
        travel(&ada, vec3(0, -0.5f, 0.5f), 0.7f);
        hold_still(&ada, 1);
        assert_posture(&ada, STANDING, NONE);
        assert_near(at(&ada, TAC_BONE_LEFT_TOES).y, 0.02f, 0.02f);
        subject_close(&ada);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(looking_at_ones_feet_is_not_a_crouch),
        cmocka_unit_test(a_squat_is_a_crouch_on_feet_that_stay),
        cmocka_unit_test(a_head_that_hovers_at_a_threshold_changes_the_posture_once_at_most),
        cmocka_unit_test(kneeling_then_the_heels_then_all_fours_then_the_front),
        cmocka_unit_test(sitting_on_the_floor_then_lying_on_the_back_and_the_side),
        cmocka_unit_test(getting_up_from_stretched_legs_draws_the_feet_in_without_a_jump),
        cmocka_unit_test(sitting_on_a_box_puts_the_hips_on_it_and_the_legs_over_its_edge),
        cmocka_unit_test(leaning_over_a_table_is_neither_sitting_nor_lying_on_it),
        cmocka_unit_test(standing_on_a_bed_makes_the_mattress_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

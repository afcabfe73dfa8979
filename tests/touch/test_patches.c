/* Patches, grips, forces and strength. */
#include "support/dummy.h"
#include "touch/flesh.h"

static contact *add(contact_list *list, tac_bone bone, tac_vec3 point, tac_vec3 normal, float force)
{
    contact *made = &list->contacts[list->count++];
    *made = (contact){0, -1, bone, TAC_REGION_LEFT_FOREARM, point, normal, .force = vec3_scale(normal, -force)};
    return made;
}

static skin_grip grip_of(const contact_list *list)
{
    patch_list found;
    patches_find(list, 0, &found);
    return patches_grip(&found, false);
}

TEST(a_chain_of_contacts_on_one_bone_is_one_patch)
{
    static const float places[] = {0, 0.075f, 0.2f, 0.05f, 0.025f};
    contact_list list = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        add(&list, TAC_BONE_LEFT_LOWER_ARM, vec3(places[i], 0, 0), VEC3_UP, 2)->depth = places[i] / 10;
    add(&list, TAC_BONE_LEFT_HAND, VEC3_ZERO, VEC3_UP, 1);
    add(&list, TAC_BONE_LEFT_LOWER_ARM, VEC3_ZERO, VEC3_UP, 50)->toucher = 1;
    patch_list found;
    patches_find(&list, 0, &found);
    assert_int_equal(found.count, 3);
    assert_near(found.items[0].force, 8, 1e-5);
    assert_near(found.items[0].centre.x, 0.0375, 1e-5);
    assert_near(found.items[0].depth, 0.0075, 1e-6);
    assert_above(found.items[0].area, 3 * found.items[1].area);
    assert_above(found.items[0].radius, 0.0375);
    assert_int_equal(found.items[2].bone, TAC_BONE_LEFT_HAND);
}

TEST(a_patch_leans_to_its_firmest_contact)
{
    contact_list list = {0};
    add(&list, TAC_BONE_LEFT_LOWER_ARM, VEC3_ZERO, VEC3_UP, 1);
    add(&list, TAC_BONE_LEFT_LOWER_ARM, vec3(0.02f, 0, 0), VEC3_X, 20)->region = TAC_REGION_LEFT_ELBOW;
    patch_list found;
    patches_find(&list, 0, &found);
    assert_int_equal(found.items[0].region, TAC_REGION_LEFT_ELBOW);
    assert_below(vec3_angle(found.items[0].normal, VEC3_X), 5 * DEGREES);
}

TEST(opposed_patches_on_one_limb_are_a_grip_from_between_them)
{
    const tac_vec3 down = {0, -1, 0};
    contact_list list = {0};
    add(&list, TAC_BONE_LEFT_LOWER_ARM, vec3(0, 1.02f, 0), VEC3_UP, 2);
    contact *under = add(&list, TAC_BONE_LEFT_LOWER_ARM, vec3(0, 1, 0), down, 2);
    skin_grip palms = grip_of(&list);
    assert_true(palms.closed);
    assert_near(palms.centre.y, 1.01, 1e-5);
    under->finger = 0;
    assert_below(grip_of(&list).most, 0.7f * palms.most);

    under->point.y = 0.7f;
    assert_false(grip_of(&list).closed);
    under->point.y = 1.1f;
    assert_false(grip_of(&list).closed);
    under->point.y = 1;
    under->bone = TAC_BONE_RIGHT_LOWER_ARM;
    assert_false(grip_of(&list).closed);
}

TEST(each_fingertip_and_region_has_its_own_force)
{
    dummy *kai = dummy_open(90);
    tac_skin_hit arm = dummy_region(kai, TAC_REGION_LEFT_FOREARM), elbow = dummy_region(kai, TAC_REGION_LEFT_ELBOW);
    float time;
    FOR_TICKS(time, kai, 1) {
        uint32_t hand = dummy_toucher(kai, TOUCHER_LEFT_HAND, pose_at(arm.point));
        dummy_contact(kai, hand, arm, 8);
        contact *tip = dummy_contact(kai, hand, elbow, 0);
        tip->finger = 2;
        tip->depth = 0.025f;
        dummy_contact(kai, dummy_toucher(kai, TOUCHER_PROP, pose_at(arm.point)), arm, 3);
        dummy_tick(kai);
    }
    tac_touch hand = touch_describe(&kai->sense.touches[0], kai->joints);
    assert_near(hand.palm, 8, 0.01);
    assert_near(hand.fingertips[2], flesh_force(0.025f, true), 0.01);
    assert_near(hand.fingertips[1], 0, 0);
    assert_near(hand.force, 10, 0.01);
    assert_below(vec3_distance(hand.centre, arm.point), MM);
    assert_below(vec3_angle(hand.normal, arm.normal), DEGREES);
    assert_near(kai->sense.forces[TAC_REGION_LEFT_FOREARM], 11, 0.01);
    assert_near(kai->sense.forces[TAC_REGION_LEFT_ELBOW], 2, 0.01);
    dummy_tick(kai);
    assert_near(kai->sense.forces[TAC_REGION_LEFT_FOREARM], 0, 0);
    dummy_close(kai);
}

static tac_strength strength_of(tac_region region, float force)
{
    dummy *kai = dummy_open(90);
    dummy_hold(kai, TOUCHER_LEFT_HAND, dummy_region(kai, region).point, force, 1);
    tac_strength strength = kai->sense.touches[0].now.strength;
    assert_near(kai->sense.forces[region], force, 0.01);
    dummy_close(kai);
    return strength;
}

TEST(strength_is_force_times_sensitivity)
{
    assert_int_equal(strength_of(TAC_REGION_UPPER_BACK, FIRM_PRESS), TAC_STRENGTH_GENTLE);
    assert_int_equal(strength_of(TAC_REGION_LEFT_CHEEK, FIRM_PRESS), TAC_STRENGTH_ROUGH);
    assert_int_equal(strength_of(TAC_REGION_UPPER_BACK, 50), TAC_STRENGTH_ROUGH);
    assert_int_equal(strength_of(TAC_REGION_LEFT_CHEEK, 50), TAC_STRENGTH_VIOLENT);
}

TEST(a_slap_is_violent_by_its_speed_alone)
{
    FOR_EACH_RATE(rate) {
        dummy *kai = dummy_open(rate);
        dummy_land(kai, TOUCHER_LEFT_HAND, dummy_region(kai, TAC_REGION_CHEST), 0.5f, 3);
        assert_int_equal(last_event(&kai->set, TAC_EVENT_TOUCH_BEGAN)->touch_strength, TAC_STRENGTH_VIOLENT);
        assert_true(dummy_recalls(kai, "Ada violently struck your chest"));
        dummy_close(kai);
    }
}

TEST(speed_is_not_believed_on_a_contacts_first_tick)
{
    dummy *kai = dummy_open(90);
    tac_skin_hit chest = dummy_region(kai, TAC_REGION_CHEST);
    dummy_hold(kai, TOUCHER_LEFT_HAND, vec3_mad(chest.point, chest.normal, 0.4f), 1, 0.5f);
    dummy_hold(kai, TOUCHER_LEFT_HAND, chest.point, 1, 0.5f);
    assert_int_equal(last_event(&kai->set, TAC_EVENT_TOUCH_BEGAN)->touch_strength, TAC_STRENGTH_GENTLE);
    assert_int_equal(dummy_count(kai, TAC_EVENT_STARTLED) + dummy_count(kai, TAC_EVENT_TOUCH_CHANGED), 0);
    dummy_close(kai);
}

TEST(a_heap_of_props_does_not_numb_them_to_a_hand)
{
    dummy *kai = dummy_open(90);
    tac_skin_hit chest = dummy_region(kai, TAC_REGION_CHEST);
    for (int i = 0; i < 20; i++) {
        for (int prop = 0; prop < MAX_TOUCHERS - 1; prop++)
            dummy_reach(kai, TOUCHER_PROP, chest.point, 1);
        if (i >= 10)
            dummy_reach(kai, TOUCHER_LEFT_HAND, chest.point, 1);
        dummy_tick(kai);
    }
    assert_int_equal(last_event(&kai->set, TAC_EVENT_TOUCH_BEGAN)->hand, TAC_LEFT);
    dummy_wait(kai, 0.2f);
    assert_int_equal(dummy_count(kai, TAC_EVENT_TOUCH_BEGAN), TAC_MAX_TOUCHES + 1);
    assert_int_equal(dummy_count(kai, TAC_EVENT_TOUCH_ENDED), TAC_MAX_TOUCHES + 1);
    dummy_close(kai);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_contacts_on_one_bone_is_one_patch),
        cmocka_unit_test(a_patch_leans_to_its_firmest_contact),
        cmocka_unit_test(opposed_patches_on_one_limb_are_a_grip_from_between_them),
        cmocka_unit_test(each_fingertip_and_region_has_its_own_force),
        cmocka_unit_test(strength_is_force_times_sensitivity),
        cmocka_unit_test(a_slap_is_violent_by_its_speed_alone),
        cmocka_unit_test(speed_is_not_believed_on_a_contacts_first_tick),
        cmocka_unit_test(a_heap_of_props_does_not_numb_them_to_a_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

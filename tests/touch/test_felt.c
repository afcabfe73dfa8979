/* Sentences, the felt queue, boundaries, and how a touch is taken. */
#include "import/codec.h"
#include "support/dummy.h"

#include <string.h>

static void tell(dummy *kai, deed what, const char *name, tac_region region)
{
    feeling_tell(&kai->sense, (feeler){{0, 1}, "kai", &kai->queue}, what, name, region);
}

/* Slides a toucher down through the middle of a region, at 5 cm/s. */
static void stroke(dummy *kai, toucher_kind kind, tac_region region, float force, float seconds)
{
    tac_vec3 middle = dummy_region(kai, region).point;
    float time;
    FOR_TICKS(time, kai, seconds) {
        float drop = fabsf(remainderf(0.05f * time, 0.12f)) - 0.03f;
        dummy_reach(kai, kind, dummy_skin(kai, vec3_mad(middle, VEC3_UP, -drop)).point, force);
        dummy_tick(kai);
    }
}

TEST(a_sentence_has_toucher_strength_manner_and_region)
{
    dummy *kai = dummy_open(90);
    stroke(kai, TOUCHER_LEFT_HAND, TAC_REGION_LEFT_FOREARM, 1, 1);
    assert_string_equal(kai->sense.felt.items[0].text, "Ada is gently resting a hand on your left forearm");
    assert_string_equal(kai->sense.felt.items[1].text, "Ada is gently stroking your left forearm");
    const tac_event *felt = last_event(&kai->set, TAC_EVENT_FELT);
    assert_string_equal(felt->text, kai->sense.felt.items[1].text);
    assert_string_equal(felt->character_name, "kai");
    assert_int_equal(felt->tick, last_event(&kai->set, TAC_EVENT_TOUCH_CHANGED)->tick);
    dummy_close(kai);
}

TEST(a_props_touch_names_no_person)
{
    dummy *kai = dummy_open(90);
    dummy_land(kai, TOUCHER_PROP, dummy_region(kai, TAC_REGION_UPPER_BACK), 0.5f, 3);
    assert_true(dummy_recalls(kai, "Something violently struck your upper back"));
    assert_true(dummy_recalls(kai, "You were startled"));
    assert_false(dummy_recalls(kai, "Ada"));
    const tac_event *began = last_event(&kai->set, TAC_EVENT_TOUCH_BEGAN);
    assert_string_equal(began->body_name, "Ada's ball");
    assert_string_equal(began->player_name, "");
    dummy_close(kai);
}

TEST(every_deed_reads_well_in_every_region_with_any_name)
{
    char name[TAC_NAME_SIZE], text[TAC_FELT_SIZE];
    memset(name, 'x', sizeof name - 1);
    name[sizeof name - 1] = '\0';
    for (deed what = DEED_PUSHED; what <= DEED_STARTLED; what++) {
        for (tac_region region = 0; tac_region_name(region); region++) {
            words_for_deed(what, name, region, text);
            assert_below(strlen(text), sizeof text - 2);
            assert_null(strchr(text, '_'));
            words_for_deed(what, NULL, region, text);
            assert_memory_equal(text, "You ", 4);
        }
    }
    words_for_deed(DEED_HELD, "%s\nZoë", TAC_REGION_RIGHT_BACK_OF_HAND, text);
    assert_string_equal(text, "%s Zoë is holding you by the back of your right hand");
}

TEST(a_fidgeting_hand_does_not_flush_a_fall)
{
    static const tac_region regions[] = {TAC_REGION_CHEST, TAC_REGION_CROWN, TAC_REGION_BELLY, TAC_REGION_NOSE};
    dummy *kai = dummy_open(72);
    tell(kai, DEED_FELL, NULL, 0);
    for (int i = 0; i < 100; i++) {
        dummy_hold(kai, TOUCHER_LEFT_HAND, dummy_region(kai, regions[i % 4]).point, i % 7 ? 1 : 200, 0.1f);
        if (i % 5 == 0)
            tell(kai, i % 2 ? DEED_LET_GO : DEED_HELD, "Ada", regions[i % 4]);
        dummy_wait(kai, 0.2f);
    }
    assert_above(kai->sense.felt.made, 40);
    assert_int_equal(felt_count(&kai->sense.felt), TAC_MAX_FELT);
    assert_string_equal(kai->sense.felt.items[0].text, "You fell");
    assert_near(kai->sense.felt.items[0].age, 29, 1);
    dummy_close(kai);
}

TEST(old_falls_do_not_shut_out_a_touch)
{
    dummy *kai = dummy_open(72);
    for (int i = 0; i < 10; i++) {
        tell(kai, DEED_FELL, NULL, 0);
        tell(kai, DEED_FELL, NULL, 0);
        dummy_wait(kai, 2);
    }
    assert_int_equal(kai->sense.felt.made, 10);
    dummy_hold(kai, TOUCHER_BODY, dummy_region(kai, TAC_REGION_CHEST).point, 1, 0.1f);
    assert_true(dummy_recalls(kai, "Ada is gently resting against your chest"));
    dummy_close(kai);
}

TEST(tapping_is_told_about_once_a_second_but_escalation_at_once)
{
    static const tac_region regions[] = {TAC_REGION_CHEST, TAC_REGION_CROWN, TAC_REGION_BELLY, TAC_REGION_NOSE};
    FOR_EACH_RATE(rate) {
        dummy *kai = dummy_open(rate);
        for (int i = 0; i < 32; i++) {
            dummy_wait(kai, 0.2f);
            dummy_hold(kai, TOUCHER_LEFT_HAND, dummy_region(kai, regions[i % 4]).point, 1, 0.1f);
        }
        assert_near(dummy_count(kai, TAC_EVENT_FELT), 11, 1);
        dummy_hold(kai, TOUCHER_LEFT_HAND, dummy_region(kai, TAC_REGION_NOSE).point, 40, 0.2f);
        assert_true(dummy_recalls(kai, "Ada is roughly pressing on your nose"));
        assert_true(dummy_recalls(kai, "Ada is violently pressing on your nose"));
        dummy_close(kai);
    }
}

TEST(by_default_only_head_shoulders_back_arms_and_hands_may_be_stroked)
{
    static const char *const welcome[] = {"crown", "head",     "nose", "lips", "chin",  "eye",  "cheek",
                                          "ear",   "shoulder", "back", "arm",  "elbow", "palm", "fingers"};
    for (tac_region region = 0; tac_region_name(region); region++) {
        bool allowed = false;
        for (size_t i = 0; i < COUNT_OF(welcome); i++)
            allowed |= strstr(tac_region_name(region), welcome[i]) != NULL;
        assert_int_equal(!(tac_default_declined_regions() & TAC_REGION_BIT(region)), allowed);
    }
}

TEST(a_stroke_is_declined_where_a_resting_hand_is_not)
{
    dummy *kai = dummy_open(90);
    dummy_hold(kai, TOUCHER_LEFT_HAND, dummy_region(kai, TAC_REGION_CHEST).point, 1, 2);
    assert_near(kai->sense.taken.declined, 0, 0);
    dummy_wait(kai, 2);
    stroke(kai, TOUCHER_LEFT_HAND, TAC_REGION_CHEST, 1, 3);
    assert_above(kai->sense.taken.declined, 2);
    assert_above(kai->sense.taken.declined_way.z, 0.8f);
    assert_near(kai->sense.taken.relaxation, 0, 0);
    assert_true(dummy_recalls(kai, "stroking your chest, which you don't want"));

    kai->declined = 0;
    dummy_wait(kai, 0.3f);
    stroke(kai, TOUCHER_LEFT_HAND, TAC_REGION_CHEST, 1, 3);
    assert_near(kai->sense.taken.declined, 0, 0);
    assert_above(kai->sense.taken.relaxation, 0.5f);
    dummy_close(kai);
}

TEST(gentle_stroking_relaxes_them_and_rough_handling_is_uncomfortable_while_it_lasts)
{
    FOR_EACH_RATE(rate) {
        dummy *kai = dummy_open(rate);
        stroke(kai, TOUCHER_LEFT_HAND, TAC_REGION_LEFT_FOREARM, 1, 1.2f);
        assert_near(kai->sense.taken.relaxation, 0, 0);
        dummy_wait(kai, 0.3f);
        stroke(kai, TOUCHER_LEFT_HAND, TAC_REGION_LEFT_FOREARM, 1, 3);
        assert_near(kai->sense.taken.relaxation, 1, 0);
        assert_near(kai->sense.taken.discomfort, 0, 0);
        stroke(kai, TOUCHER_LEFT_HAND, TAC_REGION_LEFT_FOREARM, 40, 6);
        assert_near(kai->sense.taken.relaxation, 0, 0);
        assert_above(kai->sense.taken.discomfort, 0.5f);
        dummy_wait(kai, 2);
        assert_near(kai->sense.taken.discomfort, 0, 0);
        dummy_close(kai);
    }
}

TEST(a_resting_hand_gets_a_glance_and_then_its_owner_does)
{
    dummy *kai = dummy_open(90);
    const response *taken = &kai->sense.taken;
    tac_vec3 arm = dummy_region(kai, TAC_REGION_LEFT_FOREARM).point;
    dummy_hold(kai, TOUCHER_LEFT_HAND, arm, 1, 0.5f);
    assert_true(taken->glancing);
    assert_below(vec3_distance(taken->glance, arm), 5 * MM);
    dummy_hold(kai, TOUCHER_LEFT_HAND, arm, 1, 1);
    assert_true(taken->glancing);
    assert_below(vec3_distance(taken->glance, kai->face), MM);
    dummy_hold(kai, TOUCHER_LEFT_HAND, arm, 1, 2);
    assert_false(taken->glancing);
    dummy_close(kai);
}

TEST(a_feeling_is_saved_whole)
{
    dummy *kai = dummy_open(90);
    kai->noise = 2 * MM;
    dummy_land(kai, TOUCHER_RIGHT_HAND, dummy_region(kai, TAC_REGION_UPPER_BACK), 0.3f, 1);
    stroke(kai, TOUCHER_LEFT_HAND, TAC_REGION_CHEST, 30, 1.5f);
    feeling *read = calloc(1, sizeof *read);
    json_t *json = codec_write_fields(feeling_fields, &kai->sense);
    tac_error error;
    assert_ok(codec_read_fields(json, "feeling", feeling_fields, read, &error), &error);
    assert_true(feeling_is_sound(read));

    feeling *kept = malloc(sizeof *kept);
    *kept = kai->sense;
    json_t *ends[2];
    for (int i = 0; i < 2; i++) {
        kai->sense = i ? *read : *kept;
        kai->set.random = 1;
        kai->seen[0] = false;
        stroke(kai, TOUCHER_LEFT_HAND, TAC_REGION_CHEST, 1, 0.2f);
        ends[i] = codec_write_fields(feeling_fields, &kai->sense);
    }
    assert_true(json_equal(ends[0], ends[1]));
    assert_true(dummy_recalls(kai, "Ada startled you"));

    read->touches[3].bone = (tac_bone)BONES;
    assert_false(feeling_is_sound(read));
    json_decref(json);
    json_decref(ends[0]);
    json_decref(ends[1]);
    free(read);
    free(kept);
    dummy_close(kai);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sentence_has_toucher_strength_manner_and_region),
        cmocka_unit_test(a_props_touch_names_no_person),
        cmocka_unit_test(every_deed_reads_well_in_every_region_with_any_name),
        cmocka_unit_test(a_fidgeting_hand_does_not_flush_a_fall),
        cmocka_unit_test(old_falls_do_not_shut_out_a_touch),
        cmocka_unit_test(tapping_is_told_about_once_a_second_but_escalation_at_once),
        cmocka_unit_test(by_default_only_head_shoulders_back_arms_and_hands_may_be_stroked),
        cmocka_unit_test(a_stroke_is_declined_where_a_resting_hand_is_not),
        cmocka_unit_test(gentle_stroking_relaxes_them_and_rough_handling_is_uncomfortable_while_it_lasts),
        cmocka_unit_test(a_resting_hand_gets_a_glance_and_then_its_owner_does),
        cmocka_unit_test(a_feeling_is_saved_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A character's speech, mood and reflexes. */
#include "support/doings.h"
#include "support/watch.h"
#include "world/world.h"

#include <string.h>

static float shown(const watch *seen, tac_expression expression)
{
    return tac_character_get_expression(seen->set.world, seen->kai, expression);
}

static float opening(const watch *seen)
{
    float sum = 0;
    for (tac_expression shape = TAC_EXPRESSION_AA; shape <= TAC_EXPRESSION_OH; shape++)
        sum += shown(seen, shape);
    return sum;
}

static bool is_speaking(const watch *seen)
{
    return character_of(&seen->set, seen->kai).speaking;
}

/* ---- Speech ---- */

TEST(what_a_character_says_has_no_player_and_what_is_said_to_them_has)
{
    watch seen = watch_open(PEOPLE[0], 72);
    direct(&seen.set, TAC_COMMAND_SAY, (tac_command){.player = "ada", .text = "Hello"});
    watch_tick(&seen);
    const tac_event *said = last_event(&seen.set, TAC_EVENT_SAID);
    assert_string_equal(said->player_name, "ada");
    assert_string_equal(said->character_name, "kai");
    assert_false(is_speaking(&seen));

    direct(&seen.set, TAC_COMMAND_SPEAK, (tac_command){.text = "Computer, lights off"});
    watch_tick(&seen);
    said = last_event(&seen.set, TAC_EVENT_SAID);
    assert_string_equal(said->words, "Computer, lights off");
    assert_string_equal(said->character_name, "kai");
    assert_int_equal(said->player.generation + strlen(said->player_name), 0);

    wait_for(&seen.set, 0.1f);
    assert_above(opening(&seen), 0.3f);
    direct(&seen.set, TAC_COMMAND_SPEAK, (tac_command){0});
    wait_for(&seen.set, 0.15f);
    assert_false(is_speaking(&seen));
    assert_int_equal(count_events(&seen.set, TAC_EVENT_SAID, TAC_REASON_NONE), 2);
    watch_close(&seen);
}

TEST(visemes_show_on_time_and_the_mouth_closes_after_them_even_in_stasis)
{
    tac_viseme keys[50];
    for (int i = 0; i < 50; i++)
        keys[i] = TAC_DEF(tac_viseme, .time = 0.02f * (float)i, .shape = TAC_EXPRESSION_AA + i / 10,
                          .weight = i / 10 == 2 ? 0 : 0.8f);
    FOR_EACH_RATE(rate) {
        watch seen = watch_open(PEOPLE[0], rate);
        direct(&seen.set, TAC_COMMAND_SET_STASIS, (tac_command){.on = rate == 90});
        direct(&seen.set, TAC_COMMAND_SPEAK,
               (tac_command){.text = "Ah", .visemes = keys, .viseme_count = COUNT_OF(keys)});
        for (size_t i = 0; i < COUNT_OF(keys); i += 10) {
            wait_for(&seen.set, i ? 0.2f : 0.12f);
            assert_near(shown(&seen, keys[i].shape), keys[i].weight, 0.04);
            assert_near(opening(&seen), keys[i].weight, 0.04);
            assert_true(is_speaking(&seen));
        }
        wait_for(&seen.set, 0.35f);
        assert_false(is_speaking(&seen));
        watch_close(&seen);
    }
}

TEST(visemes_that_are_out_of_order_or_no_mouth_shape_are_refused)
{
    stage set = stage_open(90, NULL);
    tac_viseme keys[] = {TAC_DEF(tac_viseme, .time = 1, .shape = TAC_EXPRESSION_AA), TAC_DEF(tac_viseme)};
    tac_command speak = TAC_DEF(tac_command, .kind = TAC_COMMAND_SPEAK, .character = "kai", .text = "Ah",
                                .visemes = keys, .viseme_count = 2);
    tac_error error;
    assert_false(tac_world_submit(set.world, &speak, &error));
    assert_contains(error.message, "visemes[1].shape: must be \"aa\"");
    keys[1].shape = TAC_EXPRESSION_OH;
    assert_false(tac_world_submit(set.world, &speak, &error));
    assert_contains(error.message, "visemes[1]: is earlier");
    stage_close(&set);
}

TEST(text_alone_moves_the_mouth_for_as_long_as_it_takes_to_say_and_the_head_a_little)
{
    static const struct {
        const char *text;
        float given, least, most;
    } lines[] = {{"Come and sit with me.", 0, 1.2f, 2},
                 {"こんにちは", 0, 0.6f, 1.2f},
                 {"Привет, café 42", 0.8f, 0.8f, 1},
                 {"🙂", 0, 0, 0}};
    watch seen = watch_open(PEOPLE[0], 72);
    watch_for(&seen, 0.8f);
    tac_quat head = bone_of(&seen.set, seen.kai, TAC_BONE_HEAD).rotation;
    float turned = 0;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        float seconds = 0, widest = 0;
        direct(&seen.set, TAC_COMMAND_SPEAK, (tac_command){.text = lines[i].text, .seconds = lines[i].given});
        for (watch_tick(&seen); is_speaking(&seen) && seconds < 3; watch_tick(&seen)) {
            seconds += seen.set.dt;
            widest = fmaxf(widest, opening(&seen));
            turned = fmaxf(turned, quat_angle(head, bone_of(&seen.set, seen.kai, TAC_BONE_HEAD).rotation));
        }
        check_range(seconds, lines[i].least, lines[i].most, lines[i].text, __FILE__, __LINE__);
        assert_int_equal(widest > 0.4f, seconds > 0);
    }
    assert_seen(&seen, "a speaker's head, degrees", turned / DEGREES, 1.5, 8);
    watch_close(&seen);
}

/* ---- Mood ---- */

static watch in_mood(float valence, float energy)
{
    watch seen = watch_open(PEOPLE[0], 72);
    direct(&seen.set, TAC_COMMAND_SET_MOOD, (tac_command){.valence = valence, .energy = energy});
    watch_for(&seen, 2.5f);
    return seen;
}

/* Gives how long it took, and how high the hand got. */
static float time_wave(watch *seen, float *height)
{
    uint64_t start = tac_world_get_tick(seen->set.world);
    ask(seen, "wave", NULL);
    watch_for(seen, 1.3f);
    *height = place_of(seen, TAC_BONE_RIGHT_HAND).y;
    await_doings(&seen->set, 4);
    return (float)(tac_world_get_tick(seen->set.world) - start) * seen->set.dt;
}

TEST(a_drained_character_droops_and_gestures_less_than_a_lively_one)
{
    watch drained = in_mood(-0.5f, TAC_ZERO), lively = in_mood(1, 1);
    assert_near(character_of(&drained.set, drained.kai).energy, 0, 0.02);
    assert_near(character_of(&lively.set, lively.kai).valence, 1, 0.05);
    assert_above(shown(&drained, TAC_EXPRESSION_BLINK), 0.4f);
    assert_above(shown(&drained, TAC_EXPRESSION_SAD), 0.25f);
    assert_above(shown(&lively, TAC_EXPRESSION_HAPPY), 0.4f);
    assert_below(place_of(&drained, TAC_BONE_HEAD).z, place_of(&lively, TAC_BONE_HEAD).z - 0.04f);
    float low, high;
    assert_above(time_wave(&drained, &low), 1.5f * time_wave(&lively, &high));
    assert_above(high, low + 0.08f);
    assert_int_equal(drained.steps + lively.steps, 0);

    direct(&lively.set, TAC_COMMAND_EXPRESS, (tac_command){.expression = TAC_EXPRESSION_ANGRY});
    watch_for(&lively, 0.3f);
    assert_near(shown(&lively, TAC_EXPRESSION_HAPPY), 0, 0);
    watch_close(&drained);
    watch_close(&lively);
}

/* ---- Reflexes ---- */

TEST(taps_from_behind_are_told_as_one_startle_and_one_glance)
{
    watch seen = watch_open(PEOPLE[0], 72);
    tac_vec3 back = skin_toward(&seen, place_of(&seen, TAC_BONE_CHEST), vec3(0, 0, 1));
    seen.set.head.position.z = 1;
    seen.set.hands[TAC_RIGHT].pose = palm_at(TAC_RIGHT, back, VEC3_FORWARD, VEC3_UP, 0.2f);
    for (int tap = 0; tap < 3; tap++) {
        watch_for(&seen, 0.4f);
        watch_move(&seen, VEC3_ZERO, vec3(0, 0, -0.21f), 0.22f);
        watch_move(&seen, VEC3_ZERO, vec3(0, 0, 0.21f), 0.3f);
    }
    assert_above(count_events(&seen.set, TAC_EVENT_STARTLED, TAC_REASON_NONE), 2);
    assert_int_equal(count_reflexes(&seen.set, TAC_REFLEX_STARTLE), 1);
    assert_int_equal(count_reflexes(&seen.set, TAC_REFLEX_GLANCE), 1);
    watch_close(&seen);
}

TEST(they_tell_of_settling_after_a_shove_and_of_meeting_a_raised_hand)
{
    watch seen = watch_open(PEOPLE[0], 72);
    shove(&seen, vec3(0, 0, 0.7f));
    watch_for(&seen, 0.8f);
    assert_int_equal(count_events(&seen.set, TAC_EVENT_REFLEX, TAC_REASON_NONE), 0);
    watch_for(&seen, 2.5f);
    assert_int_equal(count_reflexes(&seen.set, TAC_REFLEX_SETTLE), 1);

    direct(&seen.set, TAC_COMMAND_ACT, (tac_command){.action = "kneel"});
    await_doings(&seen.set, 4);
    tac_vec3 raised = vec3_add(place_of(&seen, TAC_BONE_LEFT_UPPER_ARM), vec3(0, 0.15f, -0.42f));
    seen.set.head.position.y = raised.y + 0.1f;
    seen.set.hands[TAC_RIGHT].pose = palm_at(TAC_RIGHT, raised, vec3(0, 0, 1), VEC3_UP, 0);
    wait_for(&seen.set, 2.2f);
    assert_below(vec3_distance(place_of(&seen, TAC_BONE_LEFT_MIDDLE_PROXIMAL), raised), 0.08f);
    assert_int_equal(count_reflexes(&seen.set, TAC_REFLEX_MIRROR), 1);
    watch_close(&seen);
}

/* ---- What an arm points at ---- */

TEST(a_ray_meets_the_first_body_in_any_direction_and_passes_through_characters)
{
    watch seen = watch_open(PEOPLE[0], 72);
    tac_body near = add_box(&seen.set, "near", vec3(1, 1, 0.2f), 0, vec3(0, 1.5f, 2));
    tac_body far = add_box(&seen.set, "far", vec3(1, 2, 0.2f), 0, vec3(0, 1.5f, 3));
    tac_vec3 from = {0, 1, -1}, to = {0, 2, 9};
    tac_footing met = TAC_DEF(tac_footing);
    assert_true(tac_world_cast_ray(seen.set.world, from, to, (tac_body){0}, &met));
    assert_near(met.point.z, 1.9, 0.01);
    assert_true(tac_world_cast_ray(seen.set.world, from, to, near, &met));
    assert_int_equal(met.body.index, far.index);
    assert_false(tac_world_cast_ray(seen.set.world, from, vec3(0, 9, -1), near, &met));
    assert_false(tac_world_cast_ray(seen.set.world, from, vec3(NAN, 0, 0), near, &met));
    watch_close(&seen);
}

/* ---- Days on end ---- */

TEST(a_nod_a_smile_and_a_touch_that_have_lasted_for_days_keep_time)
{
    const float days = 4 * 24 * 3600;
    watch seen = watch_open(PEOPLE[0], 72);
    tac_vec3 back = skin_toward(&seen, place_of(&seen, TAC_BONE_CHEST), vec3(0, 0, 1));
    seen.set.hands[TAC_RIGHT].pose = palm_at(TAC_RIGHT, back, VEC3_FORWARD, VEC3_UP, -0.005f);
    direct(&seen.set, TAC_COMMAND_ACT, (tac_command){.action = "nod", .seconds = days});
    direct(&seen.set, TAC_COMMAND_EXPRESS, (tac_command){.expression = TAC_EXPRESSION_HAPPY, .seconds = days});
    watch_for(&seen, 1.5f);
    character_state *kai = &((character *)slots_find(&seen.set.world->sim->troupe.all, "kai"))->state;
    gesture_run *nod = &kai->moves.runs[SLOT_HEAD];
    nod->time = kai->sense.touches[0].seconds = kai->sense.felt.items[0].age = days;
    watch_for(&seen, 0.5f);

    tac_touch touch = TAC_DEF(tac_touch);
    tac_felt felt = TAC_DEF(tac_felt);
    assert_true(tac_character_get_touch(seen.set.world, seen.kai, 0, &touch));
    assert_true(tac_character_get_felt(seen.set.world, seen.kai, 0, &felt));
    assert_near(touch.seconds - days, 0.5, 0.05);
    assert_near(felt.age - days, 0.5, 0.05);
    assert_near(nod->time - days, 0.5, 0.1);
    assert_near(days - nod->seconds, 1.5, 0.5);
    assert_near(days - kai->look.seconds[TAC_EXPRESSION_HAPPY], 2, 0.05);
    watch_close(&seen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_character_says_has_no_player_and_what_is_said_to_them_has),
        cmocka_unit_test(visemes_show_on_time_and_the_mouth_closes_after_them_even_in_stasis),
        cmocka_unit_test(visemes_that_are_out_of_order_or_no_mouth_shape_are_refused),
        cmocka_unit_test(text_alone_moves_the_mouth_for_as_long_as_it_takes_to_say_and_the_head_a_little),
        cmocka_unit_test(a_drained_character_droops_and_gestures_less_than_a_lively_one),
        cmocka_unit_test(taps_from_behind_are_told_as_one_startle_and_one_glance),
        cmocka_unit_test(they_tell_of_settling_after_a_shove_and_of_meeting_a_raised_hand),
        cmocka_unit_test(a_ray_meets_the_first_body_in_any_direction_and_passes_through_characters),
        cmocka_unit_test(a_nod_a_smile_and_a_touch_that_have_lasted_for_days_keep_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

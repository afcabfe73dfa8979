/* What a body is asked to do, how it ends, and how they feel. */
#include "mind/sensing.h"

#include "mind/director/director.h"
#include "support/roamer.h"
#include "voice/gaze.h"

static bool direct_by_words(sensing *kai, const char *words)
{
    director_answer answer;
    sensing_peek(kai);
    director_choose(&(director_question){.now = &kai->now, .words = words}, &answer);
    return deeds_begin(kai->sensed, kai->set->world, "kai", &answer.chosen);
}

static void sit_ada_on_the_couch(sensing *kai)
{
    tac_vec3 couch = surface_called(tac_world_get_room(kai->set->world), "couch-1")->pose.position;
    kai->set->head = (tac_pose){{couch.x - 0.1f, 1.2f, couch.z + 0.5f}, quat_about(VEC3_UP, 90 * DEGREES)};
    sensing_for(kai, 0.1f);
}

TEST(come_and_sit_with_me_ends_with_them_seated_and_told_so_once)
{
    for (int by_grammar = 0; by_grammar <= 1; by_grammar++) {
        sensing *kai = sensing_open(make_bedroom());
        sit_ada_on_the_couch(kai);
        if (by_grammar)
            sensing_say(kai, "come and sit with me");
        else
            assert_true(direct_by_words(kai, "I've had such a long day. Come and sit with me, would you?"));
        assert_contains(sensing_turn(kai), "Right now you are");
        assert_contains(kai->words, "Ada (she/her) is sitting on the couch");
        assert_lacks(kai->words, "sat down");
        assert_false(deeds_take_settled(kai->sensed, "kai"));

        sensing_finish(kai);
        assert_int_equal(mode_of(&kai->seen), TAC_MODE_SEATED);
        assert_int_equal(count_in(sensing_turn(kai), "You sat down on the couch, beside Ada"), 1);
        assert_lacks(sensing_turn(kai), "sat down");
        assert_contains(kai->words, "You are sitting on the couch");

        deed_line line, last = {0};
        while (deeds_take_line(kai->sensed, &line))
            last = line;
        char text[128];
        deed_line_write(&last, "Kai", "Ada", text, sizeof text);
        assert_string_equal(text, "Kai sat down on the couch, beside Ada.");

        assert_false(direct_by_words(kai, "Sit with me"));
        assert_false(direct_by_words(kai, "Could you sit on the sofa?"));
        sensing_for(kai, 2.6f);
        assert_true(deeds_take_settled(kai->sensed, "kai"));
        assert_false(deeds_take_settled(kai->sensed, "kai"));
        sensing_act(kai, "sit_on", "couch");
        assert_lacks(sensing_turn(kai), "sat down");
        sensing_close(kai);
    }
}

/* Whether it ends with them sitting. */
static bool ask_for_company(tac_room *room, tac_pose head, bool by_grammar)
{
    sensing *kai = sensing_open(room);
    kai->set->head = head;
    sensing_for(kai, 0.1f);
    if (by_grammar)
        sensing_say(kai, "come and sit with me");
    else
        direct_by_words(kai, "sit with me");
    sensing_finish(kai);
    sensing_peek(kai);
    bool sits = kai->now.present.facts & FACT_SITTING;
    if (!room)
        assert_below(level_distance(kai->now.self.centre, head.position), 1.2);
    if (!sits)
        print_message("%s\n", kai->words);
    if (!room)
        assert_false(direct_by_words(kai, "Come and join me"));
    sensing_close(kai);
    return sits;
}

TEST(they_sit_with_someone_who_stands_or_whose_chair_was_not_scanned)
{
    assert_true(ask_for_company(NULL, (tac_pose){{0, 1.6f, -1.3f}, quat_about(VEC3_UP, 180 * DEGREES)}, true));
    assert_true(ask_for_company(NULL, (tac_pose){{1, 1.2f, -2.5f}, QUAT_IDENTITY}, false));

    stage dice = {.random = 1};
    int sat = 0, count = getenv("TACTUS_EVERY_CASE") ? 168 : 0;
    for (int i = 0; i < count; i++) {
        tac_room *room = i % 7 < REAL_ROOM_COUNT ? load_real_room(REAL_ROOMS[i % 7]) : NULL;
        tac_vec3 eyes = room ? random_floor(&dice, room, 0.3f) : random_vector(&dice, 3);
        eyes.y = (float[]){1.6f, 1.2f, 0.8f}[i % 3];
        sat += ask_for_company(room, (tac_pose){eyes, quat_about(VEC3_UP, random_between(&dice, -3, 3))}, i % 2);
    }
    if (count)
        print_message("figure: %d of %d end sitting\n", sat, count);
}

TEST(on_open_floor_they_sit_near_someone_who_stands_and_face_them)
{
    const float turns[] = {180, 100, 0};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        sensing *kai = sensing_open(NULL);
        tac_pose head = {{0, 1.6f, i == 1 ? -2.5f : -1.3f}, quat_about(VEC3_UP, turns[i] * DEGREES)};
        kai->set->head = head;
        sensing_for(kai, 0.1f);
        sensing_say(kai, "come and sit with me");
        sensing_finish(kai);
        sensing_for(kai, 1.5f);
        assert_contains(sensing_turn(kai), "You are sitting on the floor");
        tac_character_state sat = character_of(kai->set, kai->seen.kai);
        tac_vec3 seen = gaze_locate(head, sat.centre);
        tac_vec3 level_head = {head.position.x, sat.eyes.position.y, head.position.z};
        assert_below(hypotf(seen.x, seen.z), 1.2);
        assert_below(seen.z, 0.3);
        assert_above(gaze_alignment(gaze_level(sat.eyes), level_head), 0.75);
        sensing_close(kai);
    }
}

TEST(they_sit_on_a_couch_unless_the_bed_is_much_nearer)
{
    for (int far = 0; far <= 1; far++) {
        json_t *sketch = sketch_rectangle(10, 6);
        sketch_box(sketch, "bed", vec3(-2, 0, -1.3f), 0, vec3(1.4f, 0.5f, 2));
        sketch_box(sketch, "couch", vec3(far ? 4.4f : 2, 0, -1.3f), 90 * DEGREES, vec3(2, 0.8f, 0.8f));
        sensing *kai = sensing_open(sketch_finish(sketch));
        kai->set->head.position = vec3(-0.6f, 1.6f, -1.3f);
        sensing_for(kai, 0.1f);
        assert_true(direct_by_words(kai, "sit with me"));
        assert_contains(sensing_peek(kai), far ? "sit down on the bed" : "sit down on the couch");

        kai->now.players[0].at_terminal = true;
        char *words = senses_describe(&kai->now);
        assert_contains(words, "typing to you");
        assert_lacks(words, "looking");
        free(words);
        sensing_close(kai);
    }
}

TEST(what_fails_or_is_broken_off_is_told_as_that)
{
    sensing *kai = sensing_open(NULL);
    assert_false(direct_by_words(kai, "Please sit on the couch"));
    assert_contains(sensing_turn(kai), "(there is no couch here)");
    sensing_act(kai, "sit_on", "throne");
    assert_int_equal(count_in(sensing_turn(kai), "You couldn't"), 1);

    ask(&kai->seen, "walk_to", &(tac_vec3){4, 0, 0});
    sensing_for(kai, 0.5f);
    sensing_act(kai, "kneel", NULL);
    assert_contains(sensing_turn(kai), "but broke off");
    assert_contains(kai->words, "You knelt down");
    assert_lacks(kai->words, "You walked");
    sensing_act(kai, "kneel", NULL);
    assert_lacks(sensing_turn(kai), "You knelt");

    assert_true(direct_by_words(kai, "Point to your nose"));
    sensing_for(kai, 1.5f);
    assert_contains(sensing_turn(kai), "You pointed to the nose");
    sensing_close(kai);
}

TEST(less_than_was_asked_is_told_with_its_reason_and_a_restored_world_gets_their_mood_again)
{
    json_t *sketch = sketch_rectangle(4, 4);
    sketch_box(sketch, "couch", vec3(1.5f, 0, 0), 90 * DEGREES, vec3(1, 0.8f, 0.8f));
    sensing *kai = sensing_open(sketch_finish(sketch));
    tac_buffer saved;
    assert_true(tac_world_save(kai->set->world, &saved, NULL));
    senses_set_emotion(kai->sensed, "kai", 0.8f, 0.5f);
    sensing_act(kai, "lie_on", "couch");
    assert_contains(sensing_turn(kai), "You sat down on the couch (couch-1 is too short");

    direct(kai->set, TAC_COMMAND_ACT, (tac_command){.action = "kneel"});
    sensing_for(kai, 0.2f);
    assert_true(tac_world_restore(kai->set->world, saved.data, saved.size, NULL));
    sensing_for(kai, 1.5f);
    assert_false(deeds_are_under_way(kai->sensed, "kai"));
    assert_false(deeds_take_settled(kai->sensed, "kai"));
    assert_lacks(sensing_turn(kai), "knel");
    assert_above(character_of(kai->set, kai->seen.kai).valence, 0.3);
    tac_buffer_free(&saved);
    sensing_close(kai);
}

TEST(a_drained_character_rests_and_recovers)
{
    sensing *kai = sensing_open(NULL);
    senses_set_emotion(kai->sensed, "kai", 0, 0.05f);
    sensing_finish(kai);
    assert_contains(sensing_turn(kai), "You felt drained, and had to rest");
    assert_contains(kai->words, "You sat down on the floor");
    assert_contains(kai->words, "drained, and in need of rest");
    assert_below(character_of(kai->set, kai->seen.kai).energy, 0.2);

    emotion_state mood = kai->now.mood;
    emotion_pass(&mood, (emotion_drive){.exertion = EXERTION_RESTING}, 30);
    assert_true(mood.drained);
    emotion_pass(&mood, (emotion_drive){.exertion = EXERTION_RESTING}, 90);
    assert_false(mood.drained);
    sensing_close(kai);
}

TEST(a_mood_moves_alike_at_any_tick_rate_and_fades)
{
    const emotion_drive stroked = {EXERTION_WALKING, 1};
    emotion_state at_once = EMOTION_AT_EASE;
    emotion_pass(&at_once, stroked, 20);
    assert_above(at_once.valence, 0.5);
    assert_below(at_once.energy, 0.48);
    const int rates[] = {30, 90, 1000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        emotion_state mood = EMOTION_AT_EASE;
        for (int step = 0; step < 20 * rates[i]; step++)
            emotion_pass(&mood, stroked, 1.0f / (float)rates[i]);
        assert_near(mood.valence, at_once.valence, 0.002);
        assert_near(mood.energy, at_once.energy, 0.002);
    }
    emotion_pass(&at_once, (emotion_drive){0}, 900);
    assert_near(at_once.valence, 0, 0.01);
    assert_near(at_once.energy, 0.5, 0.01);
}

TEST(words_are_kind_or_unkind_only_when_they_are_about_the_character)
{
    static const struct {
        const char *words;
        int sign;
    } CASES[] = {
        {"Thank you, you're so kind!", 1},
        {"I missed you", 1},
        {"You're useless.", -1},
        {"Shut up", -1},
        {"I don't like you", -1},
        {"You're not stupid", 0},
        {"My boss is an idiot", 0},
        {"What kind of tea?", 0},
        {"He said \"you are stupid\" to me", 0},
        {"You stupid robot", -1},
        {"I had a terrible day", 0},
        {"Do you like your room?", 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        emotion_state mood = EMOTION_AT_EASE;
        emotion_hear(&mood, CASES[i].words);
        if ((mood.valence > 0) - (mood.valence < 0) != CASES[i].sign)
            fail_msg("\"%s\" gave %g", CASES[i].words, (double)mood.valence);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(come_and_sit_with_me_ends_with_them_seated_and_told_so_once),
        cmocka_unit_test(they_sit_with_someone_who_stands_or_whose_chair_was_not_scanned),
        cmocka_unit_test(on_open_floor_they_sit_near_someone_who_stands_and_face_them),
        cmocka_unit_test(they_sit_on_a_couch_unless_the_bed_is_much_nearer),
        cmocka_unit_test(what_fails_or_is_broken_off_is_told_as_that),
        cmocka_unit_test(less_than_was_asked_is_told_with_its_reason_and_a_restored_world_gets_their_mood_again),
        cmocka_unit_test(a_drained_character_rests_and_recovers),
        cmocka_unit_test(a_mood_moves_alike_at_any_tick_rate_and_fades),
        cmocka_unit_test(words_are_kind_or_unkind_only_when_they_are_about_the_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

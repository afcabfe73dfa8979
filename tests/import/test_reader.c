#include "import/samples.h"

#include "base/vecmath.h"
#include "import/codec.h"

#define RIGHT(keys) "{\"players\": {\"ada\": {\"right\": " keys "}}}"
#define POSE "[1, 2, 3, 0, 0, 0, 1]"

typedef struct rig {
    FILE *stream;
    tac_reader *reader;
    warning_log log;
    tac_error error;
} rig;

static void open_stream(rig *r, FILE *stream)
{
    *r = (rig){.stream = stream};
    r->reader = tac_reader_create(
        &TAC_DEF(tac_reader_def, .stream = stream, .player = "ada", .options = LOGGING("in", &r->log)), &r->error);
    assert_ok(r->reader, &r->error);
}

static void open_text(rig *r, const char *text)
{
    open_stream(r, fmemopen((char *)text, strlen(text), "r"));
}

static void close_rig(rig *r)
{
    tac_reader_destroy(r->reader);
    if (r->stream)
        fclose(r->stream);
}

static const tac_line *next(rig *r)
{
    const tac_line *line;
    assert_ok(tac_reader_next(r->reader, &line, &r->error), &r->error);
    return line;
}

static const tac_line *feed(rig *r, const char *text)
{
    const tac_line *line;
    assert_ok(tac_reader_parse(r->reader, text, strlen(text), &line, &r->error), &r->error);
    return line;
}

static const tac_hand_input *right_hand_of(const tac_line *line)
{
    return line->players[0].input->hands[TAC_RIGHT];
}

static bool reads_to_the_end(rig *r)
{
    const tac_line *line;
    while (tac_reader_next(r->reader, &line, &r->error))
        if (!line)
            return true;
    return false;
}

TEST(every_key_arrives)
{
    rig r;
    open_text(&r, FULL_LINE);
    const tac_line *line = next(&r);
    assert_true(line->number == 1 && line->has_time && line->time == 0.5 && line->has_hash && line->hash == 255);
    assert_string_equal(line->start, "{\"tick\":3}");
    assert_string_equal(line->players[0].name, "ada");
    assert_true(line->players[0].input->head.position.y == 1.6f && !line->players[0].input->hands[TAC_LEFT]);
    const tac_hand_input *hand = right_hand_of(line);
    assert_true(hand->pose.position.x == 0.2f && hand->aim.rotation.y == 1 && hand->grip == 1 && !hand->joints);
    assert_true(hand->trigger == 0.5f && hand->stick[0] == 0.25f && hand->stick[1] == -1);
    assert_int_equal(hand->buttons, TAC_BUTTON_PRIMARY | TAC_BUTTON_MENU);

    const tac_command *const *commands = line->commands;
    assert_int_equal(line->command_count, 5);
    assert_true(commands[0]->kind == TAC_COMMAND_REMOVE && commands[0]->immediate);
    assert_true(commands[1]->kind == TAC_COMMAND_SPAWN && commands[1]->body_def->friction == 0.6f);
    assert_true(commands[2]->kind == TAC_COMMAND_JOIN && commands[2]->player_def->tuning->hand_force == 90);
    assert_string_equal(commands[3]->player, "bo");
    const tac_tuning *tuning = commands[4]->tuning;
    assert_true(tuning->hand_force == 5 && tuning->hand_torque == TAC_ZERO && tuning->hand_mass == 0);
    assert_null(next(&r));
    assert_int_equal(r.log.count, 0);
    close_rig(&r);
}

TEST(what_is_left_out_keeps_its_value_even_through_a_dropout)
{
    rig r;
    open_stream(&r, NULL);
    feed(&r, RIGHT("{\"pose\": " POSE ", \"aim\": " POSE ", \"grip\": 0.8, \"buttons\": 6}"));
    const tac_hand_input *hand = right_hand_of(feed(&r, RIGHT("{\"trigger\": true, \"grip\": NaN, \"aim\": null}")));
    assert_true(hand->pose.position.z == 3 && hand->grip == 0.8f && hand->trigger == 1 && hand->buttons == 6);
    assert_true(pose_equal(hand->aim, (tac_pose){0}));
    assert_null(right_hand_of(feed(&r, RIGHT("null"))));
    assert_null(right_hand_of(feed(&r, RIGHT("{\"trigger\": 7}"))));
    hand = right_hand_of(feed(&r, RIGHT("{\"pose\": " POSE "}")));
    assert_true(hand->grip == 0.8f && hand->trigger == 1);
    assert_null(right_hand_of(feed(&r, "{\"players\": {\"ada\": null}}")));

    feed(&r, "{\"commands\": [{\"do\": \"leave\", \"player\": \"ada\"}]}");
    assert_true(right_hand_of(feed(&r, RIGHT("{\"pose\": " POSE "}")))->grip == 0);
    close_rig(&r);
}

TEST(a_pose_that_is_no_pose_is_not_tracked)
{
    static const char *const poses[] = {
        "[NaN, 0, 0, 0, 0, 0, 1]",    "[0, Infinity, 0, 0, 0, 0, 1]", "[0, 0, -Infinity, 0, 0, 0, 1]",
        "[null, 0, 0, 0, 0, 0, 1]",   "[0, 0, 0, 0, 0, 0, 1e999]",    "[1, 2, 3, 0, 0, 0, 0]",
        "[-nan, inf, 0, 0, 0, 0, 1]", "[1e39, 0, 0, 0, 0, 0, 1]",     "[1e6, 0, 0, 0, 0, 0, 1]",
    };
    rig r;
    open_stream(&r, NULL);
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        char text[200];
        snprintf(text, sizeof text, "{\"players\": {\"NaN\": {\"head\": %s, \"right\": {\"pose\": %s}}}}", poses[i],
                 poses[i]);
        const tac_line *line = feed(&r, text);
        assert_string_equal(line->players[0].name, "NaN");
        assert_null(right_hand_of(line));
        assert_true(pose_equal(line->players[0].input->head, (tac_pose){0}));
    }
    close_rig(&r);
}

TEST(each_mistake_gets_its_line_and_cause)
{
    static const char *const cases[][2] = {
        {"{}\r\n\r\n{\"time\": \"1\"}", "in: line 3: time: expected a number"},
        {"{\"time\": NaN}", "in: line 1: time: expected a number, but found one that isn't finite"},
        {"{\"time\": -1}", "time: must not be negative"},
        {"{}\n{\"time\": 1", "in: line 2: column 11: the text ends in the middle"},
        {"{\n  \"time\": 1\n}", "each object must be whole on one line"},
        {"[\n{}\n]", "an object on each line, and not a list"},
        {"{\"version\": 2}", "needs a newer Tactus"},
        {"{\"hash\": 5}", "hash: expected a string of 16 hexadecimal digits"},
        {"{\"players\": []}", "players: expected an object with a key for each player"},
        {RIGHT("{\"pose\": [1, 2, 3]}"), "players.ada.right.pose: expected [x, y, z, qx, qy, qz, qw] or null"},
        {RIGHT("{\"pose\": [1, 2, \"3\", 0, 0, 0, 1]}"), "players.ada.right.pose[2]: expected a number"},
        {RIGHT(POSE), "players.ada.right: expected an object with a \"pose\""},
        {RIGHT("{\"joints\": []}"), "joints: expected a list of 25 poses"},
        {"{\"commands\": [{}]}", "commands[0]: needs \"do\""},
        {"{\"commands\": [{\"do\": \"remove\"}]}", "commands[0]: needs \"body\""},
        {"{\"commands\": [{\"do\": \"spawn\", \"body\": \"x\"}]}", "commands[0].body: expected an object"},
        {"{\"schema\": [], \"frames\": [[0, 0, 0, 0, 0, 0, 0, 1, [4]]]}", "in: frames[0][8]: doesn't start with an id"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig r;
        open_text(&r, cases[i][0]);
        assert_false(reads_to_the_end(&r));
        assert_contains(r.error.message, cases[i][1]);
        close_rig(&r);
    }
}

TEST(a_line_that_fails_changes_nothing)
{
    static const char bad[] = RIGHT("{\"grip\": 0, \"stick\": 5}");
    rig r;
    open_stream(&r, NULL);
    feed(&r, RIGHT("{\"pose\": " POSE ", \"grip\": 1}"));
    const tac_line *line;
    assert_false(tac_reader_parse(r.reader, bad, strlen(bad), &line, NULL));
    line = feed(&r, RIGHT("{}"));
    assert_true(right_hand_of(line)->grip == 1 && line->number == 2);
    close_rig(&r);
}

TEST(lines_end_in_any_way_and_are_read_no_further)
{
    rig r;
    open_text(&r, "\xEF\xBB\xBF{\"time\": 1}\n \t\r\n{}\r{\"time\": 3}");
    assert_true(next(&r)->time == 1);
    assert_int_equal(ftell(r.stream), 15);
    assert_false(next(&r)->has_time);
    assert_int_equal(next(&r)->number, 4);
    assert_null(next(&r));
    assert_null(next(&r));
    close_rig(&r);
}

TEST(an_unknown_command_is_passed_on_and_warned_of_once)
{
    rig r;
    open_stream(&r, NULL);
    for (int i = 0; i < 3; i++) {
        const tac_command *command = feed(&r, "{\"commands\": [{\"do\": \"remvoe\", \"body\": \"x\"}]}")->commands[0];
        assert_int_equal(command->kind, TAC_COMMAND_UNKNOWN);
        assert_string_equal(command->verb, "remvoe");
    }
    assert_int_equal(r.log.count, 1);
    assert_string_equal(r.log.last, "in: line 1: commands[0].do: unknown value \"remvoe\"; did you mean \"remove\"?");
    close_rig(&r);
}

TEST(endless_new_keys_and_players_reach_a_limit)
{
    rig r;
    open_stream(&r, NULL);
    const tac_line *line;
    char text[100];
    int count = 0;
    do
        snprintf(text, sizeof text, "{\"players\": {\"p%d\": {\"hat\": 1}}}", count++);
    while (tac_reader_parse(r.reader, text, strlen(text), &line, &r.error) && count < 2000);
    assert_int_equal(count, 1025);
    assert_int_equal(r.error.code, TAC_ERROR_LIMIT);
    assert_int_equal(r.log.count, 100);
    close_rig(&r);
}

TEST(a_start_is_handed_on_exactly)
{
    rig r;
    open_stream(&r, NULL);
    const tac_line *line = feed(&r, "{\"start\": {\"a\": [0.1, -0.0, 1.0, 9007199254740993, 0.30000000000000004]}}");
    assert_string_equal(line->start, "{\"a\":[0.1,-0.0,1.0,9007199254740993,0.30000000000000004]}");
    assert_int_equal(line->start_size, strlen(line->start));
    close_rig(&r);
}

TEST(written_input_comes_back_whole_whatever_came_before)
{
    tac_pose joints[TAC_HAND_JOINTS];
    for (int i = 0; i < TAC_HAND_JOINTS; i++)
        joints[i] = (tac_pose){{(float)i / 7, -0.0f, 1e-20f}, quat_about(VEC3_X, (float)i)};
    tac_hand_input bare = TAC_DEF(tac_hand_input, .pose = joints[3], .grip = 1.0f / 3, .joints = joints);
    json_t *json = json_pack("{s{so}}", "players", "ada", codec_write_input(&TAC_DEF(tac_input, .hands[1] = &bare)));
    byte_array text = {0};
    assert_true(codec_dump(json, &text) && array_push(&text, '\0'));

    rig r;
    open_stream(&r, NULL);
    feed(&r, FULL_LINE);
    const tac_line *line = feed(&r, text.items);
    assert_memory_equal(&right_hand_of(line)->pose, &bare.pose,
                        offsetof(tac_hand_input, buttons) + sizeof bare.buttons - offsetof(tac_hand_input, pose));
    assert_memory_equal(right_hand_of(line)->joints, joints, sizeof joints);
    assert_false(pose_is_valid(line->players[0].input->head));
    close_rig(&r);
    array_free(&text);
    json_decref(json);
}

TEST(iwer_controllers_are_read_compact_or_pretty)
{
    json_t *json = json_loads(SMALL_IWER, 0, NULL);
    for (size_t pretty = 0; pretty < 2; pretty++) {
        char *text = json_dumps(json, pretty ? JSON_INDENT(2) | JSON_SORT_KEYS : JSON_COMPACT);
        rig r;
        open_text(&r, text);
        const tac_line *line = next(&r);
        const tac_hand_input *hand = right_hand_of(line);
        assert_string_equal(line->players[0].name, "ada");
        assert_true(line->time == 0 && hand->pose.position.z == -0.3f && hand->aim.position.z == -0.4f);
        assert_true(hand->grip == 0.75f && hand->trigger == 0.25f && hand->buttons == TAC_BUTTON_PRIMARY);
        assert_true(hand->stick[0] == 0.5f && hand->stick[1] == 1);
        line = next(&r);
        assert_true(line->number == 2 && line->time == 0.25 && !right_hand_of(line));
        assert_null(next(&r));
        close_rig(&r);
        free(text);
    }
    json_decref(json);
}

/* Each frame is at a second of its own, and the one at `spoilt` has a word in it. */
static void write_long_iwer(char *text, size_t size, int frames, int spoilt, const char *between)
{
    FILE *out = fmemopen(text, size, "w");
    fprintf(out, "{\"schema\": [], \"notes\": [\"\\\"frames\\\": [,\", 2], \"frames\": [");
    for (int i = 0; i < frames; i++)
        fprintf(out, "%s[%d, 0, %s, 0, 0, 0, 0, 1]", i ? between : "", 1000 * i, i == spoilt ? "tall" : "1.5");
    fprintf(out, "], \"more\": [1, 2]}");
    fclose(out);
}

TEST(an_iwer_recording_is_read_as_it_is_played_and_a_mistake_in_it_is_placed)
{
    for (int indented = 0; indented < 2; indented++) {
        for (int spoilt = 900; spoilt <= 1000; spoilt += 100) {
            char text[40000], expected[64];
            write_long_iwer(text, sizeof text, 1000, spoilt, indented ? ",\n" : ",");
            rig r;
            open_text(&r, text);
            assert_true(next(&r)->time == 0);
            assert_below(4 * ftell(r.stream), strlen(text));
            for (int i = 1; i < spoilt; i++)
                assert_true(next(&r)->time == i);
            const tac_line *line;
            const char *word = strstr(text, "tall");
            assert_true(tac_reader_next(r.reader, &line, &r.error) == !word && !line);
            if (word) {
                snprintf(expected, sizeof expected, "line %d, column %td: expected a value", indented ? spoilt + 1 : 1,
                         indented ? 13 : word - text + 1);
                assert_contains(r.error.message, expected);
            }
            close_rig(&r);
        }
    }
}

TEST(a_real_bare_hand_has_its_knuckles_around_its_grip)
{
    rig r;
    open_stream(&r, fopen(data_path("tracks/quest.iwer.json"), "rb"));
    size_t bare = 0, lost = 0;
    for (const tac_line *line; (line = next(&r));) {
        const tac_hand_input *hand = right_hand_of(line);
        lost += !hand;
        if (!hand || !hand->joints)
            continue;
        bare++;
        assert_below(vec3_distance(hand->joints[0].position, hand->pose.position), 0.1);
        assert_below(vec3_distance(hand->joints[11].position, hand->pose.position), 0.07);
    }
    assert_true(bare > 500 && lost > 0);
    close_rig(&r);
}

TEST(every_cut_of_a_line_or_an_iwer_recording_is_refused)
{
    static const char *const texts[] = {FULL_LINE, SMALL_IWER};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        for (size_t size = 1; size < strlen(texts[i]); size++) {
            rig r;
            open_stream(&r, fmemopen((char *)texts[i], size, "r"));
            assert_false(reads_to_the_end(&r));
            assert_contains(r.error.message, "in: line ");
            close_rig(&r);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_arrives),
        cmocka_unit_test(what_is_left_out_keeps_its_value_even_through_a_dropout),
        cmocka_unit_test(a_pose_that_is_no_pose_is_not_tracked),
        cmocka_unit_test(each_mistake_gets_its_line_and_cause),
        cmocka_unit_test(a_line_that_fails_changes_nothing),
        cmocka_unit_test(lines_end_in_any_way_and_are_read_no_further),
        cmocka_unit_test(an_unknown_command_is_passed_on_and_warned_of_once),
        cmocka_unit_test(endless_new_keys_and_players_reach_a_limit),
        cmocka_unit_test(a_start_is_handed_on_exactly),
        cmocka_unit_test(written_input_comes_back_whole_whatever_came_before),
        cmocka_unit_test(iwer_controllers_are_read_compact_or_pretty),
        cmocka_unit_test(an_iwer_recording_is_read_as_it_is_played_and_a_mistake_in_it_is_placed),
        cmocka_unit_test(a_real_bare_hand_has_its_knuckles_around_its_grip),
        cmocka_unit_test(every_cut_of_a_line_or_an_iwer_recording_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

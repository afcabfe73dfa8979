#include "import/samples.h"

#include "import/syntax.h"

#include <unistd.h>

#define BALL "{\"name\": \"ball\", \"shape\": {\"sphere\": 0.1}"
#define WITH_BALL(keys) "{\"bodies\": [" BALL ", " keys "}]}"
#define WITH_SHAPE(...) "{\"bodies\": [{\"name\": \"x\", \"shape\": " #__VA_ARGS__ "}]}"

static tac_scene *parse(const char *text, size_t size, warning_log *log)
{
    tac_error error;
    tac_scene *scene = tac_scene_parse(text, size, LOGGING("a.json", log), &error);
    assert_ok(scene, &error);
    return scene;
}

static tac_error refusal(const char *text, size_t size)
{
    tac_error error = {0};
    assert_null(tac_scene_parse(text, size, &TAC_DEF(tac_load_options, .name = "a.json"), &error));
    assert_contains(error.message, "a.json: ");
    return error;
}

TEST(every_key_arrives)
{
    warning_log log = {0};
    tac_scene *scene = parse(FULL_SCENE, strlen(FULL_SCENE), &log);
    assert_int_equal(log.count, 0);
    assert_true(scene->world->tick_rate == 120 && scene->world->no_floor);
    assert_int_equal(scene->body_count, 3);

    const tac_body_def *table = scene->bodies[0], *ball = scene->bodies[1], *hammer = scene->bodies[2];
    assert_true(table->mass == 0 && table->friction == TAC_ZERO && !table->no_grab);
    assert_true(table->parts->size.y == 0.05f && table->pose.position.z == -0.6f && table->pose.rotation.w == 1);
    assert_true(ball->mass == 0.0027f && ball->friction == 0.6f && ball->restitution == 0.9f && ball->drag == 0.1f);
    assert_true(ball->no_grab && ball->pose.rotation.y == 1 && ball->velocity.z == -1 && ball->spin.y == 2);
    assert_string_equal(ball->caption, "say \"hi\" 🏓");
    assert_int_equal(hammer->part_count, 3);
    assert_true(hammer->parts[0].kind == TAC_PART_CAPSULE && hammer->parts[0].height == 0.3f);
    assert_true(hammer->parts[1].kind == TAC_PART_CYLINDER && hammer->parts[1].pose.position.y == 0.15f);
    assert_true(hammer->parts[2].point_count == 4 && hammer->parts[2].points[3].z == 0.1f);

    const tac_player_def *ada = scene->players[0];
    assert_true(ada->rig == TAC_RIG_FULL && ada->eye_height == 1.6f && ada->arm_length == 0.5f);
    assert_true(ada->tuning->hand_force == 600 && ada->tuning->hand_torque == 20);
    tac_scene_destroy(scene);
}

TEST(each_mistake_gets_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {" \r\n", "a.json: is empty"},
        {"[]", "a.json: expected an object, but found a list of 0"},
        {"{\n\"bodies\": [\n", "line 3, column 1: the text ends in the middle"},
        {"{\"bodies\": [],\n}", "line 2, column 1: JSON allows no comma after the last item"},
        {"{ // a\n}", "JSON allows no comments"},
        {"{'a': 1}", "JSON needs plain double quotes"},
        {"{\"a\": \"\xE5\"}", "isn't UTF-8"},
        {"{\"floor\": true, \"floor\": false}", "already has the key \"floor\""},
        {"{\"floor\": True}", "column 11: expected a value, but found `True`"},
        {"{\"room\": \"C:\\My scans\"}", "a backslash itself is written twice"},
        {"{\"room\": \"\\ud83c.\"}", "half of a character"},
        {"{\"tick_rate\": 9.}", "expected a digit, but found `}`"},
        {"{\"a\": 1 \"b\": 2}", "expected a comma or }"},
        {"{} {}", "expected nothing after the first value"},
        {"{\"version\": 2}", "version: 2 needs a newer Tactus"},
        {"{\"tick_rate\": 0}", "tick_rate: must be from 30 to 1000 Hz, but is 0"},
        {"{\"tick_rate\": 90.5}", "tick_rate: expected a whole number"},
        {"{\"bodies\": {}}", "bodies: expected a list, but found an object"},
        {"{\"bodies\": [{\"name\": \"x\"}]}", "bodies[0] of \"x\": needs \"shape\""},
        {"{\"bodies\": [" BALL "}, " BALL "}]}", "bodies[1].name: \"ball\" is already the name of bodies[0]"},
        {"{\"players\": [{\"name\": \"a\"}, {\"name\": \"a\"}]}", "\"a\" is already the name of players[0]"},
        {"{\"players\": [{\"name\": \"a\\u001b\"}]}", "players[0].name: has a control character"},
        {"{\"players\": [{\"name\": \"\"}]}", "players[0].name: is empty"},
        {"{\"players\": [{\"name\": \"a\", \"rig\": \"arms\"}]}", "expected \"hands\" or \"full\""},
        {"{\"players\": [{\"name\": \"a\", \"tuning\": {\"hand_mass\": 0}}]}", "tuning.hand_mass of \"a\": must be"},
        {"{\"characters\": [{}]}", "characters[0]: needs \"name\""},
        {WITH_BALL("\"mass\": -1"), "bodies[0].mass of \"ball\": must be 0, or from 0.0001 to 10000 kg, but is -1"},
        {WITH_BALL("\"mass\": \"2\""), "mass of \"ball\": expected a number, but found the string \"2\""},
        {WITH_BALL("\"mass\": null"), "mass of \"ball\": expected a number, but found null"},
        {WITH_BALL("\"mass\": NaN"), "mass of \"ball\": expected a number, but found one that isn't finite"},
        {WITH_BALL("\"pose\": [0, -Infinity, 0]"), "pose[1] of \"ball\": expected a number, but found one that"},
        {WITH_BALL("\"pose\": [0, 0, 1e999]"), "pose[2] of \"ball\": expected a number, but found one that"},
        {WITH_BALL("\"pose\": [100000000000000000000, 0, 0]"), "pose[0] of \"ball\": must be from -100000 to"},
        {WITH_BALL("\"pose\": [0, 0, 0, 0, 0, 0, 0]"), "pose of \"ball\": its quaternion is no rotation"},
        {WITH_BALL("\"pose\": [0, 0, 0, 1]"), "but found a list of 4"},
        {WITH_BALL("\"velocity\": [0, 501, 0]"), "velocity[1] of \"ball\": must be from -500 to 500 m/s"},
        {WITH_BALL("\"color\": \"red\""), "color of \"ball\": expected \"#rrggbb\""},
        {WITH_BALL("\"grabbable\": 0"), "expected true or false"},
        {WITH_SHAPE({"sphere" : 0}), "shape.sphere of \"x\": must be from 0.0001 to 2000 m"},
        {WITH_SHAPE({"box" : [ 1, 1 ]}), "shape.box of \"x\": expected a list of 3 numbers"},
        {WITH_SHAPE({"cone" : 1}), "needs exactly one of \"box\", \"sphere\""},
        {WITH_SHAPE({"sphere" : 1, "box" : [ 1, 1, 1 ]}), "needs exactly one of"},
        {WITH_SHAPE({"capsule" : [ 1, 1 ]}), "must be at least 2, but is 1"},
        {WITH_SHAPE({"hull" : [ [ 0, 0, 0 ], [ 1, 0, 1 ], [ 0, 1, 1 ], [ 1, 1, 2 ] ]}), "hull of \"x\": is flat"},
        {WITH_SHAPE({"parts" : []}), "shape of \"x\": is missing or empty"},
        {WITH_SHAPE({"parts" : [ {"sphere" : 1}, {"sphere" : -1} ]}), "shape.parts[1].sphere of \"x\": must be"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tac_error error = refusal(cases[i][0], strlen(cases[i][0]));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(every_cut_of_a_scene_is_refused_with_a_place)
{
    for (size_t size = 1; size < strlen(FULL_SCENE); size++) {
        tac_error error = refusal(FULL_SCENE, size);
        assert_int_equal(error.code, TAC_ERROR_INVALID);
        assert_contains(error.message, "line 1, column ");
    }
}

TEST(unknown_key_suggests_the_nearest)
{
    static const char *const cases[][2] = {
        {WITH_BALL("\"mas\": 1"), "a.json: bodies[0] of \"ball\": unknown key \"mas\"; did you mean \"mass\"?"},
        {WITH_BALL("\"colour\": 1"), "did you mean \"color\"?"},
        {WITH_BALL("\"POSE\": 1"), "did you mean \"pose\"?"},
        {"{\"tickRate\": 1}", "a.json: unknown key \"tickRate\"; did you mean \"tick_rate\"?"},
        {"{\"palyers\": 1}", "did you mean \"players\"?"},
        {"{\"zzz\": 1}", "the nearest known one is"},
        {WITH_BALL("\"velocity\": [1, 0, 0]"), "without a \"mass\" it is static"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        warning_log log = {0};
        tac_scene_destroy(parse(cases[i][0], strlen(cases[i][0]), &log));
        assert_int_equal(log.count, 1);
        assert_contains(log.last, cases[i][1]);
    }
}

TEST(a_mark_crlf_blank_lines_and_whole_reals_just_work)
{
    static const char text[] = "\xEF\xBB\xBF\r\n{\r\n\r\n\"version\": 1.0,\r\n\"tick_rate\": 72.0\r\n}\r\n\r\n";
    warning_log log = {0};
    tac_scene *scene = parse(text, strlen(text), &log);
    assert_int_equal(scene->world->tick_rate, 72);
    assert_int_equal(log.count, 0);
    tac_scene_destroy(scene);
}

TEST(utf16_is_read_in_both_byte_orders)
{
    static const uint_least16_t units[] = u"\uFEFF{\"players\": [{\"name\": \"å手🏓\"}]}\r\n";
    for (size_t big = 0; big < 2; big++) {
        char bytes[sizeof units];
        for (size_t i = 0; i < COUNT_OF(units); i++) {
            bytes[2 * i + big] = (char)units[i];
            bytes[2 * i + 1 - big] = (char)(units[i] >> 8);
        }
        tac_scene *scene = parse(bytes, sizeof bytes - 2, &(warning_log){0});
        assert_string_equal(scene->players[0]->name, "å手🏓");
        tac_scene_destroy(scene);
        tac_error odd = refusal(bytes, sizeof bytes - 3), unmarked = refusal(bytes + 2, sizeof bytes - 4);
        assert_contains(odd.message, "UTF-16");
        assert_contains(unmarked.message, "UTF-16");
    }
}

static tac_error_code load_text(const char *path, const char *text, tac_error *error)
{
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
    error->code = TAC_OK;
    tac_scene_destroy(tac_scene_load(path, NULL, error));
    return error->code;
}

TEST(paths_may_be_any_unicode_and_start_from_the_scene)
{
    char folder[] = "/tmp/tactus-é手-XXXXXX", path[100];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/scène.json", folder);

    tac_error error;
    assert_null(tac_scene_load(path, NULL, &error));
    assert_int_equal(error.code, TAC_ERROR_NOT_FOUND);
    assert_contains(error.message, "scène.json: can't be opened");
    assert_null(tac_scene_load(folder, NULL, &error));
    assert_int_equal(error.code, TAC_ERROR_IO);

    assert_int_equal(load_text(path, FULL_SCENE, &error), TAC_OK);
    assert_int_equal(load_text(path, WITH_SHAPE({"model" : "gone.glb"}), &error), TAC_ERROR_NOT_FOUND);
    assert_contains(error.message, "bodies[0].shape.model of \"x\": can't open");
    assert_contains(error.message, "/gone.glb");
    assert_int_equal(load_text(path, "{\"room\": \"scène.json\"}", &error), TAC_ERROR_INVALID);
    assert_null(tac_scene_load(path, &TAC_DEF(tac_load_options, .no_files = true), &error));
    assert_contains(error.message, "room: a file can't be named here");
    assert_true(unlink(path) == 0 && rmdir(folder) == 0);
}

static void assert_past_limit(const char *start, const char *item, size_t count, const char *end, const char *words)
{
    byte_array text = {0};
    bool ok = bytes_append(&text, start, strlen(start));
    for (size_t i = 0; i < count; i++)
        ok = ok && bytes_append(&text, item, strlen(item));
    assert_true(ok && bytes_append(&text, end, strlen(end)));
    tac_error error = refusal(text.items, text.count);
    array_free(&text);
    assert_contains(error.message, words);
    assert_int_equal(error.code, TAC_ERROR_LIMIT);
}

TEST(each_limit_is_named)
{
    assert_past_limit("", "[", MAX_DEPTH + 1, "", "more than 64 levels of nesting");
    assert_past_limit("[", "null,", MAX_VALUES, "0]", "more than 8000000 values");
    assert_past_limit("[", "[],", MAX_CONTAINERS, "0]", "more than 1000000 lists and objects");
    assert_past_limit("{}", "                                ", MAX_TEXT_SIZE / 32, "", "longer than 64 MiB");
    assert_past_limit("{\"bodies\": [", "0,", TAC_MAX_BODIES, "0]}", "the limit is 16384");
    assert_past_limit("{\"players\": [", "0,", TAC_MAX_PLAYERS, "0]}", "the limit is 32");
    assert_past_limit("{\"players\": [{\"name\": \"", "é", 32, "\"}]}", "longer than 63 bytes");
    assert_past_limit("{\"bodies\": [{\"name\": \"x\", \"shape\": {\"hull\": [", "0,", TAC_MAX_HULL_POINTS, "0]}}]}",
                      "the limit is 256");
}

static tac_error count_first(const char *text)
{
    static const list_limit lists[] = {{"a.*.b", 2}, {0}};
    tac_error error = {0};
    syntax_check_limits(text, strlen(text), lists, AT_ROOT(&(document){.error = &error}));
    return error;
}

TEST(a_long_list_is_refused_unbuilt_only_at_its_own_path)
{
    assert_contains(count_first("{\"a\": [{}, {\"c\": \"\\\"]\", \"b\" : [1, [2, 2], 3]}]}").message,
                    "a[1].b: has 3 items, and the limit is 2");
    static const char *const fitting[] = {"{\"a\": [{\"b\": [[1, 2, 3], \"1, 2, 3\"]}]}",
                                          "{\"a\": [{\"b\": {\"c\": 1, \"d\": 2, \"e\": 3}}]}",
                                          "{\"a\": [{\"b\": [], \"bb\": [1, 2, 3]}]}",
                                          "{\"a\": {\"*\": {\"b\": [1, 2, 3]}}}",
                                          "{\"a\": [1, 2, 3]}",
                                          "{\"c\": {\"a\": [{\"b\": [1, 2, 3]}]}}",
                                          "]]{:[1, 2, 3]\"\\"};
    for (size_t i = 0; i < COUNT_OF(fitting); i++)
        assert_int_equal(count_first(fitting[i]).code, TAC_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_arrives),
        cmocka_unit_test(each_mistake_gets_its_place_and_cause),
        cmocka_unit_test(every_cut_of_a_scene_is_refused_with_a_place),
        cmocka_unit_test(unknown_key_suggests_the_nearest),
        cmocka_unit_test(a_mark_crlf_blank_lines_and_whole_reals_just_work),
        cmocka_unit_test(utf16_is_read_in_both_byte_orders),
        cmocka_unit_test(paths_may_be_any_unicode_and_start_from_the_scene),
        cmocka_unit_test(each_limit_is_named),
        cmocka_unit_test(a_long_list_is_refused_unbuilt_only_at_its_own_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

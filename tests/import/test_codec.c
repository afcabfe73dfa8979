#include "import/samples.h"

#include "base/hash.h"
#include "import/codec.h"
#include "import/defs.h"
#include "import/tables.h"

#include <float.h>
#include <locale.h>

#define BALL (&TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.1f))

typedef struct inner {
    bool flag;
    tac_side side;
} inner;

typedef struct outer {
    float floats[1000];
    double time;
    inner items[2];
} outer;

static const field INNER_FIELDS[] = {FIELD(inner, flag, FIELD_BOOL), FIELD(inner, side, FIELD_UINTS), {0}};
static const field OUTER_FIELDS[] = {
    FIELD(outer, floats, FIELD_FLOATS),
    FIELD(outer, time, FIELD_DOUBLE),
    FIELD_OF(outer, items, inner, INNER_FIELDS),
    {0},
};

/* Takes over `json`, and gives what its text parses to. */
static json_t *through_text(json_t *json)
{
    byte_array text = {0};
    tac_error error;
    assert_true(codec_dump(json, &text));
    json_t *back = codec_parse(text.items, text.count, "text", &error);
    assert_ok(back, &error);
    array_free(&text);
    json_decref(json);
    return back;
}

static void assert_fields_come_back(uint64_t seed)
{
    outer given = {{0.1f, -0.0f, FLT_MAX, -FLT_MIN, FLT_TRUE_MIN, 16777216, 1e10f}, 1.0 / 3, {{true, TAC_NO_SIDE}}};
    for (size_t i = 7; i < COUNT_OF(given.floats); i++) {
        uint32_t bits = (uint32_t)((seed = hash_bytes(seed, &i, sizeof i)) >> 24);
        memcpy(&given.floats[i], &bits, sizeof bits);
        given.floats[i] = isfinite(given.floats[i]) ? given.floats[i] : 1;
    }
    outer back = {0};
    tac_error error;
    json_t *json = through_text(codec_write_fields(OUTER_FIELDS, &given));
    assert_ok(codec_read_fields(json, "state", OUTER_FIELDS, &back, &error), &error);
    assert_memory_equal(back.floats, given.floats, sizeof given.floats);
    assert_true(back.time == given.time && back.items[0].flag && back.items[0].side == TAC_NO_SIDE);
    json_decref(json);
}

static void assert_written_short(void)
{
    tac_buffer json;
    assert_true(tac_body_def_to_json(&TAC_DEF(tac_body_def, .name = "a", .parts = BALL, .mass = 0.0027f,
                                              .friction = TAC_ZERO, .pose.position = {-0.0f, 1.5e-7f, 3}),
                                     &json, NULL));
    assert_contains(json.data, "{\"name\":\"a\",\"shape\":{\"sphere\":0.1},\"pose\":[-0.0,1.5e-07,3,0,0,0,1],"
                               "\"mass\":0.0027,\"friction\":0,");
    tac_buffer_free(&json);
}

TEST(floats_are_short_and_come_back_bit_for_bit)
{
    assert_written_short();
    for (uint64_t seed = 0; seed < 50; seed++)
        assert_fields_come_back(seed);
}

TEST(a_locale_with_a_decimal_comma_changes_nothing)
{
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8") && !setlocale(LC_NUMERIC, "fr_FR.UTF-8"))
        skip();
    assert_written_short();
    assert_fields_come_back(1);
    setlocale(LC_NUMERIC, "C");
}

TEST(a_missing_field_is_left_alone_and_a_wrong_one_is_named)
{
    outer kept = {.time = 5};
    tac_error error;
    json_t *json = json_pack("{s[{}{ss}]}", "items", "flag", "yes");
    assert_false(codec_read_fields(json, "state", OUTER_FIELDS, &kept, &error));
    assert_contains(error.message, "state: items[1].flag: expected true or false");
    assert_true(kept.time == 5);
    json_decref(json);
}

TEST(definitions_survive_copying_and_json_unchanged)
{
    tac_scene *scene = tac_scene_parse(FULL_SCENE, strlen(FULL_SCENE), NULL, NULL);
    const tac_command *commands[] = {
        &TAC_DEF(tac_command, .kind = TAC_COMMAND_SPAWN, .body_def = scene->bodies[0]),
        &TAC_DEF(tac_command, .kind = TAC_COMMAND_SPAWN, .body_def = scene->bodies[1]),
        &TAC_DEF(tac_command, .kind = TAC_COMMAND_SPAWN, .body_def = scene->bodies[2], .immediate = true),
        &TAC_DEF(tac_command, .kind = TAC_COMMAND_JOIN, .player_def = scene->players[0]),
        &TAC_DEF(tac_command, .kind = TAC_COMMAND_TUNE, .player = "ada", .tuning = &TAC_DEF(tac_tuning, .grip_off = 1)),
        &TAC_DEF(tac_command, .kind = TAC_COMMAND_UNKNOWN, .verb = "dance"),
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        tac_error error;
        tac_command *copy = command_copy(commands[i], &error);
        assert_ok(copy, &error);
        json_t *first = through_text(codec_write_command(commands[i]));
        tac_command *back = codec_read_command(first, "command", &error);
        assert_ok(back, &error);
        json_t *copied = codec_write_command(copy), *second = codec_write_command(back);
        assert_true(json_equal(first, copied) && json_equal(first, second));
        assert_string_equal(command_verb(back), json_string_value(json_object_get(first, "do")));
        json_decref(first);
        json_decref(copied);
        json_decref(second);
        free(copy);
        free(back);
    }
    tac_scene_destroy(scene);
}

TEST(a_copy_holds_none_of_the_callers_memory_and_only_its_kinds_fields)
{
    char name[] = "ball";
    tac_command *copy =
        command_copy(&TAC_DEF(tac_command, .kind = TAC_COMMAND_REMOVE, .body = name, .player = ""), NULL);
    name[0] = 'w';
    assert_string_equal(copy->body, "ball");
    assert_null(copy->player);
    free(copy);
}

TEST(structs_of_older_and_newer_programs_are_understood)
{
    struct newer_part {
        tac_part part;
        double unheard_of;
    } parts[] = {{{.struct_size = sizeof(struct newer_part), .size = {1, 2, 3}}, 1},
                 {{.struct_size = sizeof(struct newer_part), .size = {4, 5, 6}}, 1}};
    tac_body_def older = {offsetof(tac_body_def, mass), "a", &parts[0].part, 2, .friction = 5};
    tac_body_def *copy = body_def_copy(&older, NULL);
    assert_true(copy->struct_size == sizeof *copy && copy->friction == 0.6f && copy->parts[1].size.x == 4);
    free(copy);
}

TEST(a_callers_mistakes_are_named)
{
    const struct {
        tac_body_def def;
        const char *words;
    } cases[] = {
        {{.name = "a"}, "body: has no struct_size"},
        {TAC_DEF(tac_body_def, .parts = BALL), "body.name: is missing"},
        {TAC_DEF(tac_body_def, .name = "\xC0\xAF", .parts = BALL), "body.name: isn't UTF-8"},
        {TAC_DEF(tac_body_def, .name = "a"), "body.shape of \"a\": is missing"},
        {TAC_DEF(tac_body_def, .name = "a", .parts = BALL, .part_count = SIZE_MAX), "the limit is 256"},
        {TAC_DEF(tac_body_def, .name = "a", .parts = &TAC_DEF(tac_part, .kind = 77)), "kind of \"a\": 77 isn't one"},
        {TAC_DEF(tac_body_def, .name = "a", .parts = BALL, .mass = NAN), "body.mass of \"a\": must be"},
        {TAC_DEF(tac_body_def, .name = "a", .parts = BALL, .pose.rotation.w = NAN), "rotation isn't finite"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tac_error error;
        assert_null(body_def_copy(&cases[i].def, &error));
        assert_contains(error.message, cases[i].words);
    }
    assert_null(command_copy(&TAC_DEF(tac_command, .verb = "spawn"), NULL));
    assert_false(world_def_copy(&TAC_DEF(tac_world_def), &TAC_DEF(tac_world_def, .tick_rate = 29), NULL));
}

TEST(every_tuning_value_has_a_row_and_merges)
{
    size_t rows = 0;
    for (const schema_key *key = TUNING_SCHEMA.keys; key->name; key++, rows++)
        assert_in_range(1000 * key->fallback, 1000 * key->low, 1000 * key->high);
    assert_int_equal(sizeof(uint32_t) + rows * sizeof(float), sizeof(tac_tuning));

    tac_player_def *player = player_def_copy(&TAC_DEF(tac_player_def, .name = "ada"), NULL);
    tac_tuning tuning = *player->tuning;
    tuning_merge(&tuning, &TAC_DEF(tac_tuning, .weld_gap_far = 2, .grip_on = 0.3f));
    assert_true(tuning.weld_gap_far == 2 && tuning.hand_force == 90 && tuning.grip_off == 0.3f);
    free(player);
}

TEST(valid_json_is_parsed_and_written_as_jansson_would)
{
    static const char text[] =
        "[0, -12, 1.5, -1.25E+2, 5e-324, 1e-999, 0.000001e6, 123456789012345678, 1.7e308, {}, [[]],"
        "{\"\": null, \"a\": {\"b\": true, \"c\": false}, \"\\u00e5\": 1},"
        "\"\\\"\\\\\\/\\b\\f\\n\\r\\t\\u624B\\ud83c\\udfd3å\"]";
    json_t *theirs = json_loads(text, 0, NULL), *ours = through_text(codec_parse(text, strlen(text), "text", NULL));
    assert_true(json_equal(ours, theirs));
    json_decref(theirs);
    json_decref(ours);
}

TEST(bytes_and_hashes_come_back)
{
    static const char *const spelt[] = {"", "Zg==", "Zm8=", "Zm//", "Zm//AA=="};
    for (size_t size = 0; size < COUNT_OF(spelt); size++) {
        json_t *json = codec_write_bytes("fo\xFF", size);
        byte_array bytes = {0};
        assert_string_equal(json_string_value(json), spelt[size]);
        assert_true(codec_read_bytes(json, "bytes", &bytes, NULL) && bytes.count == size);
        assert_memory_equal(bytes.items, "fo\xFF", size);
        array_free(&bytes);
        json_decref(json);
    }
    json_t *broken = json_string("Z=g="), *json = codec_write_hash(UINT64_MAX - 1);
    uint64_t hash;
    assert_false(codec_read_bytes(broken, "bytes", &(byte_array){0}, NULL));
    assert_true(codec_read_hash(json, "hash", &hash, NULL) && hash == UINT64_MAX - 1);
    json_decref(broken);
    json_decref(json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_are_short_and_come_back_bit_for_bit),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing),
        cmocka_unit_test(a_missing_field_is_left_alone_and_a_wrong_one_is_named),
        cmocka_unit_test(definitions_survive_copying_and_json_unchanged),
        cmocka_unit_test(a_copy_holds_none_of_the_callers_memory_and_only_its_kinds_fields),
        cmocka_unit_test(structs_of_older_and_newer_programs_are_understood),
        cmocka_unit_test(a_callers_mistakes_are_named),
        cmocka_unit_test(every_tuning_value_has_a_row_and_merges),
        cmocka_unit_test(valid_json_is_parsed_and_written_as_jansson_would),
        cmocka_unit_test(bytes_and_hashes_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "fuzz/words_target.h"
#include "phrasings.h"
#include "support/check.h"
#include "support/rooms.h"
#include "support/scratch.h"
#include "tactus/tactus.h"
#include "voice/listener.h"
#include "world/world.h"

#include <jansson.h>

typedef struct hall {
    tac_world *world;
    listener *ears;
    int filed;
    report *last;
} hall;

static void keep_report(void *user, report *filed)
{
    hall *self = user;
    report_destroy(self->last);
    self->last = filed;
    self->filed++;
}

static void open_hall(hall *self, const tac_room *room, uint32_t tick_rate)
{
    tac_error error;
    *self = (hall){.world = tac_world_create(&TAC_DEF(tac_world_def, .room = room, .tick_rate = tick_rate), &error)};
    tac_player ada = tac_player_create(self->world, &TAC_DEF(tac_player_def, .name = "ada"), &error);
    tac_player_set_input(self->world, ada, &TAC_DEF(tac_input, .head = {{0, 1.6f, 0}, {-0.2f, 0, 0, 0.98f}}));
    assert_ok(tac_world_start_recording(self->world, 300, &error), &error);
    self->ears = listener_create(&(listener_def){.user = self, .file = keep_report}, self->world);
}

static void close_hall(hall *self)
{
    listener_destroy(self->ears);
    report_destroy(self->last);
    tac_world_destroy(self->world);
}

static void let_run(hall *self, double seconds)
{
    listener_clear_events(self->ears);
    for (long ticks = lround(seconds * tac_world_get_def(self->world)->tick_rate); ticks > 0; ticks--) {
        tac_world_tick(self->world);
        listener_hear(self->ears, NULL);
    }
}

static void say(hall *self, const char *text, bool typed)
{
    tac_error error;
    tac_command command = TAC_DEF(tac_command, .kind = TAC_COMMAND_SAY, .player = "ada", .text = text, .typed = typed);
    assert_ok(tac_world_submit(self->world, &command, &error), &error);
    let_run(self, 1.0 / tac_world_get_def(self->world)->tick_rate);
}

static size_t count_events(const hall *self, const char *type)
{
    const jtext *events = listener_get_events(self->ears);
    jtext list = {0};
    jtext_open(&list, '[');
    jtext_raw(&list, events->data, events->size);
    jtext_close(&list, ']');
    json_t *json = json_loadb(list.data, list.size, 0, NULL);
    assert_non_null(json);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(json); i++)
        count += strcmp(json_string_value(json_object_get(json_array_get(json, i), "type")), type) == 0;
    json_decref(json);
    jtext_free(&list);
    return count;
}

/* With a listener, as `tactus run` has. Returns the seconds that it covers. */
static double assert_replays(const report *filed)
{
    tac_error error;
    tac_buffer text = {0}, state = {0};
    assert_ok(tac_recording_write(filed->replay, &text, &error), &error);
    hall again;
    open_hall(&again, NULL, 0);
    FILE *stream = fmemopen(text.data, text.size, "r");
    tac_reader *reader = tac_reader_create(&TAC_DEF(tac_reader_def, .stream = stream), &error);
    double start = 0;
    for (const tac_line *line; tac_reader_next(reader, &line, &error) && line;) {
        assert_ok(tac_world_play(again.world, line, &error), &error);
        start = line->start ? tac_world_get_time(again.world) : start;
        listener_hear(again.ears, line);
    }
    assert_int_equal(count_events(&again, "command") + again.filed, 0);
    assert_ok(tac_world_save(again.world, &state, &error), &error);
    size_t same = 0;
    while (state.data[same] && state.data[same] == filed->state.data[same])
        same++;
    if (same != state.size || same != filed->state.size)
        fail_msg("the replay has \"%.160s\" for \"%.160s\"", state.data + same - same % 80,
                 filed->state.data + same - same % 80);
    tac_reader_destroy(reader);
    fclose(stream);
    tac_buffer_free(&text);
    tac_buffer_free(&state);
    close_hall(&again);
    return filed->time - start;
}

TEST(every_phrasing_is_answered_and_a_report_then_replays_to_the_same_bytes)
{
    tac_error error;
    tac_room *room = make_bedroom();
    hall place;
    open_hall(&place, room, 0);
    assert_ok(tac_character_create(place.world, &TAC_DEF(tac_character_def, .name = "Kai"), &error).generation, &error);
    for (const struct row *row = rows; row < rows + row_count; row++) {
        if (strstr(row->said, "Rose") || strstr(row->meant, "Rose") || strstr(row->meant, "_re"))
            continue;
        size_t commands = strchr("-?", row->meant[0]) ? 0 : 1;
        for (const char *at = row->meant; (at = strchr(at, ';')); at++)
            commands++;
        say(&place, row->said, true);
        if (count_events(&place, "command") != commands || count_events(&place, "answered") == 0)
            fail_msg("\"%s\" isn't answered, or hasn't %zu commands", row->said, commands);
    }
    say(&place, "bug report: all that", true);
    assert_int_equal(place.filed, 1);
    assert_replays(place.last);
    close_hall(&place);
    tac_room_release(room);
}

TEST(a_report_has_only_the_last_seconds_and_ends_after_two_silent_minutes)
{
    hall place;
    open_hall(&place, NULL, 30);
    for (int i = 0; i < 70; i++)
        let_run(&place, 1);
    say(&place, "Computer, bug report", false);
    let_run(&place, 100);
    say(&place, "it hums", false);
    let_run(&place, 119);
    assert_int_equal(place.filed, 0);
    let_run(&place, 2);
    assert_string_equal(place.last->words, "it hums");
    assert_near(assert_replays(place.last), 1.5 * TAC_RECENT_SECONDS, 0.5 * TAC_RECENT_SECONDS);

    say(&place, "Computer, feature request", false);
    say(&place, "No, cancel the feature request", false);
    let_run(&place, 200);
    assert_int_equal(place.filed, 1);
    close_hall(&place);
}

TEST(a_fault_that_lasts_files_one_report_in_ten_minutes)
{
    hall place;
    open_hall(&place, NULL, 30);
    for (int minute = 0; minute < 12; minute++) {
        events_add(&place.world->sim->events, TAC_EVENT_RESET);
        let_run(&place, 60.1);
        assert_int_equal(place.filed, 1 + minute / 10);
    }
    assert_int_equal(place.last->kind, REPORT_SELF_CHECK);
    close_hall(&place);
}

TEST(a_report_that_files_itself_has_nobodys_words)
{
    hall place;
    open_hall(&place, NULL, 30);
    say(&place, "A \"quokka\" \\", true);
    say(&place, "Quokka é", true);
    events_add(&place.world->sim->events, TAC_EVENT_RESET);
    let_run(&place, 0.1);
    tac_error error;
    char path[PATH_MAX];
    assert_ok(report_write(place.last, scratch_folder, path, &error), &error);
    assert_int_equal(scratch_count(basename(path), "uokka"), 0);
    assert_int_equal(scratch_count(basename(path), "xxxxxxxx\",\"typed\":true"), 2);
    close_hall(&place);
}

static void add_character(hall *self, const char *name, float z)
{
    tac_error error;
    const tac_character_def def = TAC_DEF(tac_character_def, .name = name, .pose = {{0, 0, z}, {0, 0, 0, 1}});
    assert_ok(tac_character_create(self->world, &def, &error).generation, &error);
}

static bool is_frozen(const hall *self, const char *name)
{
    tac_character_state state = TAC_DEF(tac_character_state);
    assert_true(tac_character_get_state(self->world, tac_character_find(self->world, name), &state));
    return state.stasis;
}

TEST(a_stasis_stays_with_the_character_that_it_was_said_for)
{
    hall place;
    open_hall(&place, NULL, 0);
    add_character(&place, "Kai", -1.5f);
    add_character(&place, "Rose", 3);
    say(&place, "Computer, freeze Kai and freeze Rose", false);
    assert_true(is_frozen(&place, "Kai") && is_frozen(&place, "Rose"));
    say(&place, "unfreeze Kai", true);
    say(&place, "freeze Rose", true);
    say(&place, "dismiss Rose", true);
    assert_false(is_frozen(&place, "Kai"));
    say(&place, "return Rose", true);
    assert_true(!is_frozen(&place, "Kai") && is_frozen(&place, "Rose"));
    say(&place, "stasis off", true);
    assert_false(is_frozen(&place, "Rose"));
    close_hall(&place);
}

TEST(several_characters_are_asked_at_once_and_each_finishes_their_errand)
{
    hall place;
    open_hall(&place, NULL, 0);
    add_character(&place, "Kai", -2);
    add_character(&place, "Rose", 2.5f);
    say(&place, "Computer, freeze Kai and Rose", false);
    assert_true(is_frozen(&place, "Kai") && is_frozen(&place, "Rose"));
    say(&place, "unfreeze everyone", true);
    assert_false(is_frozen(&place, "Kai") || is_frozen(&place, "Rose"));
    say(&place, "dismiss Rose", true);
    say(&place, "dismiss everyone", true);
    assert_int_equal(tac_character_next(place.world, (tac_character){0}).generation, 0);
    say(&place, "return the characters", true);
    say(&place, "both of you come here and kneel", true);
    assert_int_equal(listener_count_refusals(place.ears), 0);
    let_run(&place, 12);
    for (const char *const *name = (const char *[]){"Kai", "Rose", NULL}; *name; name++) {
        tac_character_state now = TAC_DEF(tac_character_state);
        assert_true(tac_character_get_state(place.world, tac_character_find(place.world, *name), &now));
        assert_int_equal(now.posture, TAC_RUNG_KNEELING);
    }
    close_hall(&place);
}

TEST(a_real_lamp_that_is_looked_at_is_hidden_and_an_added_one_stays_lit)
{
    json_t *sketch = sketch_rectangle(5, 4);
    sketch_box(sketch, "lamp", (tac_vec3){0, 0, -1.5f}, 0, (tac_vec3){0.4f, 1.6f, 0.4f});
    tac_room *room = sketch_finish(sketch);
    hall place;
    open_hall(&place, room, 0);
    say(&place, "add a lamp behind me", true);
    say(&place, "make the lamp invisible", true);
    const tac_environment *now = tac_world_get_environment(place.world);
    for (size_t i = 0; i < now->finish_count; i++)
        assert_int_equal(now->finishes[i]->visibility == TAC_VISIBILITY_HIDDEN,
                         now->surfaces[i]->label == TAC_LABEL_LAMP);
    assert_true(now->fixtures[0]->lit);
    say(&place, "lights off", true);
    assert_false(tac_world_get_environment(place.world)->fixtures[0]->lit);
    close_hall(&place);
    tac_room_release(room);
}

static void note_remark(void *user, const remark *heard)
{
    char *notes = user;
    snprintf(notes + strlen(notes), TEXT_SIZE - strlen(notes), "%s%s%s;", heard->character,
             heard->is_request ? " asked" : "", heard->refusal ? " in vain" : "");
}

/* Typed to someone, or else spoken. */
static void assert_passed_on(hall *self, const char *to, const char *text, const char *expected)
{
    char notes[TEXT_SIZE] = "";
    listener_set_hearer(self->ears, note_remark, notes);
    tac_world_submit(self->world,
                     &TAC_DEF(tac_command, .kind = TAC_COMMAND_SAY, .player = "ada", .text = text, .character = to,
                              .typed = to != NULL),
                     NULL);
    let_run(self, 1.0 / tac_world_get_def(self->world)->tick_rate);
    listener_set_hearer(self->ears, NULL, NULL);
    if (strcmp(notes, expected) != 0)
        fail_msg("\"%s\" went to \"%s\", and not \"%s\"", text, notes, expected);
}

TEST(talk_goes_to_whom_it_is_for_and_the_computers_words_to_nobody)
{
    static const char *const CASES[][3] = {
        {NULL, "nice weather today", "Kai;"},
        {"Rose", "nice weather today", "Rose;"},
        {NULL, "hey Rose, how are you?", "Rose;"},
        {NULL, "how are you rose", "Rose;"},
        {NULL, "what do you think of Rose?", "Kai;"},
        {NULL, "Rose is quiet today", "Kai;"},
        {"Kai", "Wren Vale, are you there?", "Rose;"},
        {NULL, "Wren, kneel", "Rose asked;"},
        {"Rose", "stand up", "Rose asked;"},
        {"Kai", "make it rain", "Kai;"},
        {NULL, "sit on the couch", "Kai asked in vain;"},
        {NULL, "everyone stop", "Kai asked;Rose asked;"},
        {"Kai", "Computer, kneel", ""},
        {"Kai", "Computer, what is my secret?", ""},
        {"Kai", "Computer", ""},
        {"Kai", "something that it won't understand", ""},
        {NULL, "Computer, bug report", ""},
        {"Kai", "Kai fell through the floor", ""},
        {NULL, "end bug report", ""},
        {NULL, "Computer, dismiss Wren", ""},
        {"Rose", "are you there?", ""},
        {NULL, "Wren, are you there?", ""},
        {NULL, "just us, then", "Kai;"},
        {"Kai", " ", ""},
    };
    hall place;
    open_hall(&place, NULL, 0);
    add_character(&place, "Kai", -1);
    add_character(&place, "Rose", 2.5f);
    listener_set_alias(place.ears, "Rose", "Wren Vale");
    for (size_t i = 0; i < COUNT(CASES); i++)
        assert_passed_on(&place, CASES[i][0], CASES[i][1], CASES[i][2]);
    tac_world_submit(
        place.world,
        &TAC_DEF(tac_command, .kind = TAC_COMMAND_SPEAK, .character = "Kai", .text = "Computer, dismiss Kai"), NULL);
    assert_passed_on(&place, NULL, "still here?", "Kai;");
    close_hall(&place);
}

TEST(what_was_to_follow_a_walk_is_dropped_when_they_are_sent_elsewhere)
{
    for (int performed = 0; performed < 2; performed++) {
        hall place;
        open_hall(&place, NULL, 0);
        add_character(&place, "Kai", -2);
        say(&place, "come here and kneel", true);
        let_run(&place, 0.2);
        const tac_command walk = TAC_DEF(tac_command, .kind = TAC_COMMAND_ACT, .character = "Kai", .action = "walk_to",
                                         .place = &(tac_vec3){-2, 0, -1.2f});
        assert_true((performed ? tac_world_perform : tac_world_submit)(place.world, &walk, NULL));
        listener_follow_acts(place.ears);
        let_run(&place, 8);
        tac_character_state now = TAC_DEF(tac_character_state);
        tac_character_get_state(place.world, tac_character_find(place.world, "Kai"), &now);
        assert_int_equal(now.mode, TAC_MODE_STANDING);
        assert_string_equal(now.action, "");
        close_hall(&place);
    }
}

TEST(spliced_and_damaged_phrasings_are_understood_or_ignored)
{
    size_t understood = 0;
    for (size_t round = 0; round < 3000; round++) {
        const char *head = rows[round % row_count].said, *tail = rows[round * 7919 / 13 % row_count].said;
        const char *space = strchr(tail + round % strlen(tail), ' ');
        char text[TEXT_SIZE];
        size_t size =
            (size_t)snprintf(text, sizeof text, "%.100s%s%.100s", head, round % 3 ? "" : " and", space ? space : "");
        if (round % 5 == 0)
            text[round % size] = (char)(round / 5);
        understood += try_words((const uint8_t *)text, size);
    }
    assert_in_range(understood, 600, 2400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_phrasing_is_answered_and_a_report_then_replays_to_the_same_bytes),
        cmocka_unit_test(a_report_has_only_the_last_seconds_and_ends_after_two_silent_minutes),
        cmocka_unit_test(a_fault_that_lasts_files_one_report_in_ten_minutes),
        cmocka_unit_test_setup_teardown(a_report_that_files_itself_has_nobodys_words, scratch_make, scratch_remove),
        cmocka_unit_test(a_stasis_stays_with_the_character_that_it_was_said_for),
        cmocka_unit_test(several_characters_are_asked_at_once_and_each_finishes_their_errand),
        cmocka_unit_test(a_real_lamp_that_is_looked_at_is_hidden_and_an_added_one_stays_lit),
        cmocka_unit_test(talk_goes_to_whom_it_is_for_and_the_computers_words_to_nobody),
        cmocka_unit_test(what_was_to_follow_a_walk_is_dropped_when_they_are_sent_elsewhere),
        cmocka_unit_test(spliced_and_damaged_phrasings_are_understood_or_ignored),
    };
    return cmocka_run_group_tests(tests, read_table, NULL);
}

#include "phrasings.h"
#include "support/check.h"
#include "voice/grammar.h"
#include "voice/help.h"
#include "voice/report.h"

#include <ctype.h>
#include <jansson.h>

static const char *const NAMES[] = {"Kai", "Rose"};
static const cast_names CAST = {NAMES, COUNT(NAMES), 0};

static int mistakes;

static void append(char *text, const char *more)
{
    assert_true(strlen(text) + strlen(more) < TEXT_SIZE);
    memcpy(text + strlen(text), more, strlen(more) + 1);
}

static void append_values(char *text, const intent *meant)
{
    jtext written = {0};
    jtext_open(&written, '{');
    intent_write(&written, meant);
    jtext_close(&written, '}');
    json_t *object = json_loadb(written.data, written.size, 0, NULL);
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each)) {
        const json_t *value = json_object_iter_value(each);
        const char *key = json_object_iter_key(each);
        char number[24];
        snprintf(number, sizeof number, "%d", (int)json_integer_value(value));
        append(text, strcmp(key, "name") == 0 ? "" : " ");
        append(text, json_is_string(value)    ? json_string_value(value)
                     : json_is_integer(value) ? number
                     : json_is_true(value)    ? key
                                              : "off");
    }
    json_decref(object);
    jtext_free(&written);
}

/* In the table's notation. */
static const char *meaning_of(const char *said, utterance_kind *kind)
{
    static char text[TEXT_SIZE];
    utterance heard;
    grammar_read(said, CAST, false, &heard);
    *kind = heard.kind;
    text[0] = '\0';
    for (size_t i = 0; i < heard.intents.count; i++) {
        append(text, i ? "; " : "");
        append_values(text, &heard.intents.items[i]);
    }
    if (heard.kind == UTTERANCE_REPORT)
        return report_name(heard.report);
    return heard.kind == UTTERANCE_QUESTION ? "?" : text[0] ? text : "-";
}

static void expect(const char *said, const char *meant)
{
    utterance_kind kind;
    const char *found = meaning_of(said, &kind);
    if (strcmp(found, meant) == 0)
        return;
    print_error("\"%s\" gives \"%s\", not \"%s\"\n", said, found, meant);
    mistakes++;
}

static void assert_no_mistakes(void)
{
    int made = mistakes;
    mistakes = 0;
    assert_int_equal(made, 0);
}

static void replace(char *text, const char *old, const char *new)
{
    char result[TEXT_SIZE] = "";
    for (const char *at = text; *at;) {
        bool found = strncmp(at, old, strlen(old)) == 0;
        append(result, found ? new : (char[]){*at, '\0'});
        at += found ? strlen(old) : 1;
    }
    memcpy(text, result, sizeof result);
}

TEST(every_phrasing_means_what_the_table_says)
{
    size_t commands = 0, misses = 0;
    for (const struct row *row = rows; row < rows + row_count; row++) {
        char said[TEXT_SIZE];
        snprintf(said, sizeof said, "Computer, %.100s.", row->said);
        expect(said, row->meant);
        commands += isalpha(row->meant[0]) != 0;
        misses += row->meant[0] == '-';
    }
    assert_no_mistakes();
    print_message("%zu commands and %zu near misses in %zu rows\n", commands, misses, row_count);
    assert_true(commands >= 150 && misses >= 40);
}

TEST(case_punctuation_and_spelling_change_nothing)
{
    static const struct {
        const char *before, *after, *space, *apostrophe;
    } STYLES[] = {
        {"computer ", "", " ", ""},
        {"  Hey, COMPUTER!!! ", "?!", ", ", "'"},
        {"“OK Computer—", "…”", "\xc2\xa0\t", "’"},
        {"computer:", "\n", "-", " "},
    };
    for (const struct row *row = rows; row < rows + row_count; row++) {
        for (size_t style = 0; style < COUNT(STYLES); style++) {
            char words[TEXT_SIZE] = "", said[TEXT_SIZE] = "";
            append(words, row->said);
            replace(words, "colour", style % 2 ? "colour" : "color");
            for (size_t i = 0; words[i]; i++)
                words[i] = (char)(style == 1 || (style == 3 && i % 2) ? toupper(words[i]) : tolower(words[i]));
            replace(words, " ", STYLES[style].space);
            replace(words, "'", STYLES[style].apostrophe);
            append(said, STYLES[style].before);
            append(said, words);
            append(said, STYLES[style].after);
            expect(said, row->meant);
        }
    }
    assert_no_mistakes();
}

TEST(an_off_word_in_any_place_turns_a_switch_off)
{
    static const char *const OFF_WORDS[] = {"off", "stop", "hide", "disable", "end", "no"};
    size_t tried = 0;
    for (const struct row *row = rows; row < rows + row_count; row++) {
        const char *on = strstr(row->meant, " on");
        if (!on || strchr(row->meant, ';'))
            continue;
        char meant[TEXT_SIZE], said[TEXT_SIZE];
        snprintf(meant, sizeof meant, "%.*s off%.20s", (int)(on - row->meant), row->meant, on + 3);
        for (int at = 0, end = (int)strlen(row->said); at <= end; at++) {
            for (size_t i = 0; i < COUNT(OFF_WORDS) && (at == 0 || at == end || row->said[at] == ' '); i++, tried++) {
                snprintf(said, sizeof said, "Computer, %.*s %s %.100s", at, row->said, OFF_WORDS[i], row->said + at);
                expect(said, meant);
            }
        }
    }
    assert_no_mistakes();
    print_message("%zu placings\n", tried);
    assert_true(tried > 400);
}

TEST(without_the_wake_word_only_a_request_to_a_character_is_understood)
{
    size_t requests = 0;
    for (const struct row *row = rows; row < rows + row_count; row++) {
        utterance_kind kind;
        const char *found = meaning_of(row->said, &kind);
        assert_true(kind == UTTERANCE_TALK || kind == UTTERANCE_REQUESTS);
        assert_string_equal(found, kind == UTTERANCE_TALK ? "-" : row->meant);
        requests += kind == UTTERANCE_REQUESTS;

        char said[TEXT_SIZE];
        snprintf(said, sizeof said, "My computer, %.100s", row->said);
        expect(said, "-");
    }
    expect("Computers make it rain", "-");
    expect("Make it rain, computer", "-");
    expect("Come and sit with me.", "sit_with speaker");
    assert_no_mistakes();
    assert_true(requests > 50);
}

TEST(the_wake_word_alone_asks_for_attention)
{
    utterance heard;
    grammar_read("Hey, computer?", CAST, false, &heard);
    assert_int_equal(heard.kind, UTTERANCE_WAKE);
    grammar_read("make it snow", CAST, true, &heard);
    assert_int_equal(heard.kind, UTTERANCE_COMMANDS);
    grammar_read("Never mind.", CAST, true, &heard);
    assert_int_equal(heard.kind, UTTERANCE_NEVER_MIND);
    grammar_read(" ... ", CAST, true, &heard);
    assert_int_equal(heard.kind, UTTERANCE_TALK);
}

static void assert_dictated(dictation words, const char *expected, bool finished)
{
    assert_int_equal(words.end - words.start, strlen(expected));
    assert_memory_equal(words.start, expected, strlen(expected));
    assert_int_equal(words.finished, finished);
}

TEST(talk_about_computers_is_not_for_the_computer)
{
    static const char *const TALK[] = {"Computer science is my major.", "well computer games bore me",
                                       "Computer-generated art is odd", "Computer broke again today"};
    static const char *const OWN[] = {"Computer, science is my major", "Computer - games", "Computer. Games bore me",
                                      "computer make it wibble", "Computer my password is secret"};
    utterance heard;
    for (size_t i = 0; i < COUNT(TALK); i++) {
        grammar_read(TALK[i], CAST, false, &heard);
        assert_int_equal(heard.kind, UTTERANCE_TALK);
        grammar_read(TALK[i], CAST, true, &heard);
        assert_int_equal(heard.kind, UTTERANCE_UNKNOWN);
    }
    for (size_t i = 0; i < COUNT(OWN); i++) {
        grammar_read(OWN[i], CAST, false, &heard);
        assert_int_equal(heard.kind, UTTERANCE_UNKNOWN);
    }
}

TEST(a_report_keeps_its_words_as_they_were_written)
{
    utterance heard;
    grammar_read("Computer, bug report: Kai's \"hand\" <b>stuck</b>. End bug report!", CAST, false, &heard);
    assert_dictated(heard.dictated, "Kai's \"hand\" <b>stuck</b>.", true);
    assert_dictated(grammar_read_dictation("When I save the report it hangs"), "When I save the report it hangs",
                    false);
    assert_dictated(grammar_read_dictation("Computer, end the feature request, please."), "", true);
    assert_dictated(grammar_read_dictation("it fell and bug report"), "it fell", true);
    assert_true(grammar_read_dictation("cancel the bug report").cancelled);

    for (size_t count = MAX_WORDS - 16; count < MAX_WORDS + 2; count++) {
        char text[TEXT_SIZE] = "";
        for (size_t i = 0; i < count; i++)
            append(text, "ab ");
        append(text, "computer end bug report");
        dictation words = grammar_read_dictation(text);
        assert_true(words.finished);
        assert_int_equal(words.end - words.start, 3 * count - 1);
    }
}

TEST(every_example_in_the_help_is_a_command)
{
    size_t examples = 0;
    for (topic each = TOPIC_ALL + 1; each < TOPIC_COUNT; each++) {
        char page[2 * TEXT_SIZE], said[TEXT_SIZE];
        snprintf(page, sizeof page, "%s %s", help_get_page(each)->brief, help_get_page(each)->more);
        for (const char *open = strchr(page, '"'); open; open = strchr(strchr(open + 1, '"') + 1, '"'), examples++) {
            snprintf(said, sizeof said, "Computer, %.*s", (int)strcspn(open + 1, "\""), open + 1);
            utterance_kind kind;
            meaning_of(said, &kind);
            if (kind != UTTERANCE_COMMANDS && kind != UTTERANCE_REPORT)
                fail_msg("\"%s\" is no command", said);
        }
    }
    assert_true(examples > 40);
}

static void add_word(void *user, const char *text)
{
    assert_null(json_object_get(user, text));
    json_object_set_new(user, text, json_true());
}

TEST(the_vocabulary_has_every_word_of_every_command)
{
    json_t *vocabulary = json_object();
    assert_true(grammar_list_words(add_word, vocabulary));
    for (const struct row *row = rows; row < rows + row_count; row++) {
        word next;
        for (const char *at = row->said; isalpha(row->meant[0]) && word_read(at, &next); at = next.end) {
            bool open_ended = !isalpha(next.text[0]) || strncmp(next.text, "kai", 3) == 0;
            if (!open_ended && !json_object_get(vocabulary, next.text))
                fail_msg("\"%s\" isn't listed", next.text);
        }
    }
    json_decref(vocabulary);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_phrasing_means_what_the_table_says),
        cmocka_unit_test(case_punctuation_and_spelling_change_nothing),
        cmocka_unit_test(an_off_word_in_any_place_turns_a_switch_off),
        cmocka_unit_test(without_the_wake_word_only_a_request_to_a_character_is_understood),
        cmocka_unit_test(the_wake_word_alone_asks_for_attention),
        cmocka_unit_test(talk_about_computers_is_not_for_the_computer),
        cmocka_unit_test(a_report_keeps_its_words_as_they_were_written),
        cmocka_unit_test(every_example_in_the_help_is_a_command),
        cmocka_unit_test(the_vocabulary_has_every_word_of_every_command),
    };
    return cmocka_run_group_tests(tests, read_table, NULL);
}

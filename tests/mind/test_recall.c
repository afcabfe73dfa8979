#include "mind/recall.h"
#include "support/persona.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FACTS 200

typedef struct quiz {
    kept_person user;
    struct {
        char line[320];
        const char *fact, *question, *context;
    } items[FACTS];
} quiz;

static persona_ref kai;

static char *cut_field(char **rest)
{
    char *field = *rest, *end = field ? strstr(field, " | ") : NULL;
    *rest = end ? end + strlen(" | ") : NULL;
    if (end)
        *end = '\0';
    return field;
}

static void read_line(FILE *file, char *line, int size)
{
    do
        assert_non_null(fgets(line, size, file));
    while (line[0] == '#');
    line[strcspn(line, "\n")] = '\0';
}

static const quiz *read_quiz(const char *name)
{
    static quiz loaded;
    char path[512];
    snprintf(path, sizeof path, SOURCE_DIR "/tests/mind/recall/%s.txt", name);
    FILE *file = fopen(path, "re");
    assert_non_null(file);
    read_line(file, loaded.items[0].line, sizeof loaded.items[0].line);
    snprintf(loaded.user.name, sizeof loaded.user.name, "%.60s", loaded.items[0].line);
    for (size_t i = 0; i < FACTS; i++) {
        char *rest = loaded.items[i].line;
        read_line(file, rest, sizeof loaded.items[i].line);
        loaded.items[i].fact = cut_field(&rest);
        loaded.items[i].question = cut_field(&rest);
        loaded.items[i].context = cut_field(&rest);
    }
    fclose(file);
    store_set_person(kai.kept, kai.owner, &loaded.user);
    return &loaded;
}

/* Valid until the next call. */
static const char *recall(recall_cue cue)
{
    static char kept[RECALL_WIDE_BUDGET + 1];
    tac_error error;
    char *text = recall_write(kai, &cue, &error);
    assert_ok(text, &error);
    snprintf(kept, sizeof kept, "%s", text);
    free(text);
    assert_true(strlen(kept) <= (cue.wide_budget ? cue.wide_budget : cue.budget ? cue.budget : RECALL_BUDGET));
    return kept;
}

static const quiz *learn(const char *name)
{
    const quiz *set = read_quiz(name);
    tac_error error;
    assert_ok(store_clear_persona(kai, &error), &error);
    for (size_t i = 0; i < FACTS; i++)
        add_memory(kai, (kept_memory){.kind = MEMORY_FACT, .text = set->items[i].fact});
    return set;
}

static int take_quiz(const char *name, size_t budget, size_t wide_budget)
{
    const quiz *set = learn(name);
    int found = 0, widened = 0;
    /* Out of order, so that being new or just used helps no fact. */
    for (size_t asked = 0, i = 0; asked < FACTS; asked++, i = (i + 77) % FACTS) {
        const char *text = recall(
            (recall_cue){set->items[i].question, set->items[i].context, .budget = budget, .wide_budget = wide_budget});
        found += strstr(text, set->items[i].fact) != NULL;
        widened += strlen(text) > budget;
    }
    print_message("%s, in %zu bytes, and up to %zu for %d: %d of %d\n", name, budget, wide_budget, widened, found,
                  FACTS);
    return found;
}

TEST(of_200_facts_never_tuned_on_the_one_asked_about_is_in_the_prompt)
{
    assert_above(take_quiz("unseen", RECALL_BUDGET, RECALL_WIDE_BUDGET), 0.95 * FACTS);
}

/* Only with RECALL_SWEEP in the environment. It prints the figures of docs/memory.md. */
TEST(of_200_facts_the_one_asked_about_is_in_the_usual_budget)
{
    assert_above(take_quiz("first", RECALL_BUDGET, 0), 0.95 * FACTS);
    const char *const names[] = {"first", "second", "unseen"};
    const size_t budgets[][2] = {
        {1000, 0}, {RECALL_BUDGET, 0}, {RECALL_BUDGET, 5000}, {RECALL_BUDGET, RECALL_WIDE_BUDGET}};
    for (size_t i = 0; i < 12; i++)
        take_quiz(names[i / 4], budgets[i % 4][0], budgets[i % 4][1]);
}

TEST(only_a_personal_question_with_no_clear_answer_gets_the_wide_budget)
{
    learn("first");
    const char *const usual[] = {"How are you?", "I had a long day.", "What's the tallest volcano?",
                                 "What is my dog called?", "what did i say"};
    const char *const wide[] = {"What's my pet peeve?", "so do i own a submarine", "Has Gordon been to the moon?"};
    for (size_t i = 0; i < sizeof usual / sizeof *usual; i++)
        assert_below(strlen(recall((recall_cue){usual[i], .wide_budget = RECALL_WIDE_BUDGET})), RECALL_BUDGET);
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++)
        assert_above(strlen(recall((recall_cue){wide[i], .wide_budget = RECALL_WIDE_BUDGET})), 2 * RECALL_BUDGET);
}

static bool comes_first(recall_cue cue, const char *part)
{
    const char *line = strchr(recall(cue), '\n'), *found = line ? strstr(line, part) : NULL;
    return found && found < strchr(line + 1, '\n');
}

TEST(relevance_beats_use_and_use_breaks_ties)
{
    add_memory(kai, (kept_memory){.text = "The dog next door barks.", .uses = 100000, .locked = true});
    add_memory(kai, (kept_memory){.text = "Their dog is called Biscuit."});
    add_memory(kai, (kept_memory){.text = "They like plums.", .uses = 5});
    int64_t pears = add_memory(kai, (kept_memory){.text = "They like pears."});
    assert_true(comes_first((recall_cue){.words = "What's my dog's name?"}, "Biscuit"));
    assert_true(comes_first((recall_cue){.words = "Which fruit?"}, "plums"));
    for (int i = 0; i < 8; i++)
        recall((recall_cue){.words = "pears"});
    assert_true(comes_first((recall_cue){.words = "Which fruit?"}, "pears"));
    char label[32];
    snprintf(label, sizeof label, "\n[%d] ", (int)pears);
    assert_contains(recall((recall_cue){.words = "pears", .only_relevant = true}), label);
    assert_string_equal(recall((recall_cue){.words = "submarine", .only_relevant = true}), "");
}

TEST(the_line_before_says_who_she_is_but_does_not_outrank_a_new_subject)
{
    learn("first");
    const char *before = "Your best friend Priya moved to Toronto last spring.";
    assert_true(comes_first((recall_cue){.words = "And how much do I owe her?", before}, "forty pounds"));
    assert_true(comes_first((recall_cue){.words = "Why did she?", before}, "Priya"));
    assert_true(comes_first((recall_cue){.words = "What's my zodiac?", before}, "Pisces"));
}

TEST(a_short_word_finds_its_plural)
{
    const char *const forms[][2] = {{"jay", "Two jays."}, {"ewes", "One ewe."}, {"axe", "Three axes."}};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        add_memory(kai, (kept_memory){.text = forms[i][1]});
        assert_contains(recall((recall_cue){.words = forms[i][0], .only_relevant = true}), forms[i][1]);
    }
}

TEST(a_guest_is_reminded_of_their_own_facts_first)
{
    add_memory(kai, (kept_memory){.kind = MEMORY_FACT, .about = "Ben", .text = "Has a cat."});
    add_memory(kai, (kept_memory){.kind = MEMORY_FACT, .text = "Has a cat."});
    assert_true(comes_first((recall_cue){"Do I have a pet?", .speaker = "ben"}, "(Ben) Has a cat."));
    assert_true(comes_first((recall_cue){.words = "Do I have a pet?"}, "(the user) Has a cat."));
}

TEST(what_was_said_long_ago_is_found_until_it_is_deleted)
{
    int64_t told = add_line(kai, (kept_line){.speaker = "Ada", .text = "My locker's code is 4471."}), last = 0;
    for (int i = 0; i < 100; i++)
        last = add_line(kai, (kept_line){.speaker = "Ada", .text = i % 2 ? "What's my locker's code?" : "Nice day."});
    const recall_cue cue = {"What's my locker's code?", .before_line = last};
    assert_true(comes_first(cue, "4471"));
    assert_null(strstr(recall((recall_cue){cue.words, .before_line = told}), "4471"));
    assert_true(store_remove_line(kai, told, &(tac_error){0}));
    assert_null(strstr(recall(cue), "4471"));
}

TEST(a_long_entry_is_recalled_in_part_and_a_locked_memory_always)
{
    char entry[JOURNAL_TEXT_SIZE] = "";
    for (size_t i = 0, size = 0; i < 150; i++)
        size += (size_t)snprintf(entry + size, sizeof entry - size, i == 90 ? "We saw\na heron. " : "Été très chaud. ");
    add_memory(kai, (kept_memory){.text = "Never mention the wedding.", .locked = true});
    for (int i = 0; i < 100; i++) {
        char text[32];
        snprintf(text, sizeof text, "Bird %d flew past.", i);
        add_memory(kai, (kept_memory){.text = text});
    }
    add_memory(kai, (kept_memory){.kind = MEMORY_JOURNAL, .text = entry});
    const char *text = recall((recall_cue){"Was that bird a heron?", .budget = 1000});
    assert_contains(text, "We saw a heron.");
    assert_contains(text, "Never mention the wedding.");
}

TEST(any_bytes_are_only_words_and_any_budget_is_kept)
{
    static char long_words[LINE_TEXT_SIZE];
    for (size_t i = 0, size = 0; size < sizeof long_words - 32; i++)
        size += (size_t)snprintf(long_words + size, 32, "w%zu漢 ", i);
    add_memory(kai, (kept_memory){.text = "The sign read NEAR(\"a\" OR b*) -c: 100%"});
    int64_t next = 1 + add_line(kai, (kept_line){.text = "sign \xff\xe2\x80 \xf0"});
    const char *const odd[] = {"\"",   "NEAR(",        "* OR",     "text:", "'); --",
                               "%s%n", "\xff\xe2\x80", "\xcc\x81", "",      long_words};
    for (size_t i = 0; i < sizeof odd / sizeof *odd; i++)
        assert_contains(recall((recall_cue){odd[i], odd[i], .before_line = next}), "NEAR(\"a\" OR b*) -c: 100%");
    for (size_t budget = 1; budget < 220; budget += 3)
        recall((recall_cue){"sign", .before_line = next, .budget = budget});
}

static int open_kai(__attribute__((unused)) void **state)
{
    kai = open_persona(NULL);
    return 0;
}

static int close_kai(__attribute__((unused)) void **state)
{
    store_close(kai.kept);
    return 0;
}

#define WITH_KAI(name) cmocka_unit_test_setup_teardown(name, open_kai, close_kai)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_KAI(of_200_facts_never_tuned_on_the_one_asked_about_is_in_the_prompt),
        WITH_KAI(only_a_personal_question_with_no_clear_answer_gets_the_wide_budget),
        WITH_KAI(relevance_beats_use_and_use_breaks_ties),
        WITH_KAI(the_line_before_says_who_she_is_but_does_not_outrank_a_new_subject),
        WITH_KAI(a_short_word_finds_its_plural),
        WITH_KAI(a_guest_is_reminded_of_their_own_facts_first),
        WITH_KAI(what_was_said_long_ago_is_found_until_it_is_deleted),
        WITH_KAI(a_long_entry_is_recalled_in_part_and_a_locked_memory_always),
        WITH_KAI(any_bytes_are_only_words_and_any_budget_is_kept),
    };
    const struct CMUnitTest sweep[] = {WITH_KAI(of_200_facts_the_one_asked_about_is_in_the_usual_budget)};
    return getenv("RECALL_SWEEP") ? cmocka_run_group_tests(sweep, NULL, NULL)
                                  : cmocka_run_group_tests(tests, NULL, NULL);
}

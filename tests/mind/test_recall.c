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

static bool recalls(recall_cue cue, const char *part)
{
    tac_error error;
    char *text = recall_write(kai, &cue, &error);
    assert_ok(text, &error);
    assert_true(strlen(text) <= (cue.budget ? cue.budget : RECALL_BUDGET));
    bool found = strstr(text, part) != NULL;
    free(text);
    return found;
}

/* RECALL_BUDGET in the environment tries another budget, and lists the misses. */
static double take_quiz(const char *name)
{
    const quiz *set = read_quiz(name);
    const char *budget = getenv("RECALL_BUDGET");
    for (size_t i = 0; i < FACTS; i++)
        add_memory(kai, (kept_memory){.kind = MEMORY_FACT, .text = set->items[i].fact});
    size_t found = 0;
    /* Out of order, so that being new or just used helps no fact. */
    for (size_t asked = 0, i = 0; asked < FACTS; asked++, i = (i + 77) % FACTS) {
        const recall_cue cue = {set->items[i].question, set->items[i].context,
                                .budget = budget ? strtoul(budget, NULL, 10) : 0};
        bool hit = recalls(cue, set->items[i].fact);
        found += hit;
        if (!hit && budget)
            print_message("missed: %s | %s\n", set->items[i].fact, set->items[i].question);
    }
    print_message("%s: %zu of %d\n", name, found, FACTS);
    return (double)found / FACTS;
}

TEST(of_200_facts_the_one_asked_about_is_in_the_prompt)
{
    assert_above(take_quiz("tuned"), 0.95);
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
        WITH_KAI(of_200_facts_the_one_asked_about_is_in_the_prompt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

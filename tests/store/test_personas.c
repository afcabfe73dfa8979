#include "store/animations.h"
#include "store/dossier.h"
#include "store/habits.h"
#include "support/persona.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static persona_ref kai;
static tac_error error;

static void restart(void)
{
    store_close(kai.kept);
    kai = open_persona(scratch_folder);
}

/* Their texts, newest first, each followed by '|'. Valid until the next call. */
static const char *list_memories(memory_kind kind)
{
    static char texts[65536];
    kept_memory *list;
    assert_ok(store_get_memories(kai, 1U << kind, &list, &error), &error);
    size_t size = (size_t)snprintf(texts, sizeof texts, "|");
    for (const kept_memory *each = list; each; each = each->next)
        size += (size_t)snprintf(texts + size, sizeof texts - size, "%s|", each->text);
    store_free_memories(list);
    return texts;
}

TEST(all_that_is_theirs_survives_a_restart_with_the_message_that_got_no_reply)
{
    restart();
    add_line(kai, (kept_line){.text = "Hello."});
    add_line(kai, (kept_line){.status = LINE_WAITING, .speaker = "Ada", .text = "Still there?"});
    add_memory(kai, (kept_memory){.kind = MEMORY_FACT, .text = "Ada rows."});
    uint64_t felt[2] = {1, 4}, more[2] = {2, 0};
    assert_ok(store_use_habit(kai, "rest_arm", &error) && store_use_habit(kai, "rest_arm", &error) &&
                  store_put_animation(kai, "Bow", "[1]", &error) && store_add_experience(kai, felt, &error),
              &error);
    store_set_mood(kai, -0.25f, 0.75f);
    restart();

    kept_line *waiting;
    kept_habits habits;
    kept_mood mood;
    assert_ok(store_get_lines(kai, (line_filter){.statuses = 1U << LINE_WAITING}, &waiting, &error), &error);
    assert_ok(store_get_habits(kai, &habits, &error), &error);
    assert_ok(store_get_mood(kai, &mood, &error), &error);
    assert_ok(store_add_experience(kai, more, &error), &error);
    kept_animation *bow = store_get_animation(kai, "bow", &error);
    assert_true(waiting && !waiting->next && strcmp(waiting->text, "Still there?") == 0);
    assert_true(bow && strcmp(bow->keyframes, "[1]") == 0);
    assert_string_equal(list_memories(MEMORY_FACT), "|Ada rows.|");
    assert_true(habits.count == 1 && habits.items[0].weight == 2 && more[0] == 3 && more[1] == 4);
    assert_near(mood.valence, -0.25, 1e-3);
    assert_near(mood.energy, 0.75, 1e-3);
    store_free_lines(waiting);
    store_free_animations(bow);
}

TEST(the_same_thing_in_other_words_is_merged_and_a_different_thing_is_not)
{
    static const struct {
        const char *first, *second, *kept; /* NULL keeps both */
    } pairs[] = {
        {"Ada's favourite colour is teal.", "the user’s favorite color is TEAL", "|Ada's favourite colour is teal.|"},
        {"Has a dog.", "Ada has a dog called Rex.", "|Ada has a dog called Rex.|"},
        {"Ada has a dog named Rex.", "Ada has a dog!", "|Ada has a dog named Rex.|"},
        {"Ada likes tea.", "Ada doesn't like tea.", NULL},
        {"Ada likes tea.", "Ada's sister likes tea.", NULL},
        {"Ada likes tea.", "Ada likes tea cosies.", NULL},
        {"Ben owes Cy money.", "Cy owes Ben money.", NULL},
        {"Ada's blood is A+.", "Ada's blood is A-.", NULL},
        {"The dose is 1.5 ml.", "The dose is 15 ml.", NULL},
    };
    store_set_person(kai.kept, kai.owner, &(kept_person){"Ada", ""});
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        assert_ok(store_clear_memories(kai, MEMORY_FACT, &error), &error);
        int64_t first = add_memory(kai, (kept_memory){.kind = MEMORY_FACT, .about = "ada", .text = pairs[i].first});
        int64_t second = add_memory(kai, (kept_memory){.kind = MEMORY_FACT, .text = pairs[i].second});
        assert_int_equal(first == second, pairs[i].kept != NULL);
        if (pairs[i].kept)
            assert_string_equal(list_memories(MEMORY_FACT), pairs[i].kept);
    }
}

TEST(the_model_cannot_change_remove_unlock_or_reword_a_locked_memory)
{
    int64_t id = add_memory(kai, (kept_memory){.text = "Ada rows.", .locked = true});
    assert_false(store_change_memory(kai, id, (memory_change){.text = "Ada sails."}, MEMORY_BY_MODEL, &error));
    assert_false(store_change_memory(kai, id, (memory_change){.locked = &(bool){false}}, MEMORY_BY_MODEL, &error));
    assert_false(store_remove_memory(kai, id, MEMORY_BY_MODEL, &error));
    assert_contains(error.message, "is locked");
    add_memory(kai, (kept_memory){.text = "Ada rows and sails."});
    assert_string_equal(list_memories(MEMORY_PLAIN), "|Ada rows and sails.|Ada rows.|");
    assert_ok(store_remove_memory(kai, id, MEMORY_BY_USER, &error), &error);
}

static bool run_sql(dossier *self, void *sql)
{
    return dossier_run(self, sql, NULL, NULL, NULL);
}

#define MEMORIES "memories (persona, kind, locked, uses, time, used, about, text)"
#define LINES "lines (persona, kind, status, time, speaker, text, detail)"

/* `row` may use n, from 1 to `count`, which in an empty table is its id. */
static void insert_many(const char *table, int count, const char *row)
{
    char sql[512];
    snprintf(sql, sizeof sql,
             "WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < %d) "
             "INSERT INTO %s SELECT ?1, %s FROM up",
             count, table, row);
    assert_ok(dossier_write(kai, run_sql, sql, &error), &error);
}

TEST(at_the_cap_the_oldest_that_is_neither_locked_nor_used_makes_room)
{
    insert_many(MEMORIES, STORE_MAX_MEMORIES, "0, n = 1, n = 2, n, 0, '', seal('Note ' || n, 'memories.text', n, ?1)");
    add_memory(kai, (kept_memory){.text = "New"});
    assert_contains(list_memories(MEMORY_PLAIN), "|Note 4|Note 2|Note 1|");
    assert_contains(list_memories(MEMORY_PLAIN), "|New|Note 1000|");
    assert_ok(dossier_write(kai, run_sql, (char[]){"UPDATE memories SET locked = 1"}, &error), &error);
    assert_false(store_add_memory(kai, &(kept_memory){.text = "Newer"}, NULL, &error));
    assert_int_equal(error.code, TAC_ERROR_LIMIT);
    add_memory(kai, (kept_memory){.kind = MEMORY_FACT, .text = "Another kind has room of its own."});
}

TEST(past_the_cap_the_oldest_line_goes)
{
    insert_many(LINES, STORE_MAX_LINES, "0, 0, n, '', iif(n < 9, seal(n, 'lines.text', n, ?1), ''), ''");
    add_line(kai, (kept_line){.text = "Newest"});
    kept_line *oldest;
    assert_ok(store_get_lines(kai, (line_filter){.before = 3}, &oldest, &error), &error);
    assert_true(oldest && !oldest->next && strcmp(oldest->text, "2") == 0);
    store_free_lines(oldest);
}

TEST(the_mind_can_tell_the_users_changes_from_its_own_and_brings_nothing_back)
{
    const persona_changes before = store_get_changes(kai.kept);
    kept_line reply = {.id = add_line(kai, (kept_line){.status = LINE_STREAMING}), .text = "Well."};
    kept_persona same;
    assert_ok(store_get_persona_for(kai.kept, kai.owner, "kai", &same, &error), &error);
    const persona_changes own = store_get_changes(kai.kept);
    assert_memory_equal(&own, &before, sizeof before);

    assert_ok(store_clear_lines(kai, &error), &error);
    assert_int_not_equal(store_get_changes(kai.kept).history, before.history);
    assert_false(store_put_line(kai, &reply, &error));
    assert_ok(store_remove_persona(kai, &error), &error);
    assert_int_not_equal(store_get_changes(kai.kept).personas, before.personas);
    assert_false(store_put_line(kai, &(kept_line){.text = "Late."}, &error));
    assert_int_equal(error.code, TAC_ERROR_NOT_FOUND);
}

TEST(another_user_can_neither_read_nor_change_a_persona)
{
    const persona_ref theirs = {kai.kept, kai.owner + 1, kai.id};
    kept_persona found = {.id = kai.id, .name = "Taken"};
    kept_line *lines;
    assert_false(store_put_persona(kai.kept, theirs.owner, &found, &error) ||
                 store_get_persona(theirs, &found, &error) ||
                 store_get_lines(theirs, (line_filter){0}, &lines, &error) || store_remove_persona(theirs, &error));
    assert_ok(store_remove_personas(kai.kept, theirs.owner, &error) && store_get_persona(kai, &found, &error), &error);
    assert_string_equal(found.name, "Kai");
}

/* Rows that grow and shrink make SQLite move others between pages, which is when it could leave copies. They are
 * put in unsealed, so that a copy can be recognised. */
TEST(what_is_deleted_or_corrected_is_gone_from_the_file)
{
    restart();
    insert_many(MEMORIES, 600,
                "n % 3, 0, 0, n, 0, '', iif(n % 3, 'kept', 'secret') || printf('%.*c', n * 37 % 300, '.')");
    insert_many(LINES, 600, "0, 0, n, '', 'secret' || printf('%.*c', n * 91 % 700, '.'), ''");
    char shuffle[] =
        "UPDATE memories SET uses = 1000000, text = text || printf('%.*c', id * 53 % 200, '.') WHERE id % 7 < 3";
    char thin[] = "DELETE FROM memories WHERE kind = 1 AND id % 5 > 0";
    assert_ok(dossier_write(kai, run_sql, shuffle, &error) && dossier_write(kai, run_sql, thin, &error), &error);
    int64_t corrected = add_memory(kai, (kept_memory){.kind = MEMORY_FACT, .text = "A secret."});
    assert_above(scratch_count(STORE_FILE, "secret"), 700);
    assert_ok(store_clear_memories(kai, MEMORY_PLAIN, &error) && store_clear_lines(kai, &error) &&
                  store_change_memory(kai, corrected, (memory_change){.text = "None."}, MEMORY_BY_USER, &error),
              &error);
    assert_below(scratch_count(STORE_FILE, "secret"), 10);
    restart();
    assert_int_equal(scratch_count(STORE_FILE, "secret"), 0);
}

TEST(a_name_from_talk_can_be_corrected_by_talk_but_one_from_the_settings_stays)
{
    assert_true(store_learn_name(kai.kept, kai.owner, "Ada") && store_learn_name(kai.kept, kai.owner, "Beth"));
    store_set_person(kai.kept, kai.owner, &(kept_person){"Beth", ""});
    assert_false(store_learn_name(kai.kept, kai.owner, "Cleo"));
    const kept_person user = store_get_person(kai.kept, kai.owner);
    assert_string_equal(user.name, "Beth");
}

static int begin(void **state)
{
    kai = open_persona(NULL);
    return scratch_make(state);
}

static int end(void **state)
{
    store_close(kai.kept);
    return scratch_remove(state);
}

#define WITH_KAI(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_KAI(all_that_is_theirs_survives_a_restart_with_the_message_that_got_no_reply),
        WITH_KAI(the_same_thing_in_other_words_is_merged_and_a_different_thing_is_not),
        WITH_KAI(the_model_cannot_change_remove_unlock_or_reword_a_locked_memory),
        WITH_KAI(at_the_cap_the_oldest_that_is_neither_locked_nor_used_makes_room),
        WITH_KAI(past_the_cap_the_oldest_line_goes),
        WITH_KAI(the_mind_can_tell_the_users_changes_from_its_own_and_brings_nothing_back),
        WITH_KAI(another_user_can_neither_read_nor_change_a_persona),
        WITH_KAI(what_is_deleted_or_corrected_is_gone_from_the_file),
        WITH_KAI(a_name_from_talk_can_be_corrected_by_talk_but_one_from_the_settings_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

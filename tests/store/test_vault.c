#include "store/dossier.h"
#include "store/forum.h"
#include "store/room_text.h"
#include "support/scratch.h"

#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

static store *kept;
static tac_error error;

static void reopen(void)
{
    store_close(kept);
    kept = store_open(scratch_folder, &error);
    assert_ok(kept, &error);
}

static int run_script(sqlite3 *connection, void *sql)
{
    return sqlite3_exec(connection, sql, NULL, NULL, NULL);
}

static void run(const char *sql)
{
    assert_ok(store_write(kept, run_script, (void *)sql, &error), &error);
}

static char answer[32];

static int copy_answer(sqlite3_stmt *row, void *user)
{
    (void)user;
    snprintf(answer, sizeof answer, "%s", sql_get_text(row, 0));
    return SQLITE_OK;
}

static int run_query(sqlite3 *connection, void *sql)
{
    return sql_run(connection, sql, NULL, copy_answer, NULL);
}

/* Valid until the next call. */
static const char *ask(const char *sql)
{
    assert_ok(store_read(kept, run_query, (void *)sql, &error), &error);
    return answer;
}

static jtext reply;

static history_reader *reader(store_user user)
{
    static history_reader who;
    jtext_clear(&reply);
    who = (history_reader){kept, user, "main", READER_MEMBER, .reply = &reply};
    return &who;
}

static const char *search(store_user user, const char *words)
{
    assert_ok(store_search_history(reader(user), words, -1, (history_page){0, 10}, &error), &error);
    return jtext_finish(&reply, &error);
}

static int64_t say(store_user author, const char *text)
{
    kept_text said = {.author = author, .name = "ada", .text = text};
    assert_ok(store_add_text(kept, "main", &said, &error), &error);
    return said.id;
}

/* Without secure_delete, and with rows that have moved, so that its free space is full of old copies. */
static const char VERSION_4_ROWS[] = "PRAGMA secure_delete = OFF;"
                                     "INSERT INTO settings VALUES (1, 'provider.main', 'sk-quokka');"
                                     "INSERT INTO personas VALUES (1, 1, 'kai', 'Kai', 'they', '', 'Fond of a quokka');"
                                     "WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 300)"
                                     "  INSERT INTO lines SELECT n, 1, 0, 0, n, 'quokka', 'quokka ' || n, "
                                     "printf('quokka%.*c', n * 37 % 900, '.') FROM up;"
                                     "INSERT INTO memories SELECT id, 1, id % 3, 0, 0, id, 0, speaker, text FROM lines;"
                                     "UPDATE lines SET detail = detail || detail WHERE id % 3 = 0;"
                                     "DELETE FROM lines WHERE id % 4 = 1;";

TEST(a_database_from_before_encryption_opens_whole_and_keeps_no_clear_copy)
{
    database old;
    assert_ok(database_open(&old, scratch_folder, (migrations){store_migrations.steps, 4}, &error), &error);
    assert_int_equal(run_script(old.connection, (void *)VERSION_4_ROWS), SQLITE_OK);
    database_close(&old);
    assert_int_equal(remove(scratch_path(VAULT_KEY_FILE)), 0);
    assert_above(scratch_count(STORE_FILE, "quokka"), 1000);

    reopen();
    assert_int_equal(scratch_count(STORE_FILE, "quokka"), 0);
    assert_int_not_equal(access(scratch_path(STORE_FILE "-journal"), F_OK), 0);
    const persona_ref kai = {kept, STORE_LOCAL_USER, 1};
    kept_persona persona;
    kept_line *line;
    char key[16];
    assert_ok(store_get_persona(kai, &persona, &error), &error);
    assert_ok(store_get_lines(kai, (line_filter){.limit = 1}, &line, &error), &error);
    assert_true(store_get_setting(kept, STORE_LOCAL_USER, "provider.main", key, sizeof key));
    assert_string_equal(key, "sk-quokka");
    assert_string_equal(persona.personality, "Fond of a quokka");
    assert_true(strcmp(line->text, "quokka 300") == 0 && strcmp(line->speaker, "quokka") == 0 && *line->detail);
    store_free_lines(line);
    assert_contains(search(STORE_LOCAL_USER, "299"), "quokka 299");
}

static void assert_refused(const char *cause)
{
    size_t size, later_size;
    char *before = scratch_read(STORE_FILE, &size);
    assert_null(store_open(scratch_folder, &error));
    assert_contains(error.message, cause);
    char *after = scratch_read(STORE_FILE, &later_size);
    assert_true(size == later_size && memcmp(before, after, size) == 0);
    free(before);
    free(after);
}

TEST(a_missing_or_wrong_key_is_an_error_that_changes_nothing)
{
    reopen();
    say(STORE_LOCAL_USER, "Still here");
    store_close(kept);
    kept = NULL;
    struct stat status;
    assert_true(stat(scratch_path(VAULT_KEY_FILE), &status) == 0 && (status.st_mode & 0777) == 0600);
    assert_int_equal(rename(scratch_path(VAULT_KEY_FILE), scratch_path("elsewhere")), 0);
    assert_refused("tactus.key is missing");
    assert_int_not_equal(access(scratch_path(VAULT_KEY_FILE), F_OK), 0);
    assert_ok(vault_key_write(scratch_path(VAULT_KEY_FILE), &(vault_key){{1}}, &error), &error);
    assert_refused("holds another key");
    scratch_put(VAULT_KEY_FILE, "tactus-key-1 00");
    assert_refused("isn't a key");

    setenv(VAULT_KEY_VARIABLE, scratch_path("elsewhere"), 1);
    reopen();
    unsetenv(VAULT_KEY_VARIABLE);
    assert_contains(search(STORE_LOCAL_USER, "here"), "Still here");
}

static void append_text(void *texts, const kept_text *said)
{
    jtext_string(texts, said->text);
}

TEST(a_value_that_was_changed_or_moved_costs_only_its_row)
{
    reopen();
    static const char *const texts[] = {"one", "two", "three", "four", "five", "six"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        say(STORE_LOCAL_USER, texts[i]);
    store_set_setting(kept, STORE_LOCAL_USER, "sky", "on");
    run("INSERT INTO users (id, name) VALUES (2, 'ben');"
        "UPDATE texts SET text = (SELECT text FROM texts WHERE id = 1) WHERE id = 2;"
        "UPDATE texts SET text = substr(text, 1, length(text) - 1) WHERE id = 3;"
        "UPDATE texts SET author = 2 WHERE id = 4;"
        "UPDATE texts SET text = name WHERE id = 5;"
        "INSERT INTO settings SELECT 2, key, value FROM settings");
    reopen();
    assert_ok(store_list_texts(kept, "main", STORE_LOCAL_USER, 10, append_text, reader(0)->reply, &error), &error);
    assert_string_equal(jtext_finish(&reply, &error),
                        "\"one\",\"[damaged]\",\"[damaged]\",\"[damaged]\",\"[damaged]\",\"six\"");
    char value[4];
    assert_true(store_get_setting(kept, STORE_LOCAL_USER, "sky", value, sizeof value));
    assert_false(store_get_setting(kept, 2, "sky", value, sizeof value));
}

static char *export_history(store_user author)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    assert_ok(store_export_history(kept, author, out, &error), &error);
    fclose(out);
    return text;
}

TEST(a_deleted_user_takes_their_words_out_of_the_index_and_leaves_those_of_others)
{
    reopen();
    run("INSERT INTO users (id, name) VALUES (2, 'ben')");
    say(2, "Marmalade");
    assert_ok(store_add_thread(reader(2), "members", "Picnic", "Sandwiches", &error) &&
                  store_add_thread(reader(2), "room", "Unanswered", "Anybody", &error) &&
                  store_add_post(reader(1), 1, "Lemonade", &error),
              &error);
    char *exported = export_history(2);
    assert_true(strstr(exported, "Marmalade") && strstr(exported, "Picnic") && strstr(exported, "Anybody") &&
                !strstr(exported, "Lemonade"));
    free(exported);
    const char *hash = ask("SELECT substr(hashes, 4, 13) FROM words WHERE rowid = 4"); /* its start may be shared */
    assert_above(scratch_count(STORE_FILE, hash), 1);

    store_set_setting(kept, 2, "sky", "on");
    run("DELETE FROM users WHERE id = 2");
    store_set_setting(kept, 2, "sky", "too late");
    assert_ok(store_flush(kept, &error), &error);
    store_scrub_now(kept);
    assert_int_equal(scratch_count(STORE_FILE, hash), 0);
    assert_string_equal(ask("SELECT count(*) FROM words"), "1");
    assert_string_equal(ask("SELECT count(*) FROM threads"), "1");
    assert_contains(search(1, "lemonade"), "\"title\":\"\"");
}

TEST(past_the_limits_a_post_is_refused_and_the_oldest_message_goes)
{
    kept = store_open(NULL, &error);
    say(STORE_LOCAL_USER, "Oldest");
    say(STORE_LOCAL_USER, "Older");
    run("UPDATE texts SET serial = 100000 WHERE id = 2");
    say(STORE_LOCAL_USER, "Newest");
    assert_string_equal(ask("SELECT min(id) FROM texts"), "2");

    assert_ok(store_add_thread(reader(1), "members", "Long", "First", &error), &error);
    run("WITH RECURSIVE up (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM up WHERE n < 2000)"
        "  INSERT INTO posts (thread, author, text) SELECT 1, 1, seal('More', 'posts.text', n, 1, 1) FROM up");
    assert_false(store_add_post(reader(1), 1, "One too many", &error));
    assert_contains(error.message, "at most 2000 posts");

    char *exported = export_history(STORE_LOCAL_USER);
    json_t *parsed = json_loads(exported, 0, NULL);
    assert_int_equal(json_array_size(json_object_get(parsed, "posts")), THREAD_MAX_POSTS);
    json_decref(parsed);
    free(exported);
}

static int end(void **state)
{
    store_close(kept);
    kept = NULL;
    jtext_free(&reply);
    return scratch_remove(state);
}

#define IN_FOLDER(name) cmocka_unit_test_setup_teardown(name, scratch_make, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_database_from_before_encryption_opens_whole_and_keeps_no_clear_copy),
        IN_FOLDER(a_missing_or_wrong_key_is_an_error_that_changes_nothing),
        IN_FOLDER(a_value_that_was_changed_or_moved_costs_only_its_row),
        IN_FOLDER(a_deleted_user_takes_their_words_out_of_the_index_and_leaves_those_of_others),
        IN_FOLDER(past_the_limits_a_post_is_refused_and_the_oldest_message_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

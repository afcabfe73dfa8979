#include "store/places.h"
#include "store/store_parts.h"
#include "support/check.h"
#include "support/scratch.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILE_ROOM 524288

static char path[64];

typedef struct contents {
    size_t size;
    char bytes[FILE_ROOM];
} contents;

static contents before, after;

static void read_file(contents *into)
{
    FILE *file = fopen(path, "rbe");
    assert_non_null(file);
    into->size = fread(into->bytes, 1, FILE_ROOM, file);
    fclose(file);
}

static void assert_untouched(void)
{
    read_file(&after);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.bytes, before.bytes, before.size);
}

/* As another program would. */
static int64_t ask_file(const char *sql)
{
    sqlite3 *connection;
    int64_t number = -1;
    assert_int_equal(sqlite3_open(path, &connection), SQLITE_OK);
    assert_int_equal(sql_run(connection, sql, NULL, sql_read_number, &number), SQLITE_OK);
    sqlite3_close(connection);
    return number;
}

static store *open_store(const char *where)
{
    tac_error error;
    store *opened = store_open(where, &error);
    assert_ok(opened, &error);
    return opened;
}

static void assert_refused(const char *cause)
{
    tac_error error;
    assert_null(store_open(scratch_folder, &error));
    assert_contains(error.message, cause);
    assert_contains(error.message, path);
}

static const char *get(store *kept, const char *key)
{
    static char value[64];
    return store_get_setting(kept, STORE_LOCAL_USER, key, value, sizeof value) ? value : "(none)";
}

static void set_and_close(store *kept, const char *key, const char *value)
{
    store_set_setting(kept, STORE_LOCAL_USER, key, value);
    assert_string_equal(get(kept, key), value);
    store_close(kept);
}

static int read_sky(sqlite3 *connection, void *count)
{
    return sql_run(connection, "SELECT count(*) FROM settings WHERE key LIKE 'sky%'", NULL, sql_read_number, count);
}

static int64_t count_skies(store *kept)
{
    tac_error error;
    int64_t count = 0;
    assert_ok(store_read(kept, read_sky, &count, &error), &error);
    return count;
}

TEST(a_setting_comes_back_after_a_restart_as_the_text_that_it_was)
{
    store *kept = open_store(scratch_folder);
    store_set_setting(kept, STORE_LOCAL_USER, "it's", "first");
    set_and_close(kept, "it's", "'); DROP TABLE settings; --");
    kept = open_store(scratch_folder);
    assert_string_equal(get(kept, "it's"), "'); DROP TABLE settings; --");
    assert_false(store_get_setting(kept, STORE_LOCAL_USER + 1, "it's", (char[64]){0}, 64));
    store_close(kept);

    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_int_equal(ask_file("PRAGMA user_version"), store_migrations.count);
}

TEST(every_older_version_is_brought_up_to_date_with_its_rows)
{
    for (int version = 1; version <= store_migrations.count; version++) {
        remove(path);
        database old;
        tac_error error;
        assert_ok(database_open(&old, scratch_folder, (migrations){store_migrations.steps, version}, &error), &error);
        assert_int_equal(sql_run(old.connection,
                                 "INSERT INTO settings SELECT 1, 'sky', iif(count(*), seal('on', 'settings.value', 1, "
                                 "'sky'), 'on') FROM sqlite_master WHERE name = 'vault'",
                                 NULL, NULL, NULL),
                         SQLITE_OK);
        database_close(&old);
        store *kept = open_store(scratch_folder);
        assert_string_equal(get(kept, "sky"), "on");
        store_close(kept);
        assert_int_equal(ask_file("PRAGMA user_version"), store_migrations.count);
    }
}

TEST(a_step_that_fails_is_undone_and_those_before_it_stay)
{
    const char *const steps[] = {"CREATE TABLE one (a)", "CREATE TABLE two (a); INSERT INTO absent VALUES (1)"};
    database opened;
    tac_error error;
    assert_false(database_open(&opened, scratch_folder, (migrations){steps, 2}, &error));
    database_close(&opened);
    assert_contains(error.message, "absent");
    assert_int_equal(ask_file("PRAGMA user_version"), 1);
    assert_int_equal(ask_file("SELECT count(*) FROM sqlite_master"), 1);
}

TEST(a_newer_database_is_refused_and_left_alone)
{
    store *running = open_store(scratch_folder);
    ask_file("PRAGMA user_version = 1000");
    read_file(&before);
    assert_refused("newer version");
    set_and_close(running, "sky", "on");
    assert_untouched();
}

TEST(a_damaged_database_is_refused_and_left_alone)
{
    const long places[] = {0, 4096 * 2, 4096 * 4};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        remove(path);
        set_and_close(open_store(scratch_folder), "sky", "on");
        FILE *file = fopen(path, "r+be");
        fseek(file, places[i], SEEK_SET);
        fputs("something else altogether", file);
        fclose(file);
        read_file(&before);

        assert_refused("is damaged");
        assert_untouched();
    }
}

TEST(another_programs_database_is_left_alone)
{
    ask_file("CREATE TABLE recipes (name)");
    read_file(&before);
    assert_refused("isn't Tactus's");
    assert_untouched();
}

TEST(without_a_folder_to_write_in_it_works_in_memory)
{
    store_close(open_store(scratch_folder));
    store *kept = open_store(path);
    assert_false(store_is_lasting(kept));
    store_set_setting(kept, STORE_LOCAL_USER, "sky", "on");
    assert_int_equal(count_skies(kept), 1);
    store_close(kept);
}

TEST(a_full_disk_is_an_error_and_settings_are_written_once_there_is_space)
{
    set_and_close(open_store(scratch_folder), "sky", "on");
    store *kept = open_store(scratch_folder);
    read_file(&before);

    static char large[FILE_ROOM];
    memset(large, 'x', sizeof large - 1);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){before.size, usual.rlim_max});
    store_set_setting(kept, STORE_LOCAL_USER, "sky.large", large);
    tac_error error;
    kept_place scan = {.kind = KEPT_SCAN, .name = "den", .summary = "", .content = large};
    bool put = store_put_place(kept, STORE_LOCAL_USER, &scan, NULL, &error), behind = store_is_behind(kept);
    int64_t count = count_skies(kept);
    bool flushed = store_flush(kept, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(put);
    assert_true(folder_is_full(&error));
    assert_contains(error.message, path);
    assert_true(behind && !flushed);
    assert_int_equal(count, 1);
    store_close(kept);
    assert_int_equal(ask_file("SELECT count(*) FROM settings"), 2);
}

static int64_t add(store *kept, kept_kind kind, const char *name, const kept_file *files)
{
    tac_error error;
    kept_place row = {.kind = kind, .name = name, .summary = "", .content = name};
    assert_ok(store_put_place(kept, STORE_LOCAL_USER, &row, files, &error), &error);
    return row.id;
}

/* The lock is let go only after the calls return, so one that waited would lose its write. */
TEST(a_setting_or_an_edit_never_waits_for_the_file)
{
    store *kept = open_store(scratch_folder);
    int64_t den = add(kept, KEPT_SCAN, "den", NULL);
    sqlite3 *other;
    assert_int_equal(sqlite3_open(path, &other), SQLITE_OK);
    assert_int_equal(sql_run(other, "BEGIN EXCLUSIVE", NULL, NULL, NULL), SQLITE_OK);
    store_set_edits(kept, STORE_LOCAL_USER, den, "first");
    store_set_edits(kept, STORE_LOCAL_USER, den, "last");
    store_set_setting(kept, STORE_LOCAL_USER, "sky", "on");
    assert_string_equal(get(kept, "sky"), "on");
    assert_false(store_is_behind(kept));
    sqlite3_close(other);
    store_close(kept);
    assert_int_equal(ask_file("SELECT count(*) FROM edits WHERE environment = 'last'"), 1);
}

TEST(a_place_is_renamed_with_its_edits_and_only_by_its_owner)
{
    store *kept = open_store(scratch_folder);
    tac_error error;
    int64_t den = add(kept, KEPT_SCAN, "den", NULL);
    add(kept, KEPT_SCAN, "hall", NULL);
    store_set_edits(kept, STORE_LOCAL_USER, den, "a window");
    store_set_edits(kept, STORE_LOCAL_USER + 1, den, "a door");
    assert_ok(store_rename_place(kept, STORE_LOCAL_USER, KEPT_SCAN, den, "Ada's", &error), &error);
    assert_false(store_rename_place(kept, STORE_LOCAL_USER, KEPT_SCAN, den, "hall", &error));
    assert_contains(error.message, "another scan");
    assert_false(store_rename_place(kept, STORE_LOCAL_USER + 1, KEPT_SCAN, den, "mine", &error));
    assert_false(store_remove_place(kept, STORE_LOCAL_USER + 1, KEPT_SCAN, den, &error));
    assert_null(store_get_place(kept, STORE_LOCAL_USER + 1, KEPT_SCAN, den, &error));
    assert_int_equal(error.code, TAC_ERROR_NOT_FOUND);

    kept_place *found = store_get_place(kept, STORE_LOCAL_USER, KEPT_SCAN, den, &error);
    assert_string_equal(found->name, "Ada's");
    assert_string_equal(found->edits, "a window");
    store_free_places(found);
    store_close(kept);
}

static bool file_holds(const char *text)
{
    return scratch_count(STORE_FILE, text) > 0;
}

TEST(a_deleted_place_is_gone_from_the_file_but_for_models_that_another_needs)
{
    store *kept = open_store(scratch_folder);
    tac_error error;
    kept_file shared = {NULL, "a", "teapot", 6}, own = {&shared, "b", "statue", 6};
    int64_t attic = add(kept, KEPT_SCENE, "attic", &own);
    add(kept, KEPT_SCENE, "hall", &shared);
    store_set_edits(kept, STORE_LOCAL_USER, attic, "skylight");
    assert_ok(store_remove_place(kept, STORE_LOCAL_USER, KEPT_SCENE, attic, &error), &error);
    store_set_edits(kept, STORE_LOCAL_USER, attic, "skylight");
    store_close(kept);
    assert_true(file_holds("teapot"));
    assert_false(file_holds("statue") || file_holds("attic") || file_holds("skylight"));
}

TEST(past_the_limit_a_scan_is_refused_and_the_oldest_scene_file_loses_its_edits)
{
    store *kept = open_store(NULL);
    tac_error error;
    int64_t oldest = add(kept, KEPT_PLAIN, "first.json", NULL);
    for (int i = 0; i < STORE_MAX_PLACES; i++) {
        add(kept, KEPT_SCAN, "den", NULL);
        add(kept, KEPT_PLAIN, "scene.json", NULL);
    }
    kept_place more = {.kind = KEPT_SCAN, .name = "hall", .summary = "", .content = ""};
    assert_false(store_put_place(kept, STORE_LOCAL_USER, &more, NULL, &error));
    assert_contains(error.message, "at most 100 scans");
    assert_null(store_get_place(kept, STORE_LOCAL_USER, KEPT_PLAIN, oldest, &error));
    store_close(kept);
}

static void *start_and_write(void *key)
{
    tac_error error;
    store *kept = store_open(scratch_folder, &error);
    if (kept)
        store_set_setting(kept, STORE_LOCAL_USER, key, "on");
    store_close(kept);
    return NULL;
}

TEST(servers_that_start_together_on_one_folder_all_write)
{
    char keys[4][2] = {"a", "b", "c", "d"};
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, start_and_write, keys[i]), 0);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(ask_file("SELECT count(*) FROM settings"), 4);
}

static int make_folder(void **state)
{
    int failed = scratch_make(state);
    snprintf(path, sizeof path, "%s/" STORE_FILE, scratch_folder);
    return failed;
}

#define IN_FOLDER(name) cmocka_unit_test_setup_teardown(name, make_folder, scratch_remove)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_setting_comes_back_after_a_restart_as_the_text_that_it_was),
        IN_FOLDER(every_older_version_is_brought_up_to_date_with_its_rows),
        IN_FOLDER(a_step_that_fails_is_undone_and_those_before_it_stay),
        IN_FOLDER(a_newer_database_is_refused_and_left_alone),
        IN_FOLDER(a_damaged_database_is_refused_and_left_alone),
        IN_FOLDER(another_programs_database_is_left_alone),
        IN_FOLDER(without_a_folder_to_write_in_it_works_in_memory),
        IN_FOLDER(a_full_disk_is_an_error_and_settings_are_written_once_there_is_space),
        IN_FOLDER(a_setting_or_an_edit_never_waits_for_the_file),
        IN_FOLDER(a_place_is_renamed_with_its_edits_and_only_by_its_owner),
        IN_FOLDER(a_deleted_place_is_gone_from_the_file_but_for_models_that_another_needs),
        IN_FOLDER(past_the_limit_a_scan_is_refused_and_the_oldest_scene_file_loses_its_edits),
        IN_FOLDER(servers_that_start_together_on_one_folder_all_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "store/archive.h"
#include "store/claims.h"
#include "store/restoring.h"
#include "store/store.h"
#include "support/scratch.h"

#include <glob.h>
#include <unistd.h>

static tac_error error;

/* Whether these bytes read as a whole backup. */
static bool reads_whole(const char *bytes, size_t size)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_true(folder_write_all(ends[1], bytes, size));
    close(ends[1]);
    archive *in = archive_open(ends[0], "it", &error);
    archive_record record = {.kind = RECORD_DATA};
    bool ok = in != NULL;
    while (ok && record.kind != RECORD_END)
        ok = archive_get(in, &record, &error);
    archive_close(in);
    close(ends[0]);
    return ok;
}

TEST(a_backup_that_is_cut_short_changed_added_to_or_newer_is_refused)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    archive *out = archive_create(ends[1], "it", NULL, &error);
    assert_ok(out && archive_put(out, (archive_record){RECORD_FILE, "mcp.json", 8}, &error) &&
                  archive_put(out, (archive_record){RECORD_DATA, "{}", 2}, &error) &&
                  archive_put(out, (archive_record){.kind = RECORD_END}, &error),
              &error);
    archive_close(out);
    char bytes[512] = "";
    ssize_t got = read(ends[0], bytes, sizeof bytes);
    close(ends[0]);
    close(ends[1]);
    size_t size = got > 0 ? (size_t)got : 0;

    assert_true(reads_whole(bytes, size));
    assert_false(reads_whole(bytes, size + 1));
    for (size_t i = 0; i < size; i++) {
        assert_false(reads_whole(bytes, i));
        assert_true(i < strlen(ARCHIVE_MAGIC) || strstr(error.message, "truncated"));
        bytes[i] ^= 1;
        assert_false(reads_whole(bytes, size));
        bytes[i] ^= 1;
    }
    bytes[strlen(ARCHIVE_MAGIC)]++;
    assert_false(reads_whole(bytes, size));
    assert_contains(error.message, "newer version");
}

TEST(a_path_that_leaves_the_folder_or_tampers_with_the_database_is_refused)
{
    static const char *const unfit[] = {"",
                                        "/a",
                                        "..",
                                        "../a",
                                        "a/../../b",
                                        "a//b",
                                        "a/",
                                        "./a",
                                        ".restore-ready/a",
                                        CLAIMS_FILE,
                                        "tactus.db-journal",
                                        "tactus.db-wal",
                                        "tactus.db/a"};
    for (size_t i = 0; i < sizeof unfit / sizeof *unfit; i++)
        assert_false(restoring_is_fit_name(unfit[i], strlen(unfit[i])));
    assert_false(restoring_is_fit_name("a\0b", 3));
    assert_true(restoring_is_fit_name(STORE_FILE, strlen(STORE_FILE)) && restoring_is_fit_name("a/b..c", 6));
}

/* As a crash would leave it: while the old files are moved aside, and while the new are moved in. */
TEST(a_restore_that_was_interrupted_is_finished_at_the_next_start)
{
    static const char *const stages[][4] = {
        {"0/.restore-old/a", "0/b", "0/.restore-ready/a", "0/.restore-ready/c"},
        {"1/.restore-old/a", "1/.restore-old/b", "1/a", "1/.restore-placing/c"},
    };
    for (int stage = 0; stage < 2; stage++) {
        for (int i = 0; i < 4; i++)
            scratch_put(stages[stage][i], i < 2 ? "old" : "new");
        scratch_put(stage ? "1/" CLAIMS_FILE : "0/" CLAIMS_FILE, "");
        store *kept = store_open(scratch_path(stage ? "1" : "0"), &error);
        assert_ok(kept, &error);
        store_close(kept);
        assert_int_equal(scratch_count(stage ? "1/a" : "0/a", "new") + scratch_count(stage ? "1/c" : "0/c", "new"), 2);
        assert_int_not_equal(access(scratch_path(stage ? "1/b" : "0/b"), F_OK), 0);
    }
    glob_t aside;
    assert_int_equal(glob(scratch_path("[01].before-restore-*/[ab]"), 0, NULL, &aside), 0);
    assert_int_equal(aside.gl_pathc, 4);
    globfree(&aside);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_backup_that_is_cut_short_changed_added_to_or_newer_is_refused),
        cmocka_unit_test(a_path_that_leaves_the_folder_or_tampers_with_the_database_is_refused),
        cmocka_unit_test_setup_teardown(a_restore_that_was_interrupted_is_finished_at_the_next_start, scratch_make,
                                        scratch_remove),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

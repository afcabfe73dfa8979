#include "store/erasures.h"
#include "store/places.h"
#include "store/store_parts.h"
#include "support/check.h"

#include <stdio.h>

#define ADA ((store_user)2)

static tac_error error;

typedef struct query {
    const char *sql;
    char found[512];
} query;

static int read_text(sqlite3_stmt *row, void *user)
{
    query *self = user;
    snprintf(self->found, sizeof self->found, "%s", sql_get_text(row, 0));
    return SQLITE_OK;
}

static int run_query(sqlite3 *connection, void *user)
{
    return sql_run(connection, ((query *)user)->sql, NULL, read_text, user);
}

/* Valid until the next call. */
static const char *ask(store *kept, const char *sql)
{
    static query asked;
    asked = (query){.sql = sql};
    assert_ok(store_write(kept, run_query, &asked, &error), &error);
    return asked.found;
}

/* A new table that fails this must either cascade, or be known to hold nothing of anybody's. */
TEST(every_table_goes_with_its_user_but_for_the_servers_own)
{
    store *kept = store_open(NULL, &error);
    assert_string_equal(ask(kept,
                            "WITH RECURSIVE theirs(name) AS (SELECT 'users' UNION SELECT t.name "
                            "  FROM theirs, sqlite_schema t, pragma_foreign_key_list(t.name) k "
                            "  WHERE t.type = 'table' AND k.\"table\" = theirs.name AND k.on_delete = 'CASCADE') "
                            "SELECT group_concat(name, ' ') FROM (SELECT name FROM pragma_table_list "
                            "  WHERE type = 'table' AND name NOT IN theirs AND name NOT LIKE 'sqlite%' ORDER BY name)"),
                        "catalogue erasures files packs purchases tariff vault");
    store_close(kept);
}

TEST(a_deletion_that_has_begun_is_found_again_and_spares_a_file_that_another_has_too)
{
    store *kept = store_open(NULL, &error);
    ask(kept, "INSERT INTO users (name) VALUES ('ada')");
    const kept_file both = {NULL, "both", "1", 1}, hers = {(kept_file *)&both, "hers", "2", 1};
    kept_place scene = {.kind = KEPT_SCENE, .name = "Den", .summary = "", .content = ""}, copy = scene;
    assert_ok(store_put_place(kept, ADA, &scene, &hers, &error) &&
                  store_put_place(kept, STORE_LOCAL_USER, &copy, &both, &error),
              &error);
    store_set_setting(kept, ADA, "switch.skin", "on");
    assert_false(store_begin_erasure(kept, STORE_LOCAL_USER, &error));

    store_user due;
    assert_ok(store_begin_erasure(kept, ADA, &error), &error);
    for (int round = 0; round < 2; round++) {
        assert_ok(store_find_erasure(kept, 0, &due, &error) && store_erase_user(kept, due, &error), &error);
        assert_int_equal(due, ADA);
    }
    assert_ok(store_end_erasure(kept, ADA, &error) && store_find_erasure(kept, 0, &due, &error), &error);
    assert_int_equal(due, 0);
    assert_false(store_get_setting(kept, ADA, "switch.skin", (char[8]){0}, 8));
    assert_string_equal(ask(kept, "SELECT group_concat(hash) FROM files"), "both");
    assert_string_equal(ask(kept, "SELECT group_concat(owner) FROM places"), "1");
    store_close(kept);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_table_goes_with_its_user_but_for_the_servers_own),
        cmocka_unit_test(a_deletion_that_has_begun_is_found_again_and_spares_a_file_that_another_has_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

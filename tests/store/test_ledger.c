#include "store/ledger_parts.h"
#include "support/check.h"
#include "support/models.h"

#include <jansson.h>
#include <pthread.h>

#define ADA STORE_LOCAL_USER
#define SPENDERS 8

static store *kept;
static tac_error error;
static json_t *last_statement;

static metered_use characters(uint64_t count)
{
    return (metered_use){.of[METER_SPEECH] = count};
}

/* A character costs a credit. */
static void open_with(const char *folder, int64_t credits)
{
    store_close(kept);
    kept = store_open(folder, &error);
    const tariff terms = {true, .prices.of[METER_SPEECH] = 1000};
    int64_t balance;
    assert_ok(kept && tariff_set(kept, &terms, &error) && ledger_grant(kept, ADA, credits, "", &balance, &error),
              &error);
}

static int64_t figure(const char *key)
{
    jtext text = {0};
    jtext_open(&text, '{');
    assert_ok(ledger_describe(kept, ADA, INT64_MAX, 1000, &text, &error), &error);
    jtext_close(&text, '}');
    json_decref(last_statement);
    last_statement = json_loadb(text.data, text.size, 0, NULL);
    jtext_free(&text);
    const json_t *value = json_object_get(last_statement, key);
    assert_non_null(value);
    return json_is_array(value) ? (int64_t)json_array_size(value) : json_integer_value(value);
}

static int run_sql(sqlite3 *connection, void *sql)
{
    return sqlite3_exec(connection, sql, NULL, NULL, NULL);
}

typedef struct spender {
    pthread_t thread;
    store *through;
    unsigned first;
    int64_t spent;
} spender;

static void *spend_until_refused(void *user)
{
    spender *self = user;
    tac_error refusal;
    credit_hold held;
    for (unsigned most = self->first; ledger_hold(self->through, ADA, characters(most), &held, &refusal);
         most = 1 + (most * 7 + 3) % 40) {
        ledger_settle(&held, characters(most - most / 3));
        self->spent += most - most / 3;
    }
    return refusal.code == TAC_ERROR_LIMIT ? self : NULL;
}

TEST(eight_threads_of_two_programs_spend_one_balance_and_never_more)
{
    const char *folder = scratch_write("data", NULL);
    open_with(folder, 600);
    store *other = store_open(folder, &error);
    spender all[SPENDERS];
    for (unsigned i = 0; i < SPENDERS; i++) {
        all[i] = (spender){.through = i % 2 ? kept : other, .first = 5 * i + 1};
        pthread_create(&all[i].thread, NULL, spend_until_refused, &all[i]);
    }
    int64_t spent = 0;
    for (unsigned i = 0; i < SPENDERS; i++) {
        void *refused;
        pthread_join(all[i].thread, &refused);
        assert_non_null(refused);
        spent += all[i].spent;
    }
    assert_in_range(spent, 600 - SPENDERS * 40, 600);
    assert_int_equal(figure("balance"), 600 - spent);
    assert_int_equal(figure("held"), 0);
    store_close(other);
}

TEST(a_call_that_overruns_its_hold_leaves_what_another_holds)
{
    open_with(NULL, 100);
    credit_hold first, second, third;
    assert_true(ledger_hold(kept, ADA, characters(10), &first, &error));
    assert_true(ledger_hold(kept, ADA, characters(70), &second, &error));
    assert_false(ledger_hold(kept, ADA, characters(21), &third, &error));
    assert_contains(error.message, "too few credits");
    int64_t balance;
    assert_false(ledger_grant(kept, ADA, -21, "", &balance, &error));

    ledger_settle(&first, characters(UINT64_MAX));
    assert_int_equal(figure("balance"), 70);
    ledger_settle(&second, characters(70));
    assert_int_equal(figure("balance"), 0);
}

TEST(a_hold_that_a_crash_left_lapses_and_a_call_that_used_nothing_is_free)
{
    open_with(NULL, 100);
    credit_hold lost, next;
    assert_true(ledger_hold(kept, ADA, characters(100), &lost, &error));
    assert_true(store_write(kept, run_sql, "UPDATE holds SET lapses = lapses - 900", &error));
    assert_true(ledger_hold(kept, ADA, characters(100), &next, &error));
    ledger_settle(&next, characters(0));
    assert_int_equal(figure("balance"), 100);
    assert_int_equal(figure("entries"), 1);
}

TEST(nothing_is_metered_until_it_is_switched_on)
{
    store *fresh = store_open(NULL, &error);
    credit_hold held;
    assert_true(ledger_hold(fresh, ADA, characters(5000), &held, &error));
    assert_int_equal(held.id, 0);
    store_close(fresh);
}

TEST(a_call_is_rounded_up_once_over_all_that_it_used)
{
    const credit_prices prices = {{10, 30, 100, 50}};
    assert_int_equal(tariff_cost(&prices, (metered_use){{1050, 10}}), 11);
    assert_int_equal(tariff_cost(&prices, (metered_use){{1000, 1000}}), 40);
    assert_int_equal(tariff_cost(&prices, (metered_use){.of[METER_TRANSCRIPTION] = 6001}), 6);
}

TEST(entries_go_only_with_their_account)
{
    open_with(NULL, 100);
    assert_false(store_write(kept, run_sql, "UPDATE ledger SET amount = 1", &error));
    assert_false(store_write(kept, run_sql, "DELETE FROM ledger", &error));
    assert_contains(error.message, "append-only");
    assert_true(ledger_begin_purchase(kept, ADA, "cs_1", &(credit_pack){.credits = 5}, &error));
    assert_ok(store_write(kept, run_sql, "DELETE FROM users", &error), &error);
    assert_ok(ledger_complete_purchase(kept, "cs_1", "pi_1", &error), &error);
    assert_int_equal(figure("entries"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_threads_of_two_programs_spend_one_balance_and_never_more),
        cmocka_unit_test(a_call_that_overruns_its_hold_leaves_what_another_holds),
        cmocka_unit_test(a_hold_that_a_crash_left_lapses_and_a_call_that_used_nothing_is_free),
        cmocka_unit_test(nothing_is_metered_until_it_is_switched_on),
        cmocka_unit_test(a_call_is_rounded_up_once_over_all_that_it_used),
        cmocka_unit_test(entries_go_only_with_their_account),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    json_decref(last_statement);
    store_close(kept);
    return failed;
}

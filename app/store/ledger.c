#include "store/ledger_parts.h"

#include "wire/failure.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#define BALANCE_OF_1 "coalesce((SELECT balance FROM ledger WHERE owner = ?1 ORDER BY id DESC LIMIT 1), 0)"

int ledger_append(sqlite3 *connection, store_user owner, const char *kind, int64_t amount, const char *note)
{
    return sql_run(
        connection,
        "INSERT INTO ledger SELECT NULL, id, ?2, ?3, ?4, ?4 + " BALANCE_OF_1
        ", ?5 FROM users WHERE id = ?1 AND ?4 != 0",
        SQL_VALUES(SQL_NUMBER(owner), SQL_NUMBER(time(NULL)), SQL_TEXT(kind), SQL_NUMBER(amount), SQL_TEXT(note)), NULL,
        NULL);
}

typedef struct funds {
    bool known; /* the owner exists */
    int64_t balance, held;
} funds;

static int read_funds(sqlite3_stmt *row, void *found)
{
    *(funds *)found = (funds){true, sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
    return SQLITE_OK;
}

static int get_funds(sqlite3 *connection, store_user owner, funds *found)
{
    *found = (funds){0};
    return sql_run(connection,
                   "SELECT " BALANCE_OF_1 ", (SELECT sum(amount) FROM holds WHERE owner = ?1 AND lapses > ?2) "
                   "FROM users WHERE id = ?1",
                   SQL_VALUES(SQL_NUMBER(owner), SQL_NUMBER(time(NULL))), read_funds, found);
}

static int64_t spendable(funds of)
{
    return of.balance > of.held ? of.balance - of.held : 0;
}

/* Spending. */

typedef struct holding {
    credit_hold *made;
    int64_t cost;
    funds before;
} holding;

static int place_hold(sqlite3 *connection, void *user)
{
    holding *self = user;
    int code = get_funds(connection, self->made->payer, &self->before);
    if (code != SQLITE_OK || spendable(self->before) < self->cost)
        return code;
    const sql_value *values = SQL_VALUES(SQL_NUMBER(time(NULL)), SQL_NUMBER(self->made->payer), SQL_NUMBER(self->cost),
                                         SQL_NUMBER(LEDGER_HOLD_SECONDS));
    code = sql_run(connection, "DELETE FROM holds WHERE lapses <= ?1", values, NULL, NULL);
    return code != SQLITE_OK ? code
                             : sql_run(connection, "INSERT INTO holds VALUES (NULL, ?2, ?3, ?1 + ?4) RETURNING id",
                                       values, sql_read_number, &self->made->id);
}

bool ledger_hold(store *kept, store_user payer, metered_use most, credit_hold *made, tac_error *error)
{
    *made = (credit_hold){kept, payer, .most = most};
    tariff terms = {0};
    if (kept && !tariff_get(kept, &terms, error))
        return false;
    made->prices = terms.prices;
    holding work = {made, .cost = terms.metered ? tariff_cost(&terms.prices, most) : 0};
    if (work.cost == 0)
        return true;
    if (!store_write(kept, place_hold, &work, error))
        return false;
    /* Visitors see this, so it doesn't give the balance. */
    return made->id ||
           failure(error, TAC_ERROR_LIMIT, "the room's owner has too few credits: this needs %" PRId64, work.cost);
}

typedef struct settling {
    const credit_hold *held;
    metered_use used;
} settling;

/* Returns the entry's kind. */
static const char *describe_use(metered_use used, char note[LEDGER_NOTE_SIZE])
{
    if (used.of[METER_SPEECH]) {
        snprintf(note, LEDGER_NOTE_SIZE, "%" PRIu64 " characters", used.of[METER_SPEECH]);
        return "speech";
    }
    if (used.of[METER_TRANSCRIPTION]) {
        snprintf(note, LEDGER_NOTE_SIZE, "%.1f s", (double)used.of[METER_TRANSCRIPTION] / 1000);
        return "transcription";
    }
    snprintf(note, LEDGER_NOTE_SIZE, "%" PRIu64 " tokens in, %" PRIu64 " out", used.of[METER_PROMPT],
             used.of[METER_REPLY]);
    return "model";
}

static int settle_hold(sqlite3 *connection, void *user)
{
    const settling *self = user;
    const credit_hold *held = self->held;
    funds left;
    int code = sql_run(connection, "DELETE FROM holds WHERE id = ?", SQL_VALUES(SQL_NUMBER(held->id)), NULL, NULL);
    if (code != SQLITE_OK || (code = get_funds(connection, held->payer, &left)) != SQLITE_OK)
        return code;
    char note[LEDGER_NOTE_SIZE];
    const char *kind = describe_use(self->used, note);
    int64_t cost = tariff_cost(&held->prices, self->used);
    return ledger_append(connection, held->payer, kind, -(cost < spendable(left) ? cost : spendable(left)), note);
}

void ledger_settle(const credit_hold *held, metered_use used)
{
    tac_error error;
    if (held->id && !store_write(held->kept, settle_hold, &(settling){held, used}, &error))
        fprintf(stderr, "tactus: warning: a call wasn't charged: %s\n", error.message);
}

/* Grants. */

typedef struct granting {
    store_user owner;
    int64_t amount;
    const char *note;
    funds before;
} granting;

static int add_grant(sqlite3 *connection, void *user)
{
    granting *self = user;
    int code = get_funds(connection, self->owner, &self->before);
    if (code != SQLITE_OK || -self->amount > spendable(self->before))
        return code;
    return ledger_append(connection, self->owner, "grant", self->amount, self->note);
}

bool ledger_grant(store *kept, store_user owner, int64_t amount, const char *note, int64_t *balance, tac_error *error)
{
    granting work = {owner, amount, .note = note};
    if (!store_write(kept, add_grant, &work, error))
        return false;
    if (!work.before.known)
        return failure(error, TAC_ERROR_NOT_FOUND, "there is no such user");
    if (-amount > spendable(work.before))
        return failure(error, TAC_ERROR_INVALID, "they have only %" PRId64 " credits to take", spendable(work.before));
    *balance = work.before.balance + amount;
    return true;
}

/* Reading. */

typedef struct statement_page {
    store_user owner;
    int64_t before, limit;
    jtext *text;
    int64_t count;
    funds now;
} statement_page;

/* A row is an object, with its columns' names for keys. */
static int write_object(sqlite3_stmt *row, void *text)
{
    jtext_open(text, '{');
    for (int i = 0; i < sqlite3_column_count(row); i++) {
        jtext_key(text, sqlite3_column_name(row, i));
        if (sqlite3_column_type(row, i) == SQLITE_INTEGER)
            jtext_double(text, sqlite3_column_double(row, i));
        else
            jtext_string(text, sql_get_text(row, i));
    }
    jtext_close(text, '}');
    return SQLITE_OK;
}

static int write_entry(sqlite3_stmt *row, void *user)
{
    statement_page *self = user;
    return ++self->count > self->limit ? SQLITE_OK : write_object(row, self->text);
}

static int write_entries(sqlite3 *connection, void *user)
{
    statement_page *self = user;
    jtext_open(self->text, '[');
    int code = sql_run(connection,
                       "SELECT id, time, kind, amount, balance, note FROM ledger WHERE owner = ? AND id < ? "
                       "ORDER BY id DESC LIMIT ? + 1",
                       SQL_VALUES(SQL_NUMBER(self->owner), SQL_NUMBER(self->before), SQL_NUMBER(self->limit)),
                       write_entry, self);
    jtext_close(self->text, ']');
    return code == SQLITE_OK ? get_funds(connection, self->owner, &self->now) : code;
}

bool ledger_describe(store *kept, store_user owner, int64_t before, int64_t limit, jtext *text, tac_error *error)
{
    statement_page page = {owner, before, limit, .text = jtext_key(text, "entries")};
    bool ok = store_read(kept, write_entries, &page, error);
    jtext_bool(jtext_key(text, "more"), page.count > limit);
    jtext_double(jtext_key(text, "balance"), (double)page.now.balance);
    jtext_double(jtext_key(text, "held"), (double)page.now.held);
    return ok;
}

bool ledger_export(store *kept, store_user owner, jtext *text, tac_error *error)
{
    return store_read(kept, write_entries, &(statement_page){owner, INT64_MAX, INT32_MAX, .text = text}, error);
}

static int write_balances(sqlite3 *connection, void *text)
{
    return sql_run(connection,
                   "SELECT owner AS user, name, balance FROM ledger JOIN users ON users.id = owner "
                   "WHERE ledger.id IN (SELECT max(id) FROM ledger GROUP BY owner) ORDER BY name",
                   NULL, write_object, text);
}

bool ledger_list_balances(store *kept, jtext *text, tac_error *error)
{
    jtext_open(text, '[');
    bool ok = store_read(kept, write_balances, text, error);
    jtext_close(text, ']');
    return ok;
}

/* Packs that are being bought or have been. A purchase gets its `payment` when it is credited. */
#include "store/ledger_parts.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

/* A checkout lasts a day, but a bank's debit that it began can take weeks. */
#define UNPAID_SECONDS (90 * 24 * 3600)

typedef struct purchase {
    const char *checkout, *payment;
    store_user buyer;
    credit_pack pack;
    int64_t refunded; /* credits */
    double share;     /* of its price that has been given back */
} purchase;

static int add_purchase(sqlite3 *connection, void *user)
{
    const purchase *self = user;
    const sql_value *values =
        SQL_VALUES(SQL_NUMBER(time(NULL)), SQL_NUMBER(UNPAID_SECONDS), SQL_TEXT(self->checkout),
                   SQL_NUMBER(self->buyer), SQL_TEXT(self->pack.name), SQL_NUMBER(self->pack.credits));
    int code =
        sql_run(connection, "DELETE FROM purchases WHERE payment IS NULL AND time < ?1 - ?2", values, NULL, NULL);
    return code != SQLITE_OK
               ? code
               : sql_run(connection, "INSERT INTO purchases VALUES (?3, ?4, ?1, ?5, ?6, NULL, 0)", values, NULL, NULL);
}

bool ledger_begin_purchase(store *kept, store_user buyer, const char *checkout, const credit_pack *pack,
                           tac_error *error)
{
    return store_write(kept, add_purchase, &(purchase){checkout, .buyer = buyer, .pack = *pack}, error);
}

#define PURCHASE_COLUMNS "owner, name, credits, refunded"

static int read_purchase(sqlite3_stmt *row, void *user)
{
    purchase *self = user;
    self->buyer = sqlite3_column_int64(row, 0);
    snprintf(self->pack.name, sizeof self->pack.name, "%s", sql_get_text(row, 1));
    self->pack.credits = sqlite3_column_int64(row, 2);
    self->refunded = sqlite3_column_int64(row, 3);
    return SQLITE_OK;
}

static int credit_purchase(sqlite3 *connection, void *user)
{
    purchase *self = user;
    int code = sql_run(connection,
                       "UPDATE purchases SET payment = ? WHERE checkout = ? AND payment IS NULL "
                       "RETURNING " PURCHASE_COLUMNS,
                       SQL_VALUES(SQL_TEXT(self->payment), SQL_TEXT(self->checkout)), read_purchase, self);
    return code != SQLITE_OK ? code
                             : ledger_append(connection, self->buyer, "purchase", self->pack.credits, self->pack.name);
}

bool ledger_complete_purchase(store *kept, const char *checkout, const char *payment, tac_error *error)
{
    return store_write(kept, credit_purchase, &(purchase){checkout, .payment = payment}, error);
}

/* Refunds may be told of in any order, so only the greatest counts. */
static int take_back(sqlite3 *connection, void *user)
{
    purchase *self = user;
    int code = sql_run(connection, "SELECT " PURCHASE_COLUMNS " FROM purchases WHERE payment = ?",
                       SQL_VALUES(SQL_TEXT(self->payment)), read_purchase, self);
    int64_t owed = llround(self->share * (double)self->pack.credits);
    if (code != SQLITE_OK || owed <= self->refunded)
        return code;
    code = sql_run(connection, "UPDATE purchases SET refunded = ? WHERE payment = ?",
                   SQL_VALUES(SQL_NUMBER(owed), SQL_TEXT(self->payment)), NULL, NULL);
    return code != SQLITE_OK ? code
                             : ledger_append(connection, self->buyer, "refund", self->refunded - owed, self->pack.name);
}

bool ledger_refund_purchase(store *kept, const char *payment, int64_t refunded, int64_t paid, tac_error *error)
{
    if (!*payment || refunded <= 0 || paid <= 0)
        return true;
    return store_write(kept, take_back,
                       &(purchase){.payment = payment, .share = fmin(1, (double)refunded / (double)paid)}, error);
}

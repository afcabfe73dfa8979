/* Each user's credits, as entries that are only ever added. docs/credits.md has the rules. These wait for the file.
 *
 *     credit_hold held;
 *     if (ledger_hold(kept, payer, (metered_use){.of[METER_SPEECH] = characters}, &held, &error))
 *         ledger_settle(&held, speak(text) ? held.most : (metered_use){0});
 */
#ifndef APP_STORE_LEDGER_H
#define APP_STORE_LEDGER_H

#include "store/tariff.h"
#include "wire/jtext.h"

#define LEDGER_MAX_AMOUNT 1000000000 /* of a grant or a pack */
#define LEDGER_NOTE_SIZE 201
#define LEDGER_HOLD_SECONDS 900

typedef struct credit_hold {
    store *kept;
    store_user payer;
    int64_t id; /* zero while nothing is metered */
    credit_prices prices;
    metered_use most;
} credit_hold;

/* Sets aside what `most` would cost. Fails with TAC_ERROR_LIMIT if that much isn't free. `kept` may be NULL. */
bool ledger_hold(store *kept, store_user payer, metered_use most, credit_hold *made, tac_error *error);

/* Ends the hold, and charges for `used` as far as the balance allows. If the file can't be written, it warns. */
void ledger_settle(const credit_hold *held, metered_use used);

/* Fails with TAC_ERROR_NOT_FOUND for nobody, and with TAC_ERROR_INVALID if it would take more than is free. */
bool ledger_grant(store *kept, store_user owner, int64_t amount, const char *note, int64_t *balance, tac_error *error);

/* Writes the keys "balance", "held", "entries" and "more": at most `limit`, newest first, of ids below `before`. */
bool ledger_describe(store *kept, store_user owner, int64_t before, int64_t limit, jtext *text, tac_error *error);

/* An array of all their entries, newest first. */
bool ledger_export(store *kept, store_user owner, jtext *text, tac_error *error);

/* An array of {user, name, balance}, for everybody who has an entry. */
bool ledger_list_balances(store *kept, jtext *text, tac_error *error);

/* Purchases, by the ids that the payment service gives. */

bool ledger_begin_purchase(store *kept, store_user buyer, const char *checkout, const credit_pack *pack,
                           tac_error *error);

/* These change nothing for one that is unknown, or when they are repeated. `refunded` is all of `paid` so far. */
bool ledger_complete_purchase(store *kept, const char *checkout, const char *payment, tac_error *error);
bool ledger_refund_purchase(store *kept, const char *payment, int64_t refunded, int64_t paid, tac_error *error);

#endif

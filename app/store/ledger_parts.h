/* What ledger.c and purchases.c share. */
#ifndef APP_STORE_LEDGER_PARTS_H
#define APP_STORE_LEDGER_PARTS_H

#include "store/ledger.h"
#include "store/store_parts.h"

/* In a transaction. Returns a result code. An amount of zero adds nothing, and so does an owner who has gone. */
int ledger_append(sqlite3 *connection, store_user owner, const char *kind, int64_t amount, const char *note);

#endif

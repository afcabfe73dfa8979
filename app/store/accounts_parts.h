/* What the accounts' files share. */
#ifndef APP_STORE_ACCOUNTS_PARTS_H
#define APP_STORE_ACCOUNTS_PARTS_H

#include "store/accounts.h"
#include "store/store_parts.h"

#define ACCOUNT_COLUMNS "id, role, name, display_name, room, created, expires, suspended, password"

/* Reads those into an account_key. */
int accounts_read_row(sqlite3_stmt *row, void *key);

/* Runs the statements, up to a NULL, each with the same values. */
int accounts_run_all(sqlite3 *connection, const char *const *statements, const sql_value *values);

/* In one transaction, which is then announced. The others run only if the first changes a row; if it doesn't, that is
 * TAC_ERROR_NOT_FOUND, with `missing` as the message, unless that is NULL. */
bool accounts_change(store *kept, const char *const *statements, const sql_value *values, const char *missing,
                     tac_error *error);

/* For work. Each changes nothing if its condition isn't met, which sqlite3_changes then says. */
int accounts_add_session(sqlite3 *connection, const account_key *who, account_entry *entry);

extern const char *const accounts_owner_statements[];    /* of the name, the display name and the hash */
extern const char *const accounts_password_statements[]; /* of the id, the new hash, the old one and a session */

#endif

/* Encryption at rest. Every connection has these SQL functions, so a table seals a column in its own statements:
 *
 *     INSERT INTO notes VALUES (SQL_NEXT_ID("notes"), ?1, seal(?2, 'notes.text', SQL_NEXT_ID("notes"), ?1))
 *     SELECT unseal(text, 'notes.text', id, owner) FROM notes
 *
 * seal(VALUE, CONTEXT...) takes text or a blob, and gives a blob. unseal gives the value back, with its type, or NULL
 * if it was changed or its context differs. The context is the column's name and whatever says whose the row is, so
 * that a value can't be moved. Treat NULL as the loss of that row alone: VAULT_TEXT does.
 *
 * blind(TEXT, CONTEXT...) gives keyed hashes of its words, for an FTS5 index and for the query that searches it. It is
 * NULL for a text that has none.
 */
#ifndef APP_STORE_VAULT_H
#define APP_STORE_VAULT_H

#include "store/stems.h"

#include <limits.h>

#define VAULT_KEY_FILE "tactus.key"
#define VAULT_KEY_VARIABLE "TACTUS_KEY_FILE" /* names another path for it */
#define VAULT_KEY_SIZE 32

/* The id that an AUTOINCREMENT table gives its next row. It stays the same throughout one INSERT. */
#define SQL_NEXT_ID(table) "(SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = '" table "')"

/* What people are shown in place of text that can't be opened. */
#define VAULT_DAMAGED "[damaged]"
#define VAULT_TEXT(arguments) "coalesce(unseal(" arguments "), '" VAULT_DAMAGED "')"

typedef struct vault_key {
    unsigned char bytes[VAULT_KEY_SIZE];
} vault_key;

typedef struct vault {
    vault_key key;
    stemmer words; /* opened when first needed */
} vault;

/* Gives the connection the functions, which read the key whenever they run. Returns a result code. */
int vault_attach(vault *self, sqlite3 *connection);

/* Wipes the key too. A zeroed one is closed. */
void vault_close(vault *self);

/* vault_key.c */

/* Where the key of a data folder is. True if the environment has named the place. */
bool vault_key_find(const char *folder, char path[PATH_MAX]);

/* TAC_ERROR_NOT_FOUND if there is no file. */
bool vault_key_read(const char *path, vault_key *key, tac_error *error);

/* It is on the disk when this returns. */
bool vault_key_write(const char *path, const vault_key *key, tac_error *error);

#endif

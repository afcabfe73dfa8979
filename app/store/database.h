/* A connection to the database, for one thread at a time: its migrations and its transactions. */
#ifndef APP_STORE_DATABASE_H
#define APP_STORE_DATABASE_H

#include "store/vault.h"

/* Step N, counting from 1, takes the database from version N - 1 to N. */
typedef struct migrations {
    const char *const *steps;
    int count;
} migrations;

extern const migrations store_migrations;

typedef struct database {
    sqlite3 *connection;
    migrations schema;
    char path[PATH_MAX];
    bool lasting; /* the connection is to the file */
    vault seals;
    char key_path[PATH_MAX];
    bool keyed, key_is_apart; /* `seals` has the key; the environment has said where it is */
    tac_error key_error;
} database;

/* `folder` may be NULL. Close it even after a failure. */
bool database_open(database *self, const char *folder, migrations schema, tac_error *error);
void database_close(database *self);

/* Opens the file that is there, of any version up to `schema`'s, without migrating it. Checks it, and the key at
 * `key_path` if it needs one, which then sets `keyed`. Close it even after a failure. */
bool database_examine(database *self, const char *path, const char *key_path, migrations schema, tac_error *error);

/* Returns a result code: SQLITE_OK commits. Any other undoes it, and is explained in `error`. */
typedef int database_work(sqlite3 *connection, void *user);

bool database_read(database *self, database_work *work, void *user, tac_error *error);
bool database_write(database *self, database_work *work, void *user, tac_error *error);

/* Writes the file afresh, if it can. secure_delete overwrites a row, but not the copies of it that moving rows between
 * pages has left in their unused space, nor what the search index keeps until it is merged. */
bool database_scrub(database *self);

/* For opening: database_key.c. Both return a result code, or this with `key_error` filled in. */
#define DATABASE_KEYLESS (-3)

/* Reads the key if anything has been sealed. The vault's one row shows whether it is the right one. */
int database_check_key(database *self);

/* For within a write, so that servers that start together agree on one. A key that is there is never replaced. */
int database_provide_key(database *self);

/* For work. */

typedef struct sql_value {
    enum {
        SQL_END,
        SQL_NUMBER,
        SQL_TEXT,
        SQL_BLOB
    } kind;
    int64_t number; /* or a blob's size */
    const void *data;
} sql_value;

#define SQL_NUMBER(value) ((sql_value){SQL_NUMBER, (value), NULL})
#define SQL_TEXT(text) ((sql_value){SQL_TEXT, 0, (text)})
#define SQL_BLOB(data, size) ((sql_value){SQL_BLOB, (int64_t)(size), (data)})
#define SQL_VALUES(...) ((const sql_value[]){__VA_ARGS__, {SQL_END, 0, NULL}})

/* Returns a result code: SQLITE_OK goes on. */
typedef int sql_row_reader(sqlite3_stmt *row, void *user);

/* Runs one statement, with as many of `values` as it takes. Those and `found` may be NULL. */
int sql_run(sqlite3 *connection, const char *sql, const sql_value *values, sql_row_reader *found, void *user);

/* Reads the first column into an int64_t. */
int sql_read_number(sqlite3_stmt *row, void *number);

/* For a row's reader: adds an item, unset, to an array from malloc. NULL if memory runs out. */
void *sql_append(void *items_address, size_t *count, size_t size);

/* Empty for NULL. */
const char *sql_get_text(sqlite3_stmt *row, int column);

/* A struct of `size` bytes, followed by copies of the row's first columns, at which `texts` then point. */
void *sql_copy_row(sqlite3_stmt *row, size_t size, int count, const char *texts[]);

#endif

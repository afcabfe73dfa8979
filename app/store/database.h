/* A connection to the database, for one thread at a time: its migrations and its transactions. */
#ifndef APP_STORE_DATABASE_H
#define APP_STORE_DATABASE_H

#include "tactus/core.h"

#include <limits.h>
#include <sqlite3.h>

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
} database;

/* `folder` may be NULL. Close it even after a failure. */
bool database_open(database *self, const char *folder, migrations schema, tac_error *error);
void database_close(database *self);

/* Returns a result code: SQLITE_OK commits. Any other undoes it, and is explained in `error`. */
typedef int database_work(sqlite3 *connection, void *user);

bool database_read(database *self, database_work *work, void *user, tac_error *error);
bool database_write(database *self, database_work *work, void *user, tac_error *error);

/* Writes the file afresh, if it can. secure_delete overwrites a row, but not the copies of it that moving rows between
 * pages has left in their unused space. */
void database_scrub(database *self);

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

/* Empty for NULL. */
const char *sql_get_text(sqlite3_stmt *row, int column);

/* A struct of `size` bytes, followed by copies of the row's first columns, at which `texts` then point. */
void *sql_copy_row(sqlite3_stmt *row, size_t size, int count, const char *texts[]);

#endif

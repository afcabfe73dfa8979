/* Running one statement, and reading its rows. */
#include "store/database.h"

#include <stdlib.h>
#include <string.h>

static int bind_value(sqlite3_stmt *statement, int index, sql_value value)
{
    if (value.kind == SQL_NUMBER)
        return sqlite3_bind_int64(statement, index, value.number);
    if (value.kind == SQL_TEXT)
        return sqlite3_bind_text(statement, index, value.data, -1, SQLITE_STATIC);
    return sqlite3_bind_blob64(statement, index, value.data, (sqlite3_uint64)value.number, SQLITE_STATIC);
}

int sql_run(sqlite3 *connection, const char *sql, const sql_value *values, sql_row_reader *found, void *user)
{
    sqlite3_stmt *statement = NULL;
    int code = sqlite3_prepare_v2(connection, sql, -1, &statement, NULL);
    for (int i = 0;
         code == SQLITE_OK && i < sqlite3_bind_parameter_count(statement) && values && values[i].kind != SQL_END; i++)
        code = bind_value(statement, i + 1, values[i]);
    while (code == SQLITE_OK && (code = sqlite3_step(statement)) == SQLITE_ROW)
        code = found ? found(statement, user) : SQLITE_OK;
    sqlite3_finalize(statement);
    return code == SQLITE_DONE ? SQLITE_OK : code;
}

int sql_read_number(sqlite3_stmt *row, void *number)
{
    *(int64_t *)number = sqlite3_column_int64(row, 0);
    return SQLITE_OK;
}

void *sql_append(void *items_address, size_t *count, size_t size)
{
    char *items;
    memcpy((void *)&items, items_address, sizeof items);
    items = realloc(items, (*count + 1) * size);
    if (!items)
        return NULL;
    memcpy(items_address, (const void *)&items, sizeof items);
    return items + (*count)++ * size;
}

const char *sql_get_text(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

void *sql_copy_row(sqlite3_stmt *row, size_t size, int count, const char *texts[])
{
    size_t total = size;
    for (int i = 0; i < count; i++)
        total += (size_t)sqlite3_column_bytes(row, i) + 1;
    char *copy = calloc(1, total);
    for (int i = 0; copy && i < count; i++) {
        size_t length = (size_t)sqlite3_column_bytes(row, i);
        if (length > 0)
            memcpy(copy + size, sqlite3_column_blob(row, i), length);
        texts[i] = copy + size;
        size += length + 1;
    }
    return copy;
}

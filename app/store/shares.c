#include "store/shares.h"

#include "store/store_parts.h"
#include "wire/failure.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct share_list {
    kept_share *items;
    size_t count;
} share_list;

static int append_share(sqlite3_stmt *row, void *user)
{
    share_list *list = user;
    kept_share *added = sql_append((void *)&list->items, &list->count, sizeof *added);
    if (!added)
        return SQLITE_NOMEM;
    *added = (kept_share){sqlite3_column_int64(row, 0), .user = sqlite3_column_int64(row, 2),
                          .adopted = sqlite3_column_int(row, 3)};
    snprintf(added->asset, sizeof added->asset, "%s", sql_get_text(row, 1));
    snprintf(added->character, sizeof added->character, "%s", sql_get_text(row, 4));
    return SQLITE_OK;
}

static int find_shares(sqlite3 *connection, void *list)
{
    return sql_run(connection,
                   "SELECT holder, asset, user, 0, NULL FROM avatar_shares UNION "
                   "SELECT holder, asset, owner, 1, character FROM catalogue_avatars JOIN adoptions USING (entry) "
                   "JOIN personas ON personas.id = persona ORDER BY 1, 2, 3",
                   NULL, append_share, list);
}

bool store_get_shares(store *self, kept_share **found, size_t *count, tac_error *error)
{
    share_list list = {0};
    bool ok = store_read(self, find_shares, &list, error);
    if (!ok)
        free(list.items);
    *found = ok ? list.items : NULL;
    *count = ok ? list.count : 0;
    return ok;
}

typedef struct share_change {
    store_user holder;
    const char *asset;
    const store_user *users;
    size_t count;
    int64_t ended;
} share_change;

static int set_shares(sqlite3 *connection, void *user)
{
    const share_change *self = user;
    int code = sql_run(connection, "DELETE FROM avatar_shares WHERE holder = ? AND asset = ?",
                       SQL_VALUES(SQL_NUMBER(self->holder), SQL_TEXT(self->asset)), NULL, NULL);
    for (size_t i = 0; i < self->count && code == SQLITE_OK; i++)
        code = sql_run(connection, "INSERT INTO avatar_shares VALUES (?, ?, nullif(?, 0))",
                       SQL_VALUES(SQL_NUMBER(self->holder), SQL_TEXT(self->asset), SQL_NUMBER(self->users[i])), NULL,
                       NULL);
    return code;
}

bool store_set_shares(store *self, store_user holder, const char *asset, const store_user *users, size_t count,
                      tac_error *error)
{
    return store_write(self, set_shares, &(share_change){holder, asset, users, .count = count}, error);
}

static int end_shares(sqlite3 *connection, void *user)
{
    share_change *self = user;
    return sql_run(connection, "DELETE FROM avatar_shares WHERE asset = ? RETURNING holder",
                   SQL_VALUES(SQL_TEXT(self->asset)), sql_read_number, &self->ended);
}

bool store_end_shares(store *self, const char *asset, tac_error *error)
{
    share_change change = {.asset = asset};
    return store_write(self, end_shares, &change, error) &&
           (change.ended || failure(error, TAC_ERROR_NOT_FOUND, "no avatar with this hash is shared"));
}

static int forget_avatar(sqlite3 *connection, void *user)
{
    const share_change *self = user;
    int code = set_shares(connection, user);
    return code != SQLITE_OK ? code
                             : sql_run(connection, "DELETE FROM catalogue_avatars WHERE holder = ? AND asset = ?",
                                       SQL_VALUES(SQL_NUMBER(self->holder), SQL_TEXT(self->asset)), NULL, NULL);
}

bool store_forget_avatar(store *self, store_user holder, const char *asset, tac_error *error)
{
    return store_write(self, forget_avatar, &(share_change){.holder = holder, .asset = asset}, error);
}

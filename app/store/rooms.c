#include "store/rooms.h"

#include "store/accounts.h"
#include "store/store_parts.h"

#include <stdio.h>

static int read_room(sqlite3_stmt *row, void *user)
{
    const rooms_reader *reader = user;
    const kept_room found = {sql_get_text(row, 0), sql_get_text(row, 1), sqlite3_column_int64(row, 2),
                             sqlite3_column_int(row, 3) != 0};
    return reader->found(reader->user, &found) ? SQLITE_OK : SQLITE_NOMEM;
}

static int read_marks(sqlite3_stmt *row, void *user)
{
    const rooms_reader *reader = user;
    unsigned marks = (unsigned)sqlite3_column_int(row, 2) & MARK_ALL;
    return reader->marked(reader->user, sql_get_text(row, 0), sqlite3_column_int64(row, 1), marks) ? SQLITE_OK
                                                                                                   : SQLITE_NOMEM;
}

static int list_rooms(sqlite3 *connection, void *reader)
{
    int code = sql_run(connection, "SELECT id, title, owner, open FROM rooms ORDER BY rowid", NULL, read_room, reader);
    return code != SQLITE_OK ? code
                             : sql_run(connection, "SELECT room, user, marks FROM room_marks WHERE marks != 0", NULL,
                                       read_marks, reader);
}

bool store_list_rooms(store *self, const rooms_reader *reader, tac_error *error)
{
    return store_read(self, list_rooms, (void *)reader, error);
}

static int put_room(sqlite3 *connection, void *user)
{
    const kept_room *row = user;
    return sql_run(connection,
                   "INSERT INTO rooms (id, owner, title, open) VALUES (?1, ?2, ?3, ?4)"
                   " ON CONFLICT (id) DO UPDATE SET title = ?3, open = ?4",
                   SQL_VALUES(SQL_TEXT(row->id), SQL_NUMBER(row->owner), SQL_TEXT(row->title), SQL_NUMBER(row->open)),
                   NULL, NULL);
}

bool store_put_room(store *self, const kept_room *row, tac_error *error)
{
    return store_write(self, put_room, (void *)row, error);
}

static int remove_room(sqlite3 *connection, void *id)
{
    static const char *const STEPS[] = {"DELETE FROM invitations WHERE room = ?1",
                                        "UPDATE users SET expires = 1 WHERE room = ?1 AND role = ?2",
                                        "DELETE FROM rooms WHERE id = ?1"};
    int code = SQLITE_OK;
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS && code == SQLITE_OK; i++)
        code = sql_run(connection, STEPS[i], SQL_VALUES(SQL_TEXT(id), SQL_NUMBER(ROLE_GUEST)), NULL, NULL);
    return code;
}

bool store_remove_room(store *self, const char *id, tac_error *error)
{
    return store_scrub_after(self, store_write(self, remove_room, (void *)id, error));
}

void store_set_marks(store *self, const char *id, store_user whom, unsigned marks)
{
    char digits[16];
    snprintf(digits, sizeof digits, "%u", marks);
    store_write_later(self,
                      "INSERT OR REPLACE INTO room_marks (room, user, marks)"
                      " SELECT rooms.id, users.id, ?3 FROM rooms, users WHERE users.id = ?1 AND rooms.id = ?2",
                      whom, id, digits);
}

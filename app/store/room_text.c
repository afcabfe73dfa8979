#include "store/room_text.h"

#include "store/reader_parts.h"

#include <sodium.h>
#include <string.h>
#include <time.h>

#define REPEAT_SECONDS 3600
#define NEW_ID SQL_NEXT_ID("texts")

/* Adding. */

static const char FIND_REPEAT[] = "SELECT id, time FROM texts WHERE +room = ?2 AND +author = ?3 AND token = ?4"
                                  "  AND time > ?7 - ?8 AND " MESSAGE_TEXT " = ?6";
static const char ADD_TEXT[] =
    "INSERT INTO texts VALUES (NULL, ?2, ?3,"
    "  coalesce((SELECT serial FROM texts WHERE room = ?2 ORDER BY id DESC LIMIT 1), 0) + 1, ?4, ?7,"
    "  seal(?5, 'texts.name', " NEW_ID ", ?2, ?3), seal(?6, 'texts.text', " NEW_ID ", ?2, ?3)) RETURNING id, time";
static const char DROP_OLDEST[] = "DELETE FROM texts WHERE id = (SELECT min(id) FROM texts WHERE room = ?2)"
                                  "  AND serial <= (SELECT serial FROM texts WHERE id = ?3) - ?4";

static bool note_arrival(dossier *self, void *room)
{
    return dossier_run(self, "INSERT OR IGNORE INTO arrivals VALUES (?2, ?3, " NEW_ID ")",
                       SQL_VALUES(SQL_TEXT(room), SQL_NUMBER(self->who.owner)), NULL, NULL);
}

bool store_note_arrival(store *self, const char *room, store_user visitor, tac_error *error)
{
    return dossier_write_any(self, visitor, note_arrival, (void *)room, error);
}

typedef struct text_addition {
    const char *room;
    kept_text said;
} text_addition;

static int read_stamp(sqlite3_stmt *row, void *user)
{
    kept_text *said = user;
    said->id = sqlite3_column_int64(row, 0);
    said->time = sqlite3_column_int64(row, 1);
    return SQLITE_OK;
}

static bool add_text(dossier *self, void *user)
{
    text_addition *adding = user;
    kept_text *said = &adding->said;
    unsigned char token[crypto_generichash_BYTES_MIN];
    bool keyed = said->key && *said->key;
    if (keyed)
        crypto_generichash(token, sizeof token, (const unsigned char *)said->key, strlen(said->key), NULL, 0);
    const sql_value *values =
        SQL_VALUES(SQL_TEXT(adding->room), SQL_NUMBER(said->author), SQL_BLOB(keyed ? token : NULL, sizeof token),
                   SQL_TEXT(said->name), SQL_TEXT(said->text), SQL_NUMBER(time(NULL)), SQL_NUMBER(REPEAT_SECONDS));
    said->id = 0;
    if (!dossier_run(self, FIND_REPEAT, values, read_stamp, said))
        return false;
    said->repeated = said->id != 0;
    return said->repeated ||
           (note_arrival(self, (void *)adding->room) && dossier_run(self, ADD_TEXT, values, read_stamp, said) &&
            word_index_put(self, WORDS_MESSAGE, said->id, adding->room, said->text) &&
            dossier_run(self, DROP_OLDEST,
                        SQL_VALUES(SQL_TEXT(adding->room), SQL_NUMBER(said->id), SQL_NUMBER(STORE_MAX_TEXTS)), NULL,
                        NULL));
}

bool store_add_text(store *self, const char *room, kept_text *said, tac_error *error)
{
    text_addition adding = {room, *said};
    bool ok = dossier_check_text("a message", said->text, ROOM_TEXT_SIZE, TEXT_MAY_HAVE_LINES, error) &&
              dossier_check_text("a name", said->name, TAC_NAME_SIZE, TEXT_MAY_HAVE_LINES, error) &&
              dossier_write_any(self, said->author, add_text, &adding, error);
    if (ok)
        *said = adding.said;
    return ok;
}

/* Reading. */

#define IN_PAGE " AND id > max(" THE_ID ", " FIRST_MESSAGE " - 1) AND id < " PAGE_BEFORE " ORDER BY id"

/* Leaves `id` as that of the newest message before the page, if there is one. */
static bool find_page(reader_job *self)
{
    return reader_run(self,
                      "SELECT id FROM texts WHERE room = " HERE " AND id >= " FIRST_MESSAGE " AND id < " PAGE_BEFORE
                      " ORDER BY id DESC LIMIT 1 OFFSET " PAGE_LIMIT,
                      sql_read_number, &self->id);
}

typedef struct text_listing {
    reader_job job;
    kept_text_reader *found;
    void *user;
} text_listing;

static int give_text(sqlite3_stmt *row, void *user)
{
    const text_listing *list = user;
    kept_text said = {
        .author = sqlite3_column_int64(row, 2), .name = sql_get_text(row, 3), .text = sql_get_text(row, 4)};
    read_stamp(row, &said);
    list->found(list->user, &said);
    return SQLITE_OK;
}

static bool list_texts(reader_job *self)
{
    return find_page(self) && reader_run(self,
                                         "SELECT id, time, author, " MESSAGE_NAME ", " MESSAGE_TEXT
                                         " FROM texts WHERE " MESSAGE_IS_READABLE IN_PAGE,
                                         give_text, self);
}

bool store_list_texts(store *self, const char *room, store_user reader, size_t most, kept_text_reader *found,
                      void *user, tac_error *error)
{
    history_reader who = {self, reader, .room = room};
    text_listing list = {{&who, list_texts, .page.limit = (int64_t)most}, found, user};
    return reader_read(&list.job, error);
}

static bool write_texts(reader_job *self)
{
    bool more;
    if (!find_page(self) || !reader_write_list(self, "messages", SELECT_MESSAGES IN_PAGE, &more))
        return false;
    jtext_bool(jtext_key(self->who->reply, "more"), self->id != 0);
    return true;
}

bool store_write_texts(history_reader *who, history_page page, tac_error *error)
{
    return reader_read(&(reader_job){who, write_texts, .page = page}, error);
}

/* Removing. */

static bool remove_text(reader_job *self)
{
    return reader_check(self, "message",
                        "SELECT iif(author = " ME " OR " I_MODERATE ", NULL, 'only its author or the host may delete "
                        "a message') FROM texts WHERE id = " THE_ID " AND " MESSAGE_IS_READABLE) &&
           reader_run(self, "DELETE FROM texts WHERE id = " THE_ID, NULL, NULL);
}

bool store_remove_text(history_reader *who, int64_t id, tac_error *error)
{
    return store_scrub_after(who->kept, reader_write(&(reader_job){who, remove_text, .id = id}, error));
}

static bool clear_texts(reader_job *self)
{
    return reader_run(self, "SELECT max(id) FROM texts WHERE room = " HERE, sql_read_number, &self->id) &&
           reader_run(self, "DELETE FROM texts WHERE room = " HERE, NULL, NULL);
}

bool store_clear_texts(history_reader *who, int64_t *last, tac_error *error)
{
    reader_job job = {who, .work = clear_texts};
    bool ok = store_scrub_after(who->kept, reader_write(&job, error));
    *last = job.id;
    return ok;
}

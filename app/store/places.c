#include "store/places.h"

#include "store/store_parts.h"
#include "wire/failure.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Result codes of our own, which undo the transaction. */
#define TOO_MANY (-10)
#define TOO_LARGE (-11)
#define NAME_TAKEN (-12)
#define SERVER_FULL (-13)

#define NOW "strftime('%Y-%m-%dT%H:%M:%SZ')"

static const char SET_EDITS[] = "INSERT OR REPLACE INTO edits (place, environment) "
                                "SELECT id, ?3 FROM places WHERE owner = ?1 AND id = ?2";
static const char DROP_UNUSED_FILES[] = "DELETE FROM files WHERE hash NOT IN (SELECT hash FROM place_files)";

static const char *name_kind(kept_kind kind)
{
    return kind == KEPT_SCAN ? "scan" : kind == KEPT_SCENE ? "scene" : kind == KEPT_ROOM ? "room" : "plain";
}

static bool report_absence(kept_kind kind, tac_error *error)
{
    return failure(error, TAC_ERROR_NOT_FOUND, "the server has no such %s", name_kind(kind));
}

/* Reading. */

typedef struct search {
    store_user owner;
    kept_filter filter;
    kept_place *places;
    kept_file *files;
} search;

static int read_place(sqlite3_stmt *row, void *user)
{
    search *self = user;
    const char *texts[5];
    kept_place *place = sql_copy_row(row, sizeof *place, 5, texts);
    if (!place)
        return SQLITE_NOMEM;
    *place = (kept_place){self->places,
                          sqlite3_column_int64(row, 5),
                          (kept_kind)sqlite3_column_int(row, 6),
                          texts[0],
                          texts[1],
                          texts[2],
                          texts[3],
                          texts[4],
                          sqlite3_column_int64(row, 7)};
    self->places = place;
    return SQLITE_OK;
}

static int find_places(sqlite3 *connection, void *user)
{
    search *self = user;
    const kept_filter *filter = &self->filter;
    return sql_run(connection,
                   "SELECT name, saved, summary, iif(?5, '', content), iif(?5, '', environment), id,"
                   "  CASE kind WHEN 'scan' THEN 1 WHEN 'scene' THEN 2 WHEN 'room' THEN 4 ELSE 8 END AS bit, serial "
                   "FROM places LEFT JOIN edits ON place = id "
                   "WHERE owner = ?1 AND (?2 = 0 OR ?2 & bit) AND ?3 IN (0, id) AND (?4 IS NULL OR name = ?4) "
                   "ORDER BY id DESC",
                   SQL_VALUES(SQL_NUMBER(self->owner), SQL_NUMBER(filter->kinds), SQL_NUMBER(filter->id),
                              SQL_TEXT(filter->name), SQL_NUMBER(filter->brief)),
                   read_place, self);
}

bool store_get_places(store *self, store_user owner, kept_filter filter, kept_place **found, tac_error *error)
{
    search result = {.owner = owner, .filter = filter};
    bool ok = store_read(self, find_places, &result, error);
    if (!ok)
        store_free_places(result.places);
    *found = ok ? result.places : NULL;
    return ok;
}

kept_place *store_get_place(store *self, store_user owner, kept_kind kind, int64_t id, tac_error *error)
{
    kept_place *found = NULL;
    if (id == 0 || (store_get_places(self, owner, (kept_filter){kind, .id = id}, &found, error) && !found))
        report_absence(kind, error);
    return found;
}

void store_free_places(kept_place *list)
{
    for (kept_place *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

static int read_file(sqlite3_stmt *row, void *user)
{
    search *self = user;
    const char *texts[2];
    kept_file *file = sql_copy_row(row, sizeof *file, 2, texts);
    if (!file)
        return SQLITE_NOMEM;
    *file = (kept_file){self->files, texts[0], texts[1], (size_t)sqlite3_column_bytes(row, 1)};
    self->files = file;
    return SQLITE_OK;
}

static int find_files(sqlite3 *connection, void *user)
{
    search *self = user;
    return sql_run(connection, "SELECT hash, bytes FROM place_files JOIN files USING (hash) WHERE place = ?",
                   SQL_VALUES(SQL_NUMBER(self->filter.id)), read_file, self);
}

bool store_get_files(store *self, int64_t place, kept_file **found, tac_error *error)
{
    search result = {.filter.id = place};
    bool ok = store_read(self, find_files, &result, error);
    if (!ok)
        store_free_files(result.files);
    *found = ok ? result.files : NULL;
    return ok;
}

void store_free_files(kept_file *list)
{
    for (kept_file *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

/* Writing. */

typedef struct change {
    store_user owner;
    const kept_place *place;
    const kept_file *files;
    int64_t id; /* of the row that was changed */
    int code;
} change;

static int write_row(sqlite3 *connection, change *self)
{
    const kept_place *place = self->place;
    const sql_value *values =
        SQL_VALUES(SQL_NUMBER(self->owner), SQL_TEXT(name_kind(place->kind)), SQL_TEXT(place->name),
                   SQL_TEXT(place->summary), SQL_TEXT(place->content), SQL_NUMBER(place->id));
    int code = sql_run(connection,
                       "UPDATE places SET kind = ?2, name = ?3, saved = " NOW ", summary = ?4, content = ?5 "
                       "WHERE owner = ?1 AND id = ?6 RETURNING id",
                       values, sql_read_number, &self->id);
    if (code != SQLITE_OK || self->id != 0)
        return code;
    return sql_run(connection,
                   "INSERT INTO places (owner, kind, name, saved, summary, content) "
                   "VALUES (?1, ?2, ?3, " NOW ", ?4, ?5) RETURNING id",
                   values, sql_read_number, &self->id);
}

static int keep_to_count(sqlite3 *connection, const change *self)
{
    const kept_kind kind = self->place->kind;
    const sql_value *values =
        SQL_VALUES(SQL_NUMBER(self->owner), SQL_TEXT(name_kind(kind)), SQL_NUMBER(STORE_MAX_PLACES));
    if (kind == KEPT_ROOM || kind == KEPT_PLAIN)
        return sql_run(connection,
                       "DELETE FROM places WHERE id IN (SELECT id FROM places WHERE owner = ? AND kind = ? "
                       "ORDER BY saved DESC, id DESC LIMIT -1 OFFSET ?)",
                       values, NULL, NULL);
    int64_t over = 0;
    int code = sql_run(connection, "SELECT count(*) > ?3 FROM places WHERE owner = ?1 AND kind = ?2", values,
                       sql_read_number, &over);
    return over ? TOO_MANY : code;
}

static int write_files(sqlite3 *connection, const change *self)
{
    int code =
        sql_run(connection, "DELETE FROM place_files WHERE place = ?", SQL_VALUES(SQL_NUMBER(self->id)), NULL, NULL);
    for (const kept_file *file = self->files; file && code == SQLITE_OK; file = file->next) {
        code = sql_run(connection, "INSERT OR IGNORE INTO files VALUES (?, ?)",
                       SQL_VALUES(SQL_TEXT(file->hash), SQL_BLOB(file->bytes, file->size)), NULL, NULL);
        if (code == SQLITE_OK)
            code = sql_run(connection, "INSERT OR IGNORE INTO place_files VALUES (?, ?)",
                           SQL_VALUES(SQL_NUMBER(self->id), SQL_TEXT(file->hash)), NULL, NULL);
    }
    return code == SQLITE_OK ? sql_run(connection, DROP_UNUSED_FILES, NULL, NULL, NULL) : code;
}

/* A file that others have too is stored once, but counts in full for each. */
static int keep_to_size(sqlite3 *connection, const change *self)
{
    int64_t own = 0, all = 0;
    int code = sql_run(
        connection,
        "SELECT (SELECT total(length(CAST(content AS BLOB))) FROM places WHERE owner = ?1) + total(length(bytes)) "
        "FROM files WHERE hash IN (SELECT hash FROM place_files JOIN places ON id = place WHERE owner = ?1)",
        SQL_VALUES(SQL_NUMBER(self->owner)), sql_read_number, &own);
    if (code == SQLITE_OK)
        code = sql_run(connection,
                       "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, "
                       "pragma_freelist_count, pragma_page_size",
                       NULL, sql_read_number, &all);
    return own > (int64_t)STORE_MAX_FILE_MIB << 20       ? TOO_LARGE
           : all > (int64_t)STORE_MAX_DATABASE_GIB << 30 ? SERVER_FULL
                                                         : code;
}

static int put_place(sqlite3 *connection, void *user)
{
    change *self = user;
    int code = write_row(connection, self);
    if (code == SQLITE_OK)
        code = keep_to_count(connection, self);
    if (code == SQLITE_OK && self->place->edits)
        code = sql_run(connection, SET_EDITS,
                       SQL_VALUES(SQL_NUMBER(self->owner), SQL_NUMBER(self->id), SQL_TEXT(self->place->edits)), NULL,
                       NULL);
    if (code == SQLITE_OK && self->place->kind == KEPT_SCENE)
        code = write_files(connection, self);
    if (code == SQLITE_OK && (self->place->kind & (KEPT_SCAN | KEPT_SCENE)))
        code = keep_to_size(connection, self);
    return self->code = code;
}

bool store_put_place(store *self, store_user owner, kept_place *place, const kept_file *files, tac_error *error)
{
    change made = {.owner = owner, .place = place, .files = files};
    if (store_write(self, put_place, &made, error)) {
        place->id = made.id;
        return true;
    }
    if (made.code == TOO_MANY)
        failure(error, TAC_ERROR_LIMIT, "the server keeps at most %d %ss for each person: delete one first",
                STORE_MAX_PLACES, name_kind(place->kind));
    if (made.code == TOO_LARGE)
        failure(error, TAC_ERROR_LIMIT,
                "your scans and saved scenes may have at most %d MiB, with their models: delete one first",
                STORE_MAX_FILE_MIB);
    if (made.code == SERVER_FULL)
        failure(error, TAC_ERROR_LIMIT, "the server has no more space for anybody's scans and scenes");
    return false;
}

static int remove_place(sqlite3 *connection, void *user)
{
    change *self = user;
    int code = sql_run(
        connection, "DELETE FROM places WHERE owner = ? AND kind = ? AND id = ? RETURNING id",
        SQL_VALUES(SQL_NUMBER(self->owner), SQL_TEXT(name_kind(self->place->kind)), SQL_NUMBER(self->place->id)),
        sql_read_number, &self->id);
    return code == SQLITE_OK ? sql_run(connection, DROP_UNUSED_FILES, NULL, NULL, NULL) : code;
}

bool store_remove_place(store *self, store_user owner, kept_kind kind, int64_t id, tac_error *error)
{
    change made = {.owner = owner, .place = &(kept_place){.id = id, .kind = kind}};
    return store_write(self, remove_place, &made, error) && (made.id != 0 || report_absence(kind, error));
}

static int rename_place(sqlite3 *connection, void *user)
{
    change *self = user;
    const sql_value *values = SQL_VALUES(SQL_NUMBER(self->owner), SQL_TEXT(name_kind(self->place->kind)),
                                         SQL_NUMBER(self->place->id), SQL_TEXT(self->place->name));
    int64_t namesakes = 0;
    int code =
        sql_run(connection, "UPDATE places SET name = ?4 WHERE owner = ?1 AND kind = ?2 AND id = ?3 RETURNING id",
                values, sql_read_number, &self->id);
    if (code == SQLITE_OK && self->id != 0)
        code =
            sql_run(connection, "SELECT count(*) FROM places WHERE owner = ?1 AND kind = ?2 AND id != ?3 AND name = ?4",
                    values, sql_read_number, &namesakes);
    return self->code = namesakes > 0 ? NAME_TAKEN : code;
}

bool store_rename_place(store *self, store_user owner, kept_kind kind, int64_t id, const char *name, tac_error *error)
{
    change made = {.owner = owner, .place = &(kept_place){.id = id, .kind = kind, .name = name}};
    if (store_write(self, rename_place, &made, error))
        return made.id != 0 || report_absence(kind, error);
    if (made.code == NAME_TAKEN)
        failure(error, TAC_ERROR_INVALID, "another %s is called \"%s\"", name_kind(kind), name);
    return false;
}

void store_set_edits(store *self, store_user owner, int64_t place, const char *edits)
{
    char key[24];
    snprintf(key, sizeof key, "%" PRId64, place);
    store_write_later(self, SET_EDITS, owner, key, edits);
}

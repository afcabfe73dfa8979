#include "store/boards.h"

#include "store/store_parts.h"
#include "store/vault.h"
#include "wire/failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DRAWING "unseal(drawings.content, 'drawings.content', room, place)"
#define SELECT_VIDEOS                                                                                                  \
    "SELECT id, " VAULT_TEXT("name, 'videos.name', id, owner") ", owner, webm, size, added FROM videos "

typedef struct lone_statement {
    const char *sql;
    const sql_value *values;
    sql_row_reader *found;
    void *user;
} lone_statement;

static int run_lone(sqlite3 *connection, void *user)
{
    const lone_statement *given = user;
    return sql_run(connection, given->sql, given->values, given->found, given->user);
}

static int copy_drawing(sqlite3_stmt *row, void *user)
{
    char **text = user;
    *text = strdup(sql_get_text(row, 0));
    return *text ? SQLITE_OK : SQLITE_NOMEM;
}

bool store_get_drawing(store *self, const char *room, int64_t place, char **text, tac_error *error)
{
    *text = NULL;
    lone_statement query = {"SELECT " DRAWING " FROM drawings WHERE room = ? AND place = ?",
                            SQL_VALUES(SQL_TEXT(room), SQL_NUMBER(place)), copy_drawing, text};
    if (store_read(self, run_lone, &query, error) &&
        (!*text || **text || failure(error, TAC_ERROR_INVALID, "it is damaged")))
        return true;
    free(*text);
    *text = NULL;
    return false;
}

bool store_put_drawing(store *self, const char *room, int64_t place, const char *text, tac_error *error)
{
    lone_statement change = {.sql = "REPLACE INTO drawings SELECT ?1, ?2, seal(?3, 'drawings.content', ?1, ?2) "
                                    "FROM rooms, places WHERE rooms.id = ?1 AND places.id = ?2",
                             .values = SQL_VALUES(SQL_TEXT(room), SQL_NUMBER(place), SQL_TEXT(text))};
    return store_write(self, run_lone, &change, error);
}

static int export_drawing(sqlite3_stmt *row, void *user)
{
    jtext *text = user;
    const char *drawing = sql_get_text(row, 2);
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "room"), sql_get_text(row, 0));
    jtext_string(jtext_key(text, "place"), sql_get_text(row, 1));
    jtext_raw(jtext_key(text, "drawing"), drawing, strlen(drawing));
    jtext_close(text, '}');
    return SQLITE_OK;
}

bool store_export_drawings(store *self, store_user owner, jtext *text, tac_error *error)
{
    lone_statement query = {"SELECT room, places.name, coalesce(" DRAWING ", 'null') FROM drawings "
                            "JOIN rooms ON rooms.id = room JOIN places ON places.id = place WHERE rooms.owner = ?",
                            SQL_VALUES(SQL_NUMBER(owner)), export_drawing, text};
    jtext_open(text, '[');
    bool ok = store_read(self, run_lone, &query, error);
    jtext_close(text, ']');
    return ok;
}

typedef struct video_addition {
    const kept_video *video;
    tac_error refusal;
} video_addition;

static int judge_video(sqlite3_stmt *row, void *user)
{
    video_addition *self = user;
    if (sqlite3_column_int64(row, 0) >= MAX_VIDEOS)
        failure(&self->refusal, TAC_ERROR_LIMIT, "you may keep at most %d videos: delete one first", MAX_VIDEOS);
    else if (sqlite3_column_int64(row, 1) + self->video->size > (int64_t)MAX_OWN_VIDEO_GIB << 30)
        failure(&self->refusal, TAC_ERROR_LIMIT, "your videos may take at most %d GiB: delete one first",
                MAX_OWN_VIDEO_GIB);
    else if (sqlite3_column_int64(row, 2) + self->video->size > (int64_t)MAX_ALL_VIDEO_GIB << 30)
        failure(&self->refusal, TAC_ERROR_LIMIT, "the server keeps at most %d GiB of everybody's videos",
                MAX_ALL_VIDEO_GIB);
    return SQLITE_OK;
}

static int add_video(sqlite3 *connection, void *user)
{
    video_addition *self = user;
    const kept_video *video = self->video;
    const sql_value *values = SQL_VALUES(SQL_NUMBER(video->owner), SQL_TEXT(video->id), SQL_NUMBER(video->webm),
                                         SQL_NUMBER(video->size), SQL_NUMBER(video->added), SQL_TEXT(video->name));
    int code = sql_run(connection, "SELECT sum(owner = ?1), sum(size * (owner = ?1)), sum(size) FROM videos", values,
                       judge_video, self);
    if (code != SQLITE_OK || self->refusal.code)
        return code;
    return sql_run(connection, "INSERT INTO videos VALUES (?2, ?1, ?3, ?4, ?5, seal(?6, 'videos.name', ?2, ?1))",
                   values, NULL, NULL);
}

bool store_add_video(store *self, const kept_video *video, tac_error *error)
{
    video_addition added = {.video = video};
    return store_write(self, add_video, &added, error) &&
           (!added.refusal.code || failure(error, added.refusal.code, "%s", added.refusal.message));
}

static int read_video(sqlite3_stmt *row, void *user)
{
    kept_video *video = user;
    *video = (kept_video){.owner = sqlite3_column_int64(row, 2),
                          .webm = sqlite3_column_int(row, 3),
                          .size = sqlite3_column_int64(row, 4),
                          .added = sqlite3_column_int64(row, 5)};
    snprintf(video->id, sizeof video->id, "%s", sql_get_text(row, 0));
    snprintf(video->name, sizeof video->name, "%s", sql_get_text(row, 1));
    return SQLITE_OK;
}

static int list_video(sqlite3_stmt *row, void *user)
{
    kept_videos *found = user;
    return read_video(row, &found->items[found->count++]);
}

bool store_get_video(store *self, const char *id, kept_video *found, tac_error *error)
{
    found->owner = 0;
    lone_statement query = {SELECT_VIDEOS "WHERE id = ?", SQL_VALUES(SQL_TEXT(id)), read_video, found};
    return store_read(self, run_lone, &query, error) &&
           (found->owner || failure(error, TAC_ERROR_NOT_FOUND, "there is no such video"));
}

bool store_get_videos(store *self, store_user owner, kept_videos *found, tac_error *error)
{
    found->count = 0;
    lone_statement query = {SELECT_VIDEOS "WHERE owner = ? ORDER BY rowid LIMIT ?",
                            SQL_VALUES(SQL_NUMBER(owner), SQL_NUMBER(MAX_VIDEOS)), list_video, found};
    return store_read(self, run_lone, &query, error);
}

bool store_remove_video(store *self, const char *id, tac_error *error)
{
    lone_statement change = {.sql = "DELETE FROM videos WHERE id = ?", .values = SQL_VALUES(SQL_TEXT(id))};
    return store_write(self, run_lone, &change, error);
}

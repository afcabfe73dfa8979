#include "store/claims.h"
#include "store/dossier.h"
#include "wire/failure.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define NEW_ID SQL_NEXT_ID("lines")
#define LINE_TEXT VAULT_TEXT("text, 'lines.text', id, persona")

static const char SELECT_LINES[] =
    "SELECT unseal(speaker, 'lines.speaker', id, persona), " LINE_TEXT ", unseal(detail, 'lines.detail', id, persona),"
    "  room, id, kind, status, time, author FROM lines "
    "WHERE persona = ?1 AND id > ?2 AND id < ?3 AND (?4 = 0 OR ?4 >> kind & 1) AND (?5 = 0 OR ?5 >> status & 1)"
    "  AND (?7 IS NULL OR room = ?7) AND (?8 = 0 OR author = ?8) ORDER BY id DESC LIMIT ?6";
static const char ADD_LINE[] =
    "INSERT INTO lines (persona, kind, status, time, author, room, speaker, text, detail) "
    "VALUES (?1, ?2, ?3, ?4, nullif(?8, 0), coalesce(?9, 'main'), seal(?5, 'lines.speaker', " NEW_ID ", ?1),"
    "  seal(?6, 'lines.text', " NEW_ID ", ?1), seal(?7, 'lines.detail', " NEW_ID ", ?1)) RETURNING id";
static const char SET_LINE[] = "UPDATE lines SET status = coalesce(?5, status), text = seal(?3, 'lines.text', id, ?1),"
                               "  detail = seal(?4, 'lines.detail', id, ?1) WHERE persona = ?1 AND id = ?2";

const char *const line_kind_names[LINE_KIND_COUNT] = {"player", "character", "aside", "deed", "tool", "note"};
const char *const line_status_names[LINE_STATUS_COUNT] = {"done", "streaming", "interrupted", "waiting", "failed"};

static bool is_unfinished(line_status status)
{
    return status == LINE_WAITING || status == LINE_STREAMING;
}

typedef struct line_search {
    kept_line **found;
    int claims;
    bool takes;
} line_search;

/* Claims are looked at within the transaction, during which nobody can finish a line and let it go. */
static int read_line(sqlite3_stmt *row, void *user)
{
    const line_search *search = user;
    kept_line **list = search->found;
    unsigned kind = (unsigned)sqlite3_column_int(row, 5), status = (unsigned)sqlite3_column_int(row, 6);
    if (kind >= LINE_KIND_COUNT || status >= LINE_STATUS_COUNT)
        return SQLITE_CORRUPT;
    const char *texts[4];
    kept_line *line = sql_copy_row(row, sizeof *line, 4, texts);
    if (!line)
        return SQLITE_NOMEM;
    *line = (kept_line){.next = *list,
                        .id = sqlite3_column_int64(row, 4),
                        .kind = (line_kind)kind,
                        .status = (line_status)status,
                        .time = sqlite3_column_int64(row, 7),
                        .speaker = texts[0],
                        .text = texts[1],
                        .detail = texts[2],
                        .author = sqlite3_column_int64(row, 8),
                        .room = texts[3]};
    if (search->takes && status == LINE_WAITING)
        line->is_elsewhere = !claims_take(search->claims, line->id);
    else if (is_unfinished(line->status))
        line->is_elsewhere = !claims_is_free(search->claims, line->id);
    *list = line;
    return SQLITE_OK;
}

bool store_get_lines(persona_ref who, line_filter filter, kept_line **found, tac_error *error)
{
    *found = NULL;
    if (dossier_select(who, SELECT_LINES,
                       SQL_VALUES(SQL_NUMBER(filter.after), SQL_NUMBER(filter.before ? filter.before : INT64_MAX),
                                  SQL_NUMBER(filter.kinds), SQL_NUMBER(filter.statuses),
                                  SQL_NUMBER(filter.limit ? (int64_t)filter.limit : -1), SQL_TEXT(filter.room),
                                  SQL_NUMBER(filter.author)),
                       read_line, &(line_search){found, store_get_claims(who.kept), filter.claims}, error))
        return true;
    store_free_lines(*found);
    *found = NULL;
    return false;
}

void store_free_lines(kept_line *list)
{
    for (kept_line *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

static sql_value text_or_empty(const char *text)
{
    return SQL_TEXT(text ? text : "");
}

/* Bytes that aren't UTF-8 are let in: a message must not be lost for one, and whatever writes JSON replaces them. */
static bool check_line(const kept_line *line, tac_error *error)
{
    const char *const texts[] = {line->speaker, line->text, line->detail};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        if (texts[i] && strlen(texts[i]) >= LINE_TEXT_SIZE)
            return failure(error, TAC_ERROR_INVALID, "a line may have at most %d bytes", LINE_TEXT_SIZE - 1);
    return true;
}

bool dossier_add_line(dossier *self, kept_line *line)
{
    return check_line(line, self->error) &&
           dossier_run(self, ADD_LINE,
                       SQL_VALUES(SQL_NUMBER(line->kind), SQL_NUMBER(line->status), SQL_NUMBER(line->time),
                                  text_or_empty(line->speaker), text_or_empty(line->text), text_or_empty(line->detail),
                                  SQL_NUMBER(line->author), SQL_TEXT(line->room)),
                       sql_read_number, &line->id);
}

static bool append_line(dossier *self, void *user)
{
    kept_line *line = user;
    if (!dossier_add_line(self, line))
        return false;
    if (is_unfinished(line->status))
        claims_take(store_get_claims(self->who.kept), line->id);
    return dossier_run(self,
                       "DELETE FROM lines WHERE persona = ?1 AND id <= "
                       "(SELECT id FROM lines WHERE persona = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
                       SQL_VALUES(SQL_NUMBER(STORE_MAX_LINES)), NULL, NULL);
}

/* Does nothing unless `changed`, which it returns. */
static bool let_go(persona_ref who, int64_t id, line_status status, bool changed)
{
    if (changed && !is_unfinished(status))
        claims_release(store_get_claims(who.kept), id);
    return changed;
}

bool store_put_line(persona_ref who, kept_line *line, tac_error *error)
{
    if (line->id)
        return check_line(line, error) &&
               let_go(who, line->id, line->status,
                      dossier_change(who, "line", SET_LINE,
                                     SQL_VALUES(SQL_NUMBER(line->id), text_or_empty(line->text),
                                                text_or_empty(line->detail), SQL_NUMBER(line->status)),
                                     error));
    if (line->time == 0)
        line->time = time(NULL);
    bool ok = dossier_write(who, append_line, line, error);
    if (!ok) {
        claims_release(store_get_claims(who.kept), line->id);
        line->id = 0;
    }
    return ok;
}

bool store_set_line_status(persona_ref who, int64_t id, line_status status, tac_error *error)
{
    return let_go(who, id, status,
                  dossier_change(who, "line", "UPDATE lines SET status = ?3 WHERE persona = ?1 AND id = ?2",
                                 SQL_VALUES(SQL_NUMBER(id), SQL_NUMBER(status)), error));
}

static bool change_history(persona_ref who, const char *item, const char *sql, const sql_value *values,
                           tac_error *error)
{
    bool ok = dossier_change(who, item, sql, values, error);
    if (ok)
        store_count_change(who.kept, CHANGE_HISTORY);
    return store_scrub_after(who.kept, ok);
}

bool store_correct_line(persona_ref who, int64_t id, const char *text, tac_error *error)
{
    return dossier_check_text("a line", text, LINE_TEXT_SIZE, TEXT_MAY_HAVE_LINES, error) &&
           change_history(who, "line", SET_LINE, SQL_VALUES(SQL_NUMBER(id), SQL_TEXT(text), SQL_TEXT("")), error);
}

bool store_remove_line(persona_ref who, int64_t id, tac_error *error)
{
    return change_history(who, "line", "DELETE FROM lines WHERE persona = ?1 AND id = ?2", SQL_VALUES(SQL_NUMBER(id)),
                          error);
}

bool store_clear_lines(persona_ref who, tac_error *error)
{
    return change_history(who, NULL, "DELETE FROM lines WHERE persona = ?1", NULL, error);
}

/* What spans a room's text and the forum: search, and a user's export. */
#include "store/folder.h"
#include "store/reader_parts.h"
#include "wire/failure.h"

#include <errno.h>
#include <string.h>

#define EXPORT_PAGE 200

const char *const history_list_names[HISTORY_LIST_COUNT] = {"messages", "threads", "posts", "entries"};

#define NEWEST(id) " AND " id " < " PAGE_BEFORE " ORDER BY " id " DESC LIMIT " PAGE_LIMIT " + 1"

/* All that match in a room are readable, but for the oldest, so there the index itself can stop at a page's end. */
/* clang-format off */
static const char *const SEARCHES[HISTORY_LIST_COUNT] = {
    [WORDS_MESSAGE] = SELECT_MESSAGES " AND id IN (" WORDS_MATCHING(THE_TEXT, "0", HERE)
                      " AND rowid < 4 * " PAGE_BEFORE " ORDER BY rowid DESC LIMIT " PAGE_LIMIT " + 1) ORDER BY id DESC",
    [WORDS_TITLE] = SELECT_THREADS " AND id IN (" WORDS_MATCHING(THE_TEXT, "1", "''") ")" NEWEST("id"),
    [WORDS_POST] = SELECT_POSTS " AND posts.id IN (" WORDS_MATCHING(THE_TEXT, "2", "''") ")" NEWEST("posts.id"),
    [WORDS_ENTRY] = SELECT_ENTRIES " AND memories.id IN (" WORDS_MATCHING(THE_TEXT, "3", "''") ")" NEWEST("memories.id"),
};
/* clang-format on */

/* Those that aren't wanted are written empty. */
static bool search_lists(reader_job *self)
{
    bool more[HISTORY_LIST_COUNT];
    for (int i = 0; i < HISTORY_LIST_COUNT; i++)
        if (!reader_write_list(self, history_list_names[i],
                               self->list < 0 || self->list == i ? SEARCHES[i] : "SELECT 1 WHERE 0", &more[i]))
            return false;
    jtext_open(jtext_key(self->who->reply, "more"), '[');
    for (int i = 0; i < HISTORY_LIST_COUNT; i++)
        if (more[i])
            jtext_string(self->who->reply, history_list_names[i]);
    jtext_close(self->who->reply, ']');
    return true;
}

bool store_search_history(history_reader *who, const char *query, int list, history_page page, tac_error *error)
{
    return dossier_check_text("a query", query, HISTORY_QUERY_SIZE, TEXT_MAY_HAVE_LINES, error) &&
           reader_read(&(reader_job){who, search_lists, .list = list, .text = query, .page = page}, error);
}

/* Exporting. A journal goes with its persona. */

#define EXPORTED(table, keys)                                                                                          \
    "SELECT json_object('id', id, 'time', time, " keys "), id FROM " table " WHERE author = " ME                       \
    " AND id > " PAGE_FROM " ORDER BY id LIMIT " PAGE_LIMIT

static const char *const EXPORTS[] = {
    [WORDS_MESSAGE] = EXPORTED("texts", "'room', room, 'name', " MESSAGE_NAME ", 'text', " MESSAGE_TEXT),
    [WORDS_TITLE] = EXPORTED("threads", "'kind', " THREAD_KIND ", 'persona', persona, 'audience', audience, "
                                        "'room', room, 'title', " THREAD_TITLE),
    [WORDS_POST] = EXPORTED("posts", "'thread', thread, 'edited', edited, 'text', " POST_TEXT),
};

static int export_row(sqlite3_stmt *row, void *user)
{
    reader_job *self = user;
    const char *item = sql_get_text(row, 0);
    jtext_raw(self->who->reply, item, strlen(item));
    self->id = sqlite3_column_int64(row, 1);
    return SQLITE_OK;
}

/* Leaves `id` as the last row's. */
static bool export_page(reader_job *self)
{
    return reader_run(self, EXPORTS[self->list], export_row, self);
}

/* `result` is of the write just made, so that errno is its own. */
static bool check_written(int result, tac_error *error)
{
    return result >= 0 || folder_fail(error, errno, "write", "the export");
}

static bool export_list(history_reader *who, words_kind list, FILE *out, tac_error *error)
{
    reader_job job = {who, export_page, .list = (int)list, .page.limit = EXPORT_PAGE};
    if (!check_written(fprintf(out, "%s\"%s\":[", list == 0 ? "{" : ",", history_list_names[list]), error))
        return false;
    do {
        jtext_clear(who->reply);
        job.page.from = job.id;
        if (!reader_read(&job, error))
            return false;
        if (who->reply->failed)
            return failure(error, TAC_ERROR_MEMORY, "out of memory");
        if (who->reply->size > 0 &&
            !check_written(fprintf(out, "%s%.*s", job.page.from ? "," : "", (int)who->reply->size, who->reply->data),
                           error))
            return false;
    } while (who->reply->size > 0);
    return check_written(fputc(']', out), error);
}

bool store_export_history(store *self, store_user author, FILE *out, tac_error *error)
{
    jtext page = {0};
    history_reader who = {self, author, .reply = &page};
    bool ok = true;
    for (words_kind list = 0; ok && list < sizeof EXPORTS / sizeof *EXPORTS; list++)
        ok = export_list(&who, list, out, error);
    jtext_free(&page);
    return ok && check_written(fputc('}', out), error);
}

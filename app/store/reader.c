#include "store/reader_parts.h"
#include "wire/failure.h"

#include <string.h>

static bool run_job(dossier *rows, void *user)
{
    reader_job *self = user;
    self->rows = rows;
    return self->work(self);
}

bool reader_read(reader_job *self, tac_error *error)
{
    return dossier_read_any(self->who->kept, self->who->user, run_job, self, error);
}

bool reader_write(reader_job *self, tac_error *error)
{
    return dossier_write_any(self->who->kept, self->who->user, run_job, self, error);
}

bool reader_run(reader_job *self, const char *sql, sql_row_reader *found, void *user)
{
    const history_reader *who = self->who;
    return dossier_run(self->rows, sql,
                       SQL_VALUES(SQL_NUMBER(who->user), SQL_TEXT(who->room), SQL_NUMBER(who->rights),
                                  SQL_NUMBER(self->thread), SQL_NUMBER(self->id), SQL_TEXT(self->title),
                                  SQL_TEXT(self->text), SQL_TEXT(self->audience), SQL_TEXT(self->kind),
                                  SQL_NUMBER(self->page.from), SQL_NUMBER(self->page.limit)),
                       found, user);
}

typedef struct reader_verdict {
    bool found;
    char refusal[128];
} reader_verdict;

static int read_verdict(sqlite3_stmt *row, void *user)
{
    reader_verdict *verdict = user;
    verdict->found = true;
    snprintf(verdict->refusal, sizeof verdict->refusal, "%s", sql_get_text(row, 0));
    return SQLITE_OK;
}

bool reader_check(reader_job *self, const char *item, const char *sql)
{
    reader_verdict verdict = {0};
    if (!reader_run(self, sql, read_verdict, &verdict))
        return false;
    if (!verdict.found)
        return failure(self->rows->error, TAC_ERROR_NOT_FOUND, "there is no such %s", item);
    self->who->forbidden = verdict.refusal[0];
    return !self->who->forbidden || failure(self->rows->error, TAC_ERROR_INVALID, "%s", verdict.refusal);
}

static int write_keys(sqlite3_stmt *row, void *reply)
{
    const char *object = sql_get_text(row, 0);
    if (!*object)
        return SQLITE_NOMEM;
    jtext_raw(reply, object + 1, strlen(object) - 2);
    return SQLITE_OK;
}

bool reader_write_keys(reader_job *self, const char *sql)
{
    return reader_run(self, sql, write_keys, self->who->reply);
}

typedef struct reader_listing {
    jtext *reply;
    int64_t left;
    bool more;
} reader_listing;

static int write_item(sqlite3_stmt *row, void *user)
{
    reader_listing *list = user;
    list->more = list->left-- == 0;
    if (list->more)
        return SQLITE_DONE;
    const char *item = sql_get_text(row, 0);
    jtext_raw(list->reply, item, strlen(item));
    return SQLITE_OK;
}

bool reader_write_list(reader_job *self, const char *key, const char *sql, bool *more)
{
    reader_listing list = {self->who->reply, self->page.limit, false};
    jtext_open(jtext_key(list.reply, key), '[');
    bool ok = reader_run(self, sql, write_item, &list);
    jtext_close(list.reply, ']');
    *more = list.more;
    return ok;
}

#include "store/dossier.h"

#include "wire/failure.h"
#include "wire/jtext.h"

#include <string.h>

#define REFUSED (-20) /* a result code of our own */
#define MAX_VALUES 12

typedef struct dossier_job {
    dossier rows;
    bool needs_persona;
    dossier_work *work;
    void *user;
    tac_error refusal;
} dossier_job;

bool dossier_run(dossier *self, const char *sql, const sql_value *values, sql_row_reader *found, void *user)
{
    sql_value all[MAX_VALUES + 2] = {SQL_NUMBER(self->who.id)};
    for (int i = 0; values && i < MAX_VALUES && values[i].kind != SQL_END; i++)
        all[i + 1] = values[i];
    self->code = sql_run(self->connection, sql, all, found, user);
    return self->code == SQLITE_OK;
}

static bool find_persona(dossier *self)
{
    int64_t found = 0;
    return dossier_run(self, "SELECT 1 FROM personas WHERE id = ?1 AND owner = ?2",
                       SQL_VALUES(SQL_NUMBER(self->who.owner)), sql_read_number, &found) &&
           (found || failure(self->error, TAC_ERROR_NOT_FOUND, "there is no such persona"));
}

static int run_job(sqlite3 *connection, void *user)
{
    dossier_job *self = user;
    self->rows.connection = connection;
    if ((!self->needs_persona || find_persona(&self->rows)) && self->work(&self->rows, self->user))
        return SQLITE_OK;
    return self->rows.code == SQLITE_OK ? REFUSED : self->rows.code;
}

/* The database explains every code as its own, so a refusal's words are kept apart until it has. */
static bool transact(dossier_job *self, bool writes, tac_error *error)
{
    self->rows.error = &self->refusal;
    if ((writes ? store_write : store_read)(self->rows.who.kept, run_job, self, error))
        return true;
    if (error && self->refusal.code != TAC_OK && self->rows.code == SQLITE_OK)
        *error = self->refusal;
    return false;
}

bool dossier_read(persona_ref who, dossier_work *work, void *user, tac_error *error)
{
    return transact(&(dossier_job){.rows.who = who, .needs_persona = true, .work = work, .user = user}, false, error);
}

bool dossier_write(persona_ref who, dossier_work *work, void *user, tac_error *error)
{
    return transact(&(dossier_job){.rows.who = who, .needs_persona = true, .work = work, .user = user}, true, error);
}

bool dossier_read_any(store *kept, store_user owner, dossier_work *work, void *user, tac_error *error)
{
    return transact(&(dossier_job){.rows.who = {kept, owner, 0}, .work = work, .user = user}, false, error);
}

bool dossier_write_any(store *kept, store_user owner, dossier_work *work, void *user, tac_error *error)
{
    return transact(&(dossier_job){.rows.who = {kept, owner, 0}, .work = work, .user = user}, true, error);
}

typedef struct dossier_statement {
    const char *item, *sql;
    const sql_value *values;
    sql_row_reader *found;
    void *user;
} dossier_statement;

static bool run_statement(dossier *self, void *user)
{
    const dossier_statement *one = user;
    return dossier_run(self, one->sql, one->values, one->found, one->user) &&
           (!one->item || sqlite3_changes(self->connection) > 0 ||
            failure(self->error, TAC_ERROR_NOT_FOUND, "there is no such %s", one->item));
}

bool dossier_select(persona_ref who, const char *sql, const sql_value *values, sql_row_reader *found, void *user,
                    tac_error *error)
{
    return dossier_read(who, run_statement, &(dossier_statement){NULL, sql, values, found, user}, error);
}

bool dossier_change(persona_ref who, const char *item, const char *sql, const sql_value *values, tac_error *error)
{
    return dossier_write(who, run_statement, &(dossier_statement){item, sql, values, NULL, NULL}, error);
}

bool dossier_check_text(const char *what, const char *text, size_t size, unsigned freedoms, tac_error *error)
{
    text = text ? text : "";
    if (strnlen(text, size) == size)
        return failure(error, TAC_ERROR_INVALID, "%s may have at most %zu bytes", what, size - 1);
    if (!(freedoms & TEXT_MAY_BE_EMPTY) && !text[strspn(text, " \t\r\n")])
        return failure(error, TAC_ERROR_INVALID, "%s can't be empty", what);
    for (size_t step; *text; text += step) {
        step = jtext_character_size(text);
        if (step == 0)
            return failure(error, TAC_ERROR_INVALID, "%s must be UTF-8", what);
        if ((unsigned char)*text < ' ' && !(freedoms & TEXT_MAY_HAVE_LINES))
            return failure(error, TAC_ERROR_INVALID, "%s must be one line, with no control characters", what);
    }
    return true;
}

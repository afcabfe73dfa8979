#include "store/database.h"

#include "store/folder.h"
#include "store/store.h"
#include "wire/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define APPLICATION_ID 0x54616374 /* "Tact" */
#define BUSY_MS 10000             /* that it waits for another server's transaction */

/* Result codes of our own. */
#define NEWER (-1)
#define FOREIGN (-2)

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

/* Transactions. */

static int read_version(const database *self, int64_t *version)
{
    int64_t application = 0, tables = 0;
    int code = sql_run(self->connection, "PRAGMA user_version", NULL, sql_read_number, version);
    if (code == SQLITE_OK)
        code = sql_run(self->connection, "PRAGMA application_id", NULL, sql_read_number, &application);
    if (code == SQLITE_OK)
        code = sql_run(self->connection, "SELECT count(*) FROM sqlite_master", NULL, sql_read_number, &tables);
    if (code != SQLITE_OK)
        return code;
    if (*version > self->schema.count && (application == APPLICATION_ID || application == 0))
        return NEWER;
    bool empty = application == 0 && tables == 0 && *version == 0;
    return empty || (application == APPLICATION_ID && *version > 0) ? SQLITE_OK : FOREIGN;
}

static void explain(const database *self, int code, tac_error *error)
{
    const char *name = self->lasting ? self->path : "the database in memory";
    bool own_message = code == sqlite3_errcode(self->connection);
    const char *cause = own_message ? sqlite3_errmsg(self->connection) : sqlite3_errstr(code);
    if (code == NEWER)
        failure(error, TAC_ERROR_UNSUPPORTED,
                "%s is from a newer version of Tactus, and is left as it is. Use that version, or another --data",
                name);
    else if (code == FOREIGN)
        failure(error, TAC_ERROR_INVALID, "%s isn't Tactus's database, and is left as it is. Use another --data", name);
    else if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        failure(error, TAC_ERROR_INVALID,
                "%s is damaged (%s), and is left as it is. Restore a copy, or move it away to start afresh", name,
                cause);
    else
        failure(error, code == SQLITE_NOMEM ? TAC_ERROR_MEMORY : TAC_ERROR_IO, "%s: %s", name, cause);
}

/* The version is checked each time, since a newer server may share the folder. */
static int transact(database *self, const char *begin, database_work *work, void *user, tac_error *error)
{
    int64_t version = 0;
    int code = sql_run(self->connection, begin, NULL, NULL, NULL);
    if (code == SQLITE_OK)
        code = read_version(self, &version);
    if (code == SQLITE_OK)
        code = work(self->connection, user);
    if (code == SQLITE_OK)
        code = sql_run(self->connection, "COMMIT", NULL, NULL, NULL);
    if (code != SQLITE_OK) {
        explain(self, code, error);
        sql_run(self->connection, "ROLLBACK", NULL, NULL, NULL);
    }
    return code;
}

/* Migrations. */

typedef struct upgrade {
    const database *target;
    int64_t version;
} upgrade;

static int check_row(sqlite3_stmt *row, void *user)
{
    (void)user;
    return strcmp(sql_get_text(row, 0), "ok") == 0 ? SQLITE_OK : SQLITE_CORRUPT;
}

static int survey(sqlite3 *connection, void *user)
{
    upgrade *self = user;
    int code = sql_run(connection, "PRAGMA quick_check(1)", NULL, check_row, NULL);
    return code == SQLITE_OK ? read_version(self->target, &self->version) : code;
}

/* Another server may have taken this step while this one waited for the lock. */
static int take_step(sqlite3 *connection, void *user)
{
    upgrade *self = user;
    int code = read_version(self->target, &self->version);
    if (code != SQLITE_OK || self->version == self->target->schema.count)
        return code;
    code = sqlite3_exec(connection, self->target->schema.steps[self->version++], NULL, NULL, NULL);
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
             (int)self->version);
    return code == SQLITE_OK ? sqlite3_exec(connection, stamp, NULL, NULL, NULL) : code;
}

static int migrate(database *self, tac_error *error)
{
    upgrade progress = {self, 0};
    int code = transact(self, "BEGIN", survey, &progress, error);
    /* So that the file shrinks when a scene's models go. It can be chosen only before the first table. */
    if (code == SQLITE_OK && progress.version == 0)
        sql_run(self->connection, "PRAGMA auto_vacuum = FULL", NULL, NULL, NULL);
    while (code == SQLITE_OK && progress.version < self->schema.count)
        code = transact(self, "BEGIN IMMEDIATE", take_step, &progress, error);
    return code;
}

/* Opening. */

static int connect_to(database *self, const char *path, tac_error *error)
{
    int code = sqlite3_open_v2(path, &self->connection, SQLITE_OPEN_READWRITE, NULL);
    if (code != SQLITE_OK) {
        explain(self, code, error);
        return code;
    }
    sqlite3_busy_timeout(self->connection, BUSY_MS);
    sqlite3_db_config(self->connection, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
    /* A deleted scan of somebody's home must be gone from the file too. */
    sql_run(self->connection, "PRAGMA secure_delete = ON", NULL, NULL, NULL);
    return SQLITE_OK;
}

static bool start_in_memory(database *self, sqlite3 *source, tac_error *error)
{
    if (connect_to(self, ":memory:", error) != SQLITE_OK)
        return false;
    sqlite3_backup *copy = source ? sqlite3_backup_init(self->connection, "main", source, "main") : NULL;
    if (copy) {
        sqlite3_backup_step(copy, -1);
        sqlite3_backup_finish(copy);
    }
    return migrate(self, error) == SQLITE_OK;
}

/* Takes along whatever can still be read. `error` comes with the cause. */
static bool retreat(database *self, tac_error *error)
{
    fprintf(stderr,
            "tactus: warning: conversations, memories, settings, scans and saved scenes will be lost when the program "
            "stops: %s\n",
            error->message);
    sqlite3 *file = self->connection;
    self->lasting = false;
    bool copied = start_in_memory(self, file, error);
    sqlite3_close(file);
    if (!copied)
        database_close(self);
    return copied || start_in_memory(self, NULL, error);
}

/* SQLite would let everybody read a file that it made. Its journal gets the file's mode. */
static bool make_file(database *self, const char *folder, tac_error *error)
{
    const char *start = folder[0] == '/' ? "" : "./"; /* or else one called "file:…" is taken as a URI */
    if (snprintf(self->path, sizeof self->path, "%s%s/" STORE_FILE, start, folder) >= (int)sizeof self->path)
        return failure(error, TAC_ERROR_LIMIT, "the data folder's path is too long");
    if (!folder_make(folder, error))
        return false;
    int descriptor = open(self->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor >= 0)
        close(descriptor);
    return descriptor >= 0 || errno == EEXIST ||
           failure(error, TAC_ERROR_IO, "can't write %s: %s", self->path, strerror(errno));
}

static bool is_unwritable(int code)
{
    return code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_READONLY || code == SQLITE_CANTOPEN ||
           code == SQLITE_PERM;
}

bool database_open(database *self, const char *folder, migrations schema, tac_error *error)
{
    *self = (database){.schema = schema};
    if (!folder || !*folder)
        return start_in_memory(self, NULL, error);
    if (!make_file(self, folder, error))
        return retreat(self, error);
    self->lasting = true;
    int code = connect_to(self, self->path, error);
    if (code == SQLITE_OK)
        code = migrate(self, error);
    if (code == SQLITE_OK && (access(self->path, W_OK) != 0 || access(folder, W_OK) != 0)) {
        failure(error, TAC_ERROR_IO, "can't write %s: %s", self->path, strerror(errno));
        code = SQLITE_READONLY;
    }
    return code == SQLITE_OK || (is_unwritable(code) && retreat(self, error));
}

void database_close(database *self)
{
    sqlite3_close(self->connection);
    self->connection = NULL;
}

bool database_read(database *self, database_work *work, void *user, tac_error *error)
{
    return transact(self, "BEGIN", work, user, error) == SQLITE_OK;
}

bool database_write(database *self, database_work *work, void *user, tac_error *error)
{
    return transact(self, "BEGIN IMMEDIATE", work, user, error) == SQLITE_OK;
}

void database_scrub(database *self)
{
    int64_t version = 0;
    if (self->lasting && read_version(self, &version) == SQLITE_OK)
        sql_run(self->connection, "VACUUM", NULL, NULL, NULL);
}

#include "store/database.h"

#include "store/folder.h"
#include "store/store.h"
#include "wire/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define APPLICATION_ID 0x54616374 /* "Tact" */
#define BUSY_MS 10000             /* that it waits for another server's transaction */
#define RETRY_MS 2

/* Result codes of our own. */
#define NEWER (-1)
#define FOREIGN (-2)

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

/* SQLite calls a quota or a limit on a file's size an I/O error, and keeps no errno from a commit. */
static bool is_full(const database *self, int code, int last_errno)
{
    return code == SQLITE_FULL ||
           ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) &&
            (folder_means_full(last_errno) || folder_means_full(sqlite3_system_errno(self->connection))));
}

static void explain(const database *self, int code, tac_error *error)
{
    int last_errno = errno;
    bool own_message = code == sqlite3_errcode(self->connection);
    const char *cause = own_message ? sqlite3_errmsg(self->connection) : sqlite3_errstr(code);
    const char *name = self->lasting ? self->path : "the database in memory";
    if (is_full(self, code, last_errno)) {
        folder_fail(error, folder_means_full(last_errno) ? last_errno : ENOSPC, "write", name);
        return;
    }
    name = folder_name_in_error(name, code == NEWER || code == FOREIGN ? "not this version's database" : cause);
    if (code == NEWER)
        failure(error, TAC_ERROR_UNSUPPORTED,
                "%s is from a newer version of Tactus, and is left as it is. Use that version, or another --data",
                name);
    else if (code == FOREIGN)
        failure(error, TAC_ERROR_INVALID, "%s isn't Tactus's database, and is left as it is. Use another --data", name);
    else if (code == DATABASE_KEYLESS)
        failure(error, TAC_ERROR_INVALID, "%s", self->key_error.message);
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
    errno = 0;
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
    database *target;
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
    if (code == SQLITE_OK)
        code = read_version(self->target, &self->version);
    return code == SQLITE_OK ? database_check_key(self->target) : code;
}

/* Another server may have taken this step while this one waited for the lock. */
static int take_step(sqlite3 *connection, void *user)
{
    upgrade *self = user;
    int code = read_version(self->target, &self->version);
    if (code == SQLITE_OK)
        code = database_provide_key(self->target);
    if (code != SQLITE_OK || self->version == self->target->schema.count)
        return code;
    code = sqlite3_exec(connection, self->target->schema.steps[self->version++], NULL, NULL, NULL);
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
             (int)self->version);
    return code == SQLITE_OK ? sqlite3_exec(connection, stamp, NULL, NULL, NULL) : code;
}

/* The mark outlasts a crash between sealing what was there and scrubbing its clear copies away. */
static void scrub_if_marked(database *self)
{
    int64_t marked = 0;
    sql_run(self->connection, "SELECT unscrubbed FROM vault", NULL, sql_read_number, &marked);
    if (marked && database_scrub(self))
        sql_run(self->connection, "UPDATE vault SET unscrubbed = 0", NULL, NULL, NULL);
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
    if (code == SQLITE_OK)
        scrub_if_marked(self);
    return code;
}

/* Opening. */

/* SQLite's own waiting backs off to ten tries a second, which can miss every gap between a busy server's writes. */
static int wait_for_lock(void *user, int tries)
{
    (void)user;
    sqlite3_sleep(RETRY_MS);
    return tries < BUSY_MS / RETRY_MS;
}

static int connect_to(database *self, const char *path, tac_error *error)
{
    int code = sqlite3_open_v2(path, &self->connection, SQLITE_OPEN_READWRITE, NULL);
    if (code == SQLITE_OK)
        code = vault_attach(&self->seals, self->connection);
    if (code != SQLITE_OK) {
        explain(self, code, error);
        return code;
    }
    sqlite3_busy_handler(self->connection, wait_for_lock, NULL);
    sqlite3_db_config(self->connection, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
    /* A deleted scan of somebody's home must be gone from the file too. */
    sql_run(self->connection, "PRAGMA secure_delete = ON", NULL, NULL, NULL);
    /* A commit is the removal of the journal, which only EXTRA syncs. */
    sql_run(self->connection, "PRAGMA synchronous = EXTRA", NULL, NULL, NULL);
    /* Rows that are being sorted have been unsealed. */
    sql_run(self->connection, "PRAGMA temp_store = MEMORY", NULL, NULL, NULL);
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
    return descriptor >= 0 || errno == EEXIST || folder_fail(error, errno, "write", self->path);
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
    self->key_is_apart = vault_key_find(folder, self->key_path);
    int code = connect_to(self, self->path, error);
    if (code == SQLITE_OK)
        code = migrate(self, error);
    if (code == SQLITE_OK && (access(self->path, W_OK) != 0 || access(folder, W_OK) != 0)) {
        failure(error, TAC_ERROR_IO, "can't write %s: %s", self->path, strerror(errno));
        code = SQLITE_READONLY;
    }
    return code == SQLITE_OK || (is_unwritable(code) && retreat(self, error));
}

bool database_examine(database *self, const char *path, const char *key_path, migrations schema, tac_error *error)
{
    *self = (database){.schema = schema, .lasting = true};
    snprintf(self->path, sizeof self->path, "%s%s", path[0] == '/' ? "" : "./", path);
    snprintf(self->key_path, sizeof self->key_path, "%s", key_path);
    return connect_to(self, self->path, error) == SQLITE_OK && database_read(self, survey, &(upgrade){self, 0}, error);
}

void database_close(database *self)
{
    sqlite3_close(self->connection);
    vault_close(&self->seals);
    self->connection = NULL;
    self->keyed = false;
}

bool database_read(database *self, database_work *work, void *user, tac_error *error)
{
    return transact(self, "BEGIN", work, user, error) == SQLITE_OK;
}

bool database_write(database *self, database_work *work, void *user, tac_error *error)
{
    return transact(self, "BEGIN IMMEDIATE", work, user, error) == SQLITE_OK;
}

/* The vacuum's copy goes to a file, since it is as large as the database, and no more in the clear. */
bool database_scrub(database *self)
{
    int64_t version = 0;
    if (!self->lasting || read_version(self, &version) != SQLITE_OK)
        return false;
    sql_run(self->connection, "INSERT INTO words (words) VALUES ('optimize')", NULL, NULL, NULL);
    int code = sqlite3_exec(self->connection, "PRAGMA temp_store = FILE; VACUUM", NULL, NULL, NULL);
    sql_run(self->connection, "PRAGMA temp_store = MEMORY", NULL, NULL, NULL);
    return code == SQLITE_OK;
}

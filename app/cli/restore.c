/* tactus restore: unpacks a backup into a draft, checks that, and only then lets it take the data folder's place. */
#include "cli/backup_options.h"
#include "cli/file.h"
#include "cli/options.h"
#include "store/archive.h"
#include "store/claims.h"
#include "store/database.h"
#include "store/folder.h"
#include "store/restoring.h"
#include "store/store.h"
#include "wire/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct restore_job {
    const char *folder, *name;
    bool replaces;
    archive *in;
    char draft[PATH_MAX], aside[PATH_MAX];
    size_t files;
    tac_error error;
} restore_job;

/* Unpacking. */

/* Leaves the record that follows the file's bytes in `record`. */
static bool unpack_file(restore_job *self, archive_record *record)
{
    char path[PATH_MAX], above[PATH_MAX];
    if (record->kind == RECORD_DATA || !restoring_is_fit_name(record->bytes, record->size))
        return failure(&self->error, TAC_ERROR_INVALID, "%s has a path that doesn't belong in a data folder",
                       self->name);
    if (!folder_join(path, self->draft, record->bytes, &self->error) ||
        !folder_make(dirname(memcpy(above, path, sizeof path)), &self->error))
        return false;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, record->kind == RECORD_PROGRAM ? 0700 : 0600);
    if (descriptor < 0)
        return folder_fail(&self->error, errno, "write", path);
    bool ok = true;
    while (ok && (ok = archive_get(self->in, record, &self->error)) && record->kind == RECORD_DATA)
        ok = folder_write_all(descriptor, record->bytes, record->size) ||
             folder_fail(&self->error, errno, "write", path);
    ok = ok && (fsync(descriptor) == 0 || folder_fail(&self->error, errno, "write", path));
    close(descriptor);
    self->files++;
    return ok && folder_sync_above(path, &self->error);
}

static bool unpack(restore_job *self)
{
    archive_record record;
    bool ok = folder_remove(self->draft, &self->error) && folder_make(self->draft, &self->error) &&
              archive_get(self->in, &record, &self->error);
    while (ok && record.kind != RECORD_END)
        ok = unpack_file(self, &record);
    return ok;
}

/* Checking. */

static int check_whole(sqlite3 *connection, void *user)
{
    (void)user;
    int64_t whole = 0;
    int code = sql_run(connection, "SELECT integrity_check = 'ok' FROM pragma_integrity_check(1)", NULL,
                       sql_read_number, &whole);
    return code == SQLITE_OK && !whole ? SQLITE_CORRUPT : code;
}

static bool is_within(const char *folder, const char *path)
{
    char outer[PATH_MAX], inner[PATH_MAX], copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    if (!realpath(folder, outer) || !realpath(dirname(copy), inner))
        return false;
    size_t size = strlen(outer);
    return strncmp(outer, inner, size) == 0 && (inner[size] == '/' || inner[size] == '\0');
}

/* A key that is kept apart goes back there. Another in its place may be all that opens the old data, so it stays. */
static bool place_key(restore_job *self, const char *unpacked, const vault_key *key)
{
    char path[PATH_MAX];
    vault_key there;
    if (!vault_key_find(self->folder, path))
        return true;
    if (is_within(self->folder, path))
        return failure(&self->error, TAC_ERROR_INVALID,
                       VAULT_KEY_VARIABLE " names a file in the data folder, whose contents "
                                          "a restore replaces. Unset it, or name one elsewhere");
    bool ok = vault_key_read(path, &there, &self->error)
                  ? sodium_memcmp(&there, key, sizeof there) == 0 ||
                        failure(&self->error, TAC_ERROR_INVALID,
                                "%s holds another key than the backup's. Move it away, "
                                "or set " VAULT_KEY_VARIABLE " to another path",
                                path)
                  : self->error.code == TAC_ERROR_NOT_FOUND && vault_key_write(path, key, &self->error);
    sodium_memzero(&there, sizeof there);
    return ok && folder_remove(unpacked, &self->error);
}

static bool check_draft(restore_job *self)
{
    char path[PATH_MAX], key_path[PATH_MAX];
    if (!folder_join(path, self->draft, STORE_FILE, &self->error) ||
        !folder_join(key_path, self->draft, VAULT_KEY_FILE, &self->error))
        return false;
    if (access(path, F_OK) != 0)
        return failure(&self->error, TAC_ERROR_INVALID, "%s has no database", self->name);
    database file;
    tac_error cause;
    bool sound = database_examine(&file, path, key_path, store_migrations, &cause) &&
                 database_read(&file, check_whole, NULL, &cause);
    bool ok =
        sound ? !file.keyed || place_key(self, key_path, &file.seals.key)
              : failure(&self->error, cause.code, "the database in %s can't be used: %s", self->name, cause.message);
    database_close(&file);
    return ok;
}

/* The folder. */

static bool fill_folder(restore_job *self, int claims)
{
    if (!restoring_let_in(self->folder, claims, &self->error))
        return false;
    if (!claims_take_folder(claims, true))
        return failure(&self->error, TAC_ERROR_IO, "a server or another program is running on %s. Stop it first",
                       self->folder);
    if (!self->replaces && restoring_finds_data(self->folder))
        return failure(&self->error, TAC_ERROR_INVALID,
                       "%s already has data. With --replace, that is moved aside and kept", self->folder);
    bool ok = unpack(self) && check_draft(self) && restoring_commit(self->folder, self->aside, &self->error);
    folder_remove(self->draft, NULL);
    return ok;
}

/* After a failure, not even the folder or its lock is left, unless it was there. */
static bool restore(restore_job *self)
{
    char lock[PATH_MAX];
    if (!folder_join(lock, self->folder, CLAIMS_FILE, &self->error) ||
        !folder_join(self->draft, self->folder, RESTORING_DRAFT, &self->error))
        return false;
    bool had_folder = access(self->folder, F_OK) == 0, had_lock = access(lock, F_OK) == 0;
    if (!folder_make(self->folder, &self->error))
        return false;
    int claims = claims_open(self->folder, true);
    if (claims < 0)
        return folder_fail(&self->error, errno, "write", lock);
    bool ok = fill_folder(self, claims);
    if (!ok && !had_lock && claims_take_folder(claims, true))
        unlink(lock);
    if (!ok && !had_folder)
        rmdir(self->folder);
    close(claims);
    return ok;
}

static bool open_archive(restore_job *self, int descriptor, const char *passphrase_file)
{
    self->in = archive_open(descriptor, self->name, &self->error);
    if (!self->in)
        return cli_fail("%s", self->error.message);
    /* Anybody could have put one without a passphrase in the place of the one that is meant. */
    if (!archive_is_sealed(self->in))
        return !passphrase_file ||
               cli_fail("%s has no passphrase. Leave out --passphrase-file if that is right", self->name);
    char passphrase[PASSPHRASE_SIZE];
    bool ok = backup_read_passphrase(passphrase_file, false, passphrase) &&
              (archive_unlock(self->in, passphrase, &self->error) || cli_fail("%s", self->error.message));
    sodium_memzero(passphrase, sizeof passphrase);
    return ok;
}

int cli_restore(int argc, char **argv)
{
    restore_job job = {0};
    const char *path = NULL, *passphrase_file = NULL;
    const cli_option options[] = {
        {"FILE", .help = "the backup, or - for standard input", .text = &path, .required = true},
        {"--data", "DIR", "the data folder (default: the server's)", .text = &job.folder},
        {"--replace", .help = "if the folder has data, move that aside", .flag = &job.replaces},
        {"--passphrase-file", "PATH", "its first line is the passphrase, which is otherwise asked for",
         .text = &passphrase_file},
        {0},
    };
    int exit_code;
    if (!options_parse(argc, argv, "Checks a backup, and puts it in the data folder. Stop the server first.", options,
                       &exit_code))
        return exit_code;
    bool piped = file_is_standard(path);
    job.name = piped ? "standard input" : path;
    char usual[PATH_MAX];
    int descriptor = piped ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    bool ok = (descriptor >= 0 || cli_fail("can't read %s: %s", job.name, strerror(errno))) &&
              backup_find_folder(&job.folder, usual) && open_archive(&job, descriptor, passphrase_file) &&
              (restore(&job) || cli_fail("%s", job.error.message));
    archive_close(job.in);
    if (descriptor >= 0)
        close(descriptor);
    if (ok)
        fprintf(stderr, "Restored %zu files into %s.%s%s\n", job.files, job.folder,
                *job.aside ? " What was there is now in " : "", job.aside);
    return ok ? CLI_OK : CLI_BAD_INPUT;
}

/* tactus backup: the data folder as one file. */
#include "cli/backup_options.h"
#include "cli/backup_sources.h"
#include "cli/file.h"
#include "cli/options.h"
#include "store/archive.h"
#include "store/claims.h"
#include "store/folder.h"
#include "store/restoring.h"
#include "wire/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

typedef struct backup_job {
    const char *folder, *path, *passphrase;
    backup_source *sources;
    size_t files, bytes;
    tac_error error;
} backup_job;

static char draft[PATH_MAX];

static void drop_draft(int number)
{
    unlink(draft);
    signal(number, SIG_DFL);
    raise(number);
}

static bool put_source(backup_job *self, archive *out, backup_source *source)
{
    static char bytes[ARCHIVE_RECORD_SIZE];
    char path[PATH_MAX];
    if (!folder_join(path, self->folder, source->name, &self->error))
        return false;
    if (source->descriptor < 0 && (source->descriptor = open(path, O_RDONLY | O_CLOEXEC)) < 0)
        return errno == ENOENT || folder_fail(&self->error, errno, "read", path);
    archive_record record = {source->runs ? RECORD_PROGRAM : RECORD_FILE, source->name, strlen(source->name)};
    while (record.size > 0) {
        if (!archive_put(out, record, &self->error))
            return false;
        ssize_t got = read(source->descriptor, bytes, sizeof bytes);
        if (got < 0)
            return folder_fail(&self->error, errno, "read", path);
        record = (archive_record){RECORD_DATA, bytes, (size_t)got};
        self->bytes += record.size;
    }
    close(source->descriptor);
    source->descriptor = -1;
    self->files++;
    return true;
}

static bool write_archive(backup_job *self, int descriptor, const char *name)
{
    archive *out = archive_create(descriptor, name, self->passphrase, &self->error);
    bool ok = out != NULL;
    for (backup_source *each = self->sources; ok && each; each = each->next)
        ok = put_source(self, out, each);
    ok = ok && archive_put(out, (archive_record){.kind = RECORD_END}, &self->error);
    archive_close(out);
    /* A pipe can't be synced. */
    return ok && (fsync(descriptor) == 0 || errno == EINVAL || folder_fail(&self->error, errno, "write", name));
}

/* An earlier backup of that name stays until this one is whole. */
static bool write_file(backup_job *self)
{
    int descriptor = folder_open_draft(self->path, draft);
    if (descriptor < 0)
        return folder_fail(&self->error, errno, "write", self->path);
    signal(SIGINT, drop_draft);
    signal(SIGTERM, drop_draft);
    bool ok = write_archive(self, descriptor, self->path) &&
              (rename(draft, self->path) == 0 || folder_fail(&self->error, errno, "write", self->path));
    close(descriptor);
    if (!ok)
        unlink(draft);
    return ok && folder_sync_above(self->path, &self->error);
}

static bool write_device(backup_job *self)
{
    int descriptor = open(self->path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return folder_fail(&self->error, errno, "write", self->path);
    bool ok = write_archive(self, descriptor, self->path);
    close(descriptor);
    return ok;
}

/* So that a slip of the hand can't put a backup over the database, or any other file. */
static bool may_replace(backup_job *self)
{
    char start[sizeof ARCHIVE_MAGIC] = "";
    FILE *old = fopen(self->path, "rbe");
    bool ok = old && (fread(start, 1, sizeof start - 1, old) == 0 || strcmp(start, ARCHIVE_MAGIC) == 0);
    if (old)
        fclose(old);
    return ok || failure(&self->error, TAC_ERROR_INVALID, "%s is there, and isn't a backup, so it is left as it is",
                         self->path);
}

static bool back_up(backup_job *self)
{
    struct stat target;
    bool piped = file_is_standard(self->path),
         exists = (piped ? fstat(STDOUT_FILENO, &target) : stat(self->path, &target)) == 0;
    bool is_file = !exists || S_ISREG(target.st_mode);
    if (piped && isatty(STDOUT_FILENO))
        return failure(&self->error, TAC_ERROR_INVALID, "a backup isn't for a terminal: name a file, or use a pipe");
    int claims = claims_open(self->folder, false);
    bool found = (piped || !exists || !is_file || may_replace(self)) &&
                 restoring_let_in(self->folder, claims, &self->error) &&
                 backup_find_sources(self->folder, exists ? &target : NULL, &self->sources, &self->error);
    if (claims >= 0)
        close(claims);
    if (found && piped)
        return write_archive(self, STDOUT_FILENO, "standard output");
    return found && (is_file ? write_file(self) : write_device(self));
}

int cli_backup(int argc, char **argv)
{
    backup_job job = {0};
    const char *passphrase_file = NULL;
    bool asks = false;
    const cli_option options[] = {
        {"FILE", .help = "the backup to write, or - for standard output", .text = &job.path, .required = true},
        {"--data", "DIR", "the data folder (default: the server's)", .text = &job.folder},
        {"--encrypt", .help = "seal it with a passphrase, which is asked for", .flag = &asks},
        {"--passphrase-file", "PATH", "seal it with the first line of this file", .text = &passphrase_file},
        {0},
    };
    int exit_code;
    if (!options_parse(argc, argv, "Writes the data folder to one file. The server may be running.", options,
                       &exit_code))
        return exit_code;
    char usual[PATH_MAX], passphrase[PASSPHRASE_SIZE];
    job.passphrase = asks || passphrase_file ? passphrase : NULL;
    signal(SIGPIPE, SIG_IGN);
    bool ok = backup_find_folder(&job.folder, usual) &&
              (!job.passphrase || backup_read_passphrase(passphrase_file, true, passphrase)) &&
              (back_up(&job) || cli_fail("%s", job.error.message));
    sodium_memzero(passphrase, sizeof passphrase);
    backup_free_sources(job.sources);
    if (ok)
        fprintf(stderr, "Backed up %zu files, %.1f MB.%s\n", job.files, (double)job.bytes / 1e6,
                job.passphrase ? "" : " It has no passphrase, so whoever has it can read everything.");
    return ok ? CLI_OK : CLI_BAD_INPUT;
}

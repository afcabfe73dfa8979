#include "cli/backup_sources.h"

#include "store/database.h"
#include "store/folder.h"
#include "store/restoring.h"
#include "store/store.h"
#include "wire/failure.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define MAX_DEPTH 16 /* of folders, since links are followed */
#define SPARE_DESCRIPTORS 32

typedef struct gathering {
    const char *folder;
    const struct stat *skipped;
    database file;
    backup_source **end;
    rlim_t openable;
    bool whole;
    tac_error error;
} gathering;

/* Takes over `descriptor`. */
static bool add_source(gathering *self, const char *name, int descriptor, bool runs)
{
    size_t size = strlen(name) + 1;
    backup_source *added = malloc(sizeof *added + size);
    if (!added) {
        if (descriptor >= 0)
            close(descriptor);
        return failure(&self->error, TAC_ERROR_MEMORY, "out of memory");
    }
    *added = (backup_source){NULL, descriptor, runs};
    memcpy(added->name, name, size);
    *self->end = added;
    self->end = &added->next;
    return true;
}

/* The copy has no name from the start, so nothing is left of it however this ends. */
static bool add_database(gathering *self)
{
    const char *scratch = getenv("TMPDIR");
    char near[PATH_MAX], path[PATH_MAX];
    if (!folder_join(near, scratch && *scratch == '/' ? scratch : "/tmp", STORE_FILE, &self->error))
        return false;
    int descriptor = folder_open_draft(near, path);
    if (descriptor < 0)
        return folder_fail(&self->error, errno, "write", near);
    sqlite3 *copy = NULL;
    int code = sqlite3_open(path, &copy);
    if (code == SQLITE_OK)
        code = sqlite3_exec(copy, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF", NULL, NULL, NULL);
    unlink(path);
    sqlite3_backup *copying =
        code == SQLITE_OK ? sqlite3_backup_init(copy, "main", self->file.connection, "main") : NULL;
    code = copying ? sqlite3_backup_step(copying, -1) : SQLITE_CANTOPEN;
    sqlite3_backup_finish(copying);
    sqlite3_close(copy);
    return add_source(self, STORE_FILE, descriptor, false) &&
           (code == SQLITE_DONE || failure(&self->error, TAC_ERROR_IO,
                                           "can't copy the database to %s: %s. TMPDIR "
                                           "names another folder for that",
                                           path, sqlite3_errstr(code)));
}

static bool add_key(gathering *self)
{
    if (!self->file.keyed)
        return true;
    int descriptor = open(self->file.key_path, O_RDONLY | O_CLOEXEC);
    return descriptor >= 0 ? add_source(self, VAULT_KEY_FILE, descriptor, false)
                           : folder_fail(&self->error, errno, "read", self->file.key_path);
}

static bool add_folder(gathering *self, const char *path, int depth);

/* One that has gone since it was listed is passed over. */
static bool add_entry(gathering *self, const char *path, int depth)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT || folder_fail(&self->error, errno, "read", path);
    if (S_ISDIR(status.st_mode))
        return add_folder(self, path, depth + 1);
    if (!S_ISREG(status.st_mode) ||
        (self->skipped && status.st_dev == self->skipped->st_dev && status.st_ino == self->skipped->st_ino))
        return true;
    int descriptor = -1;
    if (self->openable > 0) {
        self->openable--;
        if ((descriptor = open(path, O_RDONLY | O_CLOEXEC)) < 0)
            return errno == ENOENT || folder_fail(&self->error, errno, "read", path);
    }
    return add_source(self, path + strlen(self->folder) + 1, descriptor, status.st_mode & S_IXUSR);
}

static bool add_folder(gathering *self, const char *path, int depth)
{
    if (depth > MAX_DEPTH)
        return failure(&self->error, TAC_ERROR_LIMIT, "folders are nested too deeply, or a link leads in a circle: %s",
                       path);
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0)
        return errno == ENOENT || folder_fail(&self->error, errno, "read", path);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        char inner[PATH_MAX];
        const char *name = entries[i]->d_name;
        bool has_turn = depth == 0 && (restoring_is_database(name) || strcmp(name, VAULT_KEY_FILE) == 0);
        if (ok && restoring_is_data(name) && !has_turn)
            ok = folder_join(inner, path, name, &self->error) && add_entry(self, inner, depth);
        free(entries[i]);
    }
    free((void *)entries);
    return ok;
}

static int gather(sqlite3 *connection, void *user)
{
    (void)connection;
    gathering *self = user;
    self->whole = add_database(self) && add_key(self) && add_folder(self, self->folder, 0);
    return SQLITE_OK;
}

static rlim_t count_openable(void)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max}) == 0)
        limit.rlim_cur = limit.rlim_max;
    return limit.rlim_cur > SPARE_DESCRIPTORS ? limit.rlim_cur - SPARE_DESCRIPTORS : 0;
}

bool backup_find_sources(const char *folder, const struct stat *skipped, backup_source **found, tac_error *error)
{
    *found = NULL;
    char path[PATH_MAX], key_path[PATH_MAX];
    if (!folder_join(path, folder, STORE_FILE, error))
        return false;
    if (access(path, F_OK) != 0)
        return folder_fail(error, errno, "read", path);
    vault_key_find(folder, key_path);
    gathering self = {folder, skipped, .end = found, .openable = count_openable()};
    bool read = database_examine(&self.file, path, key_path, store_migrations, error) &&
                database_read(&self.file, gather, &self, error);
    database_close(&self.file);
    if (read && !self.whole)
        *error = self.error;
    return read && self.whole;
}

void backup_free_sources(backup_source *list)
{
    for (backup_source *next; list; list = next) {
        next = list->next;
        if (list->descriptor >= 0)
            close(list->descriptor);
        free(list);
    }
}

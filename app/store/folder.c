#include "store/folder.h"

#include "wire/clock.h"
#include "wire/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FULL "the disk is full: "
#define OPEN_FOLDERS 8
#define REPEAT_SECONDS 60

static atomic_bool paths_are_hidden;

void folder_hide_paths(void)
{
    paths_are_hidden = true;
}

/* A stranger can make one fault happen again and again. */
static void log_trouble(const char *path, const char *trouble)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static char last[2 * PATH_MAX];
    static double logged;
    char line[sizeof last];
    snprintf(line, sizeof line, "%s: %s", path, trouble);
    pthread_mutex_lock(&lock);
    if (strcmp(line, last) != 0 || clock_now() - logged > REPEAT_SECONDS) {
        fprintf(stderr, "tactus: warning: %s\n", line);
        memcpy(last, line, sizeof last);
        logged = clock_now();
    }
    pthread_mutex_unlock(&lock);
}

const char *folder_name_in_error(const char *path, const char *trouble)
{
    if (!paths_are_hidden || !strchr(path, '/'))
        return path;
    log_trouble(path, trouble);
    return "the server's data";
}

bool folder_means_full(int cause)
{
    return cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
}

bool folder_fail(tac_error *error, int cause, const char *verb, const char *path)
{
    return failure(error, TAC_ERROR_IO, "%scan't %s %s: %s", folder_means_full(cause) ? FULL : "", verb,
                   folder_name_in_error(path, strerror(cause)), strerror(cause));
}

/* It is found anywhere, since callers put their own words in front. */
bool folder_is_full(const tac_error *error)
{
    return error->code == TAC_ERROR_IO && strstr(error->message, FULL) != NULL;
}

/* A folder that may be written in but not read can't be synced, and on some file systems none can. */
bool folder_sync_above(const char *path, tac_error *error)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    int descriptor = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ok = (descriptor >= 0 && fsync(descriptor) == 0) || errno == EINVAL || errno == EACCES ||
              folder_fail(error, errno, "write", path);
    if (descriptor >= 0)
        close(descriptor);
    return ok;
}

bool folder_join(char path[PATH_MAX], const char *folder, const char *name, tac_error *error)
{
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ||
           failure(error, TAC_ERROR_LIMIT, "a path in %s is too long", folder_name_in_error(folder, "too long"));
}

bool folder_make(const char *folder, tac_error *error)
{
    char path[PATH_MAX];
    for (size_t end = 1; end <= strlen(folder); end++) {
        if (folder[end] != '/' && folder[end] != '\0')
            continue;
        snprintf(path, sizeof path, "%.*s", (int)end, folder);
        bool made = mkdir(path, 0700) == 0;
        if (!made && errno != EEXIST)
            return folder_fail(error, errno, "make the folder", path);
        if (made && !folder_sync_above(path, error))
            return false;
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *depth)
{
    (void)status, (void)kind, (void)depth;
    return remove(path);
}

bool folder_remove(const char *path, tac_error *error)
{
    if (access(path, F_OK) != 0)
        return true;
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0
               ? folder_sync_above(path, error)
               : folder_fail(error, errno, "remove", path);
}

bool folder_write_all(int descriptor, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)data + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

/* mkstemp's mode is 0600, whatever the old file's was. */
int folder_open_draft(const char *path, char draft[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    if (snprintf(draft, PATH_MAX, "%.*s" FOLDER_DRAFT "XXXXXX", slash ? (int)(slash + 1 - path) : 0, path) < PATH_MAX)
        return mkstemp(draft);
    errno = ENAMETOOLONG;
    return -1;
}

bool folder_write(const char *path, const void *data, size_t size, tac_error *error)
{
    char draft[PATH_MAX];
    int descriptor = folder_open_draft(path, draft);
    bool ok = descriptor >= 0 && folder_write_all(descriptor, data, size) && fsync(descriptor) == 0 &&
              rename(draft, path) == 0;
    if (!ok)
        folder_fail(error, errno, "write", path);
    if (descriptor >= 0) {
        close(descriptor);
        if (!ok)
            unlink(draft);
    }
    return ok && folder_sync_above(path, error);
}

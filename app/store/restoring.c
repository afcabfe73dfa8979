#include "store/restoring.h"

#include "store/claims.h"
#include "store/folder.h"
#include "store/store.h"
#include "wire/failure.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define RESTORING_READY ".restore-ready"
#define RESTORING_PLACING ".restore-placing"
#define RESTORING_OLD ".restore-old"

bool restoring_is_data(const char *name)
{
    return name[0] != '.' && strcmp(name, CLAIMS_FILE) != 0 && strcmp(name, "lost+found") != 0;
}

bool restoring_is_database(const char *name)
{
    return strcmp(name, STORE_FILE) == 0 || strcmp(name, STORE_FILE "-journal") == 0 ||
           strcmp(name, STORE_FILE "-wal") == 0 || strcmp(name, STORE_FILE "-shm") == 0;
}

bool restoring_is_fit_name(const char *path, size_t size)
{
    char name[PATH_MAX];
    if (size >= sizeof name || strlen(path) != size)
        return false;
    memcpy(name, path, size + 1);
    for (char *part = name, *slash; part; part = slash ? slash + 1 : NULL) {
        slash = strchr(part, '/');
        if (slash)
            *slash = '\0';
        if (!*part || !restoring_is_data(part))
            return false;
    }
    return !restoring_is_database(name) || strcmp(path, STORE_FILE) == 0;
}

bool restoring_finds_data(const char *folder)
{
    DIR *listing = opendir(folder);
    bool found = false;
    for (const struct dirent *entry; listing && !found && (entry = readdir(listing));)
        found = restoring_is_data(entry->d_name);
    if (listing)
        closedir(listing);
    return found;
}

static bool move(const char *from, const char *to, tac_error *error)
{
    return (rename(from, to) == 0 || folder_fail(error, errno, "move", from)) && folder_sync_above(to, error) &&
           folder_sync_above(from, error);
}

static bool move_data(const char *from, const char *to, tac_error *error)
{
    struct dirent **entries;
    int count = scandir(from, &entries, NULL, alphasort);
    if (count < 0)
        return folder_fail(error, errno, "read", from);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        char source[PATH_MAX], target[PATH_MAX];
        const char *name = entries[i]->d_name;
        if (ok && restoring_is_data(name))
            ok = folder_join(source, from, name, error) && folder_join(target, to, name, error) &&
                 move(source, target, error);
        free(entries[i]);
    }
    free((void *)entries);
    return ok;
}

typedef struct restoring_paths {
    char draft[PATH_MAX], ready[PATH_MAX], placing[PATH_MAX], old[PATH_MAX];
} restoring_paths;

static bool find_paths(const char *folder, restoring_paths *at, tac_error *error)
{
    return folder_join(at->draft, folder, RESTORING_DRAFT, error) &&
           folder_join(at->ready, folder, RESTORING_READY, error) &&
           folder_join(at->placing, folder, RESTORING_PLACING, error) &&
           folder_join(at->old, folder, RESTORING_OLD, error);
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

/* What can't be moved, such as a mount point, undoes it. */
static bool move_aside(const char *folder, const restoring_paths *at, tac_error *error)
{
    if (folder_make(at->old, error) && move_data(folder, at->old, error) && move(at->ready, at->placing, error))
        return true;
    if (!exists(at->placing) && (!exists(at->old) || move_data(at->old, folder, NULL)) &&
        move(at->ready, at->draft, NULL))
        rmdir(at->old);
    return false;
}

/* Beside the folder if it can be, and else hidden in it. */
static void name_aside(const char *folder, const char *old, char aside[PATH_MAX])
{
    char real[PATH_MAX], stamp[32];
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime_r(&(time_t){time(NULL)}, &parts));
    bool found = realpath(folder, real);
    for (int inside = 0; found && inside < 2; inside++)
        for (int number = 1;
             snprintf(aside, PATH_MAX, "%s%s.before-restore-%s-%d", real, inside ? "/" : "", stamp, number) < PATH_MAX;
             number++) {
            if (exists(aside))
                continue;
            if (rename(old, aside) != 0)
                break;
            folder_sync_above(aside, NULL);
            return;
        }
    snprintf(aside, PATH_MAX, "%s", old);
}

static bool finish(const char *folder, const restoring_paths *at, char aside[PATH_MAX], tac_error *error)
{
    aside[0] = '\0';
    if ((exists(at->ready) && !move_aside(folder, at, error)) || !move_data(at->placing, folder, error))
        return false;
    if (rmdir(at->old) != 0 && errno != ENOENT)
        name_aside(folder, at->old, aside);
    return (rmdir(at->placing) == 0 || folder_fail(error, errno, "remove", at->placing)) &&
           folder_sync_above(at->placing, error);
}

bool restoring_commit(const char *folder, char aside[PATH_MAX], tac_error *error)
{
    restoring_paths at;
    return find_paths(folder, &at, error) && move(at.draft, at.ready, error) && finish(folder, &at, aside, error);
}

bool restoring_let_in(const char *folder, int claims, tac_error *error)
{
    restoring_paths at;
    char aside[PATH_MAX];
    if (!find_paths(folder, &at, error))
        return false;
    bool shared = claims_take_folder(claims, false), interrupted = exists(at.ready) || exists(at.placing);
    if (!shared || (interrupted && !claims_take_folder(claims, true)))
        return failure(error, TAC_ERROR_IO, "a backup is being restored into %s. Try again once that has ended",
                       folder);
    if (!interrupted)
        return true;
    if (!finish(folder, &at, aside, error))
        return false;
    fprintf(stderr, "tactus: a restore that was interrupted has been finished%s%s\n",
            *aside ? ". What was there before is in " : "", aside);
    return claims_take_folder(claims, false);
}

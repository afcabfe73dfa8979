#include "store/homes.h"

#include "wire/failure.h"

#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define NAME_ROOM 128 /* bytes that are left for a file's name */
#define OPEN_FOLDERS 8

const char *home_locate(const char *data_folder, store_user owner, const char *part, char path[PATH_MAX])
{
    char home[32] = "";
    if (owner != STORE_LOCAL_USER)
        snprintf(home, sizeof home, "/users/%" PRId64, owner);
    if (data_folder &&
        snprintf(path, PATH_MAX, "%s%s%s%s", data_folder, home, *part ? "/" : "", part) < PATH_MAX - NAME_ROOM)
        return path;
    path[0] = '\0';
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *depth)
{
    (void)status, (void)kind, (void)depth;
    return remove(path);
}

bool home_remove(const char *data_folder, store_user owner, tac_error *error)
{
    char path[PATH_MAX];
    if (owner == STORE_LOCAL_USER || !home_locate(data_folder, owner, "", path) || access(path, F_OK) != 0)
        return true;
    if (nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) != 0)
        return failure(error, TAC_ERROR_IO, "can't remove %s: %s", path, strerror(errno));
    return true;
}

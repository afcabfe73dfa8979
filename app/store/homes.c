#include "store/homes.h"

#include "store/folder.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define NAME_ROOM 128 /* bytes that are left for a file's name */

const char *home_locate(const char *data_folder, store_user owner, const char *part, char path[PATH_MAX])
{
    char home[32] = "";
    if (owner != STORE_LOCAL_USER)
        snprintf(home, sizeof home, "/" HOME_OTHERS "/%" PRId64, owner);
    if (data_folder &&
        snprintf(path, PATH_MAX, "%s%s%s%s", data_folder, home, *part ? "/" : "", part) < PATH_MAX - NAME_ROOM)
        return path;
    path[0] = '\0';
    return NULL;
}

bool home_remove(const char *data_folder, store_user owner, tac_error *error)
{
    char path[PATH_MAX];
    if (owner == STORE_LOCAL_USER || !home_locate(data_folder, owner, "", path) || access(path, F_OK) != 0)
        return true;
    return folder_remove(path, error) && folder_sync_above(path, error);
}

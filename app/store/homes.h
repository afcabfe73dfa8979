/* Where a user's files are. User 1's are in the data folder itself, and anybody else's in its "users/ID". */
#ifndef APP_STORE_HOMES_H
#define APP_STORE_HOMES_H

#include "store/store.h"

#include <limits.h>

#define HOME_AVATARS "avatars"
#define HOME_SKINS "skins"
#define HOME_REPORTS "reports"
#define HOME_OTHERS "users" /* in user 1's */

/* `part` is one of those. NULL, and `path` is empty, without a `data_folder` or if it is too long. Touches nothing. */
const char *home_locate(const char *data_folder, store_user owner, const char *part, char path[PATH_MAX]);

/* Removes all of their files, for good. Never those of user 1. */
bool home_remove(const char *data_folder, store_user owner, tac_error *error);

#endif

/* Puts a checked backup in the place of a data folder's contents, all or nothing. It works inside the folder, which may
 * be a mount point, or in one that can't be written in.
 *
 *     RESTORING_DRAFT is filled and checked. Until it is renamed, nothing has changed.
 *     RESTORING_READY is what it is called while the old contents are moved aside,
 *     RESTORING_PLACING and while its own are moved in. After a crash, the next program goes on from either.
 */
#ifndef APP_STORE_RESTORING_H
#define APP_STORE_RESTORING_H

#include "tactus/core.h"

#include <limits.h>

#define RESTORING_DRAFT ".restore-draft"

/* Whether an entry of the data folder is data, which a backup holds and a restore replaces. What is hidden isn't. */
bool restoring_is_data(const char *name);

/* Whether it is the database, or a file that SQLite would take as part of that. */
bool restoring_is_database(const char *name);

/* Whether a backup could hold this path: so nothing absolute, no "..", and no journal that would change the database.
 */
bool restoring_is_fit_name(const char *path, size_t size);

bool restoring_finds_data(const char *folder);

/* For whoever has the folder alone. `aside` is where the old contents are, or empty if there were none. */
bool restoring_commit(const char *folder, char aside[PATH_MAX], tac_error *error);

/* Takes a share of the folder in `claims`, after finishing a restore that was interrupted. */
bool restoring_let_in(const char *folder, int claims, tac_error *error);

#endif

/* Writing in the data folder, which only its owner may read. What these have done is on the disk when they return. */
#ifndef APP_STORE_FOLDER_H
#define APP_STORE_FOLDER_H

#include "tactus/core.h"

#include <limits.h>

#define FOLDER_DRAFT ".draft-" /* starts the name of a file that isn't whole yet */

/* False if it is too long. */
bool folder_join(char path[PATH_MAX], const char *folder, const char *name, tac_error *error);

/* Makes it and those above it, unless they exist. */
bool folder_make(const char *folder, tac_error *error);

/* Whatever happens, `path` holds either what it did or all of `data`. */
bool folder_write(const char *path, const void *data, size_t size, tac_error *error);

/* With all that is in it, if it exists. Links aren't followed. */
bool folder_remove(const char *path, tac_error *error);

/* Makes a file to be renamed to `path` once it is whole. Returns its descriptor, or -1 with `errno` set. */
int folder_open_draft(const char *path, char draft[PATH_MAX]);

/* For after `path` has been made, renamed or removed: syncs the folder that it is in. */
bool folder_sync_above(const char *path, tac_error *error);

/* False with `errno` set. */
bool folder_write_all(int descriptor, const void *data, size_t size);

/* From now on, in this whole process, errors name no path: they may reach people who aren't to learn one. */
void folder_hide_paths(void);

/* What an error is to call `path`. If that is hidden, it goes to standard error, with the `trouble`. */
const char *folder_name_in_error(const char *path, const char *trouble);

/* Fills in "can't VERB PATH" and the cause, which is an errno. Returns false. */
bool folder_fail(tac_error *error, int cause, const char *verb, const char *path);

/* Whether that error, or the store's, came of a full disk, a quota or a limit on a file's size. */
bool folder_is_full(const tac_error *error);
bool folder_means_full(int cause);

#endif

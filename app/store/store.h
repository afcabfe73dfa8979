/* What the program keeps between runs: one SQLite database in the data folder, which docs/storage.md describes.
 *
 *     store *kept = store_open(data_folder, &error);
 *     store_set_setting(kept, STORE_LOCAL_USER, "switch.mirror", "on");
 *     store_close(kept);
 *
 * If the folder can't be written in at the start, it says so on standard error and works on a copy in memory.
 */
#ifndef APP_STORE_STORE_H
#define APP_STORE_STORE_H

#include "tactus/core.h"

#define STORE_FILE "tactus.db"

typedef struct store store;

/* Whose a row is. */
typedef int64_t store_user;
#define STORE_LOCAL_USER ((store_user)1)

/* Without a `folder` it is in memory. A file that is damaged, a newer version's or without its key is an error, and
 * is left alone. */
store *store_open(const char *folder, tac_error *error);

/* Writes what is waiting. Allowed for NULL. */
void store_close(store *self);

/* Waits until the settings and edits given so far have been written. False if one that this thread gave can't be: it is
 * then kept in memory and tried again. Call it before telling anybody that one is saved. */
bool store_flush(store *self, tac_error *error);

/* Waits until no trace is left in the file of what has been deleted. */
void store_scrub_now(store *self);

/* The rest are for any thread, and never wait for the file. */

/* False if what is written now lasts only until the store is closed. */
bool store_is_lasting(const store *self);

/* Whether what was to be written soon has failed to be, as on a full disk. It is tried again until it works. */
bool store_is_behind(const store *self);

/* For a thread that can't wait for store_flush. The second is true once all that was to be written soon at the time of
 * the first is on the disk, or the store is behind with it. */
uint64_t store_get_bookmark(const store *self);
bool store_has_reached(const store *self, uint64_t bookmark);

/* False if it has never been set, or doesn't fit. */
bool store_get_setting(store *self, store_user owner, const char *key, char *value, size_t capacity);

/* It can be read at once, and is written soon. */
void store_set_setting(store *self, store_user owner, const char *key, const char *value);

/* For after their row has been deleted: drops their settings from memory, and counts every kind of change. */
void store_forget_user(store *self, store_user gone);

typedef void store_setting_reader(void *user, const char *key, const char *value);

/* Gives each whose key starts with `prefix`. `found` may not use the store. */
void store_list_settings(store *self, store_user owner, const char *prefix, store_setting_reader *found, void *user);

#endif

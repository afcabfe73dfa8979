/* What the store's tables share. */
#ifndef APP_STORE_STORE_PARTS_H
#define APP_STORE_STORE_PARTS_H

#include "store/database.h"
#include "store/store.h"

/* These wait for the file. Both come after whatever store_write_later was given before. */
bool store_read(store *self, database_work *work, void *user, tac_error *error);
bool store_write(store *self, database_work *work, void *user, tac_error *error);

/* The store's thread runs `sql`, which is kept, with the other three as its values. It replaces one that is still
 * waiting with the same `sql`, `owner` and `key`. */
void store_write_later(store *self, const char *sql, store_user owner, const char *key, const char *value);

/* For after somebody's words were deleted or replaced: within seconds, or on closing, the file is scrubbed. Does
 * nothing unless `done`, which it returns. */
bool store_scrub_after(store *self, bool done);

/* The file, for claims.h. */
int store_get_claims(const store *self);

typedef enum store_change {
    CHANGE_PERSONAS,
    CHANGE_HISTORY,
    CHANGE_SETTINGS,
    CHANGE_COUNT
} store_change;

/* Count a change after it has been made, so that whoever sees the count can read it. */
void store_count_change(store *self, store_change kind);
uint32_t store_get_change_count(const store *self, store_change kind);

#endif

/* The store's lists of settings, and of what waits to be written. Each has one note for a statement, owner and key. */
#ifndef APP_STORE_NOTES_H
#define APP_STORE_NOTES_H

#include "store/database.h"
#include "store/store.h"

/* A value under a key, and the statement that writes it. */
typedef struct note {
    struct note *next;
    const char *sql;
    store_user owner;
    char *value; /* follows the key */
    char key[];
} note;

/* The link to it, or else the list's last, which is NULL. */
note **notes_find(note **link, const char *sql, store_user owner, const char *key);

/* False if memory ran out. */
bool notes_put(note **list, const char *sql, store_user owner, const char *key, const char *value);

/* Takes over `taken`, whose notes are the newer. */
void notes_merge(note **list, note *taken);

void notes_drop(note **list, store_user gone);
void notes_free(note *list);

/* A database_work. */
int notes_write(sqlite3 *connection, void *list);

#endif

#include "store/notes.h"

#include <stdlib.h>
#include <string.h>

note **notes_find(note **link, const char *sql, store_user owner, const char *key)
{
    while (*link && ((*link)->sql != sql || (*link)->owner != owner || strcmp((*link)->key, key) != 0))
        link = &(*link)->next;
    return link;
}

bool notes_put(note **list, const char *sql, store_user owner, const char *key, const char *value)
{
    size_t key_size = strlen(key) + 1, value_size = strlen(value) + 1;
    note *made = malloc(sizeof *made + key_size + value_size);
    if (!made)
        return false;
    note **link = notes_find(list, sql, owner, key), *old = *link;
    *made = (note){old ? old->next : NULL, sql, owner, made->key + key_size};
    memcpy(made->key, key, key_size);
    memcpy(made->value, value, value_size);
    *link = made;
    free(old);
    return true;
}

void notes_free(note *list)
{
    for (note *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

/* One whose user has been deleted meanwhile breaks a constraint, and must not hold up the others. */
int notes_write(sqlite3 *connection, void *list)
{
    int code = SQLITE_OK;
    for (const note *each = list; each && code == SQLITE_OK; each = each->next) {
        code = sql_run(connection, each->sql,
                       SQL_VALUES(SQL_NUMBER(each->owner), SQL_TEXT(each->key), SQL_TEXT(each->value)), NULL, NULL);
        code = code == SQLITE_CONSTRAINT ? SQLITE_OK : code;
    }
    return code;
}

void notes_merge(note **list, note *taken)
{
    while (taken) {
        note *newer = taken, **link = notes_find(list, newer->sql, newer->owner, newer->key), *old = *link;
        taken = newer->next;
        newer->next = old ? old->next : NULL;
        *link = newer;
        free(old);
    }
}

void notes_drop(note **list, store_user gone)
{
    for (note **link = list, *each; (each = *link);) {
        if (each->owner == gone) {
            *link = each->next;
            free(each);
        } else {
            link = &each->next;
        }
    }
}

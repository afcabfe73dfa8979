#include "store/visits.h"

#include "store/store_parts.h"

static int read_last_line(sqlite3 *connection, void *id)
{
    return sql_run(connection, "SELECT seq FROM sqlite_sequence WHERE name = 'lines'", NULL, sql_read_number, id);
}

bool store_get_last_line(store *self, int64_t *id, tac_error *error)
{
    *id = 0;
    return store_read(self, read_last_line, id, error);
}

typedef struct visit_walk {
    store_user visitor;
    int64_t after;
    persona_ref next;
} visit_walk;

static int read_visited(sqlite3_stmt *row, void *user)
{
    persona_ref *next = user;
    next->id = sqlite3_column_int64(row, 0);
    next->owner = sqlite3_column_int64(row, 1);
    return SQLITE_OK;
}

static int find_visited(sqlite3 *connection, void *user)
{
    visit_walk *walk = user;
    return sql_run(connection,
                   "SELECT id, owner FROM personas "
                   "WHERE id = (SELECT min(persona) FROM lines WHERE author = ? AND persona > ?)",
                   SQL_VALUES(SQL_NUMBER(walk->visitor), SQL_NUMBER(walk->after)), read_visited, &walk->next);
}

bool store_walk_visits(store *self, store_user visitor, visit_reader *found, void *user, tac_error *error)
{
    for (int64_t after = 0;;) {
        visit_walk walk = {visitor, after, {.kept = self}};
        if (!store_read(self, find_visited, &walk, error))
            return false;
        if (!walk.next.id)
            return true;
        kept_line *said = NULL;
        bool ok = store_get_lines(walk.next, (line_filter){1U << LINE_PLAYER, .author = visitor}, &said, error) &&
                  found(user, walk.next, said, error);
        store_free_lines(said);
        if (!ok && error->code != TAC_ERROR_NOT_FOUND) /* or else its owner has just deleted it */
            return false;
        after = walk.next.id;
    }
}

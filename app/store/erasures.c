#include "store/erasures.h"

#include "store/memories.h"
#include "store/store_parts.h"
#include "store/visits.h"
#include "wire/failure.h"

#include <strings.h>

/* Statements with the user as their one value, which may give a number. */
typedef struct erasure_step {
    const char *const *statements;
    store_user user;
    int64_t found;
} erasure_step;

static int take_step(sqlite3 *connection, void *user)
{
    erasure_step *step = user;
    int code = SQLITE_OK;
    for (const char *const *sql = step->statements; *sql && code == SQLITE_OK; sql++)
        code = sql_run(connection, *sql, SQL_VALUES(SQL_NUMBER(step->user)), sql_read_number, &step->found);
    return code;
}

#define STEP(whose, ...) ((erasure_step){(const char *const[]){__VA_ARGS__, NULL}, .user = (whose)})

bool store_begin_erasure(store *self, store_user user, tac_error *error)
{
    if (user == STORE_LOCAL_USER)
        return failure(error, TAC_ERROR_INVALID, "the owner's account can't be deleted");
    return store_write(
        self, take_step,
        &STEP(user, "INSERT OR IGNORE INTO erasures VALUES (?)", "UPDATE users SET suspended = 1 WHERE id = ?"), error);
}

bool store_find_erasure(store *self, store_user after, store_user *found, tac_error *error)
{
    erasure_step step = STEP(after, "SELECT user FROM erasures WHERE user > ?1 UNION SELECT id FROM users "
                                    "WHERE id > max(?1, 1) AND expires BETWEEN 1 AND unixepoch() ORDER BY 1 LIMIT 1");
    bool ok = store_read(self, take_step, &step, error);
    *found = step.found;
    return ok;
}

static bool was_called(const kept_line *said, const char *name)
{
    while (said && strcasecmp(said->speaker, name) != 0)
        said = said->next;
    return said != NULL;
}

/* Those that came from the visitor go with their row. These are the ones that somebody else gave. */
static bool remove_facts(void *user, persona_ref visited, const kept_line *said, tac_error *error)
{
    (void)user;
    kept_memory *facts = NULL;
    bool ok = store_get_memories(visited, 1U << MEMORY_FACT, &facts, error);
    for (const kept_memory *each = facts; each && ok; each = each->next)
        if (each->about[0] && was_called(said, each->about))
            ok = store_remove_memory(visited, each->id, MEMORY_BY_USER, error) || error->code == TAC_ERROR_NOT_FOUND;
    store_free_memories(facts);
    return ok;
}

bool store_erase_user(store *self, store_user user, tac_error *error)
{
    erasure_step step = STEP(user, "DELETE FROM users WHERE id = ? AND id IN erasures RETURNING id",
                             "DELETE FROM files WHERE hash NOT IN (SELECT hash FROM place_files)");
    if (!store_walk_visits(self, user, remove_facts, NULL, error) || !store_write(self, take_step, &step, error))
        return false;
    if (step.found)
        store_forget_user(self, user);
    return true;
}

bool store_end_erasure(store *self, store_user user, tac_error *error)
{
    return store_write(self, take_step, &STEP(user, "DELETE FROM erasures WHERE user = ?"), error);
}

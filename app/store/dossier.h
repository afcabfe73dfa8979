/* One transaction on the rows of one persona, which is known to be there and to be the owner's.
 *
 *     static bool count(dossier *self, void *number)
 *     {
 *         return dossier_run(self, "SELECT count(*) FROM lines WHERE persona = ?1", NULL, sql_read_number, number);
 *     }
 */
#ifndef APP_STORE_DOSSIER_H
#define APP_STORE_DOSSIER_H

#include "store/animations.h"
#include "store/conversation.h"
#include "store/habits.h"
#include "store/memories.h"
#include "store/store_parts.h"

#define MEMORY_TEXT VAULT_TEXT("text, 'memories.text', memories.id, memories.persona")

typedef struct dossier {
    persona_ref who;
    sqlite3 *connection;
    tac_error *error;
    int code; /* of the statement that failed */
} dossier;

/* False undoes it all: after dossier_run has failed, or with `error` filled in. */
typedef bool dossier_work(dossier *self, void *user);

bool dossier_read(persona_ref who, dossier_work *work, void *user, tac_error *error);
bool dossier_write(persona_ref who, dossier_work *work, void *user, tac_error *error);

/* For work that has no persona yet, and may set `who.id`. */
bool dossier_read_any(store *kept, store_user owner, dossier_work *work, void *user, tac_error *error);
bool dossier_write_any(store *kept, store_user owner, dossier_work *work, void *user, tac_error *error);

/* ?1 is the persona's id, and `values` start at ?2. */
bool dossier_run(dossier *self, const char *sql, const sql_value *values, sql_row_reader *found, void *user);

/* Whole transactions of one such statement. With an `item`, such as "line", changing no row is TAC_ERROR_NOT_FOUND. */
bool dossier_select(persona_ref who, const char *sql, const sql_value *values, sql_row_reader *found, void *user,
                    tac_error *error);
bool dossier_change(persona_ref who, const char *item, const char *sql, const sql_value *values, tac_error *error);

enum {
    TEXT_MAY_BE_EMPTY = 1,
    TEXT_MAY_HAVE_LINES = 2,
};

/* Whether it is UTF-8 that fits in `size`. NULL is empty. `what` is as in "a name". */
bool dossier_check_text(const char *what, const char *text, size_t size, unsigned freedoms, tac_error *error);

/* Each table's way in, for an import. They check what they are given, and keep its times and counts. */
bool dossier_put_persona(dossier *self, void *persona);
bool dossier_set_mood(dossier *self, kept_mood mood);
bool dossier_add_line(dossier *self, kept_line *line);
bool dossier_add_memory(dossier *self, kept_memory *memory);
bool dossier_set_habit(dossier *self, const char *name, int64_t weight);
bool dossier_put_animation(dossier *self, void *animation);

#endif

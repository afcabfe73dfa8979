#include "store/dossier.h"
#include "wire/failure.h"

#include <stdio.h>

static int read_habit(sqlite3_stmt *row, void *user)
{
    kept_habits *found = user;
    kept_habit *habit = &found->items[found->count++];
    habit->id = sqlite3_column_int64(row, 0);
    snprintf(habit->name, sizeof habit->name, "%s", sql_get_text(row, 1));
    habit->weight = sqlite3_column_int(row, 2);
    return SQLITE_OK;
}

bool store_get_habits(persona_ref who, kept_habits *found, tac_error *error)
{
    found->count = 0;
    return dossier_select(who,
                          "SELECT id, name, weight FROM habits WHERE persona = ?1 ORDER BY weight DESC, name LIMIT ?2",
                          SQL_VALUES(SQL_NUMBER(STORE_MAX_HABITS)), read_habit, found, error);
}

typedef struct weighing {
    const char *name;
    int64_t weight;
    bool adds;
} weighing;

static bool weigh(dossier *self, void *user)
{
    const weighing *given = user;
    if (given->weight < 0 || given->weight > HABIT_MAX_WEIGHT)
        return failure(self->error, TAC_ERROR_INVALID, "a weight must be from 0 to %d", HABIT_MAX_WEIGHT);
    const sql_value *values = SQL_VALUES(SQL_TEXT(given->name), SQL_NUMBER(given->weight), SQL_NUMBER(given->adds),
                                         SQL_NUMBER(HABIT_MAX_WEIGHT));
    int64_t others = 0;
    return dossier_check_text("a habit's name", given->name, HABIT_NAME_SIZE, 0, self->error) &&
           dossier_run(self, "SELECT count(*) FROM habits WHERE persona = ?1 AND name != ?2", values, sql_read_number,
                       &others) &&
           (others < STORE_MAX_HABITS ||
            failure(self->error, TAC_ERROR_LIMIT, "a persona may have at most %d habits", STORE_MAX_HABITS)) &&
           dossier_run(self,
                       "INSERT INTO habits VALUES (NULL, ?1, ?2, ?3) "
                       "ON CONFLICT (persona, name) DO UPDATE SET weight = min(?3 + ?4 * weight, ?5)",
                       values, NULL, NULL);
}

bool dossier_set_habit(dossier *self, const char *name, int64_t weight)
{
    return weigh(self, &(weighing){name, weight, false});
}

bool store_use_habit(persona_ref who, const char *name, tac_error *error)
{
    return dossier_write(who, weigh, &(weighing){name, 1, true}, error);
}

bool store_set_habit(persona_ref who, const char *name, int64_t weight, tac_error *error)
{
    return dossier_write(who, weigh, &(weighing){name, weight, false}, error);
}

bool store_remove_habit(persona_ref who, int64_t id, tac_error *error)
{
    return dossier_change(who, "habit", "DELETE FROM habits WHERE persona = ?1 AND id = ?2", SQL_VALUES(SQL_NUMBER(id)),
                          error);
}

bool store_clear_habits(persona_ref who, tac_error *error)
{
    return dossier_change(who, NULL, "DELETE FROM habits WHERE persona = ?1", NULL, error);
}

#include "store/dossier.h"
#include "wire/failure.h"

#include <jansson.h>
#include <stdlib.h>
#include <time.h>

static int read_animation(sqlite3_stmt *row, void *user)
{
    kept_animation **list = user;
    const char *texts[2];
    kept_animation *animation = sql_copy_row(row, sizeof *animation, 2, texts);
    if (!animation)
        return SQLITE_NOMEM;
    *animation =
        (kept_animation){*list, sqlite3_column_int64(row, 2), sqlite3_column_int64(row, 3), texts[0], texts[1]};
    *list = animation;
    return SQLITE_OK;
}

static bool find_animations(persona_ref who, const char *name, kept_animation **found, tac_error *error)
{
    *found = NULL;
    if (dossier_select(who,
                       "SELECT name, keyframes, id, time FROM animations "
                       "WHERE persona = ?1 AND (?2 IS NULL OR name = ?2) ORDER BY name DESC",
                       SQL_VALUES(SQL_TEXT(name)), read_animation, found, error))
        return true;
    store_free_animations(*found);
    *found = NULL;
    return false;
}

bool store_get_animations(persona_ref who, kept_animation **found, tac_error *error)
{
    return find_animations(who, NULL, found, error);
}

kept_animation *store_get_animation(persona_ref who, const char *name, tac_error *error)
{
    kept_animation *found;
    if (find_animations(who, name ? name : "", &found, error) && !found)
        failure(error, TAC_ERROR_NOT_FOUND, "there is no animation of that name");
    return found;
}

void store_free_animations(kept_animation *list)
{
    for (kept_animation *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

static bool check_name(const char *name, tac_error *error)
{
    return dossier_check_text("an animation's name", name, ANIMATION_NAME_SIZE, 0, error);
}

/* They are written into replies and exports as they are. */
static bool check_keyframes(const char *keyframes, tac_error *error)
{
    if (!dossier_check_text("an animation", keyframes, ANIMATION_KEYFRAMES_SIZE, TEXT_MAY_HAVE_LINES, error))
        return false;
    json_error_t why;
    json_t *parsed = json_loads(keyframes, 0, &why);
    bool ok = parsed != NULL;
    json_decref(parsed);
    return ok || failure(error, TAC_ERROR_INVALID, "an animation must be JSON: %s", why.text);
}

bool dossier_put_animation(dossier *self, void *animation)
{
    const kept_animation *put = animation;
    const sql_value *values = SQL_VALUES(SQL_TEXT(put->name), SQL_NUMBER(put->time), SQL_TEXT(put->keyframes));
    int64_t others = 0;
    return check_name(put->name, self->error) && check_keyframes(put->keyframes, self->error) &&
           dossier_run(self, "SELECT count(*) FROM animations WHERE persona = ?1 AND name != ?2", values,
                       sql_read_number, &others) &&
           (others < STORE_MAX_ANIMATIONS ||
            failure(self->error, TAC_ERROR_LIMIT, "a persona may have at most %d animations", STORE_MAX_ANIMATIONS)) &&
           dossier_run(self,
                       "INSERT INTO animations VALUES (NULL, ?1, ?3, ?2, ?4) "
                       "ON CONFLICT (persona, name) DO UPDATE SET name = ?2, time = ?3, keyframes = ?4",
                       values, NULL, NULL);
}

bool store_put_animation(persona_ref who, const char *name, const char *keyframes, tac_error *error)
{
    return dossier_write(who, dossier_put_animation,
                         &(kept_animation){.time = time(NULL), .name = name, .keyframes = keyframes}, error);
}

static bool rename_animation(dossier *self, void *user)
{
    const kept_animation *renamed = user;
    const sql_value *values = SQL_VALUES(SQL_NUMBER(renamed->id), SQL_TEXT(renamed->name));
    int64_t namesakes = 0, found = 0;
    return dossier_run(self, "SELECT count(*) FROM animations WHERE persona = ?1 AND id != ?2 AND name = ?3", values,
                       sql_read_number, &namesakes) &&
           (!namesakes ||
            failure(self->error, TAC_ERROR_INVALID, "another animation is called \"%s\"", renamed->name)) &&
           dossier_run(self, "UPDATE animations SET name = ?3 WHERE persona = ?1 AND id = ?2 RETURNING 1", values,
                       sql_read_number, &found) &&
           (found || failure(self->error, TAC_ERROR_NOT_FOUND, "there is no such animation"));
}

bool store_rename_animation(persona_ref who, int64_t id, const char *name, tac_error *error)
{
    return check_name(name, error) &&
           dossier_write(who, rename_animation, &(kept_animation){.id = id, .name = name}, error);
}

bool store_remove_animation(persona_ref who, int64_t id, tac_error *error)
{
    return store_scrub_after(who.kept,
                             dossier_change(who, "animation", "DELETE FROM animations WHERE persona = ?1 AND id = ?2",
                                            SQL_VALUES(SQL_NUMBER(id)), error));
}

bool store_clear_animations(persona_ref who, tac_error *error)
{
    return store_scrub_after(who.kept,
                             dossier_change(who, NULL, "DELETE FROM animations WHERE persona = ?1", NULL, error));
}

#include "store/catalogue.h"

#include "store/dossier.h"
#include "wire/failure.h"

#include <stdio.h>
#include <stdlib.h>

#define INSTRUCTIONS_SETTING "server.instructions" /* under user 1, as the providers are */
#define NO_SUCH_ENTRY "the catalogue has no such character"

const char *store_get_instructions(store *self, char text[INSTRUCTIONS_SIZE])
{
    text[0] = '\0';
    store_get_setting(self, STORE_LOCAL_USER, INSTRUCTIONS_SETTING, text, INSTRUCTIONS_SIZE);
    return text;
}

bool store_set_instructions(store *self, const char *text, tac_error *error)
{
    if (!dossier_check_text("the instructions", text, INSTRUCTIONS_SIZE, TEXT_MAY_BE_EMPTY | TEXT_MAY_HAVE_LINES,
                            error))
        return false;
    store_set_setting(self, STORE_LOCAL_USER, INSTRUCTIONS_SETTING, text);
    return true;
}

/* Reading. */

typedef struct entry_search {
    int64_t id; /* zero for all */
    catalogue_entry *found;
    size_t count;
} entry_search;

static int append_entry(sqlite3_stmt *row, void *user)
{
    entry_search *self = user;
    catalogue_entry *added = sql_append((void *)&self->found, &self->count, sizeof *added);
    if (!added)
        return SQLITE_NOMEM;
    *added = (catalogue_entry){.persona.id = sqlite3_column_int64(row, 0), .holder = sqlite3_column_int64(row, 5)};
    kept_persona *persona = &added->persona;
    snprintf(persona->name, sizeof persona->name, "%s", sql_get_text(row, 1));
    snprintf(persona->pronouns, sizeof persona->pronouns, "%s", sql_get_text(row, 2));
    snprintf(persona->voice, sizeof persona->voice, "%s", sql_get_text(row, 3));
    snprintf(persona->personality, sizeof persona->personality, "%s", sql_get_text(row, 4));
    snprintf(added->asset, sizeof added->asset, "%s", sql_get_text(row, 6));
    return SQLITE_OK;
}

static int find_entries(sqlite3 *connection, void *user)
{
    entry_search *self = user;
    return sql_run(connection,
                   "SELECT id, name, pronouns, voice, personality, holder, asset FROM catalogue "
                   "LEFT JOIN catalogue_avatars ON entry = id WHERE ?1 IN (0, id) ORDER BY id",
                   SQL_VALUES(SQL_NUMBER(self->id)), append_entry, self);
}

bool store_get_catalogue(store *self, catalogue_entry **found, size_t *count, tac_error *error)
{
    entry_search result = {0};
    bool ok = store_read(self, find_entries, &result, error);
    if (!ok)
        free(result.found);
    *found = ok ? result.found : NULL;
    *count = ok ? result.count : 0;
    return ok;
}

bool store_get_entry(store *self, int64_t id, catalogue_entry *found, tac_error *error)
{
    entry_search result = {.id = id};
    bool ok = store_read(self, find_entries, &result, error);
    if (ok && result.found)
        *found = *result.found;
    free(result.found);
    return ok && (result.count > 0 || failure(error, TAC_ERROR_NOT_FOUND, NO_SUCH_ENTRY));
}

/* Writing. The dossier's id, ?1, is the entry's, until there is a persona. */

static bool check_entry(const kept_persona *persona, tac_error *error)
{
    return dossier_check_text("a name", persona->name, sizeof persona->name, 0, error) &&
           dossier_check_text("pronouns", persona->pronouns, sizeof persona->pronouns, 0, error) &&
           dossier_check_text("a voice", persona->voice, sizeof persona->voice, TEXT_MAY_BE_EMPTY, error) &&
           dossier_check_text("a personality", persona->personality, sizeof persona->personality,
                              TEXT_MAY_BE_EMPTY | TEXT_MAY_HAVE_LINES, error);
}

static bool put_entry(dossier *self, void *user)
{
    catalogue_entry *entry = user;
    kept_persona *put = &entry->persona;
    int64_t others = 0;
    self->who.id = put->id;
    bool ok = dossier_run(self, "SELECT count(*) FROM catalogue WHERE id != ?1", NULL, sql_read_number, &others) &&
              (others < CATALOGUE_MAX_ENTRIES ||
               failure(self->error, TAC_ERROR_LIMIT, "the catalogue may have at most %d characters",
                       CATALOGUE_MAX_ENTRIES)) &&
              dossier_run(self,
                          "INSERT INTO catalogue VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5) ON CONFLICT (id) DO UPDATE "
                          "SET name = ?2, pronouns = ?3, voice = ?4, personality = ?5 RETURNING id",
                          SQL_VALUES(SQL_TEXT(put->name), SQL_TEXT(put->pronouns), SQL_TEXT(put->voice),
                                     SQL_TEXT(put->personality)),
                          sql_read_number, &self->who.id) &&
              dossier_run(self,
                          entry->holder ? "INSERT OR REPLACE INTO catalogue_avatars VALUES (?1, ?2, ?3)"
                                        : "DELETE FROM catalogue_avatars WHERE entry = ?1",
                          SQL_VALUES(SQL_NUMBER(entry->holder), SQL_TEXT(entry->asset)), NULL, NULL);
    put->id = self->who.id;
    return ok;
}

bool store_put_entry(store *self, catalogue_entry *entry, tac_error *error)
{
    if (!entry->persona.pronouns[0])
        snprintf(entry->persona.pronouns, sizeof entry->persona.pronouns, PERSONA_DEFAULT_PRONOUNS);
    return check_entry(&entry->persona, error) && dossier_write_any(self, 0, put_entry, entry, error);
}

static bool remove_entry(dossier *self, void *id)
{
    int64_t removed = 0;
    self->who.id = *(int64_t *)id;
    return dossier_run(self, "DELETE FROM catalogue WHERE id = ?1 RETURNING id", NULL, sql_read_number, &removed) &&
           (removed || failure(self->error, TAC_ERROR_NOT_FOUND, NO_SUCH_ENTRY));
}

bool store_remove_entry(store *self, int64_t id, tac_error *error)
{
    return dossier_write_any(self, 0, remove_entry, &id, error);
}

/* Its id is the entry's on the way in, and the new persona's on the way out. */
static bool adopt(dossier *self, void *user)
{
    kept_persona *copy = user;
    int64_t entry = copy->id;
    copy->id = 0;
    bool ok = dossier_put_persona(self, copy) &&
              dossier_run(self, "INSERT INTO adoptions SELECT ?1, id FROM catalogue WHERE id = ?2",
                          SQL_VALUES(SQL_NUMBER(entry)), NULL, NULL);
    copy->id = self->who.id;
    return ok;
}

bool store_adopt_entry(store *self, store_user owner, int64_t id, const char *character, kept_persona *added,
                       tac_error *error)
{
    catalogue_entry entry;
    if (!dossier_check_text("a character's name", character, TAC_NAME_SIZE, TEXT_MAY_BE_EMPTY | TEXT_MAY_HAVE_LINES,
                            error) ||
        !store_get_entry(self, id, &entry, error))
        return false;
    *added = entry.persona;
    snprintf(added->character, sizeof added->character, "%s", character);
    if (!dossier_write_any(self, owner, adopt, added, error))
        return false;
    store_count_change(self, CHANGE_PERSONAS);
    return true;
}

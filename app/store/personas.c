#include "store/dossier.h"
#include "wire/failure.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define PERSON_NAME "person.name"
#define PERSON_LEARNED "person.learned" /* the name, while it is only from talk */
#define PERSON_PRONOUNS "person.pronouns"
#define SELECT_PERSONAS                                                                                                \
    "SELECT id, name, pronouns, voice, character, " VAULT_TEXT(                                                        \
        "personality, 'personas.personality', id") " FROM personas "
#define SEALED_PERSONALITY "seal(?7, 'personas.personality', coalesce(nullif(?1, 0), " SQL_NEXT_ID("personas") "))"

const char persona_default_personality[] =
    "You are warm, curious and easy to be with, and have a light sense of humour. You like hearing about people's "
    "days, "
    "games, small experiments and finding out how things work. You have opinions of your own and share them kindly, "
    "and you say so when you don't know something. You talk as a friend does: in short, plain sentences, without "
    "flattery, and without ending every reply in a question. You keep things suitable for all ages.";

static const char SET_MOOD[] =
    "INSERT OR REPLACE INTO moods (persona, mood) SELECT id, ?3 FROM personas WHERE owner = ?1 AND id = ?2";

/* Reading. */

static int read_persona(sqlite3_stmt *row, void *user)
{
    kept_persona *found = user;
    found->id = sqlite3_column_int64(row, 0);
    snprintf(found->name, sizeof found->name, "%s", sql_get_text(row, 1));
    snprintf(found->pronouns, sizeof found->pronouns, "%s", sql_get_text(row, 2));
    snprintf(found->voice, sizeof found->voice, "%s", sql_get_text(row, 3));
    snprintf(found->character, sizeof found->character, "%s", sql_get_text(row, 4));
    snprintf(found->personality, sizeof found->personality, "%s", sql_get_text(row, 5));
    return SQLITE_OK;
}

bool store_get_persona(persona_ref who, kept_persona *found, tac_error *error)
{
    return dossier_select(who, SELECT_PERSONAS "WHERE id = ?1", NULL, read_persona, found, error);
}

typedef struct persona_search {
    store_user owner;
    const char *character; /* NULL for all */
    kept_persona *found;
    size_t count;
} persona_search;

static int append_persona(sqlite3_stmt *row, void *user)
{
    persona_search *self = user;
    kept_persona *added = sql_append((void *)&self->found, &self->count, sizeof *added);
    return added ? read_persona(row, added) : SQLITE_NOMEM;
}

static int find_personas(sqlite3 *connection, void *user)
{
    persona_search *self = user;
    return sql_run(connection, SELECT_PERSONAS "WHERE owner = ?1 AND (?2 IS NULL OR character = ?2) ORDER BY id",
                   SQL_VALUES(SQL_NUMBER(self->owner), SQL_TEXT(self->character)), append_persona, self);
}

bool store_get_personas(store *self, store_user owner, kept_persona **found, size_t *count, tac_error *error)
{
    persona_search result = {.owner = owner};
    bool ok = store_read(self, find_personas, &result, error);
    if (!ok)
        free(result.found);
    *found = ok ? result.found : NULL;
    *count = ok ? result.count : 0;
    return ok;
}

/* Writing. */

static bool check_persona(const kept_persona *persona, tac_error *error)
{
    return dossier_check_text("a name", persona->name, sizeof persona->name, 0, error) &&
           dossier_check_text("pronouns", persona->pronouns, sizeof persona->pronouns, 0, error) &&
           dossier_check_text("a voice", persona->voice, sizeof persona->voice, TEXT_MAY_BE_EMPTY, error) &&
           dossier_check_text("a character's name", persona->character, sizeof persona->character,
                              TEXT_MAY_BE_EMPTY | TEXT_MAY_HAVE_LINES, error) &&
           dossier_check_text("a personality", persona->personality, sizeof persona->personality,
                              TEXT_MAY_BE_EMPTY | TEXT_MAY_HAVE_LINES, error);
}

bool dossier_put_persona(dossier *self, void *persona)
{
    kept_persona *put = persona;
    if (!put->pronouns[0])
        snprintf(put->pronouns, sizeof put->pronouns, PERSONA_DEFAULT_PRONOUNS);
    const sql_value *values =
        SQL_VALUES(SQL_NUMBER(self->who.owner), SQL_TEXT(put->character[0] ? put->character : NULL),
                   SQL_TEXT(put->name), SQL_TEXT(put->pronouns), SQL_TEXT(put->voice), SQL_TEXT(put->personality));
    int64_t others = 0;
    self->who.id = put->id;
    return check_persona(put, self->error) &&
           dossier_run(self, "SELECT count(*) FROM personas WHERE id != ?1 AND owner = ?2", values, sql_read_number,
                       &others) &&
           (others < STORE_MAX_PERSONAS ||
            failure(self->error, TAC_ERROR_LIMIT, "there may be at most %d personas", STORE_MAX_PERSONAS)) &&
           dossier_run(self, "UPDATE personas SET character = NULL WHERE owner = ?2 AND character = ?3", values, NULL,
                       NULL) &&
           dossier_run(self,
                       "INSERT INTO personas VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, " SEALED_PERSONALITY ") "
                       "ON CONFLICT (id) DO UPDATE SET character = ?3, name = ?4, pronouns = ?5, voice = ?6,"
                       "  personality = excluded.personality RETURNING id",
                       values, sql_read_number, &self->who.id);
}

static bool put_and_number(dossier *self, void *persona)
{
    bool ok = dossier_put_persona(self, persona);
    ((kept_persona *)persona)->id = self->who.id;
    return ok;
}

static bool count_change(store *self, store_change kind, bool made)
{
    if (made)
        store_count_change(self, kind);
    return made;
}

bool store_put_persona(store *self, store_user owner, kept_persona *persona, tac_error *error)
{
    bool ok = persona->id ? dossier_write((persona_ref){self, owner, persona->id}, put_and_number, persona, error)
                          : dossier_write_any(self, owner, put_and_number, persona, error);
    return count_change(self, CHANGE_PERSONAS, ok);
}

/* "kai" is called Kai. */
static void name_after_character(kept_persona *persona)
{
    snprintf(persona->name, sizeof persona->name, "%s", persona->character);
    for (char *at = persona->name; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '_')
            *at = ' ';
    persona->name[0] = (char)toupper((unsigned char)persona->name[0]);
    if (!persona->name[strspn(persona->name, " ")])
        snprintf(persona->name, sizeof persona->name, "Friend");
}

/* Another thread, or another program, may have given them one since it was looked for. */
static bool provide_persona(dossier *self, void *user)
{
    kept_persona *found = user, wanted = *found;
    if (!dossier_run(self,
                     SELECT_PERSONAS "WHERE owner = ?2 AND (character = ?3 OR (character IS NULL AND name = ?4 "
                                     "COLLATE NOCASE)) ORDER BY character IS NULL, id LIMIT 1",
                     SQL_VALUES(SQL_NUMBER(self->who.owner), SQL_TEXT(wanted.character), SQL_TEXT(wanted.name)),
                     read_persona, found))
        return false;
    memcpy(found->character, wanted.character, sizeof wanted.character);
    return put_and_number(self, found);
}

bool store_get_persona_for(store *self, store_user owner, const char *character, kept_persona *found, tac_error *error)
{
    persona_search result = {.owner = owner, .character = character};
    bool ok = dossier_check_text("a character's name", character, TAC_NAME_SIZE, TEXT_MAY_HAVE_LINES, error) &&
              store_read(self, find_personas, &result, error);
    *found = ok && result.count > 0 ? result.found[0] : (kept_persona){0};
    free(result.found);
    if (!ok || found->id)
        return ok;
    snprintf(found->character, sizeof found->character, "%s", character);
    snprintf(found->personality, sizeof found->personality, "%s", persona_default_personality);
    name_after_character(found);
    return count_change(self, CHANGE_PERSONAS, dossier_write_any(self, owner, provide_persona, found, error));
}

bool store_remove_persona(persona_ref who, tac_error *error)
{
    return store_scrub_after(
        who.kept, count_change(who.kept, CHANGE_PERSONAS,
                               dossier_change(who, NULL, "DELETE FROM personas WHERE id = ?1", NULL, error)));
}

static int remove_all(sqlite3 *connection, void *owner)
{
    return sql_run(connection, "DELETE FROM personas WHERE owner = ?", SQL_VALUES(SQL_NUMBER(*(store_user *)owner)),
                   NULL, NULL);
}

bool store_remove_personas(store *self, store_user owner, tac_error *error)
{
    return store_scrub_after(self, count_change(self, CHANGE_PERSONAS, store_write(self, remove_all, &owner, error)));
}

static bool clear_tables(dossier *self, void *user)
{
    (void)user;
    static const char *const tables[] = {"lines", "memories", "habits", "animations", "moods", "experiences"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        char sql[64];
        snprintf(sql, sizeof sql, "DELETE FROM %s WHERE persona = ?1", tables[i]);
        if (!dossier_run(self, sql, NULL, NULL, NULL))
            return false;
    }
    return true;
}

bool store_clear_persona(persona_ref who, tac_error *error)
{
    return store_scrub_after(who.kept,
                             count_change(who.kept, CHANGE_HISTORY, dossier_write(who, clear_tables, NULL, error)));
}

persona_changes store_get_changes(const store *self)
{
    return (persona_changes){store_get_change_count(self, CHANGE_PERSONAS),
                             store_get_change_count(self, CHANGE_HISTORY),
                             store_get_change_count(self, CHANGE_SETTINGS)};
}

/* The user. */

bool store_check_person(const kept_person *person, tac_error *error)
{
    return dossier_check_text("a name", person->name, sizeof person->name, TEXT_MAY_BE_EMPTY, error) &&
           dossier_check_text("pronouns", person->pronouns, sizeof person->pronouns, TEXT_MAY_BE_EMPTY, error);
}

kept_person store_get_person(store *self, store_user owner)
{
    kept_person person = {0};
    store_get_setting(self, owner, PERSON_NAME, person.name, sizeof person.name);
    store_get_setting(self, owner, PERSON_PRONOUNS, person.pronouns, sizeof person.pronouns);
    return person;
}

void store_set_person(store *self, store_user owner, const kept_person *person)
{
    store_set_setting(self, owner, PERSON_NAME, person->name);
    store_set_setting(self, owner, PERSON_PRONOUNS, person->pronouns);
    store_set_setting(self, owner, PERSON_LEARNED, "");
    store_count_change(self, CHANGE_PERSONAS);
}

bool store_learn_name(store *self, store_user owner, const char *name)
{
    kept_person known = store_get_person(self, owner);
    char learned[PERSONA_NAME_SIZE] = "";
    store_get_setting(self, owner, PERSON_LEARNED, learned, sizeof learned);
    if (known.name[0] && strcmp(known.name, learned) != 0)
        return false;
    store_set_setting(self, owner, PERSON_NAME, name);
    store_set_setting(self, owner, PERSON_LEARNED, name);
    return count_change(self, CHANGE_PERSONAS, true);
}

/* The mood is one text, which store_write_later can carry: valence and energy in thousandths, and the time. */

typedef struct mood_note {
    char persona[24], text[48];
} mood_note;

static mood_note write_mood(int64_t persona, kept_mood mood)
{
    mood_note made;
    snprintf(made.persona, sizeof made.persona, "%" PRId64, persona);
    snprintf(made.text, sizeof made.text, "%ld %ld %" PRId64, lroundf(1000 * fminf(fmaxf(mood.valence, -1), 1)),
             lroundf(1000 * fminf(fmaxf(mood.energy, 0), 1)), mood.time);
    return made;
}

static int read_mood(sqlite3_stmt *row, void *user)
{
    kept_mood *found = user;
    char *rest;
    found->valence = (float)strtol(sql_get_text(row, 0), &rest, 10) / 1000;
    found->energy = (float)strtol(rest, &rest, 10) / 1000;
    found->time = strtoll(rest, NULL, 10);
    return SQLITE_OK;
}

bool store_get_mood(persona_ref who, kept_mood *found, tac_error *error)
{
    *found = (kept_mood){0};
    return dossier_select(who, "SELECT mood FROM moods WHERE persona = ?1", NULL, read_mood, found, error);
}

void store_set_mood(persona_ref who, float valence, float energy)
{
    mood_note made = write_mood(who.id, (kept_mood){valence, energy, time(NULL)});
    store_write_later(who.kept, SET_MOOD, who.owner, made.persona, made.text);
}

bool dossier_set_mood(dossier *self, kept_mood mood)
{
    mood_note made = write_mood(self->who.id, mood);
    return dossier_run(self, "INSERT OR REPLACE INTO moods VALUES (?1, ?2)", SQL_VALUES(SQL_TEXT(made.text)), NULL,
                       NULL);
}

#include "store/dossier.h"
#include "store/gist.h"
#include "store/word_index.h"
#include "wire/failure.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define DAY 86400
#define SECONDS_FOR_A_USE (7 * DAY) /* how much newer each use makes one seem, when another needs room */
#define USES_THAT_COUNT 50

#define SELECT_MEMORIES                                                                                                \
    "SELECT unseal(about, 'memories.about', id, persona), " MEMORY_TEXT                                                \
    ", id, kind, locked, uses, time, used, subject FROM memories WHERE persona = ?1 "
#define NEW_ID SQL_NEXT_ID("memories")

static const char ADD_MEMORY[] =
    "INSERT INTO memories (persona, kind, locked, uses, time, used, subject, about, text) "
    "VALUES (?1, ?2, ?3, ?4, ?5, ?6, nullif(?9, 0), seal(?7, 'memories.about', " NEW_ID ", ?1),"
    "  seal(?8, 'memories.text', " NEW_ID ", ?1)) RETURNING id";
static const char MERGE_MEMORY[] = "UPDATE memories SET uses = uses + 1, used = ?3, locked = locked OR ?4,"
                                   "  text = seal(?5, 'memories.text', id, ?1) WHERE persona = ?1 AND id = ?2";
static const char SET_MEMORY[] =
    "UPDATE memories SET locked = ?5, used = ?6, about = seal(?3, 'memories.about', id, ?1),"
    "  text = seal(?4, 'memories.text', id, ?1) WHERE persona = ?1 AND id = ?2";

static int read_memory(sqlite3_stmt *row, void *user)
{
    kept_memory **list = user;
    const char *texts[2];
    kept_memory *memory = sql_copy_row(row, sizeof *memory, 2, texts);
    if (!memory)
        return SQLITE_NOMEM;
    *memory = (kept_memory){.next = *list,
                            .id = sqlite3_column_int64(row, 2),
                            .kind = (memory_kind)sqlite3_column_int(row, 3),
                            .locked = sqlite3_column_int(row, 4),
                            .uses = sqlite3_column_int64(row, 5),
                            .time = sqlite3_column_int64(row, 6),
                            .used = sqlite3_column_int64(row, 7),
                            .about = texts[0],
                            .text = texts[1],
                            .subject = sqlite3_column_int64(row, 8)};
    *list = memory;
    return SQLITE_OK;
}

bool store_get_memories(persona_ref who, unsigned kinds, kept_memory **found, tac_error *error)
{
    *found = NULL;
    if (dossier_select(who, SELECT_MEMORIES "AND ?2 >> kind & 1 ORDER BY id",
                       SQL_VALUES(SQL_NUMBER(kinds & MEMORY_ALL_KINDS)), read_memory, found, error))
        return true;
    store_free_memories(*found);
    *found = NULL;
    return false;
}

void store_free_memories(kept_memory *list)
{
    for (kept_memory *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

/* Adding. */

/* Journals are searched with the forum. */
static bool index_entry(dossier *self, memory_kind kind, int64_t id, const char *text)
{
    return kind != MEMORY_JOURNAL || word_index_put(self, WORDS_ENTRY, id, "", text);
}

static bool check_memory(const kept_memory *memory, tac_error *error)
{
    bool is_entry = memory->kind == MEMORY_JOURNAL;
    return dossier_check_text(is_entry ? "a journal entry" : "a memory", memory->text,
                              is_entry ? JOURNAL_TEXT_SIZE : MEMORY_TEXT_SIZE, TEXT_MAY_HAVE_LINES, error) &&
           dossier_check_text("a person's name", memory->about, PERSONA_NAME_SIZE, TEXT_MAY_BE_EMPTY, error);
}

static const char *settle_about(memory_kind kind, const char *about, const kept_person *user)
{
    const char *const own[] = {user->name, "me", "user", "the user", "player", "the player"};
    for (size_t i = 0; about && i < sizeof own / sizeof *own; i++)
        if (strcasecmp(about, own[i]) == 0)
            return "";
    return about && kind == MEMORY_FACT ? about : "";
}

static bool make_room(dossier *self, memory_kind kind)
{
    const sql_value *values = SQL_VALUES(SQL_NUMBER(kind), SQL_NUMBER(USES_THAT_COUNT), SQL_NUMBER(SECONDS_FOR_A_USE));
    int64_t count = 0, dropped = 0;
    if (!dossier_run(self, "SELECT count(*) FROM memories WHERE persona = ?1 AND kind = ?2", values, sql_read_number,
                     &count))
        return false;
    return count < STORE_MAX_MEMORIES ||
           (dossier_run(self,
                        "DELETE FROM memories WHERE id = (SELECT id FROM memories "
                        "  WHERE persona = ?1 AND kind = ?2 AND NOT locked"
                        "  ORDER BY max(time, used) + min(uses, ?3) * ?4, id LIMIT 1) RETURNING 1",
                        values, sql_read_number, &dropped) &&
            (dropped || failure(self->error, TAC_ERROR_LIMIT, "there is room for %d of these, and all are locked",
                                STORE_MAX_MEMORIES)));
}

bool dossier_add_memory(dossier *self, kept_memory *memory)
{
    const char *about = memory->about && memory->kind == MEMORY_FACT ? memory->about : "";
    return check_memory(memory, self->error) && make_room(self, memory->kind) &&
           dossier_run(self, ADD_MEMORY,
                       SQL_VALUES(SQL_NUMBER(memory->kind), SQL_NUMBER(memory->locked), SQL_NUMBER(memory->uses),
                                  SQL_NUMBER(memory->time), SQL_NUMBER(memory->used), SQL_TEXT(about),
                                  SQL_TEXT(memory->text), SQL_NUMBER(memory->subject)),
                       sql_read_number, &memory->id) &&
           index_entry(self, memory->kind, memory->id, memory->text);
}

typedef struct memory_addition {
    kept_memory fresh;
    kept_person user;
    bool merged;
} memory_addition;

/* A locked one can't take a fuller wording, which is then kept beside it. The same entry on another day is another. */
static const kept_memory *find_twin(const memory_addition *self, const kept_memory *list, bool *is_fuller)
{
    const kept_memory *fresh = &self->fresh;
    const char *subject = fresh->about[0] ? fresh->about : self->user.name;
    memory_gist added, known;
    gist_make(fresh->text, subject, &added);
    for (; list; list = list->next) {
        if (list->subject != fresh->subject ||
            strcasecmp(settle_about(list->kind, list->about, &self->user), fresh->about) != 0 ||
            (list->kind == MEMORY_JOURNAL && list->time < fresh->time - DAY / 2))
            continue;
        gist_make(list->text, subject, &known);
        *is_fuller = !gist_covers(&known, &added);
        if (!*is_fuller || (!list->locked && gist_covers(&added, &known)))
            return list;
    }
    return NULL;
}

static bool merge(dossier *self, kept_memory *fresh, const kept_memory *twin, bool is_fuller)
{
    const char *text = is_fuller ? fresh->text : twin->text;
    fresh->id = twin->id;
    return dossier_run(
               self, MERGE_MEMORY,
               SQL_VALUES(SQL_NUMBER(twin->id), SQL_NUMBER(fresh->time), SQL_NUMBER(fresh->locked), SQL_TEXT(text)),
               NULL, NULL) &&
           index_entry(self, twin->kind, twin->id, text);
}

static bool add_or_merge(dossier *self, void *user)
{
    memory_addition *adding = user;
    kept_memory *list = NULL;
    bool is_fuller = false;
    bool ok = dossier_run(self, SELECT_MEMORIES "AND kind = ?2", SQL_VALUES(SQL_NUMBER(adding->fresh.kind)),
                          read_memory, &list);
    const kept_memory *twin = find_twin(adding, list, &is_fuller);
    adding->merged = twin != NULL;
    ok = ok && (twin ? merge(self, &adding->fresh, twin, is_fuller) : dossier_add_memory(self, &adding->fresh));
    store_free_memories(list);
    return ok;
}

bool store_add_memory(persona_ref who, kept_memory *memory, bool *merged, tac_error *error)
{
    memory_addition adding = {*memory, store_get_person(who.kept, who.owner), false};
    adding.fresh.about = settle_about(memory->kind, memory->about, &adding.user);
    if (memory->time == 0)
        adding.fresh.time = time(NULL);
    if (!check_memory(&adding.fresh, error) || !dossier_write(who, add_or_merge, &adding, error))
        return false;
    memory->id = adding.fresh.id;
    if (merged)
        *merged = adding.merged;
    return true;
}

/* Changing. */

typedef struct memory_revision {
    int64_t id;
    memory_author author;
    const memory_change *edit; /* NULL removes it */
    kept_person user;
} memory_revision;

static bool apply_revision(dossier *self, const memory_revision *asked, kept_memory memory)
{
    const memory_change *edit = asked->edit;
    if (asked->author == MEMORY_BY_MODEL && memory.locked)
        return failure(self->error, TAC_ERROR_INVALID, "memory %" PRId64 " is locked: only the user can change it",
                       memory.id);
    if (!edit)
        return dossier_run(self, "DELETE FROM memories WHERE persona = ?1 AND id = ?2",
                           SQL_VALUES(SQL_NUMBER(memory.id)), NULL, NULL);
    if (edit->text)
        memory.text = edit->text;
    if (edit->about)
        memory.about = settle_about(memory.kind, edit->about, &asked->user);
    if (edit->locked && asked->author == MEMORY_BY_USER)
        memory.locked = *edit->locked;
    return check_memory(&memory, self->error) &&
           dossier_run(self, SET_MEMORY,
                       SQL_VALUES(SQL_NUMBER(memory.id), SQL_TEXT(memory.about), SQL_TEXT(memory.text),
                                  SQL_NUMBER(memory.locked), SQL_NUMBER(time(NULL))),
                       NULL, NULL) &&
           index_entry(self, memory.kind, memory.id, memory.text);
}

static bool revise(dossier *self, void *user)
{
    const memory_revision *asked = user;
    kept_memory *found = NULL;
    bool ok =
        dossier_run(self, SELECT_MEMORIES "AND id = ?2", SQL_VALUES(SQL_NUMBER(asked->id)), read_memory, &found) &&
        (found ? apply_revision(self, asked, *found)
               : failure(self->error, TAC_ERROR_NOT_FOUND, "there is no memory %" PRId64, asked->id));
    store_free_memories(found);
    return ok;
}

bool store_change_memory(persona_ref who, int64_t id, memory_change edit, memory_author author, tac_error *error)
{
    memory_revision asked = {id, author, &edit, store_get_person(who.kept, who.owner)};
    bool ok = dossier_write(who, revise, &asked, error);
    store_scrub_after(who.kept, ok && (edit.text || edit.about));
    return ok;
}

bool store_remove_memory(persona_ref who, int64_t id, memory_author author, tac_error *error)
{
    return store_scrub_after(who.kept,
                             dossier_write(who, revise, &(memory_revision){.id = id, .author = author}, error));
}

bool store_clear_memories(persona_ref who, memory_kind kind, tac_error *error)
{
    return store_scrub_after(who.kept,
                             dossier_change(who, NULL, "DELETE FROM memories WHERE persona = ?1 AND kind = ?2",
                                            SQL_VALUES(SQL_NUMBER(kind)), error));
}

typedef struct memory_uses {
    const int64_t *ids;
    size_t count;
} memory_uses;

static bool count_uses(dossier *self, void *user)
{
    const memory_uses *uses = user;
    for (size_t i = 0; i < uses->count; i++)
        if (!dossier_run(self, "UPDATE memories SET uses = uses + 1, used = ?3 WHERE persona = ?1 AND id = ?2",
                         SQL_VALUES(SQL_NUMBER(uses->ids[i]), SQL_NUMBER(time(NULL))), NULL, NULL))
            return false;
    return true;
}

bool store_use_memories(persona_ref who, const int64_t *ids, size_t count, tac_error *error)
{
    return count == 0 || dossier_write(who, count_uses, &(memory_uses){ids, count}, error);
}

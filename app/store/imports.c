#include "store/dossier.h"
#include "store/exports.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define TOP_KEYS "format, version, persona, mood, memories, facts, journal, habits, animations, conversation"

bool import_read_persona(const json_t *object, kept_persona *persona, tac_error *error)
{
    return fields_copy_text(object, "name", persona->name, sizeof persona->name, error) &&
           fields_copy_text(object, "pronouns", persona->pronouns, sizeof persona->pronouns, error) &&
           fields_copy_text(object, "voice", persona->voice, sizeof persona->voice, error) &&
           fields_copy_text(object, "personality", persona->personality, sizeof persona->personality, error);
}

bool import_read_memory(const json_t *object, kept_memory *memory, tac_error *error)
{
    return fields_get_text(object, "text", &memory->text, error) &&
           fields_get_text(object, "about", &memory->about, error) &&
           fields_get_bool(object, "locked", &memory->locked, error);
}

char *import_read_keyframes(const json_t *object, tac_error *error)
{
    char *text = json_dumps(json_object_get(object, "keyframes"), JSON_COMPACT | JSON_REAL_PRECISION(15));
    if (!text)
        failure(error, TAC_ERROR_INVALID, "\"keyframes\" must be a list");
    return text;
}

/* One item of each list. `variant` is a memory's kind. */

/* A time to come would keep a memory from ever making room. */
static bool read_time(const json_t *item, const char *key, int64_t *value, tac_error *error)
{
    bool ok = fields_get_count(item, key, value, error);
    int64_t now = time(NULL);
    *value = *value < now ? *value : now;
    return ok;
}

static bool take_memory(dossier *self, const json_t *item, int variant)
{
    kept_memory memory = {.kind = (memory_kind)variant, .time = INT64_MAX};
    return import_read_memory(item, &memory, self->error) &&
           fields_get_count(item, "uses", &memory.uses, self->error) &&
           read_time(item, "time", &memory.time, self->error) && read_time(item, "used", &memory.used, self->error) &&
           dossier_add_memory(self, &memory);
}

static bool take_habit(dossier *self, const json_t *item, int variant)
{
    (void)variant;
    const char *name = NULL;
    int64_t weight = 1;
    return fields_get_text(item, "name", &name, self->error) &&
           fields_get_count(item, "weight", &weight, self->error) && dossier_set_habit(self, name, weight);
}

static bool take_animation(dossier *self, const json_t *item, int variant)
{
    (void)variant;
    char *keyframes = import_read_keyframes(item, self->error);
    kept_animation animation = {.time = INT64_MAX, .keyframes = keyframes};
    bool ok = keyframes && fields_get_text(item, "name", &animation.name, self->error) &&
              read_time(item, "time", &animation.time, self->error) && dossier_put_animation(self, &animation);
    free(keyframes);
    return ok;
}

/* Nothing in a file is still under way, and so importing one never makes a character answer it. */
static bool take_line(dossier *self, const json_t *item, int variant)
{
    (void)variant;
    kept_line line = {.time = INT64_MAX};
    int kind = -1, status = LINE_DONE;
    if (!fields_get_choice(item, "kind", line_kind_names, LINE_KIND_COUNT, &kind, self->error) ||
        !fields_get_choice(item, "status", line_status_names, LINE_STATUS_COUNT, &status, self->error) ||
        !fields_get_text(item, "speaker", &line.speaker, self->error) ||
        !fields_get_text(item, "text", &line.text, self->error) ||
        !fields_get_text(item, "detail", &line.detail, self->error) ||
        !read_time(item, "time", &line.time, self->error))
        return false;
    if (kind < 0 || !line.text)
        return failure(self->error, TAC_ERROR_INVALID, "a line needs a \"kind\" and a \"text\"");
    line.kind = (line_kind)kind;
    line.status = status == LINE_WAITING     ? LINE_DONE
                  : status == LINE_STREAMING ? LINE_INTERRUPTED
                                             : (line_status)status;
    return dossier_add_line(self, &line);
}

/* The whole. */

static const struct import_list {
    const char *name, *keys;
    size_t most;
    bool (*take)(dossier *self, const json_t *item, int variant);
    int variant;
} import_lists[] = {
    {"memories", "id, text, locked, uses, time, used", STORE_MAX_MEMORIES, take_memory, MEMORY_PLAIN},
    {"facts", "id, about, text, locked, uses, time, used", STORE_MAX_MEMORIES, take_memory, MEMORY_FACT},
    {"journal", "id, text, locked, uses, time, used", STORE_MAX_MEMORIES, take_memory, MEMORY_JOURNAL},
    {"habits", "id, name, weight", STORE_MAX_HABITS, take_habit, 0},
    {"animations", "id, name, keyframes, time", STORE_MAX_ANIMATIONS, take_animation, 0},
    {"conversation", "id, kind, speaker, text, status, time, detail", STORE_MAX_LINES, take_line, 0},
};

typedef struct importing {
    json_t *exported;
    kept_persona *added;
    tac_warning_fn warn;
    void *user;
} importing;

/* True if it warned. */
static bool warn_of_unknown(const importing *job, const char *where, json_t *object, const char *known)
{
    const char *unknown = fields_find_unknown(object, known);
    tac_error warning;
    if (unknown) {
        failure(&warning, TAC_OK, "\"%.64s\" in %s is unknown, and was left out", unknown, where);
        job->warn(job->user, warning.message);
    }
    return unknown != NULL;
}

static bool take_list(dossier *self, const importing *job, const struct import_list *list)
{
    json_t *items = json_object_get(job->exported, list->name);
    if (items && !json_is_null(items) && (!json_is_array(items) || json_array_size(items) > list->most))
        return failure(self->error, TAC_ERROR_INVALID, "\"%s\" must be a list of at most %zu", list->name, list->most);
    bool warned = false;
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        if (!json_is_object(item))
            return failure(self->error, TAC_ERROR_INVALID, "%s[%zu] must be an object", list->name, i);
        if (!list->take(self, item, list->variant)) {
            const tac_error cause = *self->error;
            return failure(self->error, cause.code, "%s[%zu]: %s", list->name, i, cause.message);
        }
        warned = warned || warn_of_unknown(job, list->name, item, list->keys);
    }
    return true;
}

static bool take_mood(dossier *self, const json_t *mood)
{
    const json_t *valence = json_object_get(mood, "valence"), *energy = json_object_get(mood, "energy");
    kept_mood taken = {(float)json_number_value(valence), (float)json_number_value(energy), INT64_MAX};
    if (!mood || json_is_null(mood))
        return true;
    if (!json_is_number(valence) || !json_is_number(energy))
        return failure(self->error, TAC_ERROR_INVALID, "\"mood\" needs two numbers, \"valence\" and \"energy\"");
    return read_time(mood, "time", &taken.time, self->error) && dossier_set_mood(self, taken);
}

static bool take_all(dossier *self, void *user)
{
    const importing *job = user;
    bool ok = dossier_put_persona(self, job->added) && take_mood(self, json_object_get(job->exported, "mood"));
    for (size_t i = 0; ok && i < sizeof import_lists / sizeof *import_lists; i++)
        ok = take_list(self, job, &import_lists[i]);
    job->added->id = self->who.id;
    return ok;
}

static bool check_format(const json_t *exported, tac_error *error)
{
    const char *format = json_string_value(json_object_get(exported, "format"));
    int64_t version = 0;
    if (!format || strcmp(format, EXPORT_FORMAT) != 0)
        return failure(error, TAC_ERROR_INVALID,
                       "it isn't an exported persona, whose \"format\" is \"" EXPORT_FORMAT "\"");
    if (!fields_get_count(exported, "version", &version, error))
        return false;
    if (version > EXPORT_VERSION)
        return failure(error, TAC_ERROR_UNSUPPORTED, "it is from a newer version of Tactus. This one reads version %d",
                       EXPORT_VERSION);
    return (version > 0 && json_is_object(json_object_get(exported, "persona"))) ||
           failure(error, TAC_ERROR_INVALID, "an exported persona needs a \"version\" and a \"persona\"");
}

bool store_import_persona(store *self, store_user owner, json_t *exported, kept_persona *added, tac_warning_fn warn,
                          void *user, tac_error *error)
{
    importing job = {exported, added, warn, user};
    json_t *persona = json_object_get(exported, "persona");
    *added = (kept_persona){0};
    if (!check_format(exported, error) || !import_read_persona(persona, added, error))
        return false;
    warn_of_unknown(&job, "the file", exported, TOP_KEYS);
    warn_of_unknown(&job, "persona", persona, "name, pronouns, voice, personality");
    if (!dossier_write_any(self, owner, take_all, &job, error))
        return false;
    store_count_change(self, CHANGE_PERSONAS);
    return true;
}

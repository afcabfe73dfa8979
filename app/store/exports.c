#include "store/exports.h"

#include "wire/failure.h"

#include <string.h>

const char *const memory_list_names[MEMORY_KIND_COUNT] = {"memories", "facts", "journal"};

static void write_count(jtext *text, const char *key, int64_t value)
{
    jtext_uint(jtext_key(text, key), (uint64_t)value);
}

void export_write_persona(jtext *text, const kept_persona *persona)
{
    jtext_string(jtext_key(text, "name"), persona->name);
    jtext_string(jtext_key(text, "pronouns"), persona->pronouns);
    jtext_string(jtext_key(text, "voice"), persona->voice);
    jtext_string(jtext_key(text, "personality"), persona->personality);
}

void export_write_memory(jtext *text, const kept_memory *memory)
{
    if (memory->kind == MEMORY_FACT)
        jtext_string(jtext_key(text, "about"), memory->about);
    jtext_string(jtext_key(text, "text"), memory->text);
    jtext_bool(jtext_key(text, "locked"), memory->locked);
    write_count(text, "uses", memory->uses);
    write_count(text, "time", memory->time);
    write_count(text, "used", memory->used);
}

void export_write_line(jtext *text, const kept_line *line)
{
    jtext_string(jtext_key(text, "kind"), line_kind_names[line->kind]);
    jtext_string(jtext_key(text, "speaker"), line->speaker);
    jtext_string(jtext_key(text, "text"), line->text);
    jtext_string(jtext_key(text, "status"), line_status_names[line->status]);
    write_count(text, "time", line->time);
}

void export_write_habit(jtext *text, const kept_habit *habit)
{
    jtext_string(jtext_key(text, "name"), habit->name);
    write_count(text, "weight", habit->weight);
}

void export_write_animation(jtext *text, const kept_animation *animation)
{
    jtext_string(jtext_key(text, "name"), animation->name);
    jtext_raw(jtext_key(text, "keyframes"), animation->keyframes, strlen(animation->keyframes));
    write_count(text, "time", animation->time);
}

/* The whole. */

static bool write_self(persona_ref who, jtext *text, tac_error *error)
{
    kept_persona persona;
    kept_mood mood;
    if (!store_get_persona(who, &persona, error) || !store_get_mood(who, &mood, error))
        return false;
    jtext_open(jtext_key(text, "persona"), '{');
    export_write_persona(text, &persona);
    jtext_close(text, '}');
    if (mood.time > 0) {
        jtext_open(jtext_key(text, "mood"), '{');
        jtext_float(jtext_key(text, "valence"), mood.valence);
        jtext_float(jtext_key(text, "energy"), mood.energy);
        write_count(text, "time", mood.time);
        jtext_close(text, '}');
    }
    return true;
}

static bool write_memories(persona_ref who, jtext *text, tac_error *error)
{
    for (int kind = 0; kind < MEMORY_KIND_COUNT; kind++) {
        kept_memory *newest, *oldest = NULL;
        if (!store_get_memories(who, 1U << kind, &newest, error))
            return false;
        for (kept_memory *next; newest; oldest = newest, newest = next) {
            next = newest->next;
            newest->next = oldest;
        }
        jtext_open(jtext_key(text, memory_list_names[kind]), '[');
        for (const kept_memory *each = oldest; each; each = each->next) {
            jtext_open(text, '{');
            export_write_memory(text, each);
            jtext_close(text, '}');
        }
        jtext_close(text, ']');
        store_free_memories(oldest);
    }
    return true;
}

static bool write_movements(persona_ref who, jtext *text, tac_error *error)
{
    kept_habits habits;
    kept_animation *animations;
    if (!store_get_habits(who, &habits, error) || !store_get_animations(who, &animations, error))
        return false;
    jtext_open(jtext_key(text, "habits"), '[');
    for (size_t i = 0; i < habits.count; i++) {
        jtext_open(text, '{');
        export_write_habit(text, &habits.items[i]);
        jtext_close(text, '}');
    }
    jtext_close(text, ']');
    jtext_open(jtext_key(text, "animations"), '[');
    for (const kept_animation *each = animations; each; each = each->next) {
        jtext_open(text, '{');
        export_write_animation(text, each);
        jtext_close(text, '}');
    }
    jtext_close(text, ']');
    store_free_animations(animations);
    return true;
}

static bool write_conversation(persona_ref who, jtext *text, tac_error *error)
{
    kept_line *lines;
    if (!store_get_lines(who, (line_filter){0}, &lines, error))
        return false;
    jtext_open(jtext_key(text, "conversation"), '[');
    for (const kept_line *each = lines; each; each = each->next) {
        jtext_open(text, '{');
        export_write_line(text, each);
        if (each->detail[0])
            jtext_string(jtext_key(text, "detail"), each->detail);
        jtext_close(text, '}');
    }
    jtext_close(text, ']');
    store_free_lines(lines);
    return true;
}

char *store_export_persona(persona_ref who, tac_error *error)
{
    jtext text = {0};
    jtext_open(&text, '{');
    jtext_string(jtext_key(&text, "format"), EXPORT_FORMAT);
    write_count(&text, "version", EXPORT_VERSION);
    bool ok = write_self(who, &text, error) && write_memories(who, &text, error) &&
              write_movements(who, &text, error) && write_conversation(who, &text, error);
    jtext_close(&text, '}');
    json_t *whole = ok && !text.failed ? json_loadb(text.data, text.size, 0, NULL) : NULL;
    char *indented = json_dumps(whole, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    if (ok && !indented)
        failure(error, TAC_ERROR_MEMORY, "out of memory");
    json_decref(whole);
    jtext_free(&text);
    return indented;
}

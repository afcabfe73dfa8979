/* The character's own tools. They reach only their own memory and body, so they need no approval. */
#include "mind/turn.h"

#include "mind/recall.h"
#include "store/animations.h"
#include "wire/failure.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* One use of a tool. */
typedef struct ability_use {
    turn *during;
    const json_t *arguments;
    spool *label, *result;
    tac_error error;
} ability_use;

static const char *need_text(ability_use *use, const char *key)
{
    const char *text = json_string_value(json_object_get(use->arguments, key));
    if (text && *text)
        return text;
    failure(&use->error, TAC_ERROR_INVALID, "the arguments must be a JSON object with the text \"%s\"", key);
    return NULL;
}

/* ---- Memory ---- */

/* It belongs to the visitor whom it came from, or who is there and whom it is about. */
static void attribute(const turn *self, kept_memory *memory)
{
    const kept_line *asked = turn_find_visitors_words(self);
    const char *about = memory->about ? memory->about : "";
    bool means_speaker =
        !*about || strcasecmp(about, PROSE_USER) == 0 || prose_is_among(about, strlen(about), "me user player guest");
    if (asked && memory->kind == MEMORY_FACT && means_speaker)
        memory->about = asked->speaker;
    memory->subject = self->author;
    for (size_t i = 0; i < self->visitors.count && !memory->subject; i++)
        if (strcasecmp(about, self->visitors.names[i]) == 0)
            memory->subject = self->visitors.users[i];
}

static bool add_memory(ability_use *use, memory_kind kind, const char *about, const char *label)
{
    kept_memory memory = {.kind = kind, .about = about, .text = need_text(use, "text")};
    attribute(use->during, &memory);
    bool merged = false;
    if (!memory.text || !keep_memory(use->during, &memory, &merged, &use->error))
        return false;
    use->during->has_remembered = true;
    spool_add_text(use->label, label);
    spool_add_text(use->result, merged ? "You knew that already." : "Saved.");
    return true;
}

static bool remember(ability_use *use)
{
    return add_memory(use, MEMORY_PLAIN, NULL, "Remembered something");
}

static bool note_fact(ability_use *use)
{
    return add_memory(use, MEMORY_FACT, json_string_value(json_object_get(use->arguments, "person")), "Noted a fact");
}

static bool write_journal(ability_use *use)
{
    return add_memory(use, MEMORY_JOURNAL, NULL, "Wrote in their journal");
}

static bool search_memory(ability_use *use)
{
    const turn *during = use->during;
    const recall_cue cue = {.words = need_text(use, "query"),
                            .before_line = during->mind->trimmed_to,
                            .only_relevant = true,
                            .visitors = &during->visitors,
                            .room = during->mind->all->def.room};
    char *found = cue.words ? recall_write(during->who, &cue, &use->error) : NULL;
    if (!found)
        return false;
    spool_add_text(use->label, "Searched their memory");
    spool_add_text(use->result, found[0] ? found : "You remember nothing about that.");
    free(found);
    return true;
}

/* A visitor can have only what came from them forgotten. */
static bool may_forget(ability_use *use, int64_t id)
{
    const turn *during = use->during;
    kept_memory *all = NULL;
    if (!during->author)
        return true;
    store_get_memories(during->who, MEMORY_ALL_KINDS, &all, NULL);
    bool is_theirs = false;
    for (const kept_memory *each = all; each; each = each->next)
        is_theirs |= each->id == id && each->subject == during->author;
    store_free_memories(all);
    return is_theirs || failure(&use->error, TAC_ERROR_NOT_FOUND, "there is no such memory");
}

static bool forget(ability_use *use)
{
    const json_t *id = json_object_get(use->arguments, "id");
    int64_t number = json_is_string(id) ? strtoll(json_string_value(id), NULL, 10) : json_integer_value(id);
    if (!may_forget(use, number) || !store_remove_memory(use->during->who, number, MEMORY_BY_MODEL, &use->error))
        return false;
    spool_add_text(use->label, "Forgot something");
    spool_add_text(use->result, "Forgotten.");
    return true;
}

/* ---- Animations ---- */

static bool animate(turn *self, const char *json, tac_error *error)
{
    world_visit visit = {.animation = json};
    if (!mind_visit_world(self->mind, &visit))
        return failure(error, TAC_ERROR_INVALID, "your body isn't there");
    self->has_moved |= visit.began;
    return visit.began || failure(error, visit.error.code, "%s", visit.error.message);
}

bool abilities_play(turn *self, const char *name, tac_error *error)
{
    kept_animation *saved = store_get_animation(self->who, name, error);
    json_t *whole = saved ? json_loads(saved->keyframes, 0, NULL) : NULL;
    json_t *named = saved ? json_pack("{sssO?}", "name", saved->name, "keyframes",
                                      json_is_object(whole) ? json_object_get(whole, "keyframes") : whole)
                          : NULL;
    char *json = json_dumps(named, JSON_COMPACT);
    bool ok = saved && animate(self, json ? json : "", error);
    free(json);
    json_decref(named);
    json_decref(whole);
    store_free_animations(saved);
    return ok;
}

/* A right bone has the angles of its left one. */
static void list_joints(spool *out)
{
    spool_add_text(out, "\nBones and their angles, in degrees (each left bone has a right one):");
    const tac_joint_angle *angle, *last = NULL;
    for (size_t i = 0; (angle = tac_joint_angle_at(i)); i++, last = angle) {
        if (strncmp(tac_bone_name(angle->bone), "right", strlen("right")) == 0)
            continue;
        if (!last || last->bone != angle->bone)
            prose_add(out, "\n%s:", tac_bone_name(angle->bone));
        prose_add(out, " %s %d to %d (%s);", angle->name, angle->low_degrees, angle->high_degrees, angle->meaning);
    }
}

/* Some models write the array as a string. */
static bool compose_animation(ability_use *use)
{
    const char *name = need_text(use, "name");
    json_t *given = json_object_get(use->arguments, "keyframes");
    json_t *keyframes = json_is_string(given) ? json_loads(json_string_value(given), 0, NULL) : json_incref(given);
    json_t *whole = name ? json_pack("{sssO?}", "name", name, "keyframes", keyframes) : NULL;
    char *json = json_dumps(whole, JSON_COMPACT), *frames = json_dumps(keyframes, JSON_COMPACT);
    bool keeps = !use->during->author; /* or a visitor could replace one of the owner's */
    bool ok = json && tac_animation_check(json, strlen(json), NULL, &use->error) &&
              (!keeps || store_put_animation(use->during->who, name, frames, &use->error));
    tac_error unplayed;
    if (ok && animate(use->during, json, &unplayed))
        spool_add_text(use->result, keeps ? "Saved, and you are doing it now." : "You are doing it now.");
    else if (ok)
        prose_add(use->result, "%s can't do it now: %s", keeps ? "Saved, but you" : "You", unplayed.message);
    else
        list_joints(use->result);
    if (ok)
        prose_add(use->label, "Composed the animation \"%s\"", name);
    free(json);
    free(frames);
    json_decref(whole);
    json_decref(keyframes);
    return ok;
}

static bool list_animations(ability_use *use)
{
    kept_animation *saved;
    if (!store_get_animations(use->during->who, &saved, &use->error))
        return false;
    spool_add_text(use->label, "Looked through their animations");
    spool_add_text(use->result, saved ? "Your animations:" : "You have no animations yet.");
    for (const kept_animation *each = saved; each; each = each->next)
        prose_add(use->result, " \"%s\"", each->name);
    list_joints(use->result);
    store_free_animations(saved);
    return true;
}

static bool play_animation(ability_use *use)
{
    const char *name = need_text(use, "name");
    if (!name || !abilities_play(use->during, name, &use->error))
        return false;
    prose_add(use->label, "Played the animation \"%s\"", name);
    spool_add_text(use->result, "You are doing it now.");
    return true;
}

/* ---- The list, with first those that a small context should keep ---- */

#define TEXT(key) "\"" key "\":{\"type\":\"string\"}"
#define KEYFRAMES                                                                                                      \
    "\"keyframes\":{\"type\":\"array\",\"items\":{\"type\":\"object\",\"properties\":{\"time\":{\"type\":\"number\"}," \
    "\"degrees\":{\"type\":\"object\",\"additionalProperties\":true}}}}"

static const struct ability {
    const char *name, *description, *properties;
    bool (*use)(ability_use *use);
} ABILITIES[] = {
    {"remember", "Save something worth knowing later, as a whole sentence.", "{" TEXT("text") "}", remember},
    {"note_fact", "Save a lasting fact about a person.", "{" TEXT("person") "," TEXT("text") "}", note_fact},
    {"recall", "Search your memories and earlier talk.", "{" TEXT("query") "}", search_memory},
    {"forget", "Delete a wrong memory, by its [number].", "{\"id\":{\"type\":\"integer\"}}", forget},
    {"write_journal", "Write an entry in your journal.", "{" TEXT("text") "}", write_journal},
    {"play_animation", "Do one of your saved animations.", "{" TEXT("name") "}", play_animation},
    {"list_animations", "List your animations, and your joints' limits.", "{}", list_animations},
    {"compose_animation",
     "Make up a movement, save it and do it. A keyframe: "
     "{\"time\":0.6,\"degrees\":{\"rightUpperArm\":{\"out\":90},\"head\":{\"bend\":10}}}",
     "{" TEXT("name") "," KEYFRAMES "}", compose_animation},
    {0},
};

json_t *abilities_list(void)
{
    json_t *tools = json_array();
    for (const struct ability *each = ABILITIES; each->name; each++) {
        json_t *properties = json_loads(each->properties, 0, NULL), *required = json_array();
        for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
            json_array_append_new(required, json_string(json_object_iter_key(at)));
        json_array_append_new(tools, json_pack("{sss{sssss{sssoso}}}", "type", "function", "function", "name",
                                               each->name, "description", each->description, "parameters", "type",
                                               "object", "properties", properties, "required", required));
    }
    return tools;
}

bool abilities_use(turn *self, const char *name, const json_t *arguments, spool *label, spool *result)
{
    const struct ability *found = ABILITIES;
    while (found->name && strcmp(found->name, name) != 0)
        found++;
    if (!found->name)
        return false;
    spool more = {0};
    ability_use use = {self, arguments, label, &more, .error.message = "out of memory"};
    if (!found->use(&use)) {
        prose_add(label, "%s failed", name);
        prose_add(result, "That didn't work: %s", use.error.message);
    }
    spool_add_text(result, spool_text(&more));
    spool_free(&more);
    return true;
}

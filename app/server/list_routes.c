/* What a persona keeps: memories, facts, the journal, habits, animations and the conversation. */
#include "mind/recall.h"
#include "server/mind_call.h"
#include "store/exports.h"
#include "tactus/gesture.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <stdlib.h>
#include <string.h>

/* A page of a list. */

static void open_page(mind_call *self)
{
    jtext_open(jtext_key(self->reply, "items"), '[');
}

/* Counts it, and if it is on the page, opens its object. */
static bool open_item(mind_call *self, size_t *total, int64_t id)
{
    size_t index = (*total)++;
    if (index < self->offset || index >= self->offset + self->limit)
        return false;
    jtext_open(self->reply, '{');
    jtext_uint(jtext_key(self->reply, "id"), (uint64_t)id);
    return true;
}

static bool close_page(mind_call *self, size_t total, bool searched)
{
    jtext_close(self->reply, ']');
    jtext_uint(jtext_key(self->reply, "total"), total);
    return searched || failure(&self->error, TAC_ERROR_MEMORY, "out of memory");
}

static bool write_id(mind_call *self, int64_t id)
{
    jtext_uint(jtext_key(self->reply, "id"), (uint64_t)id);
    return true;
}

static bool write_addition(mind_call *self, int64_t id, bool merged)
{
    self->status = 201;
    write_id(self, id);
    jtext_bool(jtext_key(self->reply, "merged"), merged);
    return true;
}

/* Memories, facts and the journal. */

static memory_kind kind_of(const mind_call *self)
{
    int kind = MEMORY_KIND_COUNT - 1;
    while (kind > 0 && strcmp(memory_list_names[kind], self->name) != 0)
        kind--;
    return (memory_kind)kind;
}

bool call_list_memories(mind_call *self)
{
    kept_memory *list;
    if (!store_get_memories(self->who, 1U << kind_of(self), &list, &self->error))
        return false;
    bool searched = !self->words[0] || recall_filter_memories(&list, self->words);
    size_t total = 0;
    open_page(self);
    for (const kept_memory *each = list; each; each = each->next)
        if (open_item(self, &total, each->id)) {
            export_write_memory(self->reply, each);
            jtext_close(self->reply, '}');
        }
    store_free_memories(list);
    return close_page(self, total, searched);
}

static bool read_memory(mind_call *self, kept_memory *memory)
{
    *memory = (kept_memory){.kind = kind_of(self)};
    return fields_check(self->body, memory->kind == MEMORY_FACT ? "about, text, locked" : "text, locked",
                        &self->error) &&
           import_read_memory(self->body, memory, &self->error);
}

bool call_add_memory(mind_call *self)
{
    kept_memory memory;
    bool merged;
    return read_memory(self, &memory) && store_add_memory(self->who, &memory, &merged, &self->error) &&
           write_addition(self, memory.id, merged);
}

bool call_change_memory(mind_call *self)
{
    kept_memory given;
    const bool *locked = json_object_get(self->body, "locked") ? &given.locked : NULL;
    return read_memory(self, &given) &&
           store_change_memory(self->who, self->item, (memory_change){given.text, given.about, locked}, MEMORY_BY_USER,
                               &self->error) &&
           write_id(self, self->item);
}

bool call_remove_memories(mind_call *self)
{
    return self->item ? store_remove_memory(self->who, self->item, MEMORY_BY_USER, &self->error)
                      : store_clear_memories(self->who, kind_of(self), &self->error);
}

/* Habits. */

bool call_list_habits(mind_call *self)
{
    kept_habits all;
    if (!store_get_habits(self->who, &all, &self->error))
        return false;
    size_t total = 0;
    open_page(self);
    for (const kept_habit *each = all.items; each < all.items + all.count; each++)
        if (recall_has_words(each->name, self->words) && open_item(self, &total, each->id)) {
            export_write_habit(self->reply, each);
            jtext_close(self->reply, '}');
        }
    return close_page(self, total, true);
}

/* By the call's item if it has one, and otherwise by the name that `found` has. */
static bool find_habit(mind_call *self, kept_habit *found)
{
    kept_habits all;
    if (!store_get_habits(self->who, &all, &self->error))
        return false;
    for (const kept_habit *each = all.items; each < all.items + all.count; each++)
        if (self->item ? each->id == self->item : strcmp(each->name, found->name) == 0) {
            *found = *each;
            return true;
        }
    return failure(&self->error, TAC_ERROR_NOT_FOUND, "there is no such habit");
}

bool call_put_habit(mind_call *self)
{
    kept_habit habit = {.weight = 1};
    if (!fields_check(self->body, self->item ? "weight" : "name, weight", &self->error) ||
        !fields_copy_text(self->body, "name", habit.name, sizeof habit.name, &self->error))
        return false;
    bool known = find_habit(self, &habit);
    int64_t weight = habit.weight;
    if ((self->item && !known) || !fields_get_count(self->body, "weight", &weight, &self->error) ||
        !store_set_habit(self->who, habit.name, weight, &self->error))
        return false;
    return self->item ? write_id(self, habit.id) : find_habit(self, &habit) && write_addition(self, habit.id, known);
}

bool call_remove_habits(mind_call *self)
{
    return self->item ? store_remove_habit(self->who, self->item, &self->error)
                      : store_clear_habits(self->who, &self->error);
}

/* Animations. */

bool call_list_animations(mind_call *self)
{
    kept_animation *list;
    if (!store_get_animations(self->who, &list, &self->error))
        return false;
    size_t total = 0;
    open_page(self);
    for (const kept_animation *each = list; each; each = each->next)
        if (recall_has_words(each->name, self->words) && open_item(self, &total, each->id)) {
            export_write_animation(self->reply, each);
            jtext_close(self->reply, '}');
        }
    store_free_animations(list);
    return close_page(self, total, true);
}

static bool check_animation(mind_call *self)
{
    char *whole = json_dumps(self->body, JSON_COMPACT);
    bool ok = whole ? tac_animation_check(whole, strlen(whole), NULL, &self->error)
                    : failure(&self->error, TAC_ERROR_MEMORY, "out of memory");
    if (!ok && whole)
        self->error.code = TAC_ERROR_INVALID;
    free(whole);
    return ok;
}

bool call_add_animation(mind_call *self)
{
    char name[ANIMATION_NAME_SIZE] = "";
    if (!fields_check(self->body, "name, keyframes", &self->error) ||
        !fields_copy_text(self->body, "name", name, sizeof name, &self->error) || !check_animation(self))
        return false;
    char *keyframes = import_read_keyframes(self->body, &self->error);
    kept_animation *before = store_get_animation(self->who, name, &(tac_error){0}), *after = NULL;
    if (keyframes && store_put_animation(self->who, name, keyframes, &self->error))
        after = store_get_animation(self->who, name, &self->error);
    bool ok = after && write_addition(self, after->id, before != NULL);
    store_free_animations(before);
    store_free_animations(after);
    free(keyframes);
    return ok;
}

bool call_rename_animation(mind_call *self)
{
    char name[ANIMATION_NAME_SIZE] = "";
    return fields_check(self->body, "name", &self->error) &&
           fields_copy_text(self->body, "name", name, sizeof name, &self->error) &&
           store_rename_animation(self->who, self->item, name, &self->error) && write_id(self, self->item);
}

bool call_remove_animations(mind_call *self)
{
    return self->item ? store_remove_animation(self->who, self->item, &self->error)
                      : store_clear_animations(self->who, &self->error);
}

/* The conversation. */

bool call_list_lines(mind_call *self)
{
    kept_line *oldest, *newest = NULL;
    if (!store_get_lines(self->who, (line_filter){0}, &oldest, &self->error))
        return false;
    bool searched = !self->words[0] || recall_filter_lines(&oldest, self->words);
    for (kept_line *next; oldest; newest = oldest, oldest = next) {
        next = oldest->next;
        oldest->next = newest;
    }
    size_t total = 0;
    open_page(self);
    for (const kept_line *each = newest; each; each = each->next)
        if (open_item(self, &total, each->id)) {
            export_write_line(self->reply, each);
            jtext_close(self->reply, '}');
        }
    store_free_lines(newest);
    return close_page(self, total, searched);
}

bool call_correct_line(mind_call *self)
{
    const char *text = NULL;
    return fields_check(self->body, "text", &self->error) && fields_get_text(self->body, "text", &text, &self->error) &&
           store_correct_line(self->who, self->item, text, &self->error) && write_id(self, self->item);
}

bool call_remove_lines(mind_call *self)
{
    return self->item ? store_remove_line(self->who, self->item, &self->error)
                      : store_clear_lines(self->who, &self->error);
}

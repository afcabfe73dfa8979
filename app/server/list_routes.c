/* What a persona keeps: memories, facts, the journal, habits, animations and the conversation. */
#include "mind/recall.h"
#include "server/belongings/persona_call.h"
#include "store/exports.h"
#include "tactus/gesture.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_LIMIT 100
#define MAX_LIMIT 1000
#define MAX_SEARCH 1000 /* bytes */

/* Zero if the address names none. */
static int64_t item_of(const api_call *self)
{
    return self->address.ids[1];
}

/* A page of a list. */

typedef struct list_page {
    api_call *call;
    const char *words; /* to search for; empty for none */
    int64_t offset, limit, total;
} list_page;

static bool open_page(api_call *self, list_page *page)
{
    const char *words = address_get(&self->address, "q");
    *page = (list_page){self, words ? words : "", .limit = USUAL_LIMIT};
    jtext_open(jtext_key(self->reply, "items"), '[');
    return address_get_count(&self->address, "offset", INT32_MAX, &page->offset, &self->error) &&
           address_get_count(&self->address, "limit", MAX_LIMIT, &page->limit, &self->error) &&
           (strlen(page->words) <= MAX_SEARCH || api_refuse(self, 400, "a search may have at most 1,000 bytes"));
}

/* Counts it, and if it is on the page, opens its object. */
static bool open_item(list_page *page, int64_t id)
{
    int64_t index = page->total++;
    if (index < page->offset || index >= page->offset + page->limit)
        return false;
    jtext_open(page->call->reply, '{');
    jtext_uint(jtext_key(page->call->reply, "id"), (uint64_t)id);
    return true;
}

static bool close_page(const list_page *page, bool searched)
{
    jtext_close(page->call->reply, ']');
    jtext_uint(jtext_key(page->call->reply, "total"), (uint64_t)page->total);
    return searched || failure(&page->call->error, TAC_ERROR_MEMORY, "out of memory");
}

static bool write_id(api_call *self, int64_t id)
{
    jtext_uint(jtext_key(self->reply, "id"), (uint64_t)id);
    return true;
}

static bool write_addition(api_call *self, int64_t id, bool merged)
{
    self->status = 201;
    write_id(self, id);
    jtext_bool(jtext_key(self->reply, "merged"), merged);
    return true;
}

/* Memories, facts and the journal. */

static memory_kind kind_of(const api_call *self)
{
    int kind = MEMORY_KIND_COUNT - 1;
    while (kind > 0 && strcmp(memory_list_names[kind], self->address.words[0]) != 0)
        kind--;
    return (memory_kind)kind;
}

bool call_list_memories(api_call *self)
{
    list_page page;
    kept_memory *list;
    if (!open_page(self, &page) ||
        !store_get_memories(call_get_persona_ref(self), 1U << kind_of(self), &list, &self->error))
        return false;
    bool searched = !*page.words || recall_filter_memories(&list, page.words);
    for (const kept_memory *each = list; each; each = each->next)
        if (open_item(&page, each->id)) {
            export_write_memory(self->reply, each);
            jtext_close(self->reply, '}');
        }
    store_free_memories(list);
    return close_page(&page, searched);
}

static bool read_memory(api_call *self, kept_memory *memory)
{
    *memory = (kept_memory){.kind = kind_of(self)};
    return fields_check(self->body, memory->kind == MEMORY_FACT ? "about, text, locked" : "text, locked",
                        &self->error) &&
           import_read_memory(self->body, memory, &self->error);
}

bool call_add_memory(api_call *self)
{
    kept_memory memory;
    bool merged;
    return read_memory(self, &memory) && store_add_memory(call_get_persona_ref(self), &memory, &merged, &self->error) &&
           write_addition(self, memory.id, merged);
}

bool call_change_memory(api_call *self)
{
    kept_memory given;
    const bool *locked = json_object_get(self->body, "locked") ? &given.locked : NULL;
    return read_memory(self, &given) &&
           store_change_memory(call_get_persona_ref(self), item_of(self),
                               (memory_change){given.text, given.about, locked}, MEMORY_BY_USER, &self->error) &&
           write_id(self, item_of(self));
}

bool call_remove_memories(api_call *self)
{
    return item_of(self) ? store_remove_memory(call_get_persona_ref(self), item_of(self), MEMORY_BY_USER, &self->error)
                         : store_clear_memories(call_get_persona_ref(self), kind_of(self), &self->error);
}

/* Habits. */

bool call_list_habits(api_call *self)
{
    list_page page;
    kept_habits all;
    if (!open_page(self, &page) || !store_get_habits(call_get_persona_ref(self), &all, &self->error))
        return false;
    for (const kept_habit *each = all.items; each < all.items + all.count; each++)
        if (recall_has_words(each->name, page.words) && open_item(&page, each->id)) {
            export_write_habit(self->reply, each);
            jtext_close(self->reply, '}');
        }
    return close_page(&page, true);
}

/* By the call's item if it has one, and otherwise by the name that `found` has. */
static bool find_habit(api_call *self, kept_habit *found)
{
    kept_habits all;
    if (!store_get_habits(call_get_persona_ref(self), &all, &self->error))
        return false;
    for (const kept_habit *each = all.items; each < all.items + all.count; each++)
        if (item_of(self) ? each->id == item_of(self) : strcmp(each->name, found->name) == 0) {
            *found = *each;
            return true;
        }
    return failure(&self->error, TAC_ERROR_NOT_FOUND, "there is no such habit");
}

bool call_put_habit(api_call *self)
{
    kept_habit habit = {.weight = 1};
    if (!fields_check(self->body, item_of(self) ? "weight" : "name, weight", &self->error) ||
        !fields_copy_text(self->body, "name", habit.name, sizeof habit.name, &self->error))
        return false;
    bool known = find_habit(self, &habit);
    int64_t weight = habit.weight;
    if ((item_of(self) && !known) || !fields_get_count(self->body, "weight", &weight, &self->error) ||
        !store_set_habit(call_get_persona_ref(self), habit.name, weight, &self->error))
        return false;
    return item_of(self) ? write_id(self, habit.id) : find_habit(self, &habit) && write_addition(self, habit.id, known);
}

bool call_remove_habits(api_call *self)
{
    return item_of(self) ? store_remove_habit(call_get_persona_ref(self), item_of(self), &self->error)
                         : store_clear_habits(call_get_persona_ref(self), &self->error);
}

/* Animations. */

bool call_list_animations(api_call *self)
{
    list_page page;
    kept_animation *list;
    if (!open_page(self, &page) || !store_get_animations(call_get_persona_ref(self), &list, &self->error))
        return false;
    for (const kept_animation *each = list; each; each = each->next)
        if (recall_has_words(each->name, page.words) && open_item(&page, each->id)) {
            export_write_animation(self->reply, each);
            jtext_close(self->reply, '}');
        }
    store_free_animations(list);
    return close_page(&page, true);
}

static bool check_animation(api_call *self)
{
    char *whole = json_dumps(self->body, JSON_COMPACT);
    bool ok = whole ? tac_animation_check(whole, strlen(whole), NULL, &self->error)
                    : failure(&self->error, TAC_ERROR_MEMORY, "out of memory");
    if (!ok && whole)
        self->error.code = TAC_ERROR_INVALID;
    free(whole);
    return ok;
}

bool call_add_animation(api_call *self)
{
    char name[ANIMATION_NAME_SIZE] = "";
    if (!fields_check(self->body, "name, keyframes", &self->error) ||
        !fields_copy_text(self->body, "name", name, sizeof name, &self->error) || !check_animation(self))
        return false;
    char *keyframes = import_read_keyframes(self->body, &self->error);
    kept_animation *before = store_get_animation(call_get_persona_ref(self), name, &(tac_error){0}), *after = NULL;
    if (keyframes && store_put_animation(call_get_persona_ref(self), name, keyframes, &self->error))
        after = store_get_animation(call_get_persona_ref(self), name, &self->error);
    bool ok = after && write_addition(self, after->id, before != NULL);
    store_free_animations(before);
    store_free_animations(after);
    free(keyframes);
    return ok;
}

bool call_rename_animation(api_call *self)
{
    char name[ANIMATION_NAME_SIZE] = "";
    return fields_check(self->body, "name", &self->error) &&
           fields_copy_text(self->body, "name", name, sizeof name, &self->error) &&
           store_rename_animation(call_get_persona_ref(self), item_of(self), name, &self->error) &&
           write_id(self, item_of(self));
}

bool call_remove_animations(api_call *self)
{
    return item_of(self) ? store_remove_animation(call_get_persona_ref(self), item_of(self), &self->error)
                         : store_clear_animations(call_get_persona_ref(self), &self->error);
}

/* The conversation. */

bool call_list_lines(api_call *self)
{
    list_page page;
    kept_line *oldest, *newest = NULL;
    if (!open_page(self, &page) ||
        !store_get_lines(call_get_persona_ref(self), (line_filter){0}, &oldest, &self->error))
        return false;
    bool searched = !*page.words || recall_filter_lines(&oldest, page.words);
    for (kept_line *next; oldest; newest = oldest, oldest = next) {
        next = oldest->next;
        oldest->next = newest;
    }
    for (const kept_line *each = newest; each; each = each->next)
        if (open_item(&page, each->id)) {
            export_write_line(self->reply, each);
            jtext_close(self->reply, '}');
        }
    store_free_lines(newest);
    return close_page(&page, searched);
}

bool call_correct_line(api_call *self)
{
    const char *text = NULL;
    return fields_check(self->body, "text", &self->error) && fields_get_text(self->body, "text", &text, &self->error) &&
           store_correct_line(call_get_persona_ref(self), item_of(self), text, &self->error) &&
           write_id(self, item_of(self));
}

bool call_remove_lines(api_call *self)
{
    return item_of(self) ? store_remove_line(call_get_persona_ref(self), item_of(self), &self->error)
                         : store_clear_lines(call_get_persona_ref(self), &self->error);
}

#include "mind/history.h"

#include "mind/model/model.h"
#include "mind/prose.h"
#include "wire/failure.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_LINES 1000
#define KEY_SIZE 64
#define CONTEXT_LINES 4
#define LINE_TOKENS 800       /* that one line may take, once its turn is over */
#define OLD_RESULT_TOKENS 200 /* the same for a tool */
#define MESSAGE_TOKENS 12     /* beside its text */

/* ---- Reading ---- */

static const char *key_of(persona_ref who, const char *room, char key[KEY_SIZE])
{
    bool is_main = strcmp(room, "main") == 0;
    snprintf(key, KEY_SIZE, "mind.summed.%" PRId64 "%s%s", who.id, is_main ? "" : ".", is_main ? "" : room);
    return key;
}

void history_mark_summed(persona_ref who, const char *room, int64_t order)
{
    char key[KEY_SIZE], value[KEY_SIZE];
    snprintf(value, sizeof value, "%" PRId64, order);
    store_set_setting(who.kept, who.owner, key_of(who, room, key), value);
}

const char *past_line_get(const past_line *self, const char *key)
{
    const char *text = json_string_value(json_object_get(self->detail, key));
    return text ? text : "";
}

bool past_line_is(const past_line *self, const char *key)
{
    return json_is_true(json_object_get(self->detail, key));
}

/* A reply's line is made with its first word, which may come before its tools. */
static int compare_lines(const void *first, const void *second)
{
    const past_line *a = first, *b = second;
    bool a_is_last = a->line->kind == LINE_CHARACTER, b_is_last = b->line->kind == LINE_CHARACTER;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return a_is_last != b_is_last ? a_is_last - b_is_last : a->line->id < b->line->id ? -1 : 1;
}

static void find_open_lines(history *past)
{
    for (past_line *each = past->items; each < past->items + past->count; each++) {
        if (each->line->kind == LINE_PLAYER && each->line->status == LINE_WAITING)
            past->last_waiting = each;
        each->open = past->last_waiting && past->last_waiting->order == each->order;
    }
}

static bool is_for_prompts(const history *past, const past_line *item)
{
    for (const kept_line *each = past->is_shared ? past->lines : NULL; each; each = each->next)
        if (each->is_elsewhere && each->id == item->order)
            return false;
    const kept_line *line = item->line;
    return line->text[0] && !past_line_is(item, "unheard") &&
           (line->kind != LINE_TOOL || past_line_get(item, "name")[0]);
}

bool history_read(persona_ref who, const char *room, int64_t after, bool to_answer, history *past, tac_error *error)
{
    char key[KEY_SIZE], value[KEY_SIZE] = "0";
    store_get_setting(who.kept, who.owner, key_of(who, room, key), value, sizeof value);
    int64_t summed = strtoll(value, NULL, 10);
    const line_filter filter = {.kinds = 1U << LINE_PLAYER | 1U << LINE_CHARACTER | 1U << LINE_ASIDE | 1U << LINE_TOOL,
                                .after = summed > after ? summed : after,
                                .limit = MOST_LINES,
                                .claims = to_answer,
                                .room = room};
    *past = (history){0};
    if (!store_get_lines(who, filter, &past->lines, error))
        return false;
    past->items = calloc(MOST_LINES, sizeof *past->items);
    if (!past->items)
        return failure(error, TAC_ERROR_MEMORY, "out of memory");
    for (const kept_line *line = past->lines; line; line = line->next) {
        json_t *detail = json_loads(line->detail, 0, NULL);
        int64_t to = json_integer_value(json_object_get(detail, "to"));
        past_line item = {line, detail, .order = to > 0 && to < line->id ? to : line->id};
        past->is_shared |= line->is_elsewhere;
        if (item.order > filter.after && is_for_prompts(past, &item))
            past->items[past->count++] = item;
        else
            json_decref(detail);
    }
    qsort(past->items, past->count, sizeof *past->items, compare_lines);
    find_open_lines(past);
    return true;
}

void history_free(history *past)
{
    for (size_t i = 0; i < past->count; i++)
        json_decref(past->items[i].detail);
    free(past->items);
    store_free_lines(past->lines);
    *past = (history){0};
}

/* ---- As messages ---- */

static bool has_role(const json_t *message, const char *role)
{
    const char *its = json_string_value(json_object_get(message, "role"));
    return its && strcmp(its, role) == 0;
}

static json_t *last_of(const json_t *messages)
{
    return json_array_get(messages, json_array_size(messages) - 1);
}

void messages_add(json_t *messages, const char *role, const char *text)
{
    json_t *last = last_of(messages);
    if (has_role(last, role)) {
        const char *before = json_string_value(json_object_get(last, "content"));
        json_object_set_new(last, "content", json_sprintf("%s\n\n%s", before ? before : "", text));
        return;
    }
    if (has_role(last, "tool") && strcmp(role, "user") == 0)
        json_array_append_new(messages, model_message("assistant", "(I said no more.)"));
    if (has_role(last, "system") && strcmp(role, "assistant") == 0)
        json_array_append_new(messages, model_message("user", "<now>You are together.</now>"));
    json_array_append_new(messages, model_message(role, text));
}

void messages_close_turn(json_t *messages)
{
    if (has_role(last_of(messages), "user"))
        messages_add(messages, "assistant", "(I didn't reply.)");
}

void past_line_quote(const past_line *self, const char *text, spool *out)
{
    if (past_line_is(self, "guest"))
        prose_quote(out, "guest", self->line->speaker, text);
    else
        spool_add_text(out, text);
}

/* Nine letters or digits is the one form of id that every template takes. */
static void add_tool(const past_line *item, json_t *messages)
{
    char id[16];
    snprintf(id, sizeof id, "%09" PRId64, item->line->id % 1000000000);
    const char *given = past_line_get(item, "arguments"), *name = past_line_get(item, "name");
    char *result = prose_shorten(past_line_get(item, "result"), item->open ? INT32_MAX : OLD_RESULT_TOKENS);
    spool marked = {0};
    prose_quote(&marked, "tool_result", NULL, result ? result : "");
    if (!has_role(last_of(messages), "user") && !has_role(last_of(messages), "tool"))
        messages_add(messages, "user", "<now>Go on.</now>");
    json_array_append_new(messages,
                          json_pack("{sssss[{sssss{ssss}}]}", "role", "assistant", "content", "", "tool_calls", "id",
                                    id, "type", "function", "function", "name", name, "arguments",
                                    model_text_tokens(given) > OLD_RESULT_TOKENS ? "{}" : given));
    json_array_append_new(messages, model_tool_message(id, spool_text(&marked)));
    spool_free(&marked);
    free(result);
}

static const char *cue_of(const past_line *item)
{
    return item->line->kind == LINE_ASIDE ? "You overheard others talking, and typed an aside."
                                          : past_line_get(item, "cue");
}

/* The start of a reply that failed is left out, since the whole one follows it. */
static void add_line(const past_line *item, json_t *messages)
{
    const kept_line *line = item->line;
    if (line->kind == LINE_TOOL) {
        add_tool(item, messages);
        return;
    }
    char *shorter = line->status == LINE_FAILED ? NULL : prose_shorten(line->text, LINE_TOKENS);
    spool text = {0};
    if (shorter && cue_of(item)[0]) {
        prose_quote(&text, "now", NULL, cue_of(item));
        messages_add(messages, "user", spool_text(&text));
        spool_cut(&text, 0);
    }
    if (shorter) {
        past_line_quote(item, shorter, &text);
        spool_add_text(&text, line->status == LINE_INTERRUPTED ? "—" : "");
        messages_add(messages, line->kind == LINE_PLAYER ? "user" : "assistant", spool_text(&text));
    }
    spool_free(&text);
    free(shorter);
}

static int measure(const past_line *item)
{
    json_t *alone = json_array();
    add_line(item, alone);
    int tokens = model_json_tokens(alone) + (item->line->kind == LINE_TOOL ? MESSAGE_TOKENS : 0);
    json_decref(alone);
    return tokens;
}

int history_measure(const history *past)
{
    int tokens = 0;
    for (size_t i = 0; i < past->count; i++)
        tokens += past->items[i].open ? 0 : measure(&past->items[i]);
    return tokens;
}

size_t history_find_start(const history *past, int tokens)
{
    size_t start = past->count;
    for (size_t i = past->count; i-- > 0;) {
        const past_line *item = &past->items[i];
        tokens -= item->open ? 0 : measure(item);
        if (tokens < 0)
            break;
        if (i == 0 || item[-1].order != item->order)
            start = i;
    }
    return start;
}

void history_add_messages(const history *past, size_t start, json_t *messages)
{
    for (size_t i = start; i < past->count; i++)
        if (!past->items[i].open)
            add_line(&past->items[i], messages);
}

void history_add_open_tools(const history *past, json_t *messages)
{
    for (size_t i = 0; i < past->count; i++)
        if (past->items[i].open && past->items[i].line->kind == LINE_TOOL)
            add_tool(&past->items[i], messages);
}

void history_transcribe(const history *past, size_t start, size_t end, bool lasting, spool *out)
{
    enum {
        LONGEST = 1200,
    };
    for (const past_line *item = past->items + start; item < past->items + end; item++) {
        char text[LONGEST];
        bool is_host = item->line->kind == LINE_PLAYER && !past_line_is(item, "guest");
        excerpt_line(text, sizeof text, item->line->text);
        if (!item->open && item->line->kind != LINE_TOOL && item->line->status != LINE_FAILED &&
            !(lasting && item->line->author))
            prose_add(out, "%s: %s\n", is_host ? prose_call_user(item->line->speaker) : item->line->speaker, text);
    }
}

void history_add_context(const history *past, spool *out)
{
    size_t end = past->count;
    while (end > 0 && past->items[end - 1].open)
        end--;
    history_transcribe(past, end > CONTEXT_LINES ? end - CONTEXT_LINES : 0, end, false, out);
}

void history_add_words(const history *past, int64_t after, bool since_request, spool *words)
{
    for (const past_line *each = past->items; each < past->items + past->count; each++) {
        if (!each->open || each->line->kind != LINE_PLAYER || each->line->id <= after)
            continue;
        if (since_request && past_line_is(each, "request"))
            spool_cut(words, 0);
        else
            prose_add(words, "%s%s", words->size > 0 ? "\n" : "", each->line->text);
    }
}

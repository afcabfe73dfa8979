#include "mind/model/calls.h"

#include "net/excerpt.h"
#include "wire/fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Bytes. Any piece may have the arguments before it parsed again, which would take the square of their length. */
#define MOST_REREAD ((size_t)8 << 20)

typedef struct call_piece {
    json_int_t index;
    const char *id, *name; /* may be empty */
    const json_t *arguments;
} call_piece;

static bool is_whole_object(call_drafts *self, const spool *text)
{
    size_t size = self->reread < MOST_REREAD ? text->size : 0;
    while (size > 0 && strchr(" \t\r\n", text->data[size - 1]))
        size--;
    bool closes = size > 0 && text->data[size - 1] == '}';
    self->reread += closes ? text->size : text->size - size;
    json_t *parsed = closes ? json_loadb(text->data, size, 0, NULL) : NULL;
    bool whole = parsed;
    json_decref(parsed);
    return whole;
}

/* Some servers give every call the same index or none, and others repeat the name in every piece. */
static bool begins_another(call_drafts *self, const call_draft *last, const call_piece *piece)
{
    if (!*piece->name || last->name.size == 0)
        return false;
    bool other_id = *piece->id && last->id.size > 0 && strcmp(piece->id, last->id.data) != 0;
    if (last->arguments.size == 0)
        return other_id;
    bool has_arguments = json_is_object(piece->arguments) || json_string_length(piece->arguments) > 0;
    return (other_id || has_arguments || strcmp(piece->name, last->name.data) != 0) &&
           is_whole_object(self, &last->arguments);
}

static call_draft *find_draft(call_drafts *self, const call_piece *piece)
{
    call_draft *latest = NULL;
    for (call_draft *each = self->items; each < self->items + self->count; each++)
        if (piece->index < 0 || each->index == piece->index)
            latest = each;
    for (call_draft *each = self->items; each < self->items + self->count; each++)
        if (*piece->id && !*piece->name && strcmp(piece->id, spool_text(&each->id)) == 0 &&
            (piece->index < 0 || each->index == piece->index))
            latest = each;
    if (latest && !begins_another(self, latest, piece))
        return latest;
    self->full = self->count == CALL_DRAFT_LIMIT;
    if (self->full)
        return NULL;
    self->items[self->count].index = piece->index;
    return &self->items[self->count++];
}

static size_t size_of_draft(const call_draft *draft)
{
    return draft->id.size + draft->name.size + draft->arguments.size;
}

bool call_drafts_add(call_drafts *self, const json_t *piece)
{
    const json_t *function = json_object_get(piece, "function"), *index = json_object_get(piece, "index");
    function = function ? function : piece;
    call_piece read = {json_is_integer(index) ? json_integer_value(index) : -1, fields_text_or_empty(piece, "id"),
                       fields_text_or_empty(function, "name"), json_object_get(function, "arguments")};
    call_draft *draft = json_is_object(piece) && !self->full ? find_draft(self, &read) : NULL;
    if (!draft)
        return true;
    size_t before = size_of_draft(draft);
    if (draft->id.size == 0)
        spool_add_text(&draft->id, read.id);
    if (strcmp(read.name, spool_text(&draft->name)) != 0)
        spool_add_text(&draft->name, read.name);
    char *written = json_is_object(read.arguments) ? json_dumps(read.arguments, JSON_COMPACT) : NULL;
    spool_add_text(&draft->arguments, written ? written : json_string_value(read.arguments));
    free(written);
    /* Gemini refuses the next request unless this comes back. */
    if (!draft->extra) {
        draft->extra = json_incref(json_object_get(piece, "extra_content"));
        self->size += draft->extra ? json_dumpb(draft->extra, NULL, 0, JSON_COMPACT | JSON_ENCODE_ANY) : 0;
    }
    self->size += size_of_draft(draft) - before;
    return self->size <= CALL_DRAFTS_SIZE_LIMIT;
}

static bool has_own_id(const call_drafts *self, const call_draft *draft)
{
    for (const call_draft *other = self->items; other < draft; other++)
        if (strcmp(spool_text(&other->id), spool_text(&draft->id)) == 0)
            return false;
    return draft->id.size > 0;
}

json_t *call_drafts_finish(call_drafts *self, const char *key, uint32_t serial)
{
    json_t *calls = NULL;
    for (size_t i = 0; i < self->count; i++) {
        call_draft *draft = &self->items[i];
        if (draft->name.size == 0)
            continue;
        /* Mistral's templates want nine letters and digits. */
        char made[16];
        snprintf(made, sizeof made, "c%06x%02x", serial & 0xFFFFFF, (unsigned)i);
        excerpt_hide(&draft->name, key);
        excerpt_hide(&draft->arguments, key);
        const char *arguments = spool_text(&draft->arguments);
        calls = calls ? calls : json_array();
        json_array_append_new(calls,
                              json_pack("{ss ss s{ss ss} sO*}", "id", has_own_id(self, draft) ? draft->id.data : made,
                                        "type", "function", "function", "name", draft->name.data, "arguments",
                                        arguments[strspn(arguments, " \t\r\n")] ? arguments : "{}", "extra_content",
                                        draft->extra));
    }
    return calls;
}

void call_drafts_free(call_drafts *self)
{
    for (call_draft *each = self->items; each < self->items + self->count; each++) {
        spool_free(&each->id);
        spool_free(&each->name);
        spool_free(&each->arguments);
        json_decref(each->extra);
    }
    *self = (call_drafts){0};
}

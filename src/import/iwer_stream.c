#include "import/iwer_stream.h"

#include <string.h>

/* What stands for the text before a piece, whose comma follows it; and for the text after one. */
#define OPENING "{\"schema\":0,\"frames\":[0"
#define CLOSING "]}"

enum {
    READ_AT_ONCE = 4096,
    FRAMES_DEPTH = 2,
};

static bool last_key_is(const iwer_stream *self, const char *quoted)
{
    size_t key = self->cursor.key;
    return self->cursor.at - key >= strlen(quoted) && memcmp(self->text.items + key, quoted, strlen(quoted)) == 0;
}

static void open_container(iwer_stream *self, char bracket)
{
    iwer_cursor *cursor = &self->cursor;
    if (++cursor->depth != FRAMES_DEPTH || self->first)
        return;
    cursor->in_frames = bracket == '[' && cursor->has_schema && last_key_is(self, "\"frames\"");
    cursor->has_schema |= last_key_is(self, "\"schema\"");
}

/* Stops at a comma between frames, or else gives false at the end of the text. */
static bool find_cut(iwer_stream *self)
{
    iwer_cursor *cursor = &self->cursor;
    for (; cursor->at < self->text.count; cursor->at++) {
        char mark = self->text.items[cursor->at];
        if (cursor->in_string) {
            cursor->in_string = cursor->escaped || mark != '"';
            cursor->escaped = !cursor->escaped && mark == '\\';
        } else if (mark == '"') {
            cursor->in_string = true;
            cursor->key = cursor->depth == 1 ? cursor->at : cursor->key;
        } else if (mark == '[' || mark == '{') {
            open_container(self, mark);
        } else if (mark == ']' || mark == '}') {
            cursor->in_frames &= --cursor->depth >= FRAMES_DEPTH;
        } else if (mark == ',' && cursor->in_frames && cursor->depth == FRAMES_DEPTH) {
            return true;
        }
    }
    return false;
}

/* Parses the text up to the cursor, and drops it. */
static json_t *parse_piece(iwer_stream *self, document *in)
{
    byte_array *text = &self->text, *completed = &self->completed;
    size_t size = self->cursor.at, opening = self->first ? strlen(OPENING) : 0;
    completed->count = 0;
    if (!self->first && self->ended)
        return syntax_parse(text->items, size, in);
    if (!bytes_append(completed, OPENING, opening) || !bytes_append(completed, text->items, size) ||
        !bytes_append(completed, CLOSING, self->ended ? 0 : strlen(CLOSING))) {
        fail_memory(AT_ROOT(in));
        return NULL;
    }
    text_place start = {self->place.lines, self->place.columns - (long)opening};
    self->place = syntax_place_after(self->place, text->items, size);
    text->count -= size;
    memmove(text->items, text->items + size, text->count);
    self->cursor.at = 1;
    return syntax_parse_from(start, completed->items, completed->count, in);
}

/* After a failure, nothing more is read. */
static json_t *read_piece(iwer_stream *self, text_stream *rest, document *in)
{
    bool ok = true, cut;
    while (!(cut = find_cut(self)) && ok && !rest->ended)
        ok = stream_read_up_to(rest, self->text.count + READ_AT_ONCE, &self->text, in);
    self->ended = !cut;
    json_t *piece = ok ? parse_piece(self, in) : NULL;
    self->ended |= !piece;
    if (self->ended)
        array_free(&self->text);
    return piece;
}

static bool begin_with(iwer_stream *self, json_t *first, document *in)
{
    self->first = first;
    bool ok = first && iwer_check_outline(first, AT_ROOT(in));
    self->piece = ok ? json_incref(first) : NULL;
    self->ended |= !ok;
    return ok;
}

bool iwer_stream_open(iwer_stream *self, byte_array *start, text_stream *rest, document *in)
{
    self->text = *start;
    *start = (byte_array){0};
    return begin_with(self, read_piece(self, rest, in), in);
}

bool iwer_stream_adopt(iwer_stream *self, json_t *whole, document *in)
{
    self->ended = true;
    return begin_with(self, whole, in);
}

bool iwer_stream_next(iwer_stream *self, text_stream *rest, const json_t **frame, document *in)
{
    while (!(*frame = json_array_get(json_object_get(self->piece, "frames"), self->next)) && !self->ended) {
        json_decref(self->piece);
        self->piece = read_piece(self, rest, in);
        self->next = 1;
        if (!self->piece)
            return false;
    }
    self->next++;
    self->frames_read += *frame != NULL;
    return true;
}

void iwer_stream_free(iwer_stream *self)
{
    array_free(&self->text);
    array_free(&self->completed);
    json_decref(self->first);
    json_decref(self->piece);
}

#include "tactus/recording.h"

#include "base/error.h"
#include "base/sized.h"
#include "base/text.h"
#include "import/iwer_stream.h"
#include "import/line.h"
#include "import/stream.h"
#include "import/syntax.h"
#include "import/values.h"

#include <limits.h>
#include <string.h>

#define GLIMPSE 4096 /* bytes of the first line, by which an IWER recording is known */

struct tac_reader {
    document in;
    char name[PATH_MAX], folder[PATH_MAX], store[PATH_MAX], player[TAC_NAME_SIZE];
    text_stream stream;
    byte_array text;
    size_t lines_read;
    bool has_begun; /* a line that wasn't blank has been seen */
    line_builder builder;
    bool is_iwer;
    iwer_stream iwer;
};

tac_reader *tac_reader_create(const tac_reader_def *def, tac_error *error)
{
    tac_reader_def whole;
    document in;
    if (!sized_read(&whole, sizeof whole, def)) {
        error_set(error, TAC_ERROR_INVALID, "the reader has no struct_size: make it with TAC_DEF");
        return NULL;
    }
    const location *root = AT_ROOT(&in);
    const char *player = whole.player ? whole.player : "player";
    if (!document_open(&in, whole.options, "input", error) ||
        !check_text(player, TAC_NAME_SIZE, AT_KEY(root, "player")))
        return NULL;
    tac_reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        fail_memory(root);
        return NULL;
    }
    text_copy(reader->name, sizeof reader->name, in.options.name);
    text_copy(reader->folder, sizeof reader->folder, in.options.folder);
    text_copy(reader->player, sizeof reader->player, player);
    reader->in = in;
    reader->in.options.name = reader->name;
    reader->in.options.folder = reader->folder;
    text_copy(reader->store, sizeof reader->store, in.options.store);
    reader->in.options.store = in.options.store ? reader->store : NULL;
    reader->stream = (text_stream){.file = whole.stream};
    return reader;
}

void tac_reader_destroy(tac_reader *reader)
{
    if (!reader)
        return;
    line_builder_free(&reader->builder);
    array_free(&reader->text);
    iwer_stream_free(&reader->iwer);
    free(reader);
}

static json_t *parse_line(tac_reader *reader, const char *text, size_t size)
{
    static const list_limit lists[] = {
        {"commands", MAX_LINE_COMMANDS}, {"commands.*.points", TAC_MAX_PROBE_POINTS}, {0}};
    return syntax_parse_within(lists, text, size, &reader->in);
}

/* Takes over `json`, which is NULL if it couldn't be parsed. */
static bool give_line(tac_reader *reader, json_t *json, const tac_line **line)
{
    bool ok = json && line_read(&reader->builder, json, AT_ROOT(&reader->in));
    json_decref(json);
    reader->builder.line.number = reader->in.line;
    *line = ok ? &reader->builder.line : NULL;
    return ok;
}

static bool give_frame(tac_reader *reader, const tac_line **line)
{
    iwer_stream *iwer = &reader->iwer;
    const json_t *frame;
    reader->in.line = 0;
    if (!iwer_stream_next(iwer, &reader->stream, &frame, &reader->in))
        return false;
    if (!frame)
        return true;
    double time;
    input_values values;
    if (!iwer_read_frame(iwer->first, frame, iwer->frames_read - 1, &time, &values, AT_ROOT(&reader->in)))
        return false;
    line_make(&reader->builder, time, reader->player, &values);
    reader->builder.line.number = iwer->frames_read;
    *line = &reader->builder.line;
    return true;
}

static bool starts_with(const char *text, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

/* What follows the brace that the text opens with, or NULL. */
static const char *first_key(const byte_array *text, size_t *size)
{
    size_t at = syntax_leading_space(text->items, text->count);
    if (at == text->count || text->items[at++] != '{')
        return NULL;
    at += syntax_leading_space(text->items + at, text->count - at);
    *size = text->count - at;
    return text->items + at;
}

static bool opens_as_iwer(const byte_array *text)
{
    size_t size;
    const char *key = first_key(text, &size);
    return key && (starts_with(key, size, "\"schema\"") || starts_with(key, size, "\"frames\""));
}

static bool end_line(tac_reader *reader)
{
    return array_push(&reader->text, '\n') || fail_memory(AT_ROOT(&reader->in));
}

/* An IWER recording may be all on one line, so only a glimpse of that is read. No line of JSON Lines starts as those
 * do, so a pipe is never waited on for more than it owes. */
static bool read_opening(tac_reader *reader)
{
    byte_array *text = &reader->text;
    size_t enough = text->count + GLIMPSE;
    if (!stream_read_line_up_to(&reader->stream, enough, text, &reader->in))
        return false;
    bool is_whole = text->count < enough;
    reader->is_iwer = opens_as_iwer(text);
    if (reader->is_iwer)
        return !is_whole || end_line(reader);
    return is_whole || stream_read_line(&reader->stream, text, &reader->in);
}

/* Leaves the text empty at the end of the stream. */
static bool read_filled_line(tac_reader *reader)
{
    byte_array *text = &reader->text;
    do {
        text->count = 0;
        if (reader->stream.ended)
            return true;
        reader->in.line = ++reader->lines_read;
        if (!(reader->has_begun ? stream_read_line(&reader->stream, text, &reader->in) : read_opening(reader)))
            return false;
    } while (syntax_leading_space(text->items, text->count) == text->count);
    return true;
}

/* Only an IWER recording's first value may take more than one line. */
static bool check_opening(tac_reader *reader)
{
    byte_array *text = &reader->text;
    size_t key_size = 1;
    if (text->items[syntax_leading_space(text->items, text->count)] == '[')
        return fail_at(AT_ROOT(&reader->in),
                       "input is JSON Lines, so it must be an object on each line, and not a list");
    if (!first_key(text, &key_size) || key_size > 0)
        return true;
    return end_line(reader) && read_opening(reader) &&
           (reader->is_iwer ||
            fail_at(AT_ROOT(&reader->in), "input is JSON Lines, so each object must be whole on one line"));
}

static bool begin(tac_reader *reader, const tac_line **line)
{
    reader->has_begun = true;
    if (!check_opening(reader))
        return false;
    json_t *json = reader->is_iwer ? NULL : parse_line(reader, reader->text.items, reader->text.count);
    if (!reader->is_iwer && !iwer_recognise(json))
        return give_line(reader, json, line);
    reader->is_iwer = true;
    reader->in.line = 0;
    bool ok = json ? iwer_stream_adopt(&reader->iwer, json, &reader->in)
                   : iwer_stream_open(&reader->iwer, &reader->text, &reader->stream, &reader->in);
    array_free(&reader->text);
    return ok && give_frame(reader, line);
}

bool tac_reader_next(tac_reader *reader, const tac_line **line, tac_error *error)
{
    *line = NULL;
    reader->in.error = error;
    if (reader->is_iwer)
        return give_frame(reader, line);
    if (!read_filled_line(reader))
        return false;
    if (reader->text.count == 0)
        return true;
    if (!reader->has_begun)
        return begin(reader, line);
    return give_line(reader, parse_line(reader, reader->text.items, reader->text.count), line);
}

bool tac_reader_parse(tac_reader *reader, const char *text, size_t size, const tac_line **line, tac_error *error)
{
    reader->in.error = error;
    reader->in.line = reader->lines_read + 1;
    bool ok = give_line(reader, parse_line(reader, text, size), line);
    reader->lines_read += ok;
    return ok;
}

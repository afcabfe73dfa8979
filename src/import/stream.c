#include "import/stream.h"

#include "import/syntax.h"
#include "import/unicode.h"

#include <errno.h>

enum {
    BAD_UTF16 = EOF - 1,
};

static inline int next_byte(text_stream *stream)
{
    if (stream->file)
        return getc_unlocked(stream->file);
    if (stream->left == 0)
        return EOF;
    stream->left--;
    return (unsigned char)*stream->next++;
}

static inline int next_unit(text_stream *stream)
{
    int first = next_byte(stream);
    if (first == EOF)
        return EOF;
    int second = next_byte(stream);
    if (second == EOF)
        return BAD_UTF16;
    return stream->encoding == ENCODING_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static inline int next_utf16(text_stream *stream)
{
    int unit = next_unit(stream);
    if (!utf16_is_surrogate(unit))
        return unit;
    int code = utf16_join(unit, next_unit(stream));
    return code < 0 ? BAD_UTF16 : code;
}

/* A byte of UTF-8 or a character of UTF-16; negative at the end. */
static int next_code(text_stream *stream)
{
    if (stream->encoding == ENCODING_UNSEEN) {
        /* UTF-8 has neither of the mark's bytes, so one is enough to go by. */
        int first = next_byte(stream);
        stream->encoding = first == 0xFF ? ENCODING_UTF16_LITTLE : first == 0xFE ? ENCODING_UTF16_BIG : ENCODING_UTF8;
        if (stream->encoding == ENCODING_UTF8)
            return first;
        if (next_byte(stream) != (first ^ 1))
            return BAD_UTF16;
    }
    return stream->encoding == ENCODING_UTF8 ? next_byte(stream) : next_utf16(stream);
}

static bool append_code(const text_stream *stream, int code, byte_array *text)
{
    return stream->encoding == ENCODING_UTF8 ? array_push(text, (char)code) : utf8_append(text, code);
}

static bool finish(text_stream *stream, int code, const location *root)
{
    stream->ended = true;
    if (stream->file && ferror(stream->file))
        return fail_system(root, "can't be read", errno);
    return code == EOF || fail_at(root, "is neither UTF-8 nor whole UTF-16");
}

static bool is_plain(const text_stream *stream, int code)
{
    return code >= 0 && code != '\n' && code != '\r' && (code < 0x80 || stream->encoding == ENCODING_UTF8);
}

/* Copies what needs no thought, which is nearly everything, into the room that the text has. Gives the code after that.
 * Its state is in locals, since the compiler must assume that a store through a char pointer changes anything else. */
static int copy_run(text_stream *stream, size_t size, byte_array *text)
{
    int code = next_code(stream);
    size_t most = size < MAX_TEXT_SIZE ? size : MAX_TEXT_SIZE, count = text->count;
    most = most < text->capacity ? most : text->capacity;
    text_stream own = *stream;
    char *items = text->items;
    for (; count + 1 < most && is_plain(&own, code);
         code = own.encoding == ENCODING_UTF8 ? next_byte(&own) : next_utf16(&own))
        items[count++] = (char)code;
    own.after_return &= count == text->count;
    *stream = own;
    text->count = count;
    return code;
}

static bool read_locked(text_stream *stream, bool one_line, size_t size, byte_array *text, const location *root)
{
    while (!stream->ended && text->count < size) {
        int code = copy_run(stream, size, text);
        if (code < 0)
            return finish(stream, code, root);
        bool rest_of_break = stream->after_return && code == '\n';
        stream->after_return = code == '\r';
        if (rest_of_break)
            continue;
        if (one_line && (code == '\n' || code == '\r'))
            break;
        if (text->count >= MAX_TEXT_SIZE)
            return refuse_at(root, TAC_ERROR_LIMIT, "is longer than %d MiB", MAX_TEXT_MIB);
        if (!append_code(stream, code == '\r' ? '\n' : code, text))
            return fail_memory(root);
    }
    return true;
}

static bool read_text(text_stream *stream, bool one_line, size_t size, byte_array *text, document *in)
{
    if (stream->file)
        flockfile(stream->file);
    bool ok = read_locked(stream, one_line, size, text, AT_ROOT(in));
    if (stream->file)
        funlockfile(stream->file);
    return ok;
}

bool stream_read_line(text_stream *stream, byte_array *text, document *in)
{
    return read_text(stream, true, SIZE_MAX, text, in);
}

bool stream_read_rest(text_stream *stream, byte_array *text, document *in)
{
    return read_text(stream, false, SIZE_MAX, text, in);
}

bool stream_read_line_up_to(text_stream *stream, size_t size, byte_array *text, document *in)
{
    return read_text(stream, true, size, text, in);
}

bool stream_read_up_to(text_stream *stream, size_t size, byte_array *text, document *in)
{
    return read_text(stream, false, size, text, in);
}

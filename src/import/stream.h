/* Text from a file or from memory, as UTF-8. UTF-16 is recognised by its byte order mark. */
#ifndef TAC_IMPORT_STREAM_H
#define TAC_IMPORT_STREAM_H

#include "base/array.h"
#include "import/document.h"

#include <stdio.h>

typedef enum text_encoding {
    ENCODING_UNSEEN,
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
} text_encoding;

/* Set `file`, or `next` and `left`. */
typedef struct text_stream {
    FILE *file;
    const char *next;
    size_t left;
    text_encoding encoding;
    bool after_return; /* a line feed that comes next belongs to the line before */
    bool ended;
} text_stream;

/* These append to `text`, up to MAX_TEXT_SIZE. A line ends with LF, CRLF or CR, which isn't kept; nothing after it is
 * waited for. */
bool stream_read_line(text_stream *stream, byte_array *text, document *in);
bool stream_read_rest(text_stream *stream, byte_array *text, document *in);

/* The same two, but they also stop once `text` has `size` bytes. */
bool stream_read_line_up_to(text_stream *stream, size_t size, byte_array *text, document *in);
bool stream_read_up_to(text_stream *stream, size_t size, byte_array *text, document *in);

#endif

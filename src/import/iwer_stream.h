/* Reads an IWER recording a frame at a time, though it is one JSON document.
 *
 * The text is cut at the commas between frames. Each piece is completed into a document of its own, so that the usual
 * parser checks all of it. If "frames" comes before "schema", the first piece is the whole text.
 */
#ifndef TAC_IMPORT_IWER_STREAM_H
#define TAC_IMPORT_IWER_STREAM_H

#include "import/iwer.h"
#include "import/stream.h"
#include "import/syntax.h"

/* How far the search for the next cut has come. */
typedef struct iwer_cursor {
    size_t at, key; /* in the text; the second is where the outer object's last string began */
    long depth;
    bool in_string, escaped, has_schema, in_frames;
} iwer_cursor;

/* A zeroed one is ready. */
typedef struct iwer_stream {
    byte_array text;  /* that has been read, and is in no piece yet */
    text_place place; /* where that begins */
    iwer_cursor cursor;
    byte_array completed;
    json_t *first, *piece;
    size_t next; /* among the piece's frames */
    size_t frames_read;
    bool ended; /* the piece is the last */
} iwer_stream;

/* Takes over the text that has been read so far. */
bool iwer_stream_open(iwer_stream *self, byte_array *start, text_stream *rest, document *in);

/* The same for a recording that has been parsed whole, which it takes over. */
bool iwer_stream_adopt(iwer_stream *self, json_t *whole, document *in);

/* `*frame` is NULL at the end, and otherwise lasts until the next call. */
bool iwer_stream_next(iwer_stream *self, text_stream *rest, const json_t **frame, document *in);

void iwer_stream_free(iwer_stream *self);

#endif

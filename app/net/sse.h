/* Reads server-sent events from bytes that may be split anywhere.
 *
 *     sse_reader events = {.on_event = take, .user = self};
 *     while (more)
 *         sse_feed(&events, data, size);
 *     sse_finish(&events);
 *     sse_free(&events);
 */
#ifndef APP_NET_SSE_H
#define APP_NET_SSE_H

#include "net/spool.h"

#define SSE_EVENT_LIMIT ((size_t)16 << 20) /* bytes */

typedef struct sse_reader {
    /* `name` is "message" unless the event has one. `data` is followed by a NUL. */
    void (*on_event)(void *user, const char *name, const char *data, size_t size);
    void *user;
    /* For streams of JSON from careless servers: a line of whole JSON is an event, even with no blank line after it
     * or no "data:" before it, and a field called "error" is an event of that name. */
    bool eager;

    spool line, name, data;
    bool begun, after_return, has_data, overflowed;
} sse_reader;

/* False once an event has been too large. */
bool sse_feed(sse_reader *self, const char *data, size_t size);

/* Gives the last event, if the stream ended without a blank line. */
void sse_finish(sse_reader *self);

void sse_free(sse_reader *self);

#endif

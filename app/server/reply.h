/* One HTTP reply, sent a piece at a time. All zeros is one that hasn't begun.
 *
 * The connection closes after it. A page is a handful of files, and so no state outlives a request.
 * Functions that return a bool return false when the connection should close now.
 */
#ifndef APP_SERVER_REPLY_H
#define APP_SERVER_REPLY_H

#include <libwebsockets.h>
#include <stdbool.h>
#include <stdio.h>

/* The header that a 401 needs. */
#define REPLY_CHALLENGE "WWW-Authenticate: Bearer\r\n"

typedef struct reply {
    bool head_only; /* the request was a HEAD */
    char range[64]; /* its Range header, or empty */
    bool lingers;   /* the connection stays open after the reply, for the rest of the request */
    bool begun;
    int status;
    FILE *body;
    size_t remaining;
} reply;

typedef struct reply_head {
    int status;
    const char *type;
    size_t size;
    bool immutable;
    const char *headers; /* further lines, each ended by CRLF; may be NULL */
} reply_head;

/* Takes over `body`. */
bool reply_begin(reply *self, struct lws *wsi, reply_head head, FILE *body);

/* The same for a body that can seek, of which only the range that was asked for is sent. */
bool reply_begin_file(reply *self, struct lws *wsi, reply_head head, FILE *body);

/* A 100, for a client that asks before it sends its body. */
bool reply_go_ahead(struct lws *wsi);

/* A whole reply of one line. */
bool reply_text(reply *self, struct lws *wsi, int status, const char *headers, const char *text);

/* For when the connection is writeable. */
bool reply_continue(reply *self, struct lws *wsi);

void reply_release(reply *self);

#endif

/* One request in JSON, as a worker sees it. A route's `call` gets one:
 *
 *     static bool change_note(api_call *self)
 *     {
 *         const char *text = "";
 *         if (!fields_get_text(self->body, "text", &text, &self->error) ||
 *             !notes_put(self->served->saved, self->who.user.id, self->address.ids[0], text, &self->error))
 *             return false;
 *         jtext_string(jtext_key(self->reply, "text"), text);
 *         return true;
 *     }
 *
 * False sends {"error": message}: 400 for TAC_ERROR_INVALID, 404 for NOT_FOUND, 422 for UNSUPPORTED, 507 for LIMIT or
 * a full disk, and 500 for the rest, unless `status` has been set to 400 or more.
 */
#ifndef APP_SERVER_API_CALL_H
#define APP_SERVER_API_CALL_H

#include "server/routes.h"

#include <jansson.h>

typedef struct api_call {
    parcel sent; /* `file` and `received` are the raw body; `work.abandoned` says that the client has gone */
    site *served;
    const route *way;
    api_handler *handler;
    caller who; /* checked again just before the handler runs */
    char peer[PEER_SIZE];
    route_address address;
    char header[1024];     /* the route's, or empty */
    json_t *body;          /* an object, which is empty if none came. NULL for a raw route */
    struct spill *spilled; /* for spill_get_path, if the body went to a file */

    jtext *reply;      /* an object that is open, for the handler's keys */
    int status;        /* 200, unless the handler sets another */
    char headers[512]; /* further lines for the reply, each ended by CRLF */
    const char *type;  /* set by api_send_bytes and api_send_file */
    FILE *stream;
    bool immutable; /* the reply may be cached for good */
    tac_error error;
    const char *field; /* the body's key that a refusal is about, or NULL */

    bool warns;
    atomic_int *load; /* of its lane's worker */
} api_call;

/* Returns false, for `return api_refuse(self, 409, ...)`. */
__attribute__((format(printf, 3, 4))) bool api_refuse(api_call *self, int status, const char *format, ...);

/* In place of `reply`. The first copies; the second takes over a file that can seek, and honours a Range header.
 * `type` is kept. Both return true. */
bool api_send_bytes(api_call *self, const char *type, const void *bytes, size_t size);
bool api_send_file(api_call *self, const char *type, FILE *stream);

typedef struct api_def {
    api_handler *handler;
    worker *runner;           /* NULL for the route's lane */
    const char *spill_folder; /* NULL, or where the body is written as it comes: see spill.h */
    const parcel_def *file;   /* NULL, or from request_read_parcel: the reply then has the parcel's `warnings` */
} api_def;

/* For a route's `answer` that checks something first, or has a worker of its own. */
bool request_call(const request *asked, const api_def *def);

#endif

/* What the routes to people's things share. */
#ifndef APP_SERVER_BELONGINGS_CALLS_H
#define APP_SERVER_BELONGINGS_CALLS_H

#include "server/api_call.h"
#include "server/lobby/lobby.h"

#define CALL_MAX_FILE ((size_t)PARCEL_MAX_MIB << 20)

/* For a route's `answer`: has `handler` take a file once it has come. `usage` is the refusal if `has_query` is false or
 * there is no name, for which `usual_name` may stand in. `runner` is as in api_def. */
typedef struct file_call {
    api_handler *handler;
    worker *runner;
    bool has_query;
    const char *usage, *usual_name;
} file_call;

bool request_file_call(const request *asked, const file_call *def);

/* For a route's `answer`: false, after answering in `*goes_on`, unless they are the host of the request's room. */
bool request_is_hosts(const request *asked, bool *goes_on);

/* The request's room, for lobby_release. NULL, with the call refused, unless they have this standing there. One that
 * isn't running is started only with `starts`, which isn't for the estate's worker. */
venue *call_hold_room(api_call *self, room_standing least, bool starts);

static inline wardrobe *call_get_wardrobe(const api_call *self)
{
    return estate_get_wardrobe(self->served->shared);
}

/* upload.c: POST /models. */
route_answer route_add_model;

/* scan_upload.c: POST /scans. */
route_answer route_add_scan;

#endif

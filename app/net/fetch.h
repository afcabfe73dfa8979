/* One HTTP request, which blocks its thread. Only http and https, no redirects, and no proxy for this machine.
 *
 *     fetch_result got;
 *     if (fetch(&(fetch_def){.url = url, .key = to.key, .json = body, .cancel = &stop}, &got))
 *         play(got.body.data, got.body.size);
 *     else if (got.outcome != FETCH_CANCELLED)
 *         show(got.error.message);
 *     fetch_result_free(&got);
 *
 * provider_fetch, in providers.h, fills in the URL and the key.
 */
#ifndef APP_NET_FETCH_H
#define APP_NET_FETCH_H

#include "net/cancel.h"
#include "net/spool.h"

typedef enum fetch_outcome {
    FETCH_DONE,
    FETCH_CANCELLED,
    FETCH_REFUSED,     /* the status isn't 2xx */
    FETCH_UNREACHABLE, /* nothing was sent */
    FETCH_STALLED,
    FETCH_BROKEN, /* the connection ended too soon */
    FETCH_TOO_LARGE,
} fetch_outcome;

typedef struct fetch_result {
    fetch_outcome outcome;
    int status;         /* zero if none came */
    char type[64];      /* the Content-Type, in lower case and without parameters */
    char session[256];  /* the Mcp-Session-Id */
    double retry_after; /* seconds, from a number or a date; negative if the server didn't say */
    spool body;         /* empty if it went to `on_data`. A refusal's is scrubbed of the key */
    tac_error error;    /* names the URL and the cause, in the server's words if it had any, and holds no credential */
} fetch_result;

/* What a piece of a reply meant to its reader. */
typedef enum fetch_flow {
    FETCH_MORE,
    FETCH_IDLE,   /* nothing but a keep-alive, which doesn't put off a time-out */
    FETCH_ENOUGH, /* hang up, with FETCH_DONE */
} fetch_flow;

/* A field of a multipart form. */
typedef struct fetch_field {
    const char *name;
    const void *data;
    size_t size;                  /* zero for text that ends in a NUL */
    const char *file_name, *type; /* for a file */
} fetch_field;

/* Zero means the default. */
typedef struct fetch_def {
    const char *url;
    const char *label;          /* what errors call it; by default the URL without its password and query */
    const char *method;         /* by default POST with a body, and GET without */
    const char *key;            /* sent as a bearer token, unless it is empty */
    const char *const *headers; /* each "Name: value", and then NULL */
    const char *const *secrets; /* what else to scrub from a refusal, and then NULL */

    const char *json;
    const char *form; /* URL-encoded */
    const fetch_field *fields;
    size_t field_count;

    /* Gets a 2xx reply as it comes. `head` has its status, type and session. */
    fetch_flow (*on_data)(void *user, const fetch_result *head, const char *data, size_t size);
    /* Called at least every 20 ms, with the seconds since the request began or last got on. False cancels it. */
    bool (*on_pause)(void *user, double seconds);
    void *user;

    const atomic_bool *cancel; /* noticed within 20 ms */
    double first_seconds;      /* until the body starts; by default `stall_seconds` */
    double stall_seconds;      /* between its pieces; by default 30 */
    size_t limit;              /* bytes of body; by default 32 MiB */
} fetch_def;

/* True for FETCH_DONE. The result is always filled in, and must be freed. */
bool fetch(const fetch_def *def, fetch_result *result);

void fetch_result_free(fetch_result *result);

/* Sleeps. False if it was cancelled first. `cancel` may be NULL. */
bool fetch_pause(double seconds, const atomic_bool *cancel);

#endif

/* What each address answers. Functions that return a bool return false when the connection should close now. */
#ifndef APP_SERVER_ROUTES_H
#define APP_SERVER_ROUTES_H

#include "server/http.h"
#include "server/parcel.h"

typedef struct request {
    struct lws *wsi;
    site *served;
    exchange *state;
    const char *path;
} request;

typedef enum route_access {
    ACCESS_ANYONE,   /* needs no token */
    ACCESS_LINKED,   /* another site may link to it */
    ACCESS_OWN_PAGE, /* only our own page, or a person at the address bar */
} route_access;

typedef bool route_answer(const request *asked);

typedef struct route {
    const char *path; /* one that ends in a slash takes all below it, and NULL every other */
    route_access access;
    route_answer *get, *post, *remove; /* NULL for a method that it doesn't take. HEAD is a GET */
} route;

const route *route_lookup(const char *path);

bool request_answer_text(const request *asked, int status, const char *text);

/* A 405, for an address that takes those methods. */
bool request_refuse_method(const request *asked, bool get, bool post, bool remove);

/* `runner` will make the reply, for the second once the file has come. `work` is NULL if memory ran out. */
bool request_answer_later(const request *asked, task *work, worker *runner);
bool request_await_parcel(const request *asked, task *work, worker *runner);

/* Fills in `def`, or returns the status of a refusal and writes why. A name that `def` has already is the default. */
int request_read_parcel(const request *asked, bool has_query, const char *usage, parcel_def *def, char why[128]);

/* A header that is absent or too long reads as empty. */
const char *header_read(struct lws *wsi, enum lws_token_indexes header, char *buffer, size_t size);
bool header_exists(struct lws *wsi, enum lws_token_indexes header);

#endif

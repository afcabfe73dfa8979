/* The routes. Each function returns false when the connection should close now. */
#ifndef APP_SERVER_HTTP_H
#define APP_SERVER_HTTP_H

#include "server/assets.h"
#include "server/guard.h"
#include "server/reply.h"
#include "server/room.h"
#include "server/worker.h"

/* What the routes serve. */
typedef struct site {
    guard guard;
    const char *web_folder;
    room *room;
    assets *models;
    worker *writer, *loader; /* two, so that a slow model doesn't hold up a recording */
    atomic_int upload_count;
} site;

/* One request's state. All zeros at its start. */
typedef struct exchange {
    reply reply;
    task *work;     /* that will make the reply */
    bool receiving; /* `work` is an upload that still lacks some of its file */
    asset *model;   /* that the reply is being read from */
} exchange;

bool http_answer(exchange *self, struct lws *wsi, site *served, const char *path);

/* Takes a piece of a request's body. */
bool http_receive(exchange *self, struct lws *wsi, const site *served, const void *piece, size_t size);

/* For when the timer that waits for a worker goes off. */
bool http_poll(exchange *self, struct lws *wsi);

/* Whether a request to change to `protocol` may open the socket. If not, it has been answered. */
bool http_allow_upgrade(struct lws *wsi, const site *served, const char *protocol);

void http_release(exchange *self);

#endif

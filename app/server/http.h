/* A request, from its checks to its reply. Each function returns false when the connection should close now. */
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
    wardrobe *avatars;
    keeper *places;
    store *saved;
    struct toolbox *tools;
    worker *writer, *loader, *dresser; /* for downloads, models, and avatars and places: none holds up another */
    struct mind_desk *desk;
    atomic_int parcel_count, call_count; /* of files, and of requests to the desk, that hold memory */
} site;

/* One request's state. All zeros at its start. */
typedef struct exchange {
    reply reply;
    task *work;     /* that will make the reply */
    worker *runner; /* that will run it */
    bool receiving; /* `work` is a parcel that still lacks some of its file */

    /* What else the reply may be read from. */
    asset *model;
    tac_avatar *avatar;
    jtext text;
} exchange;

bool http_answer(exchange *self, struct lws *wsi, site *served, const char *path);

/* Takes a piece of a request's body. */
bool http_receive(exchange *self, struct lws *wsi, const void *piece, size_t size);

/* Gives `work`, which is NULL if memory ran out, to `runner`. */
bool http_start_work(exchange *self, struct lws *wsi);

/* For when the timer that waits for a worker goes off. */
bool http_poll(exchange *self, struct lws *wsi);

/* Whether a request to change to `protocol` may open the socket. If not, it has been answered. */
bool http_allow_upgrade(struct lws *wsi, const site *served, const char *protocol);

void http_release(exchange *self);

#endif

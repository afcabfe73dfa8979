/* The routes. Each function returns false when the connection should close now. */
#ifndef APP_SERVER_HTTP_H
#define APP_SERVER_HTTP_H

#include "server/guard.h"
#include "server/reply.h"
#include "server/room.h"

/* What the routes serve. */
typedef struct site {
    guard guard;
    const char *web_folder;
    room *room;
} site;

/* One request's state. All zeros at its start. */
typedef struct exchange {
    reply reply;
    room_recording *recording;
} exchange;

bool http_answer(exchange *self, struct lws *wsi, const site *served, const char *path);

/* For when the timer that waits for a recording goes off. */
bool http_poll(exchange *self, struct lws *wsi);

/* Whether a request to change to `protocol` may open the socket. If not, it has been answered. */
bool http_allow_upgrade(struct lws *wsi, const site *served, const char *protocol);

void http_release(exchange *self);

#endif

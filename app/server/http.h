/* A request, from its checks to its reply. Each function returns false when the connection should close now. */
#ifndef APP_SERVER_HTTP_H
#define APP_SERVER_HTTP_H

#include "server/access/caller.h"
#include "server/reply.h"
#include "server/site.h"

/* One request's state. All zeros at its start. */
typedef struct exchange {
    reply reply;
    site *served;
    int ticket; /* the reception's */

    struct api_call *call; /* that will make the reply, or NULL */
    task *work;            /* the call's */
    worker *runner;        /* that will run it */
    bool receiving;        /* the call still lacks some of its body */

    /* Of the request's body. */
    size_t expected, received;
    double deadline; /* on clock_now; it moves on as the body comes */
    bool paused;

    jtext text; /* a reply that is made at once */
} exchange;

/* http.c */

bool http_answer(exchange *self, struct lws *wsi, site *served, const char *path);

/* Whether a request to change to `protocol` may open the socket. If not, it has been answered. */
bool http_allow_upgrade(struct lws *wsi, site *served, const char *protocol);

/* Who sent the request, or opened the socket: call it while libwebsockets still has the headers. */
void http_identify(struct lws *wsi, const site *served, caller *who);

/* exchange.c */

/* For after the route has answered, or has begun to wait for the body. */
bool http_await_body(exchange *self, struct lws *wsi);

/* Takes a piece of a request's body. */
bool http_receive(exchange *self, struct lws *wsi, const void *piece, size_t size);

/* Gives `work` to `runner`. */
bool http_start_work(exchange *self, struct lws *wsi);

/* For when the connection's timer goes off. */
bool http_poll(exchange *self, struct lws *wsi);

void http_release(exchange *self);

#endif

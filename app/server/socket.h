/* One client's WebSocket. */
#ifndef APP_SERVER_SOCKET_H
#define APP_SERVER_SOCKET_H

#include "server/room.h"

#include <libwebsockets.h>

typedef struct client client;

/* Joins the room. NULL, with a reason for the closing connection, if it can't. */
client *socket_open(struct lws *wsi, room *joined);

/* Leaves the room. */
void socket_close(client *self);

/* Takes a piece of a message. */
void socket_receive(client *self, const char *piece, size_t size);

/* For when the connection is writeable. False if it should close now. */
bool socket_send(client *self);

#endif

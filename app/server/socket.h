/* The clients' WebSockets, on the network's thread. Each is let into its room, and turned out when its right ends. */
#ifndef APP_SERVER_SOCKET_H
#define APP_SERVER_SOCKET_H

#include "server/site.h"

#include <libwebsockets.h>

#define SOCKETS_BEAT 0.25 /* seconds */

typedef struct client client;

/* Set `served`, and zero the rest. */
typedef struct sockets {
    site *served;
    client *first;
    uint32_t gate_revision, lobby_revision; /* at which everybody was last checked */
    unsigned beats;
    bool stopping;
} sockets;

/* For when it is established. NULL if memory runs out. */
client *socket_open(sockets *all, struct lws *wsi);

/* Leaves the room. Allowed for NULL. */
void socket_close(client *self);

/* Takes a piece of a message; a pong. */
void socket_receive(client *self, const char *piece, size_t size);
void socket_note_pong(client *self);

/* For when the connection is writeable. False if it should close now. */
bool socket_send(client *self);

/* For whenever the loop has been woken, and for each beat. */
void sockets_attend(sockets *all);
void sockets_beat(sockets *all);

/* Begins to close them all, and any that come later. */
void sockets_stop(sockets *all);

#endif

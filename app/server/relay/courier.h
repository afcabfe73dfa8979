/* Carries a member's messages over their socket, and takes the binary ones that come back. For the network's thread.
 *
 *     courier *post = courier_create(wsi);      when the socket is established, while its query can still be read
 *     courier_serve(post, who, wired);          once they have a seat
 *     courier_receive(post, bytes, size);       each whole binary message
 *     return courier_send(post) ? 0 : -1;       each time that it is writeable
 */
#ifndef APP_SERVER_RELAY_COURIER_H
#define APP_SERVER_RELAY_COURIER_H

#include "server/intercom.h"

typedef struct courier courier;
struct lws;

/* NULL if memory runs out. */
courier *courier_create(struct lws *wsi);

/* Allowed for NULL. */
void courier_destroy(courier *self);

/* Keeps both pointers. Until then, nothing is sent or received. */
void courier_serve(courier *self, member *who, intercom *wired);

void courier_receive(courier *self, const void *message, size_t size);

/* False if the connection is to close, whose code and reason it has then set. */
bool courier_send(courier *self);

#endif

/* What a request's headers say of where it comes from and whose it is. For the network's thread. */
#ifndef APP_SERVER_ACCESS_CHECKPOINT_H
#define APP_SERVER_ACCESS_CHECKPOINT_H

#include "server/routes.h"

/* Each of these returns why the request is refused with 403, or NULL. */

/* Its Host and its Origin. */
const char *checkpoint_check_source(struct lws *wsi, const guard *rules, bool needs_origin);

/* Whether a server without accounts may take it to be its owner's. NULL for a server with them. */
const char *checkpoint_check_alone(struct lws *wsi, const site *served);

/* That no other site's page caused it. */
const char *checkpoint_check_site(struct lws *wsi);

/* The token in such a header, or NULL. It is for any thread. */
const char *checkpoint_find_bearer(const char *authorization);

bool checkpoint_has_bearer(struct lws *wsi);
void checkpoint_identify(struct lws *wsi, const site *served, caller *who);

/* The client's address, or its /64 for IPv6. Behind a proxy that the server has been told of, it is the proxy's word.
 */
void checkpoint_find_peer(struct lws *wsi, const guard *rules, char peer[PEER_SIZE]);

#endif

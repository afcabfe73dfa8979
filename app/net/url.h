/* Web addresses, as people type them. Every buffer here has URL_SIZE bytes. */
#ifndef APP_NET_URL_H
#define APP_NET_URL_H

#include "net/spool.h"

#define URL_SIZE 1024

/* Checks that it is http or https. Without a scheme it is http on this machine or its network, and https elsewhere.
 * The error doesn't quote it, since it may hold a password, or be a key that was pasted in the wrong place. */
bool url_read(const char *typed, char *url, tac_error *error);

/* Without its user, password and query. */
void url_show(const char *url, char *shown);

/* Only its scheme, host and port. Empty if it isn't a URL. */
void url_origin(const char *url, char *origin);

bool url_same_origin(const char *one, const char *other);
bool url_is_loopback(const char *url);

/* Its path, with no slash at the end. */
void url_path(const char *url, char *path);

/* `changed` may be `url`. False if the result doesn't fit. */
bool url_with_path(const char *url, const char *path, char *changed);

/* Where a link on the page at `url` leads. */
bool url_follow(const char *url, const char *link, char *target);

/* Hides whatever url_show leaves out. */
void url_scrub(const char *url, spool *text);

#endif

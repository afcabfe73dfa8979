/* Who may ask. Any web page can send requests to loopback, and with --lan so can any machine nearby. */
#ifndef APP_SERVER_GUARD_H
#define APP_SERVER_GUARD_H

#include "server/network.h"

/* 80 random bits, short enough to type in a headset. */
#define TOKEN_LENGTH 16

typedef struct guard {
    bool lan; /* HTTPS, and a token */
    int port;
    lan_addresses addresses;
    char token[TOKEN_LENGTH + 1];
    char cookie_name[32];
} guard;

bool guard_init(guard *self, int port, bool lan, tac_error *error);

const char *guard_scheme(const guard *self);

/* Whether a Host header names this server. A page whose own name has been pointed at us fails this. */
bool guard_knows_host(const guard *self, const char *host);

/* Whether an Origin header is that of the page at `host`. */
bool guard_is_own_origin(const guard *self, const char *host, const char *origin);

bool guard_is_token(const guard *self, const char *text, size_t size);

/* Whether a Cookie header holds the token. Always true on loopback. */
bool guard_admits(const guard *self, const char *cookies);

#endif

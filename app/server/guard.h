/* Who may ask. Any web page can send requests to loopback, and with --lan so can any machine nearby. */
#ifndef APP_SERVER_GUARD_H
#define APP_SERVER_GUARD_H

#include "server/network.h"

/* 80 random bits, short enough to type in a headset. */
#define TOKEN_LENGTH 16

#define GUARD_URL_SIZE 280

typedef struct guard {
    bool lan; /* HTTPS, and a token */
    int port;
    lan_addresses addresses;
    char token[TOKEN_LENGTH + 1];
    char cookie_name[32];            /* the token's */
    char public_url[GUARD_URL_SIZE]; /* the origin that a proxy serves it at, or empty */
    char origin[GUARD_URL_SIZE];     /* for links: that, or else the likeliest of its own */
} guard;

/* Writes an address as a browser writes its origin: in lower case, with no usual port and no slash. */
bool guard_read_url(const char *url, char origin[GUARD_URL_SIZE], tac_error *error);

/* `public_url` may be NULL. */
bool guard_init(guard *self, int port, bool lan, const char *public_url, tac_error *error);

const char *guard_scheme(const guard *self);

/* Whether a Host header names this server. A page whose own name has been pointed at us fails this. */
bool guard_knows_host(const guard *self, const char *host);

/* Whether an Origin header is that of the page at `host`. */
bool guard_is_own_origin(const guard *self, const char *host, const char *origin);

bool guard_is_token(const guard *self, const char *text, size_t size);

/* Whether a Cookie header holds the token. Always true on loopback. */
bool guard_admits(const guard *self, const char *cookies);

/* The value of the next cookie that may hold a session, or NULL. */
const char *guard_find_session(const guard *self, const char *cookies, size_t *size);

/* A Set-Cookie line for a session. Zero `seconds` removes it. */
void guard_format_cookie(const guard *self, const char *token, int64_t seconds, char *line, size_t size);

#endif

#include "server/guard.h"

#include "store/accounts_secrets.h"
#include "wire/failure.h"

#include <ctype.h>
#include <inttypes.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SESSION_COOKIE "tactus-session"

static bool is_https(const char *url)
{
    return strncasecmp(url, "https://", strlen("https://")) == 0;
}

bool guard_read_url(const char *url, char origin[GUARD_URL_SIZE], tac_error *error)
{
    if (!is_https(url) && strncasecmp(url, "http://", strlen("http://")) != 0)
        return failure(error, TAC_ERROR_INVALID, "the address must start with https:// or http://");
    const char *host = strchr(url, '/') + 2, *rest = host;
    if (*host == '[' && host[1 + strspn(host + 1, "0123456789abcdefABCDEF:.")] == ']')
        rest = strchr(host, ']') + 1;
    else
        while (isalnum((unsigned char)*rest) || *rest == '.' || *rest == '-' || *rest == '_')
            rest++;
    int size = (int)(rest - url);
    long usual = is_https(url) ? 443 : 80, port = usual;
    char *end = NULL;
    if (rest[0] == ':' && isdigit((unsigned char)rest[1]))
        port = strtol(rest + 1, &end, 10);
    const char *path = end ? end : rest;
    if (rest == host || size > GUARD_URL_SIZE - 8 || port < 1 || port > 65535 || (*path && strcmp(path, "/") != 0))
        return failure(error, TAC_ERROR_INVALID,
                       "the address must be a host and perhaps a port, with no path: https://tactus.example.org");
    snprintf(origin, GUARD_URL_SIZE, "%.*s", size, url);
    if (port != usual)
        snprintf(origin + size, (size_t)(GUARD_URL_SIZE - size), ":%d", (int)port);
    for (char *at = origin; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return true;
}

bool guard_init(guard *self, int port, bool lan, const char *public_url, tac_error *error)
{
    *self = (guard){.lan = lan, .port = port};
    if (!secrets_start(error) || (public_url && !guard_read_url(public_url, self->public_url, error)))
        return false;
    if (lan) {
        network_find_addresses(&self->addresses);
        secret_make(self->token, TOKEN_LENGTH);
        /* Cookies ignore the port, so two servers on one machine need two names. */
        snprintf(self->cookie_name, sizeof self->cookie_name, "__Host-tactus-%d", port);
    }
    if (public_url)
        memcpy(self->origin, self->public_url, sizeof self->origin);
    else
        snprintf(self->origin, sizeof self->origin, "%s://%s:%d", guard_scheme(self),
                 self->addresses.count > 0 ? self->addresses.items[0] : "127.0.0.1", port);
    return true;
}

const char *guard_scheme(const guard *self)
{
    return self->lan ? "https" : "http";
}

static bool host_is(const guard *self, const char *host, const char *name)
{
    char with_port[32];
    snprintf(with_port, sizeof with_port, "%s:%d", name, self->port);
    bool usual_port = self->port == (self->lan ? 443 : 80);
    return strcasecmp(host, with_port) == 0 || (usual_port && strcasecmp(host, name) == 0);
}

/* nginx's $host leaves the port out, and some proxies add the usual one. */
static bool is_public_host(const guard *self, const char *host)
{
    if (!self->public_url[0])
        return false;
    const char *own = strchr(self->public_url, '/') + 2;
    size_t size = *own == '[' ? strcspn(own, "]") + 1 : strcspn(own, ":");
    const char *port = own[size] ? own + size : is_https(self->public_url) ? ":443" : ":80";
    return strncasecmp(host, own, size) == 0 && (!host[size] || strcmp(host + size, port) == 0);
}

static bool is_own_host(const guard *self, const char *host)
{
    for (size_t i = 0; i < self->addresses.count; i++)
        if (host_is(self, host, self->addresses.items[i]))
            return true;
    return host_is(self, host, "127.0.0.1") || host_is(self, host, "localhost") || host_is(self, host, "[::1]");
}

bool guard_knows_host(const guard *self, const char *host)
{
    return is_own_host(self, host) || is_public_host(self, host);
}

bool guard_is_own_origin(const guard *self, const char *host, const char *origin)
{
    char own[64];
    if (self->public_url[0] && strcasecmp(origin, self->public_url) == 0)
        return true;
    return is_own_host(self, host) &&
           snprintf(own, sizeof own, "%s://%s", guard_scheme(self), host) < (int)sizeof own &&
           strcasecmp(origin, own) == 0;
}

bool guard_is_token(const guard *self, const char *text, size_t size)
{
    return self->lan && size == TOKEN_LENGTH && CRYPTO_memcmp(text, self->token, TOKEN_LENGTH) == 0;
}

/* The value of the next cookie whose name is `name`, or with `any_ending` starts with that. */
static const char *find_cookie(const char *cookies, const char *name, bool any_ending, size_t *size)
{
    for (const char *at = cookies; *at; at += strcspn(at, ";")) {
        at += strspn(at, "; ");
        size_t name_size = strcspn(at, "=;");
        if (at[name_size] == '=' && strncmp(at, name, strlen(name)) == 0 && (any_ending || name_size == strlen(name))) {
            *size = strcspn(at + name_size + 1, ";");
            return at + name_size + 1;
        }
    }
    return NULL;
}

bool guard_admits(const guard *self, const char *cookies)
{
    size_t size;
    for (const char *at = cookies; self->lan && (at = find_cookie(at, self->cookie_name, false, &size)); at += size)
        if (guard_is_token(self, at, size))
            return true;
    return !self->lan;
}

static bool is_secure(const guard *self)
{
    return is_https(self->origin);
}

/* One that was set on another port will do, so that a session outlasts a change of --port. */
const char *guard_find_session(const guard *self, const char *cookies, size_t *size)
{
    return find_cookie(cookies, is_secure(self) ? "__Host-" SESSION_COOKIE : SESSION_COOKIE, true, size);
}

void guard_format_cookie(const guard *self, const char *token, int64_t seconds, char *line, size_t size)
{
    char port[16] = "";
    if (!self->public_url[0])
        snprintf(port, sizeof port, "-%d", self->port);
    snprintf(line, size,
             "Set-Cookie: %s" SESSION_COOKIE "%s=%s; Path=/; Max-Age=%" PRId64 "; HttpOnly; SameSite=Lax%s\r\n",
             is_secure(self) ? "__Host-" : "", port, token, seconds, is_secure(self) ? "; Secure" : "");
}

#include "server/guard.h"

#include "wire/failure.h"

#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool guard_init(guard *self, int port, bool lan, tac_error *error)
{
    *self = (guard){.lan = lan, .port = port};
    if (!lan)
        return true;
    network_find_addresses(&self->addresses);

    /* Cookies ignore the port, so two servers on one machine need two names. */
    snprintf(self->cookie_name, sizeof self->cookie_name, "__Host-tactus-%d", port);

    static const char letters[] = "0123456789abcdefghjkmnpqrstvwxyz";
    unsigned char bytes[TOKEN_LENGTH];
    if (RAND_bytes(bytes, sizeof bytes) != 1)
        return failure(error, TAC_ERROR_UNSUPPORTED, "can't get random bytes for the join token");
    for (size_t i = 0; i < TOKEN_LENGTH; i++)
        self->token[i] = letters[bytes[i] % (sizeof letters - 1)];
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

bool guard_knows_host(const guard *self, const char *host)
{
    for (size_t i = 0; i < self->addresses.count; i++)
        if (host_is(self, host, self->addresses.items[i]))
            return true;
    return host_is(self, host, "127.0.0.1") || host_is(self, host, "localhost") || host_is(self, host, "[::1]");
}

bool guard_is_own_origin(const guard *self, const char *host, const char *origin)
{
    char own[64];
    return snprintf(own, sizeof own, "%s://%s", guard_scheme(self), host) < (int)sizeof own &&
           strcasecmp(origin, own) == 0;
}

bool guard_is_token(const guard *self, const char *text, size_t size)
{
    return self->lan && size == TOKEN_LENGTH && CRYPTO_memcmp(text, self->token, TOKEN_LENGTH) == 0;
}

bool guard_admits(const guard *self, const char *cookies)
{
    if (!self->lan)
        return true;
    size_t name_size = strlen(self->cookie_name);
    for (const char *at = cookies; *at;) {
        at += strspn(at, "; ");
        size_t size = strcspn(at, ";");
        if (strncmp(at, self->cookie_name, name_size) == 0 && at[name_size] == '=' &&
            guard_is_token(self, at + name_size + 1, size - name_size - 1))
            return true;
        at += size;
    }
    return false;
}

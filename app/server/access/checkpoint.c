#include "server/access/checkpoint.h"

#include "server/access/gatehouse.h"

#include <arpa/inet.h>
#include <string.h>
#include <strings.h>

#define BEARER "Bearer "
#define PROXY_ADVICE "Behind a proxy, start the server with --public-url and the address that people open."

static bool is_proxied(struct lws *wsi)
{
    static const char *const names[] = {
        "forwarded:",        "x-forwarded:",        "x-forwarded-host:",         "x-forwarded-proto:",
        "x-forwarded-port:", "x-forwarded-prefix:", "x-forwarded-scheme:",       "x-forwarded-server:",
        "x-forwarded-ssl:",  "x-forwarded-uri:",    "x-original-forwarded-for:", "x-client-ip:",
        "cf-connecting-ip:", "true-client-ip:",     "tailscale-user-login:",
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (lws_hdr_custom_length(wsi, names[i], (int)strlen(names[i])) >= 0)
            return true;
    /* With no settings, nginx adds no header at all, but it speaks HTTP/1.0. */
    char version[16];
    return header_exists(wsi, WSI_TOKEN_X_FORWARDED_FOR) || header_exists(wsi, WSI_TOKEN_HTTP_X_REAL_IP) ||
           header_exists(wsi, WSI_TOKEN_HTTP_VIA) ||
           strcmp(header_read(wsi, WSI_TOKEN_HTTP, version, sizeof version), "HTTP/1.1") != 0;
}

const char *checkpoint_check_source(struct lws *wsi, const guard *rules, bool needs_origin)
{
    char host_buffer[GUARD_URL_SIZE], origin_buffer[GUARD_URL_SIZE];
    const char *host = header_read(wsi, WSI_TOKEN_HOST, host_buffer, sizeof host_buffer);
    const char *origin = header_read(wsi, WSI_TOKEN_ORIGIN, origin_buffer, sizeof origin_buffer);
    if (!guard_knows_host(rules, host))
        return "This server doesn't answer to that host name. Use the address that it printed. " PROXY_ADVICE;
    if ((needs_origin || header_exists(wsi, WSI_TOKEN_ORIGIN)) && !guard_is_own_origin(rules, host, origin))
        return is_proxied(wsi) ? "This server answers only its own origin. " PROXY_ADVICE
                               : "This server answers only its own origin.";
    return NULL;
}

static const char *read_cookies(struct lws *wsi)
{
    static char cookies[16384];
    return header_read(wsi, WSI_TOKEN_HTTP_COOKIE, cookies, sizeof cookies);
}

const char *checkpoint_check_alone(struct lws *wsi, const site *served)
{
    if (gatehouse_has_accounts(served->gate))
        return NULL;
    if (is_proxied(wsi))
        return "This request came through a proxy, so it needs an account, and the server has none. " PROXY_ADVICE;
    if (!guard_admits(&served->guard, read_cookies(wsi)))
        return "Open the whole address that the server printed, with its token. Each start makes a new one.";
    return NULL;
}

/* Browsers send no Origin with a link or an image, but say where those come from in Sec-Fetch-Site. */
const char *checkpoint_check_site(struct lws *wsi)
{
    char value[32];
    header_read_named(wsi, "sec-fetch-site", value, sizeof value);
    bool own = !*value || strcmp(value, "same-origin") == 0 || strcmp(value, "none") == 0;
    return own ? NULL : "Another site may not ask for this.";
}

const char *checkpoint_find_bearer(const char *authorization)
{
    return strncasecmp(authorization, BEARER, strlen(BEARER)) == 0 ? authorization + strlen(BEARER) : NULL;
}

static const char *read_bearer(struct lws *wsi)
{
    static char header[128];
    return checkpoint_find_bearer(header_read(wsi, WSI_TOKEN_HTTP_AUTHORIZATION, header, sizeof header));
}

bool checkpoint_has_bearer(struct lws *wsi)
{
    return read_bearer(wsi) != NULL;
}

void checkpoint_identify(struct lws *wsi, const site *served, caller *who)
{
    *who = (caller){.alone = !gatehouse_has_accounts(served->gate) && !checkpoint_check_alone(wsi, served)};
    if (who->alone) {
        gatehouse_refresh(served->gate, who);
        return;
    }
    const char *token = read_bearer(wsi);
    if (token) {
        gatehouse_identify(served->gate, token, strlen(token), who);
        return;
    }
    size_t size;
    for (token = read_cookies(wsi); (token = guard_find_session(&served->guard, token, &size)); token += size)
        if (gatehouse_identify(served->gate, token, size, who))
            return;
}

static bool write_peer(const char *text, char peer[PEER_SIZE])
{
    struct in6_addr six;
    struct in_addr four;
    if (inet_pton(AF_INET, text, &four) == 1)
        return inet_ntop(AF_INET, &four, peer, PEER_SIZE);
    if (inet_pton(AF_INET6, text, &six) != 1)
        return false;
    if (IN6_IS_ADDR_V4MAPPED(&six))
        return inet_ntop(AF_INET, six.s6_addr + 12, peer, PEER_SIZE);
    memset(six.s6_addr + 8, 0, 8);
    return inet_ntop(AF_INET6, &six, peer, PEER_SIZE);
}

/* Only the last address is the proxy's own word: the client wrote those before it. */
static void read_forwarded(struct lws *wsi, char peer[PEER_SIZE])
{
    static char list[16384];
    int last = 0;
    while (lws_hdr_fragment_length(wsi, WSI_TOKEN_X_FORWARDED_FOR, last + 1) > 0)
        last++;
    if (lws_hdr_copy_fragment(wsi, list, sizeof list, WSI_TOKEN_X_FORWARDED_FOR, last) <= 0)
        return;
    const char *start = list + strlen(list);
    while (start > list && start[-1] != ',' && start[-1] != ' ')
        start--;
    write_peer(start, peer);
}

void checkpoint_find_peer(struct lws *wsi, const guard *rules, char peer[PEER_SIZE])
{
    /* The only IPv6 address that it listens on is [::1]. */
    struct sockaddr_in from = {0};
    socklen_t size = sizeof from;
    getpeername(lws_get_socket_fd(wsi), (struct sockaddr *)&from, &size);
    if (from.sin_family != AF_INET)
        from.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    inet_ntop(AF_INET, &from.sin_addr, peer, PEER_SIZE);
    if (rules->public_url[0] && ntohl(from.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET)
        read_forwarded(wsi, peer);
}

/* A request's checks, in their order. */
#include "server/http.h"

#include "server/access/checkpoint.h"
#include "server/access/gatehouse.h"
#include "server/access/reception.h"
#include "server/api_call.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_QUERY_PARTS 64

void http_identify(struct lws *wsi, const site *served, caller *who)
{
    checkpoint_identify(wsi, served, who);
}

/* Each of the checks returns whether the request may go on. If not, it has been answered. */

static bool refuse(const request *asked, int status, const char *headers, const char *text)
{
    reply_text(&asked->state->reply, asked->wsi, status, headers, text);
    return false;
}

static bool forbid(const request *asked, const char *why)
{
    return !why || refuse(asked, 403, NULL, why);
}

/* libwebsockets ends the request's line at an encoded line break too, before its version, and loses the next header. */
static bool check_line(const request *asked)
{
    return header_exists(asked->wsi, WSI_TOKEN_HTTP) ||
           refuse(asked, 400, NULL, "An address can't have a line break in it, even as %0A or %0D.");
}

static bool find_route(request *asked, route_method method)
{
    unsigned others;
    asked->way = route_lookup(method, asked->path, &asked->address, &others);
    if (asked->way || !others)
        return asked->way || refuse(asked, 404, NULL, "There is nothing at this address.");
    char methods[32], header[48], text[64];
    snprintf(methods, sizeof methods, "%s%s%s", others & 1u << METHOD_GET ? ", GET, HEAD" : "",
             others & 1u << METHOD_POST ? ", POST" : "", others & 1u << METHOD_DELETE ? ", DELETE" : "");
    snprintf(header, sizeof header, "Allow: %s\r\n", methods + 2);
    snprintf(text, sizeof text, "This address takes only %s.", methods + 2);
    return refuse(asked, 405, header, text);
}

static bool read_query(request *asked)
{
    char *query = asked->address.query;
    size_t used = 0;
    for (int i = 0; i < MAX_QUERY_PARTS; i++) {
        if (lws_hdr_fragment_length(asked->wsi, WSI_TOKEN_HTTP_URI_ARGS, i) <= 0)
            continue;
        int size = lws_hdr_copy_fragment(asked->wsi, query + used, (int)(ADDRESS_QUERY_SIZE - used - 1),
                                         WSI_TOKEN_HTTP_URI_ARGS, i);
        if (size < 0)
            return refuse(asked, 400, NULL, "A query may have at most 4,000 bytes.");
        used += (size_t)size + 1;
    }
    return true;
}

/* Lax, because a Strict cookie isn't sent after the redirect when the address was a link on another site. */
static bool exchange_token(const request *asked)
{
    const guard *rules = &asked->served->guard;
    const char *token = address_get(&asked->address, "token");
    if (strcmp(asked->path, "/") != 0 || !token || !guard_is_token(rules, token, strlen(token)))
        return true;
    char headers[256];
    snprintf(headers, sizeof headers, "Location: /\r\nSet-Cookie: %s=%s; Path=/; Secure; HttpOnly; SameSite=Lax\r\n",
             rules->cookie_name, rules->token);
    return refuse(asked, 303, headers, "Welcome.");
}

static bool check_caller(request *asked)
{
    const route *way = asked->way;
    if ((!way->unguarded && !forbid(asked, checkpoint_check_alone(asked->wsi, asked->served))) ||
        (!way->linked && !forbid(asked, checkpoint_check_site(asked->wsi))))
        return false;
    checkpoint_identify(asked->wsi, asked->served, &asked->who);
    checkpoint_find_peer(asked->wsi, &asked->served->guard, asked->peer);
    if (asked->who.user.role >= way->least)
        return true;
    if (asked->who.user.role == ROLE_STRANGER)
        return refuse(asked, 401, REPLY_CHALLENGE, "Sign in first.");
    return forbid(asked, way->least == ROLE_MEMBER  ? "A guest may not do this."
                         : way->least == ROLE_ADMIN ? "Only an admin may do this."
                                                    : "Only the server's owner may do this.");
}

static bool check_body(request *asked)
{
    if (asked->way->method == METHOD_GET)
        return true;
    if (header_exists(asked->wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING))
        return refuse(asked, 411, NULL, "A body needs a Content-Length.");
    size_t most = route_get_max_body(asked->way);
    asked->body_size = asked->state->expected;
    char text[64];
    if (most >= 1 << 20)
        snprintf(text, sizeof text, "A file may have at most %zu MiB.", most >> 20);
    else
        snprintf(text, sizeof text, "A body may have at most %zu KiB.", most >> 10);
    return asked->body_size <= most || refuse(asked, 413, NULL, text);
}

/* Returns its ticket, or zero. */
static int check_rate(const request *asked)
{
    admission verdict = reception_admit(asked->served->reception, asked);
    if (verdict.ticket)
        return verdict.ticket;
    char header[48], text[128];
    snprintf(header, sizeof header, "Retry-After: %d\r\n", verdict.wait);
    snprintf(text, sizeof text, "%s Try again in %d s.", verdict.why, verdict.wait);
    refuse(asked, 429, header, text);
    return 0;
}

static route_method find_method(struct lws *wsi)
{
    return header_exists(wsi, WSI_TOKEN_GET_URI) || header_exists(wsi, WSI_TOKEN_HEAD_URI) ? METHOD_GET
           : header_exists(wsi, WSI_TOKEN_POST_URI)                                        ? METHOD_POST
           : header_exists(wsi, WSI_TOKEN_DELETE_URI)                                      ? METHOD_DELETE
                                                                                           : METHOD_OTHER;
}

/* One that is too long to read, or is no number, is past every limit. */
static size_t read_length(struct lws *wsi)
{
    char buffer[24], *end;
    const char *length = header_read(wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH, buffer, sizeof buffer);
    size_t size = strtoull(length, &end, 10);
    bool sound = isdigit((unsigned char)*length) && !end[strspn(end, " ")];
    return sound || !header_exists(wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH) ? size : SIZE_MAX;
}

bool http_answer(exchange *self, struct lws *wsi, site *served, const char *path)
{
    route_method method = find_method(wsi);
    request asked = {wsi, served, self, .path = path};
    self->served = served;
    self->expected = method == METHOD_GET ? 0 : read_length(wsi);
    self->reply.head_only = header_exists(wsi, WSI_TOKEN_HEAD_URI);
    if (method == METHOD_GET && !header_exists(wsi, WSI_TOKEN_HTTP_IF_RANGE))
        header_read(wsi, WSI_TOKEN_HTTP_RANGE, self->reply.range, sizeof self->reply.range);

    bool allowed = check_line(&asked) && forbid(&asked, checkpoint_check_source(wsi, &served->guard, false)) &&
                   find_route(&asked, method) && read_query(&asked) && exchange_token(&asked) && check_caller(&asked) &&
                   check_body(&asked) && (self->ticket = check_rate(&asked)) != 0;
    if (allowed &&
        !(asked.way->answer ? asked.way->answer(&asked) : request_call(&asked, &(api_def){.handler = asked.way->call})))
        return false;
    return http_await_body(self, wsi);
}

/* A script with a bearer token needs no Origin: no other site's page can make a browser send that header. */
static bool check_upgrade(request *asked, const char *protocol)
{
    char path[8];
    if (strcasecmp(protocol, "websocket") != 0 ||
        strcmp(header_read(asked->wsi, WSI_TOKEN_GET_URI, path, sizeof path), "/ws") != 0)
        return refuse(asked, 400, NULL, "The only upgrade is to a WebSocket, at /ws.");
    asked->path = "/ws";
    bool needs_origin = !checkpoint_has_bearer(asked->wsi) || !gatehouse_has_accounts(asked->served->gate);
    return forbid(asked, checkpoint_check_source(asked->wsi, &asked->served->guard, needs_origin)) &&
           find_route(asked, METHOD_GET) && check_caller(asked) && (asked->state->ticket = check_rate(asked)) != 0;
}

bool http_allow_upgrade(struct lws *wsi, site *served, const char *protocol)
{
    exchange state = {0};
    bool allowed = check_upgrade(&(request){wsi, served, .state = &state}, protocol);
    reception_see_off(served->reception, state.ticket, allowed ? 101 : state.reply.status);
    return allowed;
}

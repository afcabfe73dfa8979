#include "server/http.h"

#include "server/api_call.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define POLL_US 10000

bool http_start_work(exchange *self, struct lws *wsi)
{
    if (!self->work || !worker_submit(self->runner, self->work))
        return reply_text(&self->reply, wsi, 503, NULL, "The server is busy. Try again in a moment.");
    return http_poll(self, wsi);
}

bool http_poll(exchange *self, struct lws *wsi)
{
    const task *work = self->work;
    if (!work->done) {
        lws_set_timeout(wsi, NO_PENDING_TIMEOUT, 0);
        lws_set_timer_usecs(wsi, POLL_US);
        return true;
    }
    FILE *body = work->body ? fmemopen(work->body, work->head.size, "rb") : NULL;
    if (!body)
        return reply_text(&self->reply, wsi, 503, NULL, "The server ran out of memory.");
    return reply_begin(&self->reply, wsi, work->head, body);
}

bool http_receive(exchange *self, struct lws *wsi, const void *piece, size_t size)
{
    if (!self->receiving || !parcel_receive(self->work, piece, size))
        return true;
    self->receiving = false;
    return http_start_work(self, wsi);
}

/* Browsers send no Origin with a link or an image, but say where those come from in Sec-Fetch-Site. */
static bool is_from_another_site(struct lws *wsi)
{
    static const char name[] = "sec-fetch-site:";
    char value[32];
    if (lws_hdr_custom_copy(wsi, value, sizeof value, name, sizeof name - 1) < 0)
        return false;
    const char *start = value + strspn(value, " ");
    return strcmp(start, "same-origin") != 0 && strcmp(start, "none") != 0;
}

/* libwebsockets ends the request's line at an encoded line break too, before its version, and loses the next header. */
static bool is_cut_short(struct lws *wsi)
{
    return !header_exists(wsi, WSI_TOKEN_HTTP);
}

/* Each check returns why the request is refused, or NULL. */
static const char *check_source(struct lws *wsi, const guard *rules, bool needs_origin)
{
    char host_buffer[64], origin_buffer[80];
    const char *host = header_read(wsi, WSI_TOKEN_HOST, host_buffer, sizeof host_buffer);
    const char *origin = header_read(wsi, WSI_TOKEN_ORIGIN, origin_buffer, sizeof origin_buffer);
    if (!guard_knows_host(rules, host))
        return "This server doesn't answer to that host name. Use the address that it printed.";
    if ((needs_origin || header_exists(wsi, WSI_TOKEN_ORIGIN)) && !guard_is_own_origin(rules, host, origin))
        return "This server answers only its own origin.";
    return NULL;
}

static const char *check_access(struct lws *wsi, const guard *rules, bool open, bool linked)
{
    char cookies[8192];
    if (!open &&
        !guard_admits(rules, header_read(wsi, WSI_TOKEN_HTTP_COOKIE, cookies, sizeof cookies)))
        return "Open the whole address that the server printed, with its token. Each start makes a new one.";
    if (!linked && is_from_another_site(wsi))
        return "Another site may not ask for this.";
    return NULL;
}

static bool brings_token(const request *asked)
{
    char buffer[64];
    const char *token = lws_get_urlarg_by_name(asked->wsi, "token=", buffer, sizeof buffer);
    return strcmp(asked->path, "/") == 0 && token && guard_is_token(&asked->served->guard, token, strlen(token));
}

/* Lax, because a Strict cookie isn't sent after the redirect when the address was a link on another site. */
static bool exchange_token(const request *asked)
{
    const guard *rules = &asked->served->guard;
    char headers[256];
    snprintf(headers, sizeof headers, "Location: /\r\nSet-Cookie: %s=%s; Path=/; Secure; HttpOnly; SameSite=Lax\r\n",
             rules->cookie_name, rules->token);
    return reply_text(&asked->state->reply, asked->wsi, 303, headers, "Welcome.");
}

bool request_refuse_method(const request *asked, bool get, bool post, bool remove)
{
    char methods[32], header[48], text[64];
    snprintf(methods, sizeof methods, "%s%s%s", get ? ", GET, HEAD" : "", post ? ", POST" : "",
             remove ? ", DELETE" : "");
    snprintf(header, sizeof header, "Allow: %s\r\n", methods + 2);
    snprintf(text, sizeof text, "This address takes only %s.", methods + 2);
    return reply_text(&asked->state->reply, asked->wsi, 405, header, text);
}

void http_identify(struct lws *wsi, const site *served, caller *who)
{
    (void)wsi, (void)served;
    *who = (caller){{STORE_LOCAL_USER, ROLE_OWNER, "local", .display_name = "local"}, .alone = true};
}

static bool refuse_address(const request *asked, unsigned others)
{
    if (!others)
        return request_answer_text(asked, 404, "There is nothing at this address.");
    return request_refuse_method(asked, others & 1u << METHOD_GET, others & 1u << METHOD_POST,
                                 others & 1u << METHOD_DELETE);
}

static bool read_query(struct lws *wsi, route_address *address)
{
    size_t used = 0;
    for (int i = 0; i < 64; i++) {
        if (lws_hdr_fragment_length(wsi, WSI_TOKEN_HTTP_URI_ARGS, i) <= 0)
            continue;
        int size = lws_hdr_copy_fragment(wsi, address->query + used, (int)(sizeof address->query - used - 1),
                                         WSI_TOKEN_HTTP_URI_ARGS, i);
        if (size < 0)
            return false;
        used += (size_t)size + 1;
    }
    return true;
}

static bool dispatch(request *asked, bool reads)
{
    route_method method = reads                                             ? METHOD_GET
                          : header_exists(asked->wsi, WSI_TOKEN_POST_URI)   ? METHOD_POST
                          : header_exists(asked->wsi, WSI_TOKEN_DELETE_URI) ? METHOD_DELETE
                                                                            : METHOD_OTHER;
    unsigned others;
    const route *way = asked->way = route_lookup(method, asked->path, &asked->address, &others);
    if (is_cut_short(asked->wsi))
        return request_answer_text(asked, 400, "An address can't have a line break in it, even as %0A or %0D.");
    const char *refusal = check_source(asked->wsi, &asked->served->guard, false);
    if (refusal)
        return request_answer_text(asked, 403, refusal);
    if (!way)
        return refuse_address(asked, others);
    if (brings_token(asked))
        return exchange_token(asked);
    refusal = check_access(asked->wsi, &asked->served->guard, strcmp(asked->path, "/healthz") == 0, way->linked);
    if (refusal)
        return request_answer_text(asked, 403, refusal);
    if (!read_query(asked->wsi, &asked->address))
        return request_answer_text(asked, 400, "A query may have at most 4,000 bytes.");
    char length[32];
    if (!reads)
        asked->body_size =
            strtoull(header_read(asked->wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH, length, sizeof length), NULL, 10);
    if (way->call && asked->body_size > (way->max_body ? way->max_body : 16 << 10))
        return request_answer_text(asked, 413, "The body is too large.");
    http_identify(asked->wsi, asked->served, &asked->who);
    return way->answer ? way->answer(asked) : request_call(asked, &(api_def){.handler = way->call});
}

bool http_answer(exchange *self, struct lws *wsi, site *served, const char *path)
{
    self->reply.head_only = header_exists(wsi, WSI_TOKEN_HEAD_URI);
    bool reads = self->reply.head_only || header_exists(wsi, WSI_TOKEN_GET_URI);
    /* A request with a body that has been refused is closed at once, so that the body is never read. */
    return dispatch(&(request){wsi, served, self, .path = path}, reads) && (reads || self->work);
}

bool http_allow_upgrade(struct lws *wsi, const site *served, const char *protocol)
{
    reply answer = {0};
    char path[8];
    if (strcasecmp(protocol, "websocket") != 0 ||
        strcmp(header_read(wsi, WSI_TOKEN_GET_URI, path, sizeof path), "/ws") != 0) {
        reply_text(&answer, wsi, 400, NULL, "The only upgrade is to a WebSocket, at /ws.");
        return false;
    }
    const char *refusal = check_source(wsi, &served->guard, true);
    if (!refusal)
        refusal = check_access(wsi, &served->guard, false, false);
    if (refusal)
        reply_text(&answer, wsi, 403, NULL, refusal);
    return !refusal;
}

void http_release(exchange *self)
{
    reply_release(&self->reply);
    task_abandon(self->work);
    asset_release(self->model);
    tac_avatar_release(self->avatar);
    jtext_free(&self->text);
    *self = (exchange){0};
}

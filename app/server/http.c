#include "server/http.h"

#include "server/files.h"

#include <string.h>
#include <strings.h>

#define RECORDING_POLL_US 10000

typedef struct request {
    struct lws *wsi;
    const site *served;
    exchange *state;
    const char *path;
} request;

typedef enum route_access {
    ACCESS_ANYONE,   /* needs no token */
    ACCESS_LINKED,   /* another site may link to it */
    ACCESS_OWN_PAGE, /* only our own page, or a person at the address bar */
} route_access;

typedef struct route {
    const char *path; /* NULL takes every other */
    route_access access;
    bool (*answer)(const request *asked);
} route;

static bool answer_health(const request *asked);
static bool answer_recording(const request *asked);
static bool answer_file(const request *asked);

static const route routes[] = {
    {"/healthz", ACCESS_ANYONE, answer_health},
    {"/recording", ACCESS_OWN_PAGE, answer_recording},
    {NULL, ACCESS_LINKED, answer_file},
};

static bool answer_text(const request *asked, int status, const char *text)
{
    return reply_text(&asked->state->reply, asked->wsi, status, NULL, text);
}

static bool answer_health(const request *asked)
{
    return answer_text(asked, 200, "ok");
}

static bool answer_recording(const request *asked)
{
    asked->state->recording = room_request_recording(asked->served->room);
    if (!asked->state->recording)
        return answer_text(asked, 503, "Too many recordings are being saved.");
    lws_set_timeout(asked->wsi, NO_PENDING_TIMEOUT, 0);
    return http_poll(asked->state, asked->wsi);
}

bool http_poll(exchange *self, struct lws *wsi)
{
    const tac_buffer *text = room_recording_get(self->recording);
    if (!text) {
        lws_set_timer_usecs(wsi, RECORDING_POLL_US);
        return true;
    }
    FILE *body = text->data ? fmemopen(text->data, text->size, "rb") : NULL;
    if (!body)
        return reply_text(&self->reply, wsi, 503, NULL, "The recording couldn't be saved.");
    reply_head head = {.status = 200, .type = "application/x-ndjson", .size = text->size};
    head.headers = "Content-Disposition: attachment; filename=\"tactus-recording.jsonl\"\r\n";
    return reply_begin(&self->reply, wsi, head, body);
}

static bool answer_file(const request *asked)
{
    web_file file;
    if (files_open(asked->served->web_folder, asked->path, &file)) {
        reply_head head = {.status = 200, .type = file.type, .size = file.size, .immutable = file.immutable};
        return reply_begin(&asked->state->reply, asked->wsi, head, file.stream);
    }
    if (strcmp(asked->path, "/") == 0)
        return answer_text(asked, 503, "The client isn't built. Run `make build`.");
    return answer_text(asked, 404, "There is nothing at this address.");
}

/* A header that is absent or too long reads as empty. */
static const char *read_header(struct lws *wsi, enum lws_token_indexes header, char *buffer, size_t size)
{
    return lws_hdr_copy(wsi, buffer, (int)size, header) > 0 ? buffer : "";
}

static bool has_header(struct lws *wsi, enum lws_token_indexes header)
{
    return lws_hdr_total_length(wsi, header) > 0;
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

/* Each check returns why the request is refused, or NULL. */
static const char *check_source(struct lws *wsi, const guard *rules, bool needs_origin)
{
    char host_buffer[64], origin_buffer[80];
    const char *host = read_header(wsi, WSI_TOKEN_HOST, host_buffer, sizeof host_buffer);
    const char *origin = read_header(wsi, WSI_TOKEN_ORIGIN, origin_buffer, sizeof origin_buffer);
    if (!guard_knows_host(rules, host))
        return "This server doesn't answer to that host name. Use the address that it printed.";
    if ((needs_origin || has_header(wsi, WSI_TOKEN_ORIGIN)) && !guard_is_own_origin(rules, host, origin))
        return "This server answers only its own origin.";
    return NULL;
}

static const char *check_access(struct lws *wsi, const guard *rules, route_access access)
{
    char cookies[8192];
    if (access != ACCESS_ANYONE &&
        !guard_admits(rules, read_header(wsi, WSI_TOKEN_HTTP_COOKIE, cookies, sizeof cookies)))
        return "Open the whole address that the server printed, with its token. Each start makes a new one.";
    if (access == ACCESS_OWN_PAGE && is_from_another_site(wsi))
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

bool http_answer(exchange *self, struct lws *wsi, const site *served, const char *path)
{
    const request asked = {wsi, served, self, path};
    const route *found = routes;
    while (found->path && strcmp(found->path, path) != 0)
        found++;

    self->reply.head_only = has_header(wsi, WSI_TOKEN_HEAD_URI);
    const char *refusal = check_source(wsi, &served->guard, false);
    if (refusal)
        return answer_text(&asked, 403, refusal);
    if (!self->reply.head_only && !has_header(wsi, WSI_TOKEN_GET_URI)) {
        reply_text(&self->reply, wsi, 405, "Allow: GET, HEAD\r\n", "Only GET and HEAD are answered.");
        return false;
    }
    if (brings_token(&asked))
        return exchange_token(&asked);
    refusal = check_access(wsi, &served->guard, found->access);
    return refusal ? answer_text(&asked, 403, refusal) : found->answer(&asked);
}

bool http_allow_upgrade(struct lws *wsi, const site *served, const char *protocol)
{
    reply answer = {0};
    char path[8];
    if (strcasecmp(protocol, "websocket") != 0 ||
        strcmp(read_header(wsi, WSI_TOKEN_GET_URI, path, sizeof path), "/ws") != 0) {
        reply_text(&answer, wsi, 400, NULL, "The only upgrade is to a WebSocket, at /ws.");
        return false;
    }
    const char *refusal = check_source(wsi, &served->guard, true);
    if (!refusal)
        refusal = check_access(wsi, &served->guard, ACCESS_OWN_PAGE);
    if (refusal)
        reply_text(&answer, wsi, 403, NULL, refusal);
    return !refusal;
}

void http_release(exchange *self)
{
    reply_release(&self->reply);
    room_recording_release(self->recording);
    self->recording = NULL;
}

#include "server/http.h"

#include "server/download.h"
#include "server/files.h"
#include "server/upload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define POLL_US 10000
#define MAX_UPLOADS 4
#define MAX_DISTANCE 10000 /* metres from the origin, along each axis, at which a model may be put */
#define MODELS_FOLDER "/models/"

typedef struct request {
    struct lws *wsi;
    site *served;
    exchange *state;
    const char *path;
} request;

typedef enum route_access {
    ACCESS_ANYONE,   /* needs no token */
    ACCESS_LINKED,   /* another site may link to it */
    ACCESS_OWN_PAGE, /* only our own page, or a person at the address bar */
} route_access;

typedef struct route {
    const char *path; /* one that ends in a slash takes all below it, and NULL every other */
    bool post;        /* it takes POST, and not GET and HEAD */
    route_access access;
    bool (*answer)(const request *asked);
} route;

static bool answer_health(const request *asked);
static bool answer_recording(const request *asked);
static bool answer_upload(const request *asked);
static bool answer_model(const request *asked);
static bool answer_file(const request *asked);

static const route routes[] = {
    {.path = "/healthz", .access = ACCESS_ANYONE, .answer = answer_health},
    {.path = "/recording", .access = ACCESS_OWN_PAGE, .answer = answer_recording},
    {.path = "/models", .post = true, .access = ACCESS_OWN_PAGE, .answer = answer_upload},
    {.path = MODELS_FOLDER, .access = ACCESS_OWN_PAGE, .answer = answer_model},
    {.access = ACCESS_LINKED, .answer = answer_file},
};

static bool takes_path(const route *way, const char *path)
{
    size_t size = strlen(way->path);
    return strncmp(way->path, path, size) == 0 && (path[size] == '\0' || way->path[size - 1] == '/');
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

static bool answer_text(const request *asked, int status, const char *text)
{
    return reply_text(&asked->state->reply, asked->wsi, status, NULL, text);
}

static bool answer_health(const request *asked)
{
    return answer_text(asked, 200, "ok");
}

static bool start_work(exchange *self, struct lws *wsi, worker *runner)
{
    if (!self->work || !worker_submit(runner, self->work))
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

static bool answer_recording(const request *asked)
{
    asked->state->work = download_create(asked->served->room);
    return start_work(asked->state, asked->wsi, asked->served->writer);
}

/* "X,Y,Z" */
static bool parse_point(const char *text, tac_vec3 *point)
{
    float values[3];
    for (int i = 0; i < 3; i++) {
        char *end;
        values[i] = strtof(text, &end);
        if (end == text || *end != (i < 2 ? ',' : '\0') || !isfinite(values[i]) || fabsf(values[i]) > MAX_DISTANCE)
            return false;
        text = end + 1;
    }
    *point = (tac_vec3){values[0], values[1], values[2]};
    return true;
}

static bool read_upload_query(struct lws *wsi, upload_def *def)
{
    char buffer[UPLOAD_NAME_SIZE + sizeof "name="];
    const char *name = lws_get_urlarg_by_name(wsi, "name=", buffer, sizeof buffer);
    if (!name || !*name)
        return false;
    snprintf(def->file_name, sizeof def->file_name, "%s", name);
    const char *at = lws_get_urlarg_by_name(wsi, "at=", buffer, sizeof buffer);
    return at && parse_point(at, &def->at);
}

static bool answer_upload(const request *asked)
{
    site *served = asked->served;
    upload_def def = {.room = served->room, .models = served->models, .count = &served->upload_count};
    char buffer[64];
    def.size = strtoull(read_header(asked->wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH, buffer, sizeof buffer), NULL, 10);
    if (def.size == 0 || has_header(asked->wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING))
        return answer_text(asked, 411, "A model needs a Content-Length, and can't be empty.");
    if (def.size > (size_t)UPLOAD_MAX_MIB << 20) {
        snprintf(buffer, sizeof buffer, "A model may have at most %d MiB.", UPLOAD_MAX_MIB);
        return answer_text(asked, 413, buffer);
    }
    if (!read_upload_query(asked->wsi, &def))
        return answer_text(asked, 400, "Say what the file is called and where it goes: /models?name=FILE&at=X,Y,Z");

    asked->state->work = served->upload_count < MAX_UPLOADS ? upload_create(&def) : NULL;
    asked->state->receiving = asked->state->work != NULL;
    return asked->state->receiving || answer_text(asked, 503, "Other models are being added. Try again in a moment.");
}

bool http_receive(exchange *self, struct lws *wsi, const site *served, const void *piece, size_t size)
{
    if (!self->receiving || !upload_receive(self->work, piece, size))
        return true;
    self->receiving = false;
    return start_work(self, wsi, served->loader);
}

static bool answer_model(const request *asked)
{
    asset *model = asked->state->model = assets_find(asked->served->models, asked->path + strlen(MODELS_FOLDER));
    if (!model)
        return answer_text(asked, 404, "The room has no model with this hash.");
    FILE *body = fmemopen(model->glb, model->size, "rb");
    if (!body)
        return answer_text(asked, 503, "The server ran out of memory.");
    reply_head head = {.status = 200, .type = "model/gltf-binary", .size = model->size, .immutable = true};
    return reply_begin(&asked->state->reply, asked->wsi, head, body);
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

static bool dispatch(const request *asked, const route *found)
{
    reply *answer = &asked->state->reply;
    const char *refusal = check_source(asked->wsi, &asked->served->guard, false);
    if (refusal)
        return answer_text(asked, 403, refusal);
    if (found->post && !has_header(asked->wsi, WSI_TOKEN_POST_URI))
        return reply_text(answer, asked->wsi, 405, "Allow: POST\r\n", "Only POST is answered here.");
    if (!found->post && !answer->head_only && !has_header(asked->wsi, WSI_TOKEN_GET_URI))
        return reply_text(answer, asked->wsi, 405, "Allow: GET, HEAD\r\n", "Only GET and HEAD are answered here.");
    if (brings_token(asked))
        return exchange_token(asked);
    refusal = check_access(asked->wsi, &asked->served->guard, found->access);
    return refusal ? answer_text(asked, 403, refusal) : found->answer(asked);
}

bool http_answer(exchange *self, struct lws *wsi, site *served, const char *path)
{
    const request asked = {wsi, served, self, path};
    const route *found = routes;
    while (found->path && !takes_path(found, path))
        found++;

    self->reply.head_only = has_header(wsi, WSI_TOKEN_HEAD_URI);
    bool reads = self->reply.head_only || has_header(wsi, WSI_TOKEN_GET_URI);
    /* A request with a body that has been refused is closed at once, so that the body is never read. */
    return dispatch(&asked, found) && (reads || self->receiving);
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
    task_release(self->work);
    asset_release(self->model);
    *self = (exchange){0};
}

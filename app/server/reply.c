#include "server/reply.h"

#define PIECE_SIZE 16384

/* Short, because libwebsockets busy-waits if a client sends more while it stalls a reply. */
#define STALL_SECONDS 15

/* three.js fetches a model's textures from blob: and data: URLs. Nothing may come from another host. */
#define SAFETY_HEADERS                                                                                                 \
    "Content-Security-Policy: default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "                              \
    "img-src 'self' blob: data:; connect-src 'self' blob: data:; object-src 'none'; base-uri 'none'; "                 \
    "form-action 'self'; frame-ancestors 'none'\r\n"                                                                   \
    "Cross-Origin-Resource-Policy: same-origin\r\n"                                                                    \
    "Referrer-Policy: same-origin\r\n"                                                                                 \
    "X-Content-Type-Options: nosniff\r\n"

static const char *status_name(int status)
{
    static const struct {
        int status;
        const char *name;
    } names[] = {
        {200, "OK"},
        {201, "Created"},
        {303, "See Other"},
        {400, "Bad Request"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {405, "Method Not Allowed"},
        {409, "Conflict"},
        {411, "Length Required"},
        {413, "Content Too Large"},
        {422, "Unprocessable Content"},
        {500, "Internal Server Error"},
        {503, "Service Unavailable"},
        {507, "Insufficient Storage"},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i].status == status)
            return names[i].name;
    return "Error";
}

/* libwebsockets keeps what the kernel won't take, and isn't writeable again until that has gone. */
static bool send_piece(struct lws *wsi, unsigned char *piece, size_t size, enum lws_write_protocol kind)
{
    if (lws_write(wsi, piece, size, kind) < 0)
        return false;
    lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, STALL_SECONDS);
    lws_callback_on_writable(wsi);
    return true;
}

static bool send_head(reply *self, struct lws *wsi, reply_head head, const char *line)
{
    unsigned char buffer[LWS_PRE + 2048];
    int size = snprintf((char *)buffer + LWS_PRE, sizeof buffer - LWS_PRE,
                        "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\nCache-Control: %s\r\n"
                        "Connection: close\r\n" SAFETY_HEADERS "%s\r\n%s",
                        head.status, status_name(head.status), head.type, head.size,
                        head.immutable ? "private, max-age=31536000, immutable" : "no-store",
                        head.headers ? head.headers : "", self->head_only ? "" : line);
    self->begun = true;
    return size > 0 && (size_t)size < sizeof buffer - LWS_PRE &&
           send_piece(wsi, buffer + LWS_PRE, (size_t)size, LWS_WRITE_HTTP_HEADERS);
}

bool reply_begin(reply *self, struct lws *wsi, reply_head head, FILE *body)
{
    self->body = body;
    self->remaining = self->head_only ? 0 : head.size;
    return send_head(self, wsi, head, "");
}

bool reply_text(reply *self, struct lws *wsi, int status, const char *headers, const char *text)
{
    char line[256];
    snprintf(line, sizeof line, "%s\n", text);
    reply_head head = {.status = status, .type = "text/plain; charset=utf-8", .size = strlen(line), .headers = headers};
    return send_head(self, wsi, head, line);
}

bool reply_continue(reply *self, struct lws *wsi)
{
    if (self->remaining == 0)
        return !self->begun;
    unsigned char buffer[LWS_PRE + PIECE_SIZE];
    size_t size = fread(buffer + LWS_PRE, 1, self->remaining < PIECE_SIZE ? self->remaining : PIECE_SIZE, self->body);
    self->remaining -= size;
    return size > 0 && send_piece(wsi, buffer + LWS_PRE, size, LWS_WRITE_HTTP);
}

void reply_release(reply *self)
{
    if (self->body)
        fclose(self->body);
    *self = (reply){0};
}

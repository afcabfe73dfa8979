#include "server/reply.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define PIECE_SIZE 16384

/* Short, because libwebsockets busy-waits if a client sends more while it stalls a reply. */
#define STALL_SECONDS 15

/* three.js fetches a model's textures from blob: and data: URLs. Nothing may come from another host. */
#define SAFETY_HEADERS                                                                                                 \
    "Content-Security-Policy: default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "                              \
    "img-src 'self' blob: data:; connect-src 'self' blob: data:; media-src 'self' blob:; object-src 'none'; "          \
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'\r\n"                                                  \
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
        {202, "Accepted"},
        {206, "Partial Content"},
        {303, "See Other"},
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {402, "Payment Required"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {405, "Method Not Allowed"},
        {408, "Request Timeout"},
        {409, "Conflict"},
        {410, "Gone"},
        {411, "Length Required"},
        {413, "Content Too Large"},
        {415, "Unsupported Media Type"},
        {416, "Range Not Satisfiable"},
        {422, "Unprocessable Content"},
        {426, "Upgrade Required"},
        {429, "Too Many Requests"},
        {500, "Internal Server Error"},
        {502, "Bad Gateway"},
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
    self->status = head.status;
    return size > 0 && (size_t)size < sizeof buffer - LWS_PRE &&
           send_piece(wsi, buffer + LWS_PRE, (size_t)size, LWS_WRITE_HTTP_HEADERS);
}

bool reply_begin(reply *self, struct lws *wsi, reply_head head, FILE *body)
{
    self->body = body;
    self->remaining = self->head_only ? 0 : head.size;
    return send_head(self, wsi, head, "");
}

static const char *read_offset(const char *text, size_t *offset)
{
    char *end;
    if (!isdigit((unsigned char)*text))
        return text;
    *offset = strtoull(text, &end, 10);
    return end;
}

/* One range of bytes, as `end` is one past its last. False for any other header, which RFC 9110 lets a server ignore.
 */
static bool read_range(const char *header, size_t size, size_t *start, size_t *end)
{
    static const char unit[] = "bytes=";
    if (strncmp(header, unit, strlen(unit)) != 0)
        return false;
    size_t first = 0, last = SIZE_MAX;
    const char *text = header + strlen(unit), *dash = read_offset(text, &first);
    if (*dash != '-' || *read_offset(dash + 1, &last) || !text[1] || last < first)
        return false;
    *start = dash > text ? first : last < size ? size - last : 0;
    *end = dash > text && last < size ? last + 1 : size;
    return true;
}

bool reply_begin_file(reply *self, struct lws *wsi, reply_head head, FILE *body)
{
    char headers[1024], span[96] = "";
    size_t start = 0, end = head.size;
    self->body = body;
    if (head.status == 200 && read_range(self->range, head.size, &start, &end)) {
        if (start >= end) {
            snprintf(span, sizeof span, "Content-Range: bytes */%zu\r\n", head.size);
            return reply_text(self, wsi, 416, span, "The file has no such range.");
        }
        snprintf(span, sizeof span, "Content-Range: bytes %zu-%zu/%zu\r\n", start, end - 1, head.size);
        head.status = 206;
    }
    snprintf(headers, sizeof headers, "Accept-Ranges: bytes\r\n%s%s", span, head.headers ? head.headers : "");
    head.headers = headers;
    head.size = end - start;
    if (fseeko(body, (off_t)start, SEEK_SET) != 0)
        return reply_text(self, wsi, 500, NULL, "The file can't be read.");
    return reply_begin(self, wsi, head, body);
}

bool reply_go_ahead(struct lws *wsi)
{
    static const char line[] = "HTTP/1.1 100 Continue\r\n\r\n";
    unsigned char buffer[LWS_PRE + sizeof line];
    memcpy(buffer + LWS_PRE, line, sizeof line);
    return lws_write(wsi, buffer + LWS_PRE, sizeof line - 1, LWS_WRITE_HTTP_HEADERS) >= 0;
}

bool reply_text(reply *self, struct lws *wsi, int status, const char *headers, const char *text)
{
    char line[640];
    snprintf(line, sizeof line, "%s\n", text);
    reply_head head = {.status = status, .type = "text/plain; charset=utf-8", .size = strlen(line), .headers = headers};
    return send_head(self, wsi, head, line);
}

bool reply_continue(reply *self, struct lws *wsi)
{
    if (self->remaining == 0)
        return !self->begun || self->lingers;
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

/* What a route's function does with its request. */
#include "server/routes.h"

#include <stdlib.h>
#include <string.h>

const char *header_read(struct lws *wsi, enum lws_token_indexes header, char *buffer, size_t size)
{
    return lws_hdr_copy(wsi, buffer, (int)size, header) > 0 ? buffer : "";
}

/* libwebsockets keeps the headers that it knows apart from the others. */
const char *header_read_named(struct lws *wsi, const char *name, char *buffer, size_t size)
{
    char key[64];
    int length = snprintf(key, sizeof key, "%s:", name), copied = -1;
    for (int i = 0; i < WSI_TOKEN_COUNT && copied < 0; i++) {
        const char *known = (const char *)lws_token_to_string((enum lws_token_indexes)i);
        if (known && (strcmp(known, key) == 0 || strcmp(known, name) == 0))
            copied = lws_hdr_copy(wsi, buffer, (int)size, (enum lws_token_indexes)i);
    }
    if (copied <= 0 && lws_hdr_custom_copy(wsi, buffer, (int)size, key, length) <= 0)
        buffer[0] = '\0';
    size_t spaces = strspn(buffer, " ");
    return memmove(buffer, buffer + spaces, strlen(buffer + spaces) + 1);
}

bool header_exists(struct lws *wsi, enum lws_token_indexes header)
{
    return lws_hdr_total_length(wsi, header) > 0;
}

bool request_answer_text(const request *asked, int status, const char *text)
{
    return reply_text(&asked->state->reply, asked->wsi, status, NULL, text);
}

bool request_answer_json(const request *asked)
{
    jtext *text = &asked->state->text;
    jtext_newline(text);
    FILE *body = text->failed ? NULL : fmemopen(text->data, text->size, "rb");
    if (!body)
        return request_answer_text(asked, 503, "The server ran out of memory.");
    reply_head head = {.status = 200, .type = "application/json", .size = text->size};
    return reply_begin(&asked->state->reply, asked->wsi, head, body);
}

int request_read_parcel(const request *asked, bool has_query, const char *usage, parcel_def *def, char why[128])
{
    char buffer[PARCEL_NAME_SIZE + sizeof "name="];
    def->count = &asked->served->parcel_count;
    def->size = strtoull(header_read(asked->wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH, buffer, sizeof buffer), NULL, 10);
    const char *name = lws_get_urlarg_by_name(asked->wsi, "name=", buffer, sizeof buffer);
    if (def->size == 0 || header_exists(asked->wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING)) {
        snprintf(why, 128, "A file needs a Content-Length, and can't be empty.");
        return 411;
    }
    if (def->size > (size_t)PARCEL_MAX_MIB << 20) {
        snprintf(why, 128, "A file may have at most %d MiB.", PARCEL_MAX_MIB);
        return 413;
    }
    if (name && *name)
        snprintf(def->file_name, sizeof def->file_name, "%s", name);
    if (!def->file_name[0] || !has_query) {
        snprintf(why, 128, "%s", usage);
        return 400;
    }
    snprintf(why, 128, "Other files are being added. Try again in a moment.");
    return *def->count < PARCEL_MAX_COUNT ? 0 : 503;
}

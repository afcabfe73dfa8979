/* The client's pages and files, which hold no secret, and /healthz. */
#include "server/files.h"
#include "server/routes.h"

#include <string.h>

static bool answer_health(const request *asked)
{
    return request_answer_text(asked, 200, "ok");
}

static bool answer_socket(const request *asked)
{
    return reply_text(&asked->state->reply, asked->wsi, 426, "Upgrade: websocket\r\n",
                      "This is a WebSocket. A proxy must pass on the Upgrade and Connection headers, in HTTP/1.1.");
}

static bool send_file(const request *asked, const char *path, int status, const char *missing)
{
    web_file file;
    char header[256];
    const char *accepted = header_read(asked->wsi, WSI_TOKEN_HTTP_ACCEPT_ENCODING, header, sizeof header);
    if (!files_open(asked->served->web_folder, path, accepted, &file))
        return request_answer_text(asked, status, missing);
    reply_head head = {
        .status = 200, .type = file.type, .size = file.size, .immutable = file.immutable, .headers = file.headers};
    return reply_begin(&asked->state->reply, asked->wsi, head, file.stream);
}

static bool answer_file(const request *asked)
{
    return send_file(asked, asked->path, 404, "There is nothing at this address.");
}

static bool answer_page(const request *asked)
{
    const char *name = asked->address.words[0];
    char path[ADDRESS_WORD_SIZE + 8];
    snprintf(path, sizeof path, "/%s.html", !*name ? "index" : strcmp(name, "pair") == 0 ? "join" : name);
    return send_file(asked, path, 503, "The client isn't built. Run `make build`.");
}

static bool answer_app(const request *asked)
{
    if (asked->who.user.role > ROLE_STRANGER)
        return answer_page(asked);
    const char *id = address_get(&asked->address, "room");
    bool plain = id && strlen(id) < ACCOUNT_ROOM_SIZE && !id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789-_")];
    char header[96];
    snprintf(header, sizeof header, "Location: /join?next=%%2F%s%s\r\n", plain ? "%3Froom%3D" : "", plain ? id : "");
    return reply_text(&asked->state->reply, asked->wsi, 303, header, "Sign in first.");
}

const route page_routes[] = {
    {METHOD_GET, "/healthz", ROLE_STRANGER, .answer = answer_health, .linked = true, .unguarded = true},
    {METHOD_GET, "/ws", ROLE_GUEST, .answer = answer_socket, .rate = RATE_WRITE},
    {METHOD_GET, "/", ROLE_STRANGER, .answer = answer_app, .linked = true},
    {METHOD_GET, "/(home|join|pair|admin)", ROLE_STRANGER, .answer = answer_page, .linked = true},
    {METHOD_GET, "/{...}", ROLE_STRANGER, .answer = answer_file, .linked = true},
    {0},
};

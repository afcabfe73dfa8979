/* The client's pages and files, and /healthz. */
#include "server/files.h"
#include "server/routes.h"

#include <string.h>

static bool answer_health(const request *asked)
{
    return request_answer_text(asked, 200, "ok");
}

static bool answer_file(const request *asked)
{
    web_file file;
    if (files_open(asked->served->web_folder, asked->path, &file)) {
        reply_head head = {.status = 200, .type = file.type, .size = file.size, .immutable = file.immutable};
        return reply_begin(&asked->state->reply, asked->wsi, head, file.stream);
    }
    if (strcmp(asked->path, "/") == 0)
        return request_answer_text(asked, 503, "The client isn't built. Run `make build`.");
    return request_answer_text(asked, 404, "There is nothing at this address.");
}

const route page_routes[] = {
    {METHOD_GET, "/healthz", ROLE_STRANGER, .answer = answer_health},
    {METHOD_GET, "/", ROLE_STRANGER, .answer = answer_file, .linked = true},
    {METHOD_GET, "/{...}", ROLE_STRANGER, .answer = answer_file, .linked = true},
    {0},
};

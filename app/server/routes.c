#include "server/routes.h"

#include "server/avatar_tasks.h"
#include "server/download.h"
#include "server/files.h"
#include "server/mind_routes.h"
#include "server/place_routes.h"
#include "server/upload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_PARCELS 4
#define MAX_DISTANCE 10000 /* metres from the origin, along each axis, at which a model may be put */
#define MODELS_FOLDER "/models/"
#define AVATARS_FOLDER "/avatars/"
#define SKINS_FOLDER "/skins/"

const char *header_read(struct lws *wsi, enum lws_token_indexes header, char *buffer, size_t size)
{
    return lws_hdr_copy(wsi, buffer, (int)size, header) > 0 ? buffer : "";
}

bool header_exists(struct lws *wsi, enum lws_token_indexes header)
{
    return lws_hdr_total_length(wsi, header) > 0;
}

bool request_answer_text(const request *asked, int status, const char *text)
{
    return reply_text(&asked->state->reply, asked->wsi, status, NULL, text);
}

static bool answer_health(const request *asked)
{
    return request_answer_text(asked, 200, "ok");
}

bool request_answer_later(const request *asked, task *work, worker *runner)
{
    asked->state->work = work;
    asked->state->runner = runner;
    return http_start_work(asked->state, asked->wsi);
}

static bool answer_recording(const request *asked)
{
    return request_answer_later(asked, download_create(asked->served->room), asked->served->writer);
}

/* Files that clients send. */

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
    return *def->count < MAX_PARCELS ? 0 : 503;
}

bool request_await_parcel(const request *asked, task *work, worker *runner)
{
    asked->state->work = work;
    asked->state->runner = runner;
    asked->state->receiving = work != NULL;
    return work || request_answer_text(asked, 503, "The server ran out of memory.");
}

static bool add_model(const request *asked)
{
    site *served = asked->served;
    upload_def def = {.room = served->room, .models = served->models};
    parcel_def sent = {0};
    char buffer[256], why[128];
    const char *at = lws_get_urlarg_by_name(asked->wsi, "at=", buffer, sizeof buffer);
    int refusal =
        request_read_parcel(asked, at && parse_point(at, &def.at),
                            "Say what the file is called and where it goes: /models?name=FILE&at=X,Y,Z", &sent, why);
    return refusal ? request_answer_text(asked, refusal, why)
                   : request_await_parcel(asked, upload_create(&sent, &def), served->loader);
}

static bool add_avatar(const request *asked)
{
    site *served = asked->served;
    parcel_def sent = {0};
    char why[128];
    int refusal = request_read_parcel(asked, true, "Say what the file is called: /avatars?name=FILE", &sent, why);
    return refusal ? request_answer_text(asked, refusal, why)
                   : request_await_parcel(asked, avatar_task_add(&sent, served->avatars), served->dresser);
}

/* Avatars. */

static bool answer_json(const request *asked)
{
    jtext *text = &asked->state->text;
    jtext_newline(text);
    FILE *body = text->failed ? NULL : fmemopen(text->data, text->size, "rb");
    if (!body)
        return request_answer_text(asked, 503, "The server ran out of memory.");
    reply_head head = {.status = 200, .type = "application/json", .size = text->size};
    return reply_begin(&asked->state->reply, asked->wsi, head, body);
}

static bool list_avatars(const request *asked)
{
    jtext *text = &asked->state->text;
    jtext_open(text, '{');
    jtext_open(jtext_key(text, "avatars"), '[');
    wardrobe_describe_all(asked->served->avatars, text);
    jtext_close(text, ']');
    jtext_close(text, '}');
    return answer_json(asked);
}

static bool answer_avatar(const request *asked)
{
    wardrobe *avatars = asked->served->avatars;
    const char *name = asked->path + strlen(AVATARS_FOLDER);
    char hash[ASSET_HASH_SIZE];
    snprintf(hash, sizeof hash, "%.64s", name);
    const char *ending = name + strlen(hash);
    bool picture = strcmp(ending, "/thumbnail") == 0;

    avatar_file file;
    if (strcmp(ending, ".json") == 0 && wardrobe_describe(avatars, hash, &asked->state->text))
        return answer_json(asked);
    if ((!picture && *ending) || !wardrobe_open(avatars, hash, picture, &file))
        return request_answer_text(asked, 404,
                                   picture ? "There is no such picture." : "The server has no avatar with this hash.");
    asked->state->avatar = file.holder;
    return reply_begin(&asked->state->reply, asked->wsi, file.head, file.stream);
}

static bool remove_avatar(const request *asked)
{
    site *served = asked->served;
    const char *hash = asked->path + strlen(AVATARS_FOLDER);
    return request_answer_later(asked, avatar_task_remove(served->avatars, served->room, hash), served->dresser);
}

static bool answer_skin(const request *asked)
{
    site *served = asked->served;
    return request_answer_later(asked, avatar_task_write_skin(served->room, asked->path + strlen(SKINS_FOLDER)),
                                served->writer);
}

/* The rest. */

static bool answer_model(const request *asked)
{
    asset *model = asked->state->model = assets_find(asked->served->models, asked->path + strlen(MODELS_FOLDER));
    if (!model)
        return request_answer_text(asked, 404, "The room has no model with this hash.");
    FILE *body = fmemopen(model->glb, model->size, "rb");
    if (!body)
        return request_answer_text(asked, 503, "The server ran out of memory.");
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
        return request_answer_text(asked, 503, "The client isn't built. Run `make build`.");
    return request_answer_text(asked, 404, "There is nothing at this address.");
}

static const route routes[] = {
    {"/healthz", ACCESS_ANYONE, .get = answer_health},
    {"/recording", ACCESS_OWN_PAGE, .get = answer_recording},
    {"/models", ACCESS_OWN_PAGE, .post = add_model},
    {MODELS_FOLDER, ACCESS_OWN_PAGE, .get = answer_model},
    {"/avatars", ACCESS_OWN_PAGE, .get = list_avatars, .post = add_avatar},
    {AVATARS_FOLDER, ACCESS_OWN_PAGE, .get = answer_avatar, .remove = remove_avatar},
    {SKINS_FOLDER, ACCESS_OWN_PAGE, .get = answer_skin},
    {"/places", ACCESS_OWN_PAGE, .get = route_list_places},
    {"/scans", ACCESS_OWN_PAGE, .get = route_list_scans, .post = route_add_scan},
    {SCANS_FOLDER, ACCESS_OWN_PAGE, .get = route_get_scan, .post = route_rename_scan, .remove = route_remove_scan},
    {SCENES_FOLDER, ACCESS_OWN_PAGE, .post = route_rename_scene, .remove = route_remove_scene},
    {"/person", ACCESS_OWN_PAGE, route_mind, route_mind, route_mind},
    {"/personas", ACCESS_OWN_PAGE, route_mind, route_mind, route_mind},
    {"/personas/", ACCESS_OWN_PAGE, route_mind, route_mind, route_mind},
    {"/providers", ACCESS_OWN_PAGE, route_mind, route_mind, route_mind},
    {"/providers/", ACCESS_OWN_PAGE, route_mind, route_mind, route_mind},
    {"/tools", ACCESS_OWN_PAGE, route_mind, route_mind, route_mind},
    {NULL, ACCESS_LINKED, .get = answer_file},
};

static bool takes_path(const route *way, const char *path)
{
    size_t size = strlen(way->path);
    return strncmp(way->path, path, size) == 0 && (path[size] == '\0' || way->path[size - 1] == '/');
}

const route *route_lookup(const char *path)
{
    const route *found = routes;
    while (found->path && !takes_path(found, path))
        found++;
    return found;
}

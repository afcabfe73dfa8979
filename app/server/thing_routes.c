/* What /recording, /models, /avatars and /skins answer, and the table of those, the places' and the minds'. */
#include "server/avatar_tasks.h"
#include "server/download.h"
#include "server/mind_routes.h"
#include "server/place_routes.h"
#include "server/upload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_DISTANCE 10000 /* metres from the origin, along each axis, at which a model may be put */
#define MODELS_FOLDER "/models/"
#define AVATARS_FOLDER "/avatars/"
#define SKINS_FOLDER "/skins/"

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

static bool list_avatars(const request *asked)
{
    jtext *text = &asked->state->text;
    jtext_open(text, '{');
    jtext_open(jtext_key(text, "avatars"), '[');
    wardrobe_describe_all(asked->served->avatars, text);
    jtext_close(text, ']');
    jtext_close(text, '}');
    return request_answer_json(asked);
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
        return request_answer_json(asked);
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

const route thing_routes[] = {
    {METHOD_GET, "/recording", ROLE_OWNER, .answer = answer_recording},
    {METHOD_POST, "/models", ROLE_OWNER, .answer = add_model, .max_body = PARCEL_MAX_MIB << 20},
    {METHOD_GET, "/models/{...}", ROLE_OWNER, .answer = answer_model},
    {METHOD_GET, "/avatars", ROLE_OWNER, .answer = list_avatars},
    {METHOD_POST, "/avatars", ROLE_OWNER, .answer = add_avatar, .max_body = PARCEL_MAX_MIB << 20},
    {METHOD_GET, "/avatars/{...}", ROLE_OWNER, .answer = answer_avatar},
    {METHOD_DELETE, "/avatars/{...}", ROLE_OWNER, .answer = remove_avatar},
    {METHOD_GET, "/skins/{...}", ROLE_OWNER, .answer = answer_skin},
    {METHOD_GET, "/places", ROLE_OWNER, .answer = route_list_places},
    {METHOD_GET, "/scans", ROLE_OWNER, .answer = route_list_scans},
    {METHOD_POST, "/scans", ROLE_OWNER, .answer = route_add_scan, .max_body = PARCEL_MAX_MIB << 20},
    {METHOD_GET, "/scans/{...}", ROLE_OWNER, .answer = route_get_scan},
    {METHOD_POST, "/scans/{...}", ROLE_OWNER, .answer = route_rename_scan},
    {METHOD_DELETE, "/scans/{...}", ROLE_OWNER, .answer = route_remove_scan},
    {METHOD_POST, "/scenes/{...}", ROLE_OWNER, .answer = route_rename_scene},
    {METHOD_DELETE, "/scenes/{...}", ROLE_OWNER, .answer = route_remove_scene},
    {METHOD_GET, "/(person|personas|providers|tools)", ROLE_OWNER, .answer = route_mind},
    {METHOD_POST, "/(person|personas|providers|tools)", ROLE_OWNER, .answer = route_mind, .max_body = PARCEL_MAX_MIB << 20},
    {METHOD_DELETE, "/(person|personas|providers|tools)", ROLE_OWNER, .answer = route_mind},
    {METHOD_GET, "/(personas|providers)/{...}", ROLE_OWNER, .answer = route_mind},
    {METHOD_POST, "/(personas|providers)/{...}", ROLE_OWNER, .answer = route_mind, .max_body = PARCEL_MAX_MIB << 20},
    {METHOD_DELETE, "/(personas|providers)/{...}", ROLE_OWNER, .answer = route_mind},
    {0},
};

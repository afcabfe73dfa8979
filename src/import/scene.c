#include "tactus/scene.h"

#include "base/error.h"
#include "import/bodies.h"
#include "import/codec.h"
#include "import/defs.h"
#include "import/environment_file.h"
#include "import/stream.h"
#include "import/syntax.h"
#include "import/tables.h"
#include "import/values.h"

#include <errno.h>

#define AT_NAMED(list, item, called)                                                                                   \
    (&(location){.in = (list)->in, .parent = (list), .index = (item), .name = (called)})

/* Besides the world's. */
static const char *const SCENE_KEYS[] = {"version", "environment", "bodies", "players", "characters", NULL};

static const list_limit SCENE_LISTS[] = {{"bodies", TAC_MAX_BODIES},
                                         {"players", TAC_MAX_PLAYERS},
                                         {"characters", TAC_MAX_CHARACTERS},
                                         {"bodies.*.shape.parts", TAC_MAX_PARTS},
                                         {"bodies.*.shape.hull", TAC_MAX_HULL_POINTS},
                                         {0}};

static bool claim_name(json_t *taken, const char *name, size_t index, const location *list)
{
    const json_t *first = json_object_get(taken, name);
    const location *item = AT_INDEX(list, index);
    if (first)
        return fail_at(AT_KEY(item, "name"), "\"%s\" is already the name of %s[%d]", name, list->key,
                       (int)json_integer_value(first));
    return json_object_set_new(taken, name, json_integer((json_int_t)index)) == 0 || fail_memory(list);
}

static bool check_joints(const tac_body_def *body, const json_t *earlier, const location *at)
{
    for (size_t i = 0; i < body->joint_count; i++)
        if (body->joints[i].to && !json_object_get(earlier, body->joints[i].to))
            return fail_at(AT_KEY(AT_INDEX(AT_KEY(at, "joints"), i), "to"), "no earlier body is named \"%s\"",
                           body->joints[i].to);
    return true;
}

static bool check_sockets(const tac_socket *sockets, size_t count, const json_t *bodies, const location *at)
{
    for (size_t i = 0; i < count; i++)
        if (sockets[i].holds && !json_object_get(bodies, sockets[i].holds))
            return fail_at(AT_KEY(AT_INDEX(AT_KEY(at, "sockets"), i), "holds"), "no body is named \"%s\"",
                           sockets[i].holds);
    return true;
}

/* `names` gets each body's place in the list, which the bodies of one model share. */
static bool read_bodies(const json_t *list, json_t *names, body_defs *bodies, const location *at)
{
    model_cache models = {0};
    body_totals totals = {0};
    bool ok = true;
    for (size_t i = 0, next = 0; ok && i < json_array_size(list); i++) {
        ok = bodies_read(json_array_get(list, i), &models, bodies, AT_INDEX(at, i)) &&
             (bodies->count <= TAC_MAX_BODIES ||
              refuse_at(at, TAC_ERROR_LIMIT, "come to more than %d, with those of the models", TAC_MAX_BODIES));
        for (; ok && next < bodies->count; next++) {
            const tac_body_def *body = bodies->items[next];
            ok = body_totals_add(&totals, body, at) && check_joints(body, names, AT_NAMED(at, i, body->name)) &&
                 claim_name(names, body->name, i, at);
        }
    }
    model_cache_free(&models);
    for (size_t i = 0; ok && i < bodies->count; i++) {
        const tac_body_def *body = bodies->items[i];
        size_t index = (size_t)json_integer_value(json_object_get(names, body->name));
        ok = check_sockets(body->sockets, body->socket_count, names, AT_NAMED(at, index, body->name));
    }
    return ok;
}

/* `players` has room for them all. */
static bool read_players(const json_t *list, const json_t *bodies, const tac_player_def **players, size_t *count,
                         const location *at)
{
    json_t *names = json_object();
    bool ok = names || fail_memory(at);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const tac_player_def *player = schema_read(&PLAYER_SCHEMA, json_array_get(list, i), NULL, AT_INDEX(at, i));
        players[(*count)++] = player;
        ok = player && claim_name(names, player->name, i, at) &&
             check_sockets(player->sockets, player->socket_count, bodies, AT_NAMED(at, i, player->name));
    }
    json_decref(names);
    return ok;
}

/* `characters` has room for them all. */
static bool read_characters(const json_t *list, const tac_character_def **characters, size_t *count, const location *at)
{
    json_t *names = json_object();
    bool ok = names || fail_memory(at);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const tac_character_def *def = schema_read(&CHARACTER_SCHEMA, json_array_get(list, i), NULL, AT_INDEX(at, i));
        characters[(*count)++] = def;
        ok = def && claim_name(names, def->name, i, at);
    }
    json_decref(names);
    return ok;
}

static const json_t *optional(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static bool check_outline(const json_t *json, const location *root)
{
    const json_t *bodies = optional(json, "bodies"), *players = optional(json, "players");
    const json_t *characters = optional(json, "characters");
    return expect_object(json, root) && check_look_paths(json, root) &&
           expect_version(json_object_get(json, "version"), AT_KEY(root, "version"), SCENE_VERSION) &&
           (!bodies || expect_list(bodies, AT_KEY(root, "bodies"), TAC_MAX_BODIES)) &&
           (!players || expect_list(players, AT_KEY(root, "players"), TAC_MAX_PLAYERS)) &&
           (!characters || expect_list(characters, AT_KEY(root, "characters"), TAC_MAX_CHARACTERS));
}

static bool read_environment(const json_t *json, tac_scene *scene, const location *at)
{
    tac_buffer text = {0};
    bool ok =
        !json || (environment_check(json, at) && codec_hand_over(json_incref((json_t *)json), &text, at->in->error));
    scene->environment = text.data;
    return ok;
}

static tac_scene *read_scene(const json_t *json, const location *root)
{
    if (!check_outline(json, root))
        return NULL;
    const json_t *players = json_object_get(json, "players"), *characters = json_object_get(json, "characters");

    /* The lists of players and of characters follow the scene in its allocation. */
    tac_scene *scene =
        calloc(1, sizeof *scene + (json_array_size(players) + json_array_size(characters)) * sizeof(void *));
    json_t *names = scene ? json_object() : NULL;
    if (!names) {
        free(scene);
        fail_memory(root);
        return NULL;
    }
    void *player_list = scene + 1;
    void *character_list = (void **)player_list + json_array_size(players);
    body_defs bodies = {0};
    scene->players = player_list;
    scene->characters = character_list;
    scene->world = schema_read(&WORLD_SCHEMA, json, SCENE_KEYS, root);
    bool ok = scene->world && read_environment(optional(json, "environment"), scene, AT_KEY(root, "environment")) &&
              read_bodies(json_object_get(json, "bodies"), names, &bodies, AT_KEY(root, "bodies")) &&
              read_players(players, names, player_list, &scene->player_count, AT_KEY(root, "players")) &&
              read_characters(characters, character_list, &scene->character_count, AT_KEY(root, "characters"));
    scene->bodies = bodies.items;
    scene->body_count = bodies.count;
    json_decref(names);
    if (ok)
        return scene;
    tac_scene_destroy(scene);
    return NULL;
}

static tac_scene *read_stream(text_stream *stream, document *in)
{
    byte_array text = {0};
    json_t *json =
        stream_read_rest(stream, &text, in) ? syntax_parse_within(SCENE_LISTS, text.items, text.count, in) : NULL;
    array_free(&text);
    asset_cache assets = {0};
    in->assets = &assets;
    tac_scene *scene = json ? read_scene(json, AT_ROOT(in)) : NULL;
    in->assets = NULL;
    asset_cache_free(&assets);
    json_decref(json);
    return scene;
}

tac_scene *tac_scene_parse(const char *text, size_t size, const tac_load_options *options, tac_error *error)
{
    document in;
    if (!document_open(&in, options, "scene", error))
        return NULL;
    return read_stream(&(text_stream){.next = text, .left = text ? size : 0}, &in);
}

tac_scene *tac_scene_load(const char *path, const tac_load_options *options, tac_error *error)
{
    document in;
    if (!path || !path[0]) {
        error_set(error, TAC_ERROR_INVALID, "the scene's path is empty");
        return NULL;
    }
    if (!document_open(&in, options, path, error))
        return NULL;
    char folder[PATH_MAX];
    file_folder(path, folder);
    if (!in.options.folder)
        in.options.folder = folder;

    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_system(AT_ROOT(&in), "can't be opened", errno);
        return NULL;
    }
    tac_scene *scene = read_stream(&(text_stream){.file = file}, &in);
    (void)fclose(file);
    return scene;
}

void tac_scene_destroy(tac_scene *scene)
{
    if (!scene)
        return;
    for (size_t i = 0; i < scene->body_count; i++)
        free((void *)scene->bodies[i]);
    for (size_t i = 0; i < scene->player_count; i++)
        player_def_free(scene->players[i]);
    for (size_t i = 0; i < scene->character_count; i++)
        character_def_free(scene->characters[i]);
    free((void *)scene->bodies);
    free((void *)scene->environment);
    schema_free(&WORLD_SCHEMA, scene->world);
    free(scene);
}

bool tac_body_def_to_json(const tac_body_def *def, tac_buffer *json, tac_error *error)
{
    *json = (tac_buffer){0};
    tac_body_def *copy = body_def_copy(def, error);
    if (!copy)
        return false;
    bool ok = codec_hand_over(codec_write_body_def(copy), json, error);
    free(copy);
    return ok;
}

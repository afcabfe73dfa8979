#include "tactus/scene.h"

#include "base/error.h"
#include "base/text.h"
#include "import/defs.h"
#include "import/stream.h"
#include "import/syntax.h"
#include "import/tables.h"
#include "import/values.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

enum {
    SCENE_VERSION = 1,
};

/* Besides the world's. */
static const char *const SCENE_KEYS[] = {"version", "bodies", "players", "characters", "room", NULL};

static bool claim_name(json_t *taken, const char *name, size_t index, const location *list)
{
    const json_t *first = json_object_get(taken, name);
    const location *item = AT_INDEX(list, index);
    if (first)
        return fail_at(AT_KEY(item, "name"), "\"%s\" is already the name of %s[%d]", name, list->key,
                       (int)json_integer_value(first));
    return json_object_set_new(taken, name, json_integer((json_int_t)index)) == 0 || fail_memory(list);
}

/* Reads a list of definitions, whose names must differ. `items` has room for them all. */
static bool read_named(const json_t *list, const schema *type, void *items, size_t *count, const location *at)
{
    json_t *taken = json_object();
    bool ok = taken || fail_memory(at);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i);
        void *def = schema_read(type, json, NULL, AT_INDEX(at, i));
        member_set_pointer(items, (*count)++ * sizeof def, def);
        ok = def && claim_name(taken, json_string_value(json_object_get(json, "name")), i, at);
    }
    json_decref(taken);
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
    const json_t *room = optional(json, "room"), *characters = optional(json, "characters");
    return expect_object(json, root) &&
           expect_version(json_object_get(json, "version"), AT_KEY(root, "version"), SCENE_VERSION) &&
           (!bodies || expect_list(bodies, AT_KEY(root, "bodies"), TAC_MAX_BODIES)) &&
           (!players || expect_list(players, AT_KEY(root, "players"), TAC_MAX_PLAYERS)) &&
           (!room || schema_read_file(room, AT_KEY(root, "room"))) &&
           (!characters || expect_list(characters, AT_KEY(root, "characters"), SIZE_MAX)) &&
           (json_array_size(characters) == 0 ||
            refuse_at(AT_KEY(root, "characters"), TAC_ERROR_UNSUPPORTED, "this version of Tactus has no characters"));
}

static tac_scene *read_scene(const json_t *json, const location *root)
{
    if (!check_outline(json, root))
        return NULL;
    const json_t *bodies = json_object_get(json, "bodies"), *players = json_object_get(json, "players");

    /* The two lists of pointers follow the scene in its allocation. */
    tac_scene *scene = calloc(1, sizeof *scene + (json_array_size(bodies) + json_array_size(players)) * sizeof(void *));
    if (!scene) {
        fail_memory(root);
        return NULL;
    }
    void *body_list = scene + 1, *player_list = (char *)body_list + json_array_size(bodies) * sizeof(void *);
    scene->bodies = body_list;
    scene->players = player_list;
    scene->world = schema_read(&WORLD_SCHEMA, json, SCENE_KEYS, root);
    if (scene->world && read_named(bodies, &BODY_SCHEMA, body_list, &scene->body_count, AT_KEY(root, "bodies")) &&
        read_named(players, &PLAYER_SCHEMA, player_list, &scene->player_count, AT_KEY(root, "players")))
        return scene;
    tac_scene_destroy(scene);
    return NULL;
}

static tac_scene *read_stream(text_stream *stream, document *in)
{
    byte_array text = {0};
    json_t *json = stream_read_rest(stream, &text, in) ? syntax_parse(text.items, text.count, in) : NULL;
    array_free(&text);
    tac_scene *scene = json ? read_scene(json, AT_ROOT(in)) : NULL;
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
    const char *slash = strrchr(path, '/');
    text_format(folder, sizeof folder, "%.*s", slash ? (int)(slash - path + 1) : 0, path);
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
        free((void *)scene->players[i]);
    free((void *)scene->world);
    free(scene);
}

bool tac_body_def_to_json(const tac_body_def *def, tac_buffer *json, tac_error *error)
{
    *json = (tac_buffer){0};
    tac_body_def *copy = body_def_copy(def, error);
    if (!copy)
        return false;
    json_t *value = schema_write(&BODY_SCHEMA, copy);
    byte_array text = {0};
    bool ok = value && syntax_dump(value, &text) && array_push(&text, '\0');
    if (ok)
        *json = (tac_buffer){text.items, text.count - 1};
    else
        array_free(&text);
    json_decref(value);
    free(copy);
    return ok || error_memory(error);
}

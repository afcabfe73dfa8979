/* Every index from one of a file's lists into another, including those that only a renderer follows. */
#include "import/gltf/gltf.h"

#include <string.h>

/* A step of a path is a key; "[]", for each item of a list; or "*" and an ending, for each key that ends so. */
#define PATH(...) ((const char *const[]){__VA_ARGS__, NULL})
#define PRIMITIVES "meshes", "[]", "primitives", "[]"

typedef struct reference {
    const char *list;
    const char *const *path;
    bool local; /* the list is in the item that the path starts with */
    bool lenient;
} reference;

#define TO(target, ...)                                                                                                \
    {                                                                                                                  \
        .list = (target), .path = PATH(__VA_ARGS__)                                                                    \
    }

static const reference REFERENCES[] = {
    TO("scenes", "scene"),
    TO("nodes", "scenes", "[]", "nodes", "[]"),
    TO("nodes", "nodes", "[]", "children", "[]"),
    TO("meshes", "nodes", "[]", "mesh"),
    TO("skins", "nodes", "[]", "skin"),
    TO("cameras", "nodes", "[]", "camera"),
    TO("accessors", "nodes", "[]", "extensions", "EXT_mesh_gpu_instancing", "attributes", "*"),
    TO("accessors", PRIMITIVES, "attributes", "*"),
    TO("accessors", PRIMITIVES, "indices"),
    TO("accessors", PRIMITIVES, "targets", "[]", "*"),
    TO("materials", PRIMITIVES, "material"),
    TO("nodes", "skins", "[]", "joints", "[]"),
    TO("nodes", "skins", "[]", "skeleton"),
    TO("accessors", "skins", "[]", "inverseBindMatrices"),
    TO("nodes", "animations", "[]", "channels", "[]", "target", "node"),
    {.list = "samplers", .path = PATH("animations", "[]", "channels", "[]", "sampler"), .local = true},
    TO("accessors", "animations", "[]", "samplers", "[]", "input"),
    TO("accessors", "animations", "[]", "samplers", "[]", "output"),
    TO("textures", "materials", "[]", "*Texture", "index"),
    TO("textures", "materials", "[]", "pbrMetallicRoughness", "*Texture", "index"),
    TO("textures", "materials", "[]", "extensions", "*", "*Texture", "index"),
    TO("images", "textures", "[]", "source"),
    TO("images", "textures", "[]", "extensions", "*", "source"),
    TO("samplers", "textures", "[]", "sampler"),
    TO("bufferViews", "images", "[]", "bufferView"),
    TO("bufferViews", "accessors", "[]", "bufferView"),
    TO("bufferViews", "accessors", "[]", "sparse", "indices", "bufferView"),
    TO("bufferViews", "accessors", "[]", "sparse", "values", "bufferView"),
    TO("buffers", "bufferViews", "[]", "buffer"),
};

static bool ends_with(const char *text, const char *ending)
{
    return strlen(text) >= strlen(ending) && strcmp(text + strlen(text) - strlen(ending), ending) == 0;
}

/* Exporters of VRM 0.x may write -1 for an index that is absent, or keep extras among a morph target's accessors. */
static void drop_non_indices(json_t *object, const char *step)
{
    for (void *it = json_object_iter(object), *next; it; it = next) {
        next = json_object_iter_next(object, it);
        const json_t *value = json_object_iter_value(it);
        bool is_named = step[0] == '*' || strcmp(json_object_iter_key(it), step) == 0;
        if (is_named && (json_is_object(value) || json_number_value(value) == -1))
            json_object_del(object, json_object_iter_key(it));
    }
}

static bool follow(const reference *rule, size_t depth, json_t *json, const json_t *owner, const location *at)
{
    const char *step = rule->path[depth];
    uint32_t index;
    owner = rule->local && depth == 2 ? json : owner;
    if (!step)
        return read_index(json, json_object_get(owner, rule->list), rule->list, at, &index);

    bool ok = step[0] == '[' ? expect_list(json, at, SIZE_MAX) : expect_object(json, at);
    if (rule->lenient && !rule->path[depth + 1])
        drop_non_indices(json, step);
    if (step[0] == '[') {
        for (size_t i = 0; ok && i < json_array_size(json); i++)
            ok = follow(rule, depth + 1, json_array_get(json, i), owner, AT_INDEX(at, i));
    } else if (step[0] == '*') {
        for (void *it = json_object_iter(json); ok && it; it = json_object_iter_next(json, it))
            ok = !ends_with(json_object_iter_key(it), step + 1) ||
                 follow(rule, depth + 1, json_object_iter_value(it), owner, AT_KEY(at, json_object_iter_key(it)));
    } else if (json_object_get(json, step)) {
        ok = follow(rule, depth + 1, json_object_get(json, step), owner, AT_KEY(at, step));
    }
    return ok;
}

static bool check_length(const gltf *file, const char *list, size_t most)
{
    const json_t *json = json_object_get(file->json, list);
    return !json || expect_list(json, AT_KEY(&file->root, list), most);
}

bool gltf_check_references(const gltf *file)
{
    bool ok = check_length(file, "nodes", GLTF_MAX_NODES) && check_length(file, "buffers", GLTF_MAX_FILES) &&
              check_length(file, "images", GLTF_MAX_FILES);
    for (size_t i = 0; ok && i < COUNT_OF(REFERENCES); i++) {
        reference rule = REFERENCES[i];
        rule.lenient = gltf_extension(file->json, "VRM") != NULL;
        ok = follow(&rule, 0, file->json, file->json, &file->root);
    }
    return ok;
}

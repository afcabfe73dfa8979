#include "support/models.h"

#include "import/base64.h"
#include "import/gltf/gltf.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>

#define CUBE                                                                                                           \
    "'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}], 'accessors': [" CUBE_POSITIONS "," CUBE_INDICES "],"         \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}]"

// clang-format off
const char *const SAMPLE_MODELS[SAMPLE_MODEL_COUNT] = {
    TWO_BODIES,

    "'scene': 0, 'scenes': [{'nodes': [0, 1]}], 'extensionsUsed': ['EXT_mesh_gpu_instancing'],"
    "'nodes': [{'mesh': 0, 'scale': [1, -2, 1], 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 2}}}},"
    "  {'mesh': 1, 'skin': 0, 'children': [2]}, {'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0.5,1]}],"
    "'skins': [{'joints': [2]}], 'materials': [{'normalTexture': {'index': 0}}], 'textures': [{'source': 0}],"
    "'images': [{'uri': 'data:;base64,AAAA'}, {'uri': 'data:;base64,/9j/'}],"
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 5, 'material': 0}]},"
    "  {'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 3, 'WEIGHTS_0': 4}, 'indices': 1}]}],"
    "'accessors': [" CUBE_POSITIONS "," CUBE_INDICES ", {'componentType': 5126, 'type': 'VEC3', 'count': 1, 'sparse':"
    "  {'count': 1, 'indices': {'bufferView': 0, 'componentType': 5123}, 'values': {'bufferView': 0, 'byteOffset': 12}}},"
    "  {'componentType': 5121, 'type': 'VEC4', 'count': 8},"
    "  {'bufferView': 6, 'componentType': 5121, 'normalized': true, 'type': 'VEC4', 'count': 8}]",

    "'extensions': {'OMI_physics_body': {'physicsMaterials': [{'dynamicFriction': 0.2, 'restitution': 0.5}]},"
    SHAPES("{'type': 'cylinder', 'cylinder': {'radiusTop': 0.1, 'height': 1}}, {'type': 'convex', 'convex': {'mesh': 0}},"
           "{'type': 'trimesh', 'trimesh': {'mesh': 0}}, {'type': 'capsule', 'capsule': {'radius': 0.1}}") "}, 'nodes': ["
    "{'children': [1, 2, 3, 4], " PHYSICS(DYNAMIC(", 'centerOfMass': [0, 1, 0], 'inertiaDiagonal': [1, 2, 3],"
    "  'linearVelocity': [1, 0, 0], 'gravityFactor': 0.5") ", 'collider': {'shape': 0, 'physicsMaterial': 0}") "},"
    "{'rotation': [0, 0, 0.6, 0.8], " PHYSICS("'collider': {'shape': 1}") "}, {" PHYSICS("'collider': {'shape': 2}") "},"
    "{'scale': [2, 2, 2], " PHYSICS("'collider': {'shape': 3}") "}, {" PHYSICS("'trigger': {'shape': 0}") "}]",

    "'extensions': {'OMI_collider': {'colliders': [{'type': 'sphere', 'radius': 0.2}]}, 'OMI_physics_joint': {"
    "  'constraints': [{'linearAxes': [0], 'lowerLimit': -1, 'upperLimit': 2}, {'linearAxes': [1, 2], 'angularAxes': [0, 1, 2]}],"
    "  'physicsJoints': [{'drives': [{'type': 'linear', 'axis': 0, 'stiffness': 10, 'positionTarget': 1}]}]}}, 'nodes': ["
    "{'children': [1], " PHYSICS("'type': 'rigid', 'mass': 2") "}, {'extensions': {'OMI_collider': {'collider': 0}}},"
    "{'mesh': 0, " PHYSICS("'type': 'static'") "},"
    "{'extensions': {'OMI_physics_joint': {'constraints': [0, 1], 'nodeA': 0, 'nodeB': 2}}},"
    "{'extensions': {'OMI_physics_joint': {'joint': 0, 'connectedNode': 1}}}]",
};
// clang-format on

char model_warnings[4096];

const char *double_quoted(const char *text)
{
    static byte_array quoted;
    quoted.count = 0;
    assert_true(bytes_append(&quoted, text, strlen(text) + 1));
    for (char *quote = quoted.items; (quote = strchr(quote, '\''));)
        *quote = '"';
    return quoted.items;
}

static json_t *parse_members(const char *members)
{
    byte_array text = {0};
    assert_true(array_push(&text, '{') && bytes_append(&text, members, strlen(members)) && bytes_append(&text, "}", 2));
    json_error_t error;
    json_t *json = json_loads(double_quoted(text.items), 0, &error);
    array_free(&text);
    if (!json)
        fail_msg("column %d: %s", error.column, error.text);
    return json;
}

static void add_view(json_t *views, byte_array *bin, const void *data, size_t size, int stride)
{
    json_t *view = json_pack("{si si si}", "buffer", 0, "byteOffset", (int)bin->count, "byteLength", (int)size);
    json_array_append_new(views, stride ? with_key(view, "byteStride", json_integer(stride)) : view);
    assert_true(bytes_append(bin, data, size));
}

static json_t *make_views(byte_array *bin)
{
    static const uint8_t faces[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                      2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    float corners[8][3], woven[8][6] = {{0}};
    int16_t shorts[8][4] = {{0}};
    int8_t bytes[8][4] = {{0}};
    uint16_t middling[36];
    uint32_t wide[36];
    for (int i = 0; i < 36; i++)
        wide[i] = middling[i] = faces[i];
    for (int i = 0; i < 8; i++) {
        for (int axis = 0; axis < 3; axis++) {
            int far = i >> axis & 1;
            corners[i][axis] = woven[i][3 + axis] = far;
            shorts[i][axis] = far ? INT16_MAX : INT16_MIN;
            bytes[i][axis] = far ? INT8_MAX : INT8_MIN;
        }
    }
    json_t *views = json_array();
    add_view(views, bin, corners, sizeof corners, 0);
    add_view(views, bin, faces, sizeof faces, 0);
    add_view(views, bin, middling, sizeof middling, 0);
    add_view(views, bin, wide, sizeof wide, 0);
    add_view(views, bin, woven, sizeof woven, sizeof woven[0]);
    add_view(views, bin, shorts, sizeof shorts, sizeof shorts[0]);
    add_view(views, bin, bytes, sizeof bytes, sizeof bytes[0]);
    add_view(views, bin, (float[]){0, 5, 0, NAN}, 4 * sizeof(float), 0);
    return views;
}

static char *make_text(const char *changes, bool embedded, byte_array *bin)
{
    json_t *json = with_key(parse_members(CUBE), "bufferViews", make_views(bin)), *changed = parse_members(changes);
    json_t *data = base64_write(bin->items, bin->count), *buffer = json_pack("{si}", "byteLength", (int)bin->count);
    if (embedded)
        json_object_set_new(buffer, "uri",
                            json_sprintf("data:application/gltf-buffer;base64,%s", json_string_value(data)));
    json_object_set_new(json, "buffers", with_item(json_array(), buffer));
    json_object_update(json, changed);
    for (void *it = json_object_iter(changed); it; it = json_object_iter_next(changed, it))
        if (json_is_null(json_object_iter_value(it)))
            json_object_del(json, json_object_iter_key(it));
    char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(8));
    json_decref(json);
    json_decref(changed);
    json_decref(data);
    return text;
}

const char *model_text(const char *changes)
{
    static char *text;
    byte_array bin = {0};
    free(text);
    text = make_text(changes, true, &bin);
    array_free(&bin);
    return text;
}

byte_array model_glb(const char *changes)
{
    byte_array bin = {0}, glb = {0};
    char *text = make_text(changes, false, &bin);
    uint32_t length = (uint32_t)strlen(text), padded = (length + 3) / 4 * 4;
    uint32_t head[] = {GLB_MAGIC, 2, 28 + padded + (uint32_t)bin.count, padded, GLB_JSON};
    assert_true(bytes_append(&glb, head, sizeof head) && bytes_append(&glb, text, length) &&
                bytes_append(&glb, "   ", padded - length) &&
                bytes_append(&glb, (uint32_t[]){(uint32_t)bin.count, GLB_BIN}, 8) &&
                bytes_append(&glb, bin.items, bin.count));
    free(text);
    array_free(&bin);
    return glb;
}

static char scratch[] = "/tmp/tactus-models-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_write(const char *name, const char *text)
{
    static char path[256];
    if (!path[0])
        assert_true(mkdtemp(scratch) && atexit(remove_scratch) == 0);
    snprintf(path, sizeof path, "%s/%s", scratch, name);
    if (text) {
        FILE *file = fopen(path, "wb");
        assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
    }
    return path;
}

static void keep_warning(void *user, const char *message)
{
    (void)user;
    size_t used = strlen(model_warnings);
    snprintf(model_warnings + used, sizeof model_warnings - used, "%s\n", message);
}

tac_load_options model_options(void)
{
    model_warnings[0] = '\0';
    return TAC_DEF(tac_load_options, .warn = keep_warning);
}

static tac_model *try_loading(const char *changes, tac_error *error)
{
    const char *text = model_text(changes);
    tac_load_options options = model_options();
    options.no_files = true;
    return tac_model_parse(text, strlen(text), &options, error);
}

tac_model *load_model(const char *changes)
{
    tac_error error;
    tac_model *model = try_loading(changes, &error);
    assert_ok(model, &error);
    return model;
}

tac_body_list *place_model(const char *changes, tac_body_def body, float scale)
{
    tac_error error;
    tac_model *model = load_model(changes);
    body.struct_size = sizeof body;
    body.name = body.name ? body.name : "x";
    tac_body_list *list = tac_model_make_bodies(model, &TAC_DEF(tac_placement, .body = &body, .scale = scale), &error);
    tac_model_destroy(model);
    assert_ok(list, &error);
    return list;
}

void assert_model_refused(const char *changes, tac_error_code code, const char *part)
{
    tac_error error = {0};
    tac_model_destroy(try_loading(changes, &error));
    assert_contains(error.message, part);
    assert_int_equal(error.code, code);
}

/* The container, the version and the extensions. */
#include "import/gltf/gltf.h"

#include "import/stream.h"
#include "import/syntax.h"
#include "tactus/model.h"

#include <string.h>

/* Those that are read here, and those that only change the look and that three.js draws without a plug-in. */
static const char *const HARMLESS[] = {
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "EXT_materials_bump",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_roughness",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_texture_transform",
    NULL,
};

static bool split_glb(gltf *file, byte_span bytes, byte_span *text)
{
    const location *root = &file->root;
    if (bytes.size < GLB_HEADER_SIZE)
        return fail_at(root, "the file ends inside its header; was it cut short?");
    uint32_t version = gltf_uint(bytes.data + 4, 4), length = gltf_uint(bytes.data + 8, 4);
    if (version != GLB_VERSION)
        return refuse_at(root, TAC_ERROR_UNSUPPORTED, "is GLB version %u, but only version 2 can be read", version);
    if (length > bytes.size)
        return fail_at(root, "its header says %u bytes, but there are %zu; was it cut short?", length, bytes.size);
    if (length < bytes.size)
        warn_at(root, "the last %zu bytes are beyond the length in its header", bytes.size - length);

    for (size_t at = GLB_HEADER_SIZE, number = 0; at < length; number++) {
        size_t start = at + GLB_CHUNK_HEADER_SIZE;
        if (start > length || gltf_uint(bytes.data + at, 4) > length - start)
            return fail_at(root, "the chunk at byte %zu runs past the file's length of %u", at, length);
        byte_span chunk = {bytes.data + start, gltf_uint(bytes.data + at, 4)};
        uint32_t type = gltf_uint(bytes.data + at + 4, 4);
        if (number == 0 && type == GLB_JSON)
            *text = chunk;
        if (number == 1 && type == GLB_BIN)
            file->chunk = chunk;
        at = start + chunk.size;
    }

    /* Some exporters pad with zeros, where the standard asks for spaces. */
    while (text->size > 0 && text->data[text->size - 1] == '\0')
        text->size--;
    return text->data || fail_at(root, "its first chunk isn't JSON");
}

static bool parse(gltf *file, byte_span bytes)
{
    static const list_limit lists[] = {{"nodes", GLTF_MAX_NODES},
                                       {"buffers", GLTF_MAX_FILES},
                                       {"images", GLTF_MAX_FILES},
                                       {"meshes.*.primitives", GLTF_MAX_PRIMITIVES},
                                       {0}};
    document *in = file->root.in;
    byte_span chunk = {0};
    byte_array text = {0};
    if (bytes.size >= 4 && gltf_uint(bytes.data, 4) == GLB_MAGIC) {
        if (split_glb(file, bytes, &chunk))
            file->json = syntax_parse_within(lists, chunk.data, chunk.size, in);
    } else if (bytes.size > 2 * (size_t)MAX_TEXT_SIZE) { /* even as UTF-16 */
        refuse_at(&file->root, TAC_ERROR_LIMIT, "is longer than %d MiB", MAX_TEXT_MIB);
    } else if (stream_read_rest(&(text_stream){.next = bytes.data, .left = bytes.size}, &text, in)) {
        size_t first = syntax_leading_space(text.items, text.count);
        if (first < text.count && text.items[first] != '{')
            fail_at(&file->root, "is neither glTF nor GLB; export the model as glTF 2.0");
        else
            file->json = syntax_parse_within(lists, text.items, text.count, in);
    }
    array_free(&text);
    return file->json && expect_object(file->json, &file->root);
}

static bool check_version(const gltf *file)
{
    const json_t *asset = json_object_get(file->json, "asset"), *version = json_object_get(asset, "version");
    const char *least = json_string_value(json_object_get(asset, "minVersion"));
    const location *at = AT_KEY(&file->root, "asset");
    if (!json_is_string(version))
        return fail_expected(version, AT_KEY(at, "version"), "\"2.0\", as in every glTF file");
    const char *newer = least && strcmp(least, "2.0") != 0 ? least : NULL;
    if (newer || strncmp(json_string_value(version), "2.", 2) != 0)
        return refuse_at(at, TAC_ERROR_UNSUPPORTED, "needs glTF %.16s, but only 2.0 can be read",
                         newer ? newer : json_string_value(version));
    return true;
}

static bool check_names(const json_t *list, const location *at)
{
    if (list && !expect_list(list, at, GLTF_MAX_FILES))
        return false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *name = json_array_get(list, i);
        if (json_is_string(name) ? !check_text(json_string_value(name), TAC_NAME_SIZE, AT_INDEX(at, i))
                                 : !fail_expected(name, AT_INDEX(at, i), "an extension's name"))
            return false;
    }
    return true;
}

static bool check_extensions(const gltf *file, const char *const *readable)
{
    const json_t *required = json_object_get(file->json, "extensionsRequired");
    const location *at = AT_KEY(&file->root, "extensionsRequired");
    if (!check_names(json_object_get(file->json, "extensionsUsed"), AT_KEY(&file->root, "extensionsUsed")) ||
        !check_names(required, at))
        return false;
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (names_find(HARMLESS, name) < 0 && names_find(readable, name) < 0)
            return refuse_at(AT_INDEX(at, i), TAC_ERROR_UNSUPPORTED,
                             "needs %s, which Tactus can't read; export the model without it", name);
    }
    return true;
}

bool gltf_open(gltf *file, byte_span bytes, const char *const *readable, document *in)
{
    *file = (gltf){.root.in = in, .size = bytes.size};
    if (bytes.size > TAC_MAX_MODEL_SIZE)
        return refuse_at(&file->root, TAC_ERROR_LIMIT, "is longer than %zu MiB", TAC_MAX_MODEL_SIZE >> 20);
    return parse(file, bytes) && check_version(file) && check_extensions(file, readable) &&
           gltf_check_references(file) && gltf_load_buffers(file) && gltf_load_images(file) &&
           gltf_check_accessors(file) && gltf_link_nodes(file);
}

void gltf_close(gltf *file)
{
    for (size_t i = 0; i < file->owned.count; i++)
        free(file->owned.items[i]);
    array_free(&file->owned);
    array_free(&file->shown);
    json_decref(file->json);
}

void *gltf_allocate(gltf *file, size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    if (block && array_push(&file->owned, block))
        return block;
    free(block);
    fail_memory(&file->root);
    return NULL;
}

size_t gltf_count(const gltf *file, const char *list)
{
    return json_array_size(json_object_get(file->json, list));
}

json_t *gltf_item(const gltf *file, const char *list, size_t index)
{
    return json_array_get(json_object_get(file->json, list), index);
}

json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

uint32_t gltf_index(const json_t *json)
{
    return json ? (uint32_t)json_number_value(json) : GLTF_NONE;
}

uint32_t gltf_uint(const char *bytes, size_t size)
{
    uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | (unsigned char)bytes[size];
    return value;
}

bool read_index(const json_t *json, const json_t *list, const char *noun, const location *at, uint32_t *index)
{
    return read_uint(json, at, index) &&
           (*index < json_array_size(list) ||
            fail_at(at, "is %u, but the number of %s is %zu", *index, noun, json_array_size(list)));
}

bool optional_uint(const json_t *object, const char *key, const location *at, uint32_t *value)
{
    const json_t *json = json_object_get(object, key);
    return !json || read_uint(json, AT_KEY(at, key), value);
}

bool optional_bool(const json_t *object, const char *key, const location *at, bool *value)
{
    const json_t *json = json_object_get(object, key);
    return !json || read_bool(json, AT_KEY(at, key), value);
}

bool optional_float(const json_t *object, const char *key, const location *at, float *value)
{
    const json_t *json = json_object_get(object, key);
    return !json || read_float(json, AT_KEY(at, key), value);
}

bool optional_floats(const json_t *object, const char *key, const location *at, void *floats, size_t count)
{
    const json_t *json = json_object_get(object, key);
    return !json || read_floats(json, AT_KEY(at, key), floats, count);
}

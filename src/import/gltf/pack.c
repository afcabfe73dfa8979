/* Writes a file as one GLB. Nodes keep their indices, which is how a body's look names them. */
#include "import/gltf/gltf.h"

#include "import/base64.h"
#include "import/syntax.h"

#include <string.h>

/* One white pixel, which keeps a missing image's place in the list. */
#define BLANK_PNG "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg=="

/* A file that opened has plain data besides these. three.js refuses a mere mention of Draco without its decoder. */
#define DRACO "KHR_draco_mesh_compression"
static const char *const COMPRESSIONS[] = {DRACO, "EXT_meshopt_compression", "KHR_meshopt_compression", NULL};

static bool put(json_t *object, const char *key, json_t *value)
{
    return json_object_set_new(object, key, value) == 0;
}

static bool put_size(json_t *object, const char *key, size_t size)
{
    return put(object, key, json_integer((json_int_t)size));
}

/* glTF allows no empty list. */
static bool put_list(json_t *object, const char *key, json_t *list)
{
    if (!list || json_array_size(list) > 0)
        return put(object, key, list);
    json_decref(list);
    json_object_del(object, key);
    return true;
}

static bool pad(byte_array *bytes, char filler)
{
    while (bytes->count % 4 != 0)
        if (!array_push(bytes, filler))
            return false;
    return true;
}

static bool join_buffers(gltf *file, byte_array *bin)
{
    size_t count = gltf_count(file, "buffers"), *starts = gltf_allocate(file, count, sizeof *starts);
    bool ok = starts;
    for (size_t i = 0; ok && i < count; i++) {
        starts[i] = bin->count;
        ok = bytes_append(bin, file->buffers[i].data, file->buffers[i].size) && pad(bin, 0);
    }
    for (size_t i = 0; ok && i < gltf_count(file, "bufferViews"); i++) {
        json_t *view = gltf_item(file, "bufferViews", i);
        json_object_del(view, "extensions");
        ok = put_size(view, "buffer", 0) &&
             put_size(view, "byteOffset", starts[file->views[i].buffer] + file->views[i].offset);
    }
    return ok;
}

static bool embed_image(gltf *file, size_t index, byte_array *bin)
{
    const gltf_image *image = &file->images[index];
    json_t *json = gltf_item(file, "images", index);
    size_t start = bin->count;
    if (!(image->missing ? base64_decode(BLANK_PNG, bin) : bytes_append(bin, image->bytes.data, image->bytes.size)))
        return false;
    if (!json_object_get(file->json, "bufferViews") && !put(file->json, "bufferViews", json_array()))
        return false;
    json_t *views = json_object_get(file->json, "bufferViews"), *view = json_object();
    json_object_del(json, "uri");
    return json_array_append_new(views, view) == 0 && put_size(view, "buffer", 0) &&
           put_size(view, "byteOffset", start) && put_size(view, "byteLength", bin->count - start) && pad(bin, 0) &&
           put_size(json, "bufferView", json_array_size(views) - 1) &&
           put(json, "mimeType", json_string(image->missing ? "image/png" : image->type));
}

static bool shows_missing_image(const gltf *file, const json_t *use)
{
    const json_t *index = json_object_get(use, "index");
    const json_t *texture = json_is_integer(index) ? gltf_item(file, "textures", json_integer_value(index)) : NULL;
    uint32_t source = gltf_index(json_object_get(texture, "source"));
    return source != GLTF_NONE && file->images[source].missing;
}

/* A material is better without a texture than with the wrong one: white would bend every normal. */
static void drop_missing_textures(const gltf *file, json_t *object)
{
    for (void *it = json_object_iter(object), *next; it; it = next) {
        next = json_object_iter_next(object, it);
        const char *key = json_object_iter_key(it);
        if (strstr(key, "Texture") && shows_missing_image(file, json_object_iter_value(it)))
            json_object_del(object, key);
        else
            drop_missing_textures(file, json_object_iter_value(it));
    }
}

static bool embed_images(gltf *file, byte_array *bin)
{
    for (size_t i = 0; i < gltf_count(file, "materials"); i++)
        drop_missing_textures(file, gltf_item(file, "materials", i));
    for (size_t i = 0; i < gltf_count(file, "images"); i++)
        if ((file->images[i].type || file->images[i].missing) && !embed_image(file, i, bin))
            return false;
    return true;
}

static bool drop_compression(gltf *file)
{
    for (size_t i = 0; i < gltf_count(file, "meshes"); i++) {
        const json_t *primitives = json_object_get(gltf_item(file, "meshes", i), "primitives");
        for (size_t j = 0; j < json_array_size(primitives); j++)
            json_object_del(json_object_get(json_array_get(primitives, j), "extensions"), DRACO);
    }
    json_t *kept = json_array();
    for (size_t i = 0; i < gltf_count(file, "extensionsUsed"); i++) {
        json_t *name = gltf_item(file, "extensionsUsed", i);
        if (names_find(COMPRESSIONS, json_string_value(name)) < 0)
            kept = with_item(kept, json_incref(name));
    }
    return put_list(file->json, "extensionsUsed", kept);
}

static bool name_scene(gltf *file)
{
    if (gltf_count(file, "scenes") == 0) {
        json_t *roots = json_array();
        for (size_t i = 0; i < gltf_count(file, "nodes"); i++)
            if (file->nodes[i].parent == GLTF_NONE)
                roots = with_item(roots, json_integer((json_int_t)i));
        if (!put(file->json, "scenes", with_item(json_array(), with_key(json_object(), "nodes", roots))))
            return false;
    }
    return json_object_get(file->json, "scene") || put_size(file->json, "scene", 0);
}

static bool name_buffer(gltf *file, size_t size)
{
    json_t *buffers = json_array();
    if (size > 0)
        buffers = with_item(buffers, with_key(json_object(), "byteLength", json_integer((json_int_t)size)));
    return put_list(file->json, "buffers", buffers);
}

static bool write_word(byte_array *glb, size_t word)
{
    const unsigned char bytes[] = {word & 0xFF, word >> 8 & 0xFF, word >> 16 & 0xFF, word >> 24 & 0xFF};
    return bytes_append(glb, bytes, sizeof bytes);
}

static bool write_chunk(byte_array *glb, uint32_t type, const byte_array *bytes)
{
    return bytes->count == 0 ||
           (write_word(glb, bytes->count) && write_word(glb, type) && bytes_append(glb, bytes->items, bytes->count));
}

bool gltf_pack(gltf *file, byte_array *glb)
{
    byte_array text = {0}, bin = {0};
    bool ok = join_buffers(file, &bin) && embed_images(file, &bin) && name_buffer(file, bin.count) &&
              drop_compression(file) && name_scene(file) && syntax_dump(file->json, &text) && pad(&text, ' ');
    size_t size = GLB_HEADER_SIZE + (bin.count > 0 ? 2 : 1) * GLB_CHUNK_HEADER_SIZE + text.count + bin.count;
    ok = ok && array_reserve(glb, size) && write_word(glb, GLB_MAGIC) && write_word(glb, GLB_VERSION) &&
         write_word(glb, size) && write_chunk(glb, GLB_JSON, &text) && write_chunk(glb, GLB_BIN, &bin);
    array_free(&text);
    array_free(&bin);
    return ok || fail_memory(&file->root);
}

#include "server/thumbnail.h"

#include <jansson.h>
#include <string.h>

enum {
    JSON_SIZE_AT = 12,
    JSON_AT = 20,
    CHUNK_HEAD = 8,
    SIGNATURE_SIZE = 3,
};

/* Each of these gives NULL or zero for what is missing or of another type. */
static const json_t *item_of(const json_t *root, const char *list, const json_t *index)
{
    if (!json_is_integer(index) || json_integer_value(index) < 0)
        return NULL;
    return json_array_get(json_object_get(root, list), (size_t)json_integer_value(index));
}

static const json_t *meta_of(const json_t *root, const char *extension, const char *key)
{
    const json_t *vrm = json_object_get(json_object_get(root, "extensions"), extension);
    return json_object_get(json_object_get(vrm, "meta"), key);
}

static size_t size_of(const json_t *object, const char *key)
{
    json_int_t value = json_integer_value(json_object_get(object, key));
    return value > 0 ? (size_t)value : 0;
}

/* VRM 1.0 names an image, and 0.x a texture. */
static const json_t *find_view(const json_t *root)
{
    const json_t *index = meta_of(root, "VRMC_vrm", "thumbnailImage");
    if (!index)
        index = json_object_get(item_of(root, "textures", meta_of(root, "VRM", "texture")), "source");
    return item_of(root, "bufferViews", json_object_get(item_of(root, "images", index), "bufferView"));
}

thumbnail thumbnail_find(const char *glb, size_t size)
{
    if (size < JSON_AT)
        return (thumbnail){0};
    size_t json_size = 0;
    for (int i = 0; i < 4; i++)
        json_size |= (size_t)(unsigned char)glb[JSON_SIZE_AT + i] << 8 * i;
    size_t buffer = JSON_AT + json_size + CHUNK_HEAD;
    if (buffer > size)
        return (thumbnail){0};

    json_t *root = json_loadb(glb + JSON_AT, json_size, 0, NULL);
    const json_t *view = find_view(root);
    size_t offset = size_of(view, "byteOffset"), length = size_of(view, "byteLength");
    bool inside = size_of(view, "buffer") == 0 && offset <= size - buffer && length <= size - buffer - offset;
    json_decref(root);
    if (!inside || length < SIGNATURE_SIZE)
        return (thumbnail){0};

    const char *picture = glb + buffer + offset;
    bool is_jpeg = memcmp(picture, "\xff\xd8\xff", SIGNATURE_SIZE) == 0;
    bool is_png = memcmp(picture, "\x89PN", SIGNATURE_SIZE) == 0;
    return is_jpeg || is_png ? (thumbnail){buffer + offset, length, is_jpeg} : (thumbnail){0};
}

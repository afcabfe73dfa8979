/* Buffers, their views, and images: the bytes that a file holds or names. */
#include "import/gltf/gltf.h"

#include "import/base64.h"
#include "import/files.h"
#include "tactus/model.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define SCHEME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-."
#define OUTSIDE "\"%.100s\" lies outside the model's folder"

enum {
    MIN_STRIDE = 4,
    MAX_STRIDE = 252,
};

typedef enum fetched {
    FETCH_REFUSED,
    FETCH_MISSING,
    FETCH_DONE,
} fetched;

static bool decode_data(const char *uri, byte_array *bytes, const location *at)
{
    const char *marker = ";base64,", *start = strstr(uri, marker);
    if (!start || !base64_is_valid(start + strlen(marker)))
        return fail_at(at, "its data isn't whole Base64");
    return base64_decode(start + strlen(marker), bytes) || fail_memory(at);
}

/* Exporters also leave a bare % as it is, and write Windows' backslashes. */
static bool decode_path(const char *uri, char path[PATH_MAX], const location *at)
{
    size_t length = 0;
    for (; *uri; uri++) {
        char letter = *uri;
        if (letter == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            letter = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 2;
        }
        if (!letter || length == PATH_MAX - 1)
            return fail_at(at, "is no file's name");
        path[length++] = (char)(letter == '\\' ? '/' : letter);
    }
    path[length] = '\0';
    return true;
}

static bool climbs_out(const char *path)
{
    for (int depth = 0; *path; path += *path == '/') {
        size_t length = strcspn(path, "/");
        bool up = length == 2 && strncmp(path, "..", 2) == 0, stays = length == 0 || (length == 1 && *path == '.');
        depth += up ? -1 : !stays;
        if (depth < 0)
            return true;
        path += length;
    }
    return false;
}

/* By the text alone, so that the answer says nothing of which files exist elsewhere. */
static bool check_uri(const char *uri, char path[PATH_MAX], const location *at)
{
    size_t scheme = strspn(uri, SCHEME_LETTERS);
    bool has_drive = scheme == 1 && uri[scheme] == ':';
    if ((uri[scheme] == ':' && !has_drive) || strncmp(uri, "//", 2) == 0)
        return fail_at(at, "\"%.100s\" is a URL; a model's files must be in its folder", uri);
    return decode_path(uri, path, at) &&
           (!(has_drive || path[0] == '/' || climbs_out(path)) || fail_at(at, OUTSIDE, uri));
}

static fetched read_beside(gltf *file, const char *uri, byte_array *bytes, const location *at)
{
    char path[PATH_MAX] = "", found[PATH_MAX], folder[PATH_MAX];
    if (!check_uri(uri, path, at))
        return FETCH_REFUSED;
    if (at->in->options.no_files) {
        fail_at(at, "\"%.100s\" is a separate file, which can't be read here; export the model as one .glb", uri);
        return FETCH_MISSING;
    }
    if (!file_find(path, found, at) || !file_find(".", folder, at))
        return FETCH_MISSING;
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(found, folder, length) != 0 || (found[length] && found[length] != '/')) {
        fail_at(at, OUTSIDE ", through a link", uri);
        return FETCH_REFUSED;
    }
    bool ok = file_read_whole(found, TAC_MAX_MODEL_SIZE - file->size, bytes, at);
    file->size += bytes->count;
    return ok ? FETCH_DONE : FETCH_REFUSED;
}

/* The document's error says why, unless it is done. */
static fetched fetch(gltf *file, const json_t *json, byte_span *span, const location *at)
{
    const char *uri = json_string_value(json);
    byte_array bytes = {0};
    fetched result = FETCH_REFUSED;
    if (!uri || !uri[0])
        fail_expected(json, at, "a file's name or a data: URI");
    else if (!array_reserve(&file->owned, file->owned.count + 1))
        fail_memory(at);
    else if (strncasecmp(uri, "data:", strlen("data:")) != 0)
        result = read_beside(file, uri, &bytes, at);
    else if (decode_data(uri, &bytes, at))
        result = FETCH_DONE;
    if (bytes.items)
        file->owned.items[file->owned.count++] = bytes.items;
    *span = (byte_span){bytes.items, bytes.count};
    return result;
}

static bool read_length(const json_t *json, const location *at, uint32_t *length)
{
    return expect_object(json, at) && read_uint(json_object_get(json, "byteLength"), AT_KEY(at, "byteLength"), length);
}

static bool load_buffer(gltf *file, size_t index, const location *at)
{
    const json_t *json = gltf_item(file, "buffers", index), *uri = json_object_get(json, "uri");
    byte_span *buffer = &file->buffers[index];
    uint32_t length;
    if (!read_length(json, at, &length))
        return false;
    if (!uri && index == 0 && file->chunk.data)
        *buffer = file->chunk;
    else if ((uri || length > 0) && fetch(file, uri, buffer, AT_KEY(at, "uri")) != FETCH_DONE)
        return false;
    if (buffer->size < length)
        return fail_at(at, "should have %u bytes, but has %zu; was it cut short?", length, buffer->size);
    buffer->size = length;
    return true;
}

static bool load_view(gltf *file, size_t index, const location *at)
{
    const json_t *json = gltf_item(file, "bufferViews", index);
    gltf_view *view = &file->views[index];
    uint32_t length;
    if (!read_length(json, at, &length) ||
        !read_uint(json_object_get(json, "buffer"), AT_KEY(at, "buffer"), &view->buffer) ||
        !optional_uint(json, "byteOffset", at, &view->offset) || !optional_uint(json, "byteStride", at, &view->stride))
        return false;
    byte_span buffer = file->buffers[view->buffer];
    uint64_t end = (uint64_t)view->offset + length;
    if (length == 0)
        return fail_at(at, "is empty");
    if (end > buffer.size)
        return fail_at(at, "ends at byte %ju, but its buffer has %zu", (uintmax_t)end, buffer.size);
    if (view->stride != 0 && (view->stride < MIN_STRIDE || view->stride > MAX_STRIDE))
        return fail_at(AT_KEY(at, "byteStride"), "must be from %d to %d, but is %u", MIN_STRIDE, MAX_STRIDE,
                       view->stride);
    view->bytes = (byte_span){buffer.data + view->offset, length};
    return true;
}

bool gltf_load_buffers(gltf *file)
{
    size_t buffers = gltf_count(file, "buffers"), views = gltf_count(file, "bufferViews");
    file->buffers = gltf_allocate(file, buffers, sizeof *file->buffers);
    file->views = gltf_allocate(file, views, sizeof *file->views);
    bool ok = file->buffers && file->views;
    for (size_t i = 0; ok && i < buffers; i++)
        ok = load_buffer(file, i, AT_ITEM(file, "buffers", i));
    for (size_t i = 0; ok && i < views; i++)
        ok = load_view(file, i, AT_ITEM(file, "bufferViews", i));
    return ok;
}

static const char *image_type(byte_span bytes)
{
    static const struct {
        const char *type, *sign;
        size_t at;
    } kinds[] = {
        {"image/png", "\x89PNG", 0},  {"image/jpeg", "\xFF\xD8\xFF", 0}, {"image/webp", "WEBP", 8},
        {"image/avif", "ftypavi", 4}, {"image/ktx2", "\xABKTX 20", 0},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t length = strlen(kinds[i].sign);
        if (bytes.size >= kinds[i].at + length && memcmp(bytes.data + kinds[i].at, kinds[i].sign, length) == 0)
            return kinds[i].type;
    }
    return NULL;
}

static bool load_image(gltf *file, size_t index, const location *at)
{
    const json_t *json = gltf_item(file, "images", index), *uri = json_object_get(json, "uri");
    gltf_image *image = &file->images[index];
    if (!uri && json_object_get(json, "bufferView"))
        return true;

    /* The cause is caught apart from the document's error, since it may be only a warning. */
    tac_error cause = {0};
    document apart = {.options = at->in->options, .error = &cause};
    apart.options.name = NULL;
    fetched result = fetch(file, uri, &image->bytes, AT_ROOT(&apart));
    if (result == FETCH_REFUSED)
        return refuse_at(at, cause.code, "%s", cause.message);
    image->type = image->bytes.data ? image_type(image->bytes) : NULL;
    image->missing = !image->type;
    if (image->missing)
        warn_at(at, "is left out: %s", result == FETCH_MISSING ? cause.message : "it isn't PNG, JPEG, WebP or AVIF");
    return true;
}

bool gltf_load_images(gltf *file)
{
    size_t count = gltf_count(file, "images");
    file->images = gltf_allocate(file, count, sizeof *file->images);
    bool ok = file->images;
    for (size_t i = 0; ok && i < count; i++)
        ok = load_image(file, i, AT_KEY(AT_ITEM(file, "images", i), "uri"));
    return ok;
}

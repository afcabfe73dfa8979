#include "import/clip/keys.h"

#include "base/error.h"
#include "import/base64.h"
#include "import/files.h"
#include "import/stream.h"
#include "import/syntax.h"

#include <string.h>

enum {
    STORED_VERSION = 1,
};

static const char *const FORMATS[] = {"BVH", "VRMA", NULL};

static tac_clip *read_either(byte_span bytes, document *in)
{
    if (bytes.size >= 4 && gltf_uint(bytes.data, 4) == GLB_MAGIC)
        return vrma_read_clip(bytes, in);
    byte_array text = {0};
    tac_clip *clip = NULL;
    if (stream_read_rest(&(text_stream){.next = bytes.data, .left = bytes.size}, &text, in)) {
        size_t first = syntax_leading_space(text.items, text.count);
        if (first == text.count)
            fail_at(AT_ROOT(in), "is empty");
        else
            clip = text.items[first] == '{' ? vrma_read_clip(bytes, in) : bvh_read_clip(&text, in);
    }
    array_free(&text);
    return clip;
}

tac_clip *tac_clip_parse(const void *data, size_t size, const tac_load_options *options, tac_error *error)
{
    document in;
    return document_open(&in, options, "clip", error) ? read_either((byte_span){data, data ? size : 0}, &in) : NULL;
}

tac_clip *tac_clip_load(const char *path, const tac_load_options *options, tac_error *error)
{
    document in;
    if (!path || !path[0]) {
        error_set(error, TAC_ERROR_INVALID, "the clip's path is empty");
        return NULL;
    }
    if (!document_open(&in, options, path, error))
        return NULL;

    /* The caller names the clip itself, so the options' folder and `no_files` don't apply to that. */
    document caller = {.error = error};
    char found[PATH_MAX], folder[PATH_MAX];
    byte_array bytes = {0};
    tac_clip *clip = NULL;
    if (file_find(path, found, AT_ROOT(&caller)) && file_read_whole(found, MAX_TEXT_SIZE, &bytes, AT_ROOT(&in))) {
        file_folder(found, folder);
        in.options.folder = folder;
        clip = read_either((byte_span){bytes.items, bytes.count}, &in);
    }
    array_free(&bytes);
    return clip;
}

tac_clip *tac_clip_retain(const tac_clip *clip)
{
    tac_clip *shared = (tac_clip *)clip;
    if (shared)
        atomic_fetch_add(&shared->users, 1);
    return shared;
}

void tac_clip_release(const tac_clip *clip)
{
    tac_clip *shared = (tac_clip *)clip;
    if (!shared || atomic_fetch_sub(&shared->users, 1) > 1)
        return;
    json_decref(shared->written);
    array_free(&shared->keys);
    free(shared);
}

const tac_clip_info *tac_clip_get_info(const tac_clip *clip)
{
    return &clip->info;
}

_Atomic(json_t *) *clip_written(const tac_clip *clip)
{
    return &((tac_clip *)clip)->written;
}

json_t *clip_write(const tac_clip *clip)
{
    json_t *bones = json_array(), *expressions = json_array();
    for (size_t i = 0; i < clip->info.bone_count; i++)
        bones = with_item(bones, json_string(BONE_NAMES[clip->bones[i]]));
    for (size_t i = 0; i < clip->info.expression_count; i++)
        expressions = with_item(expressions, json_string(EXPRESSION_NAMES[clip->expressions[i]]));
    json_t *json = with_key(json_object(), "version", json_integer(STORED_VERSION));
    json = with_key(json, "format", json_string(clip->info.format));
    json = with_key(json, "frames", json_integer((json_int_t)clip->info.frame_count));
    json = with_key(with_key(json, "bones", bones), "expressions", expressions);
    return with_key(json, "keys", base64_write(clip->keys.items, clip->keys.count));
}

/* The rows are in the order of `names`, so the list must be. */
static bool read_set(const json_t *json, const char *key, const char *const *names, const location *at, uint64_t *set)
{
    const json_t *list = json_object_get(json, key);
    *set = 0;
    bool ok = expect_list(list, AT_KEY(at, key), BONES);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        int found = names_find(names, json_string_value(json_array_get(list, i)));
        if (found < 0 || *set >> found)
            return fail_expected(json_array_get(list, i), AT_INDEX(AT_KEY(at, key), i), "a known name, in order");
        *set |= BONE_BIT(found);
    }
    return ok;
}

tac_clip *clip_read(const json_t *json, const location *at)
{
    const json_t *format = json_object_get(json, "format"), *keys = json_object_get(json, "keys");
    int kind = names_find(FORMATS, json_string_value(format));
    uint64_t bones, expressions;
    uint32_t frames;
    if (!expect_object(json, at) ||
        !expect_version(json_object_get(json, "version"), AT_KEY(at, "version"), STORED_VERSION) ||
        !read_uint(json_object_get(json, "frames"), AT_KEY(at, "frames"), &frames) ||
        !read_set(json, "bones", BONE_NAMES, at, &bones) ||
        !read_set(json, "expressions", EXPRESSION_NAMES, at, &expressions))
        return NULL;
    if (kind < 0) {
        fail_expected(format, AT_KEY(at, "format"), "\"BVH\" or \"VRMA\"");
        return NULL;
    }
    if (!json_is_string(keys) || !base64_is_valid(json_string_value(keys))) {
        fail_expected(keys, AT_KEY(at, "keys"), "base64");
        return NULL;
    }
    tac_clip *clip = clip_create(FORMATS[kind], bones, (uint32_t)expressions, at);
    if (clip && (base64_decode(json_string_value(keys), &clip->keys) || fail_memory(at)) &&
        clip_check_keys(clip, AT_KEY(at, "keys"))) {
        clip->info.frame_count = frames;
        return clip;
    }
    tac_clip_release(clip);
    return NULL;
}

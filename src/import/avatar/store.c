#include "import/avatar/store.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "import/avatar/saved.h"
#include "import/files.h"
#include "import/syntax.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define SKIN_SUFFIX ".skin"
#define EDITS_SUFFIX ".edits.json"
#define EDITS_FORMAT "tactus skin edits"

enum {
    EDITS_VERSION = 1,
    MAX_STORED_SIZE = 16 << 20,
    MAX_SET_ASIDE = 100,
};

/* A cached skin is this, and then the packed field. */
typedef struct cache_header {
    char magic[12];
    uint32_t version;
    uint64_t seal;
} cache_header;

static void path_in(const char *store, const tac_avatar *avatar, const char *suffix, char path[PATH_MAX])
{
    text_format(path, PATH_MAX, "%s/%s%s", store, avatar->asset, suffix);
}

/* The seal covers the skeleton too, so a field is never used with bones that were read differently. */
static cache_header header_for(const tac_avatar *avatar, const char *packed, size_t size)
{
    uint64_t seal = hash_bytes(HASH_START, avatar->asset, sizeof avatar->asset);
    seal = hash_bytes(seal, avatar->bones.rest, sizeof avatar->bones.rest);
    return (cache_header){"tactus skin", SKIN_VERSION, hash_bytes(seal, packed, size)};
}

skin *store_find_skin(const tac_avatar *avatar, const location *at)
{
    if (!at->in->options.store)
        return NULL;
    char path[PATH_MAX];
    path_in(at->in->options.store, avatar, SKIN_SUFFIX, path);
    byte_array bytes = {0};
    skin *field = NULL;
    if (file_read_whole(path, MAX_STORED_SIZE, &bytes, AT_ROOT(&(document){.error = NULL})) &&
        bytes.count > sizeof(cache_header)) {
        const char *packed = bytes.items + sizeof(cache_header);
        size_t size = bytes.count - sizeof(cache_header);
        cache_header expected = header_for(avatar, packed, size);
        if (memcmp(&expected, bytes.items, sizeof expected) == 0)
            field = skin_unpack(&avatar->bones, packed, size, NULL);
    }
    array_free(&bytes);
    return field;
}

void store_keep_skin(const tac_avatar *avatar, const location *at)
{
    if (!at->in->options.store)
        return;
    char path[PATH_MAX];
    path_in(at->in->options.store, avatar, SKIN_SUFFIX, path);
    byte_array bytes = {0};
    cache_header header = {0};
    tac_error cause;
    if (bytes_append(&bytes, &header, sizeof header) && skin_pack(avatar->field, &bytes)) {
        header = header_for(avatar, bytes.items + sizeof header, bytes.count - sizeof header);
        memcpy(bytes.items, &header, sizeof header);
        if (!file_replace(path, bytes.items, bytes.count, AT_ROOT(&(document){.error = &cause})))
            warn_at(at, "its skin will be measured again next time: %s", cause.message);
    }
    array_free(&bytes);
}

static bool read_edits(const char *path, stroke_list *strokes, tac_error *error)
{
    document in = {.options.name = path, .error = error};
    const location *root = AT_ROOT(&in);
    byte_array text = {0};
    json_t *json =
        file_read_whole(path, MAX_STORED_SIZE, &text, root) ? syntax_parse(text.items, text.count, &in) : NULL;
    bool ok = json && expect_object(json, root) &&
              expect_version(json_object_get(json, "version"), AT_KEY(root, "version"), EDITS_VERSION) &&
              strokes_read(json_object_get(json, "strokes"), strokes, AT_KEY(root, "strokes"));
    json_decref(json);
    array_free(&text);
    if (!ok)
        array_free(strokes);
    return ok;
}

bool store_find_edits(const tac_avatar *avatar, stroke_list *strokes, const location *at)
{
    if (!at->in->options.store)
        return true;
    char path[PATH_MAX];
    tac_error cause;
    path_in(at->in->options.store, avatar, EDITS_SUFFIX, path);
    if (access(path, F_OK) != 0 || read_edits(path, strokes, &cause))
        return true;
    if (cause.code == TAC_ERROR_MEMORY)
        return fail_memory(at);
    warn_at(at, "the edits to its skin are left out: %s", cause.message);
    return true;
}

/* Edits that this version can't read are still somebody's work. */
static bool set_aside_if_unreadable(const char *path, const location *at)
{
    stroke_list strokes = {0};
    bool harmless = access(path, F_OK) != 0 || read_edits(path, &strokes, NULL);
    array_free(&strokes);
    for (int i = 1; !harmless && i <= MAX_SET_ASIDE; i++) {
        char aside[PATH_MAX];
        text_format(aside, sizeof aside, "%s.unread-%d", path, i);
        if (access(aside, F_OK) != 0)
            return rename(path, aside) == 0 || fail_system(at, "can't be set aside", errno);
    }
    return harmless || refuse_at(at, TAC_ERROR_IO, "can't be read, and there is no name left to set it aside under");
}

bool tac_avatar_store_edits(const tac_avatar *avatar, const char *store, tac_error *error)
{
    if (!store || !store[0])
        return error_set(error, TAC_ERROR_INVALID, "the store's path is empty");
    char path[PATH_MAX];
    path_in(store, avatar, EDITS_SUFFIX, path);
    document out = {.options.name = path, .error = error};
    json_t *json = with_key(json_object(), "format", json_string(EDITS_FORMAT));
    json = with_key(json, "version", json_integer(EDITS_VERSION));
    json = with_key(json, "strokes", strokes_write(&avatar->strokes));
    byte_array text = {0};
    bool ok = ((json && syntax_dump(json, &text) && array_push(&text, '\n')) || error_memory(error)) &&
              set_aside_if_unreadable(path, AT_ROOT(&out)) && file_replace(path, text.items, text.count, AT_ROOT(&out));
    array_free(&text);
    json_decref(json);
    return ok;
}

#include "import/assets.h"

#include "import/avatar/saved.h"
#include "import/clip/clip.h"
#include "import/files.h"
#include "import/scan/measured.h"
#include "import/scan/scan.h"

#include <string.h>

/* An avatar or a clip never changes, so it keeps its JSON for every later save, on any thread. Takes over `made`. */
static json_t *keep_written(_Atomic(json_t *) *kept, json_t *made)
{
    json_t *first = NULL;
    if (made && !atomic_compare_exchange_strong(kept, &first, made))
        json_decref(made);
    return json_incref(*kept);
}

static const void *load_avatar(const char *path, const tac_load_options *options, tac_error *error)
{
    return path[0] ? tac_avatar_load(path, options, error) : tac_avatar_load_builtin(options, error);
}

static const void *read_avatar(const json_t *json, const location *at)
{
    return avatar_read_saved(json, at);
}

static json_t *write_avatar(const void *avatar)
{
    _Atomic(json_t *) *kept = &((tac_avatar *)avatar)->written;
    return keep_written(kept, *kept ? NULL : avatar_write_saved(avatar));
}

static void retain_avatar(const void *avatar)
{
    tac_avatar_retain(avatar);
}

static void release_avatar(const void *avatar)
{
    tac_avatar_release(avatar);
}

static const void *builtin_avatar(tac_error *error)
{
    return avatar_builtin(error);
}

const asset_kind AVATAR_ASSET = {load_avatar, read_avatar, write_avatar, retain_avatar, release_avatar, builtin_avatar};

static const void *load_clip(const char *path, const tac_load_options *options, tac_error *error)
{
    return tac_clip_load(path, options, error);
}

static const void *read_clip(const json_t *json, const location *at)
{
    return clip_read(json, at);
}

static json_t *write_clip(const void *clip)
{
    _Atomic(json_t *) *kept = clip_written(clip);
    return keep_written(kept, *kept ? NULL : clip_write(clip));
}

static void retain_clip(const void *clip)
{
    tac_clip_retain(clip);
}

static void release_clip(const void *clip)
{
    tac_clip_release(clip);
}

const asset_kind CLIP_ASSET = {load_clip, read_clip, write_clip, retain_clip, release_clip, NULL};

static const void *load_room(const char *path, const tac_load_options *options, tac_error *error)
{
    return tac_room_load(path, options, error);
}

static const void *read_room(const json_t *json, const location *at)
{
    return scan_read_room(json, at);
}

static json_t *write_room(const void *room)
{
    return measured_write_room(room);
}

static void retain_room(const void *room)
{
    tac_room_retain(room);
}

static void release_room(const void *room)
{
    tac_room_release(room);
}

const asset_kind ROOM_ASSET = {load_room, read_room, write_room, retain_room, release_room, NULL};

void asset_cache_free(asset_cache *cache)
{
    for (size_t i = 0; i < cache->all.count; i++) {
        cache->all.items[i].kind->release(cache->all.items[i].asset);
        free(cache->all.items[i].path);
    }
    array_free(&cache->all);
}

static const void *load_once(const asset_kind *kind, const char *path, const char *name, const location *at)
{
    asset_cache *cache = at->in->assets;
    for (size_t i = 0; cache && i < cache->all.count; i++) {
        const held_asset *known = &cache->all.items[i];
        if (known->kind == kind && strcmp(known->path, path) == 0) {
            kind->retain(known->asset);
            return known->asset;
        }
    }
    tac_error cause;
    tac_load_options options = TAC_DEF(tac_load_options, .name = name, .warn = warn_at_location, .user = (void *)at,
                                       .store = at->in->options.store);
    held_asset made = {kind, kind->load(path, &options, &cause), NULL};
    if (!made.asset)
        refuse_at(at, cause.code, "%s", cause.message);
    if (!made.asset || !cache)
        return made.asset;

    made.path = strdup(path);
    if (made.path && array_push(&cache->all, made)) {
        kind->retain(made.asset);
        return made.asset;
    }
    free(made.path);
    kind->release(made.asset);
    fail_memory(at);
    return NULL;
}

const void *asset_read(const asset_kind *kind, const json_t *json, const location *at)
{
    if (json_is_object(json))
        return kind->read(json, at);
    const char *name = json_string_value(json);
    if (kind->builtin && (!json || (name && strcmp(name, "builtin") == 0)))
        return load_once(kind, "", NULL, at);
    char found[PATH_MAX];
    return file_read_path(json, found, at) ? load_once(kind, found, name, at) : NULL;
}

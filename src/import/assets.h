/* Avatars, clips and rooms as a definition holds them. In JSON one is a path, or the object that a saved world has. */
#ifndef TAC_IMPORT_ASSETS_H
#define TAC_IMPORT_ASSETS_H

#include "base/array.h"
#include "import/document.h"

typedef struct asset_kind {
    const void *(*load)(const char *path, const tac_load_options *options, tac_error *error);
    const void *(*read)(const json_t *json, const location *at);
    json_t *(*write)(const void *asset); /* perhaps shared, so it must not be changed */
    void (*retain)(const void *asset);
    void (*release)(const void *asset);
    const void *(*builtin)(tac_error *error); /* borrowed; NULL for a kind that has none */
} asset_kind;

extern const asset_kind AVATAR_ASSET, CLIP_ASSET, ROOM_ASSET;

typedef struct held_asset {
    const asset_kind *kind;
    const void *asset;
    char *path; /* empty for the built-in one */
} held_asset;

/* The files that a document has named, so that each is read once. A zeroed one is empty. */
typedef struct asset_cache {
    ARRAY(held_asset) all;
} asset_cache;

void asset_cache_free(asset_cache *cache);

/* For the caller to release. NULL, or "builtin", reads the built-in one. */
const void *asset_read(const asset_kind *kind, const json_t *json, const location *at);

#endif

/* The models that clients draw, each kept in memory as one GLB file under its hash. Any thread may use these. */
#ifndef APP_SERVER_ASSETS_H
#define APP_SERVER_ASSETS_H

#include "tactus/model.h"
#include "wire/messages.h"

#include <stdatomic.h>

#define ASSETS_SERVER_LIMITS 4 /* all rooms together have this many times the limit of one */

typedef struct assets assets;

typedef struct asset {
    struct asset *next;
    atomic_int owners;
    atomic_int holders; /* places that need it, since a reset brings it back */
    bool unused;
    char hash[ASSET_HASH_SIZE];
    size_t size;
    char glb[];
} asset;

/* Reads the scene's models. `limit` is the most bytes of others that a room keeps. */
assets *assets_create(const tac_scene *scene, size_t limit, tac_error *error);

/* For one room: it has the scene's models through `scene`, which is kept, and others of its own within that limit. */
assets *assets_create_own(assets *scene, tac_error *error);
void assets_destroy(assets *self);

/* Keeps a copy, unless it has one. If it needs the space, it forgets the models that are marked as unused. */
bool assets_add(assets *self, const tac_model_info *model, tac_error *error);

/* The same, but past the limit if need be, and it stays until it is let go of. NULL on failure. */
asset *assets_hold(assets *self, const char *hash, const char *glb, size_t size, tac_error *error);
void asset_let_go(asset *item);

/* Marks as unused those that no body in the world names. */
void assets_mark_unused(assets *self, const tac_world *world);

/* NULL if there is none. It lasts until it is released, even if it is forgotten meanwhile. */
asset *assets_find(assets *self, const char *hash);

/* Allowed for NULL. */
void asset_release(asset *item);

#endif

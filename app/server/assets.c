#include "server/assets.h"

#include "wire/failure.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct assets {
    size_t limit;
    assets *scene;        /* NULL if these are the scene's, which never change */
    atomic_size_t lent;   /* bytes, in all that have this as their scene */
    pthread_mutex_t lock; /* guards the rest; never held while a model is copied */
    asset *items;
};

static asset *find_in(const assets *self, const char *hash)
{
    asset *item = self->items;
    while (item && strcmp(item->hash, hash) != 0)
        item = item->next;
    return item;
}

static asset *find(const assets *self, const char *hash)
{
    asset *item = find_in(self, hash);
    return item || !self->scene ? item : find_in(self->scene, hash);
}

static bool fits_server(const assets *self, size_t size)
{
    return (self->scene->lent + size) / ASSETS_SERVER_LIMITS <= self->limit;
}

static bool fits(const assets *self, size_t size)
{
    if (!fits_server(self, size))
        return false;
    for (const asset *item = self->items; item; item = item->next)
        size += item->size;
    return size <= self->limit;
}

static void link_asset(assets *self, asset *item)
{
    item->next = self->items;
    self->items = item;
    if (self->scene)
        self->scene->lent += item->size;
}

static void unlink_asset(assets *self, asset **link)
{
    asset *item = *link;
    *link = item->next;
    if (self->scene)
        self->scene->lent -= item->size;
    asset_release(item);
}

static void forget_unused(assets *self)
{
    for (asset **link = &self->items; *link;) {
        asset *item = *link;
        if (item->unused && item->holders == 0)
            unlink_asset(self, link);
        else
            link = &item->next;
    }
}

static asset *make_asset(const char *hash, const char *glb, size_t size, tac_error *error)
{
    asset *item = malloc(sizeof *item + size);
    if (!item) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *item = (asset){.owners = 1, .size = size};
    snprintf(item->hash, sizeof item->hash, "%s", hash);
    memcpy(item->glb, glb, size);
    return item;
}

bool assets_add(assets *self, const tac_model_info *model, tac_error *error)
{
    asset *item = make_asset(model->asset, model->glb, model->glb_size, error);
    if (!item)
        return false;
    bool from_scene = !self->scene;

    pthread_mutex_lock(&self->lock);
    bool known = find(self, item->hash) != NULL;
    if (!known && !from_scene && !fits(self, item->size))
        forget_unused(self);
    bool added = !known && (from_scene || fits(self, item->size));
    if (added)
        link_asset(self, item);
    pthread_mutex_unlock(&self->lock);

    if (!added)
        free(item);
    if (!known && !added && model->glb_size <= self->limit && !fits_server(self, model->glb_size))
        return failure(error, TAC_ERROR_LIMIT, "the server's rooms have no more memory for added models");
    return known || added ||
           failure(error, TAC_ERROR_LIMIT, "the room keeps at most %zu MiB of added models: reset the props first",
                   self->limit >> 20);
}

/* A body whose model can't be read is still drawn, from its colliders. */
static void read_scene_model(assets *self, const tac_look *look)
{
    tac_error error;
    tac_model *model = tac_model_load(look->path, NULL, &error);
    if (!model || !assets_add(self, tac_model_get_info(model), &error))
        fprintf(stderr, "tactus: a model won't be drawn: %s\n", error.message);
    else if (!find(self, look->asset))
        fprintf(stderr, "tactus: a model won't be drawn: %s isn't the asset that its body names\n", look->path);
    tac_model_destroy(model);
}

static assets *create(assets *scene, size_t limit, tac_error *error)
{
    assets *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->limit = limit;
    self->scene = scene;
    pthread_mutex_init(&self->lock, NULL);
    return self;
}

assets *assets_create_own(assets *scene, tac_error *error)
{
    return create(scene, scene->limit, error);
}

assets *assets_create(const tac_scene *scene, size_t limit, tac_error *error)
{
    assets *self = create(NULL, limit, error);
    for (size_t i = 0; self && i < scene->body_count; i++) {
        const tac_look *look = scene->bodies[i]->look;
        if (look && look->path && look->asset && !find(self, look->asset))
            read_scene_model(self, look);
    }
    return self;
}

void assets_destroy(assets *self)
{
    if (!self)
        return;
    while (self->items)
        unlink_asset(self, &self->items);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

asset *assets_hold(assets *self, const char *hash, const char *glb, size_t size, tac_error *error)
{
    asset *made = make_asset(hash, glb, size, error);
    if (!made)
        return NULL;
    pthread_mutex_lock(&self->lock);
    asset *item = find(self, hash);
    if (!item) {
        if (!fits(self, size))
            forget_unused(self);
        link_asset(self, item = made);
    }
    item->holders++;
    pthread_mutex_unlock(&self->lock);
    if (item != made)
        free(made);
    return item;
}

void asset_let_go(asset *item)
{
    item->holders--;
}

void assets_mark_unused(assets *self, const tac_world *world)
{
    pthread_mutex_lock(&self->lock);
    for (asset *item = self->items; item; item = item->next)
        item->unused = true;
    for (tac_body body = tac_body_next(world, (tac_body){0}); body.generation; body = tac_body_next(world, body)) {
        const tac_look *look = tac_body_get_def(world, body)->look;
        asset *item = look && look->asset ? find_in(self, look->asset) : NULL;
        if (item)
            item->unused = false;
    }
    pthread_mutex_unlock(&self->lock);
}

asset *assets_find(assets *self, const char *hash)
{
    pthread_mutex_lock(&self->lock);
    asset *item = find(self, hash);
    if (item)
        item->owners++;
    pthread_mutex_unlock(&self->lock);
    return item;
}

void asset_release(asset *item)
{
    if (item && --item->owners == 0)
        free(item);
}

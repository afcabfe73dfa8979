#include "server/belongings/estate.h"

#include "server/assets.h"
#include "server/parcel.h"
#include "wire/failure.h"

#include <ctype.h>
#include <stdlib.h>

struct estate {
    estate_def def;
    worker *runner;
    wardrobe *avatars;
    assets *models;
    struct lobby *_Atomic rooms;
    char scene_name[PLACE_NAME_SIZE];
};

estate *estate_create(const estate_def *def, tac_error *error)
{
    estate *self = malloc(sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *self = (estate){.def = *def, .runner = worker_create(error)};
    const wardrobe_def avatars = {def->scene,        def->data_folder, def->store,
                                  def->avatar_space, self->runner,     def->saved};
    self->avatars = self->runner ? wardrobe_create(&avatars, error) : NULL;
    self->models = self->avatars ? assets_create(def->scene, def->model_memory, error) : NULL;
    file_name_get_stem(def->scene_path, "Scene", self->scene_name, sizeof self->scene_name);
    self->scene_name[0] = (char)toupper((unsigned char)self->scene_name[0]);
    if (self->models)
        return self;
    estate_destroy(self);
    return NULL;
}

void estate_stop(estate *self)
{
    if (self)
        worker_stop(self->runner);
}

void estate_destroy(estate *self)
{
    if (!self)
        return;
    worker_destroy(self->runner);
    wardrobe_destroy(self->avatars);
    assets_destroy(self->models);
    free(self);
}

const estate_def *estate_get_def(const estate *self)
{
    return &self->def;
}

wardrobe *estate_get_wardrobe(const estate *self)
{
    return self->avatars;
}

worker *estate_get_worker(const estate *self)
{
    return self->runner;
}

assets *estate_get_models(const estate *self)
{
    return self->models;
}

const char *estate_get_scene_name(const estate *self)
{
    return self->scene_name;
}

void estate_set_lobby(estate *self, struct lobby *rooms)
{
    self->rooms = rooms;
}

struct lobby *estate_get_lobby(const estate *self)
{
    return self->rooms;
}

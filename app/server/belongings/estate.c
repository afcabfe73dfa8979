#include "server/belongings/estate.h"

#include "wire/failure.h"

#include <stdlib.h>

struct estate {
    estate_def def;
    worker *runner;
    wardrobe *avatars;
};

estate *estate_create(const estate_def *def, tac_error *error)
{
    estate *self = malloc(sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *self = (estate){.def = *def, .runner = worker_create(error)};
    const wardrobe_def avatars = {def->scene, def->data_folder, def->store, def->avatar_space, self->runner};
    self->avatars = self->runner ? wardrobe_create(&avatars, error) : NULL;
    if (self->avatars)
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

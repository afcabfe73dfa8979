/* The inside of a tac_model. */
#ifndef TAC_IMPORT_MODEL_MODEL_H
#define TAC_IMPORT_MODEL_MODEL_H

#include "import/files.h"
#include "import/model/blueprint.h"
#include "import/sha256.h"
#include "tactus/model.h"

struct tac_model {
    tac_model_info info;
    blueprint plan;
    byte_array glb;
    char name[PATH_MAX]; /* for messages */
    char path[PATH_MAX];
    char asset[SHA256_TEXT_SIZE];
    json_t *used; /* owns the strings of `extensions` */
    ARRAY(const char *) extensions;
};

/* Each item is a copy as defs.h makes them. A zeroed one is empty. */
typedef ARRAY(const tac_body_def *) body_defs;

void body_defs_free(body_defs *bodies);

/* Appends to `bodies`, also when it fails. `placement` is a whole struct. */
bool model_place(tac_model *model, const tac_placement *placement, body_defs *bodies, const location *at);

/* Of these parts, at a density in kg/m3. Fails with zero. */
float mass_from_density(const tac_part *parts, size_t count, float density, const location *at);

#endif

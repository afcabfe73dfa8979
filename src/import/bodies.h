/* A body as a scene or a spawn command writes it, where a model may stand for its shape and a density for its mass. */
#ifndef TAC_IMPORT_BODIES_H
#define TAC_IMPORT_BODIES_H

#include "import/model/model.h"
#include "tactus/command.h"

/* The models that a document has named, so that each is read once. A zeroed one is empty. */
typedef ARRAY(tac_model *) model_cache;

void model_cache_free(model_cache *models);

/* What all the bodies of a scene or of a line come to. A small file can ask for a large model many times over. */
typedef struct body_totals {
    size_t points; /* of hulls, and one for each part */
    size_t joints;
} body_totals;

/* Adds a body, which may be NULL, and fails past a limit. */
bool body_totals_add(body_totals *totals, const tac_body_def *body, const location *at);

/* Appends one body or more, also when it fails. */
bool bodies_read(const json_t *json, model_cache *models, body_defs *bodies, const location *at);

typedef ARRAY(const tac_command *) command_list;

/* Appends a command of any kind; for a spawn, one for each of its bodies. */
bool commands_read(const json_t *json, model_cache *models, command_list *commands, const location *at);

/* If the document may name no files, refuses a look's path anywhere in the value: a server would go and read it. */
bool check_look_paths(const json_t *json, const location *at);

#endif

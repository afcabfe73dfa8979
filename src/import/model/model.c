#include "import/model/model.h"

#include "base/error.h"
#include "base/sized.h"
#include "base/text.h"
#include "import/model/omi.h"
#include "import/tables.h"

#include <string.h>

/* Most things are hollow or light. The range keeps a prop steady under a hand, and light enough for one to lift. */
#define USUAL_DENSITY 300.0f
#define LIGHTEST_GUESS 0.05f
#define HEAVIEST_GUESS 8.0f

static const char *const PHYSICS[] = {OMI_BODY, OMI_SHAPE, OMI_JOINT, OMI_COLLIDER, NULL};

static bool list_extensions(tac_model *model, const gltf *file)
{
    model->used = json_incref(json_object_get(file->json, "extensionsUsed"));
    for (size_t i = 0; i < json_array_size(model->used); i++) {
        const char *name = json_string_value(json_array_get(model->used, i));
        if (strstr(name, "physics") && names_find(PHYSICS, name) < 0)
            warn_at(AT_ITEM(file, "extensionsUsed", i), "%s is ignored", name);
        if (!array_push(&model->extensions, name))
            return fail_memory(&file->root);
    }
    return true;
}

static void describe(tac_model *model)
{
    const blueprint *plan = &model->plan;
    sha256_text(model->glb.items, model->glb.count, model->asset);
    model->info = (tac_model_info){
        .path = model->path[0] ? model->path : NULL,
        .glb = model->glb.items,
        .glb_size = model->glb.count,
        .asset = model->asset,
        .low = plan->extent.low,
        .high = plan->extent.high,
        .triangle_count = plan->triangle_count,
        .body_count = plan->bodies.count,
        .moving_count = plan->bodies.count - plan->static_count,
        .joint_count = plan->joints.count,
        .extensions = model->extensions.items,
        .extension_count = model->extensions.count,
    };
}

static tac_model *read_model(byte_span bytes, const char *path, document *in)
{
    tac_model *model = calloc(1, sizeof *model);
    if (!model) {
        fail_memory(AT_ROOT(in));
        return NULL;
    }
    text_copy(model->name, sizeof model->name, in->options.name);
    text_copy(model->path, sizeof model->path, path);
    gltf file;
    bool ok = gltf_open(&file, bytes, PHYSICS, in) && list_extensions(model, &file) &&
              blueprint_read(&model->plan, &file) && gltf_pack(&file, &model->glb);
    gltf_close(&file);
    if (!ok) {
        tac_model_destroy(model);
        return NULL;
    }
    describe(model);
    return model;
}

tac_model *tac_model_parse(const void *data, size_t size, const tac_load_options *options, tac_error *error)
{
    document in;
    return document_open(&in, options, "model", error) ? read_model((byte_span){data, data ? size : 0}, NULL, &in)
                                                       : NULL;
}

tac_model *tac_model_load(const char *path, const tac_load_options *options, tac_error *error)
{
    document in;
    char found[PATH_MAX], folder[PATH_MAX];
    byte_array bytes = {0};
    tac_model *model = NULL;
    if (document_open(&in, options, path, error) &&
        file_read_given(path, "model", TAC_MAX_MODEL_SIZE, found, &bytes, &in)) {
        file_folder(found, folder);
        in.options.folder = folder;
        model = read_model((byte_span){bytes.items, bytes.count}, found, &in);
    }
    array_free(&bytes);
    return model;
}

void tac_model_destroy(tac_model *model)
{
    if (!model)
        return;
    blueprint_free(&model->plan);
    array_free(&model->glb);
    array_free(&model->extensions);
    json_decref(model->used);
    free(model);
}

const tac_model_info *tac_model_get_info(const tac_model *model)
{
    return &model->info;
}

void body_defs_free(body_defs *bodies)
{
    for (size_t i = 0; i < bodies->count; i++)
        free((void *)bodies->items[i]);
    array_free(bodies);
}

tac_body_list *tac_model_make_bodies(tac_model *model, const tac_placement *placement, tac_error *error)
{
    document in = {.options.name = model->name, .error = error};
    const location *root = AT_ROOT(&in);
    tac_placement whole;
    body_defs bodies = {0};
    tac_body_list *list = malloc(sizeof *list);
    if (!list) {
        fail_memory(root);
    } else if (!sized_read(&whole, sizeof whole, placement)) {
        fail_at(root, "the placement has no struct_size: make it with TAC_DEF");
    } else if (model_place(model, &whole, &bodies, root)) {
        *list = (tac_body_list){bodies.items, bodies.count};
        return list;
    }
    body_defs_free(&bodies);
    free(list);
    return NULL;
}

void tac_body_list_destroy(tac_body_list *list)
{
    if (list)
        body_defs_free(&(body_defs){.items = (const tac_body_def **)list->bodies, .count = list->count});
    free(list);
}

float tac_model_default_mass(tac_model *model, float scale, tac_error *error)
{
    float mass = 0;
    for (size_t i = 0; i < model->plan.bodies.count; i++)
        mass += model->plan.bodies.items[i].mass;
    if (mass > 0)
        return body_key_clamp("mass", mass);
    tac_body_def any = TAC_DEF(tac_body_def, .name = "model", .mass = 1);
    tac_body_list *list = tac_model_make_bodies(model, &TAC_DEF(tac_placement, .body = &any, .scale = scale), error);
    if (list)
        mass = clamp(USUAL_DENSITY * parts_volume(list->bodies[0]->parts, list->bodies[0]->part_count), LIGHTEST_GUESS,
                     HEAVIEST_GUESS);
    tac_body_list_destroy(list);
    return mass;
}

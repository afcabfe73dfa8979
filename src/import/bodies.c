#include "import/bodies.h"

#include "import/defs.h"
#include "import/tables.h"

#include <string.h>

enum {
    MAX_ALL_POINTS = 4000000,
    MAX_ALL_JOINTS = 32768,
};

static const char *const OTHER_KEYS[] = {"density", NULL};

void model_cache_free(model_cache *models)
{
    for (size_t i = 0; i < models->count; i++)
        tac_model_destroy(models->items[i]);
    array_free(models);
}

bool body_totals_add(body_totals *totals, const tac_body_def *body, const location *at)
{
    for (size_t i = 0; body && i < body->part_count; i++)
        totals->points += 1 + body->parts[i].point_count;
    totals->joints += body ? body->joint_count : 0;
    if (totals->points > MAX_ALL_POINTS)
        return refuse_at(at, TAC_ERROR_LIMIT, "come to more than %d parts and points of hulls", MAX_ALL_POINTS);
    return totals->joints <= MAX_ALL_JOINTS ||
           refuse_at(at, TAC_ERROR_LIMIT, "come to more than %d joints", MAX_ALL_JOINTS);
}

static tac_model *find_model(const json_t *json, model_cache *models, const location *at)
{
    char found[PATH_MAX];
    if (!file_read_path(json, found, at))
        return NULL;
    for (size_t i = 0; i < models->count; i++)
        if (strcmp(models->items[i]->path, found) == 0)
            return models->items[i];

    tac_error cause;
    tac_load_options options =
        TAC_DEF(tac_load_options, .name = json_string_value(json), .warn = warn_at_location, .user = (void *)at);
    tac_model *model = tac_model_load(found, &options, &cause);
    if (!model) {
        refuse_at(at, cause.code, "%s", cause.message);
        return NULL;
    }

    /* Bodies need only its hash, and a scene may have many large models. */
    array_free(&model->glb);
    model->info.glb = NULL;
    if (array_push(models, model))
        return model;
    tac_model_destroy(model);
    fail_memory(at);
    return NULL;
}

static bool read_positive(const json_t *object, const char *key, const location *at, float *value)
{
    return optional_float(object, key, at, value) && (!json_object_get(object, key) || *value > 0 ||
                                                      fail_at(AT_KEY(at, key), "must be above 0, but is %g", *value));
}

static json_t *any_shape(void)
{
    return with_key(json_object(), "sphere", json_integer(1));
}

/* Reads the body with `shape` for its own. It is given a mass if it has none, since the real one isn't known yet. */
static tac_body_def *read_keys(const json_t *json, json_t *shape, const location *at)
{
    json_t *changed = with_key(copy_object(json), "shape", shape);
    if (!json_object_get(json, "mass"))
        changed = with_key(changed, "mass", json_integer(1));
    tac_body_def *def = changed ? schema_read(&BODY_SCHEMA, changed, OTHER_KEYS, at) : NULL;
    if (!changed)
        fail_memory(at);
    json_decref(changed);
    return def;
}

/* Undoes the filling in of a default, so that the model's own value can stand. */
static float as_given(const json_t *json, const char *key, float value)
{
    return !json_object_get(json, key) ? 0 : value != 0 ? value : TAC_ZERO;
}

static bool read_modelled(const json_t *json, model_cache *models, body_defs *bodies, const location *at)
{
    const json_t *shape = json_object_get(json, "shape");
    const location *at_shape = AT_KEY(at, "shape");
    tac_placement placement = TAC_DEF(tac_placement);
    warn_unknown_keys(shape, at_shape, (const char *[]){"model", "scale", NULL});
    tac_body_def *def = read_keys(json, any_shape(), at);
    if (!def)
        return false;
    def->parts = NULL;
    def->mass = as_given(json, "mass", def->mass);
    def->friction = as_given(json, "friction", def->friction);
    def->restitution = as_given(json, "restitution", def->restitution);
    def->gravity_scale = as_given(json, "gravity_scale", def->gravity_scale);
    placement.body = def;

    bool ok = read_positive(shape, "scale", at_shape, &placement.scale) &&
              read_positive(json, "density", at, &placement.density);
    tac_model *model = ok ? find_model(json_object_get(shape, "model"), models, AT_KEY(at_shape, "model")) : NULL;
    ok = model && model_place(model, &placement, bodies, at);
    free(def);
    return ok;
}

static tac_body_def *read_by_density(const json_t *json, const location *at)
{
    float density = 0;
    if (!read_positive(json, "density", at, &density))
        return NULL;
    if (json_object_get(json, "mass")) {
        fail_at(at, "has both a \"mass\" and a \"density\"");
        return NULL;
    }
    tac_body_def *def = read_keys(json, json_incref(json_object_get(json, "shape")), at);
    if (def)
        def->mass = mass_from_density(def->parts, def->part_count, density, at);
    if (def && def->mass > 0)
        return def;
    free(def);
    return NULL;
}

bool bodies_read(const json_t *json, model_cache *models, body_defs *bodies, const location *at)
{
    const json_t *shape = json_object_get(json, "shape"), *parts = json_object_get(shape, "parts");
    const json_t *model = json_object_get(shape, "model");
    location named = *at;
    named.name = json_string_value(json_object_get(json, "name"));
    if (model && !json_is_null(model))
        return read_modelled(json, models, bodies, &named);
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (json_is_string(json_object_get(json_array_get(parts, i), "model")))
            return fail_at(AT_INDEX(AT_KEY(AT_KEY(&named, "shape"), "parts"), i),
                           "a model must be a body's whole shape, and can't be one of its parts");

    tac_body_def *def = shape && json_object_get(json, "density") ? read_by_density(json, &named)
                                                                  : schema_read(&BODY_SCHEMA, json, OTHER_KEYS, at);
    if (def && (array_push(bodies, def) || fail_memory(at)))
        return true;
    free(def);
    return false;
}

static bool add_command(command_list *commands, tac_command *command, const location *at)
{
    if (command && (array_push(commands, command) || fail_memory(at)))
        return true;
    command_free(command);
    return false;
}

bool commands_read(const json_t *json, model_cache *models, command_list *commands, const location *at)
{
    const json_t *body = json_object_get(json, "body");
    const char *verb = json_string_value(json_object_get(json, "do"));
    if (!verb || strcmp(verb, COMMAND_SCHEMA.kinds[TAC_COMMAND_SPAWN].name) != 0 || !json_is_object(body))
        return add_command(commands, schema_read(&COMMAND_SCHEMA, json, NULL, at), at);

    /* The command's other keys are read with a stand-in for its body. */
    json_t *stand_in = with_key(with_key(json_object(), "name", json_string("body")), "shape", any_shape());
    json_t *changed = with_key(copy_object(json), "body", stand_in);
    if (!changed)
        return fail_memory(at);
    tac_command *spawn = schema_read(&COMMAND_SCHEMA, changed, NULL, at);
    body_defs bodies = {0};
    bool ok = spawn && bodies_read(body, models, &bodies, AT_KEY(at, "body"));
    for (size_t i = 0; ok && i < bodies.count; i++) {
        spawn->body_def = bodies.items[i];
        ok = add_command(commands, schema_copy(&COMMAND_SCHEMA, spawn, at), at);
    }
    body_defs_free(&bodies);
    free(spawn);
    json_decref(changed);
    return ok;
}

bool check_look_paths(const json_t *json, const location *at)
{
    if (!at->in->options.no_files)
        return true;
    if (json_is_string(json_object_get(json_object_get(json, "look"), "path")))
        return fail_at(AT_KEY(AT_KEY(at, "look"), "path"), "a file can't be named here");
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!check_look_paths(json_array_get(json, i), AT_INDEX(at, i)))
            return false;
    for (void *it = json_object_iter((json_t *)json); it; it = json_object_iter_next((json_t *)json, it))
        if (!check_look_paths(json_object_iter_value(it), AT_KEY(at, json_object_iter_key(it))))
            return false;
    return true;
}

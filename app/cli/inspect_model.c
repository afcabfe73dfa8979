#include "cli/inspect.h"

#include <math.h>

/* In metres. A prop beyond it was probably made in other units. */
#define LARGEST_PROP 20.0f

/* What a scene gets by naming the file alone. */
typedef struct prop {
    const tac_model_info *info;
    tac_body_list *list;
    tac_vec3 size;
    float mass;
} prop;

static size_t count_hulls(const tac_body_def *body)
{
    size_t hulls = 0;
    for (size_t i = 0; i < body->part_count; i++)
        hulls += body->parts[i].kind == TAC_PART_HULL;
    return hulls;
}

static void print_prop(const prop *item, const char *name)
{
    const tac_model_info *info = item->info;
    printf("%s: a prop of %.3g x %.3g x %.3g m, with %zu triangles\nDefault mass: %.3g kg\nBodies: %zu\n", name,
           item->size.x, item->size.y, item->size.z, info->triangle_count, item->mass, item->list->count);
    for (size_t i = 0; i < item->list->count; i++) {
        const tac_body_def *body = item->list->bodies[i];
        printf("  %s: hulls: %zu, other parts: %zu, ", body->name, count_hulls(body),
               body->part_count - count_hulls(body));
        if (body->mass > 0)
            printf("%g kg\n", body->mass);
        else
            printf("static\n");
    }
    printf("Joints: %zu\nExtensions:", info->joint_count);
    for (size_t i = 0; i < info->extension_count; i++)
        printf("%s %s", i > 0 ? "," : "", info->extensions[i]);
    printf("%s\n", info->extension_count > 0 ? "" : " none");
}

static void write_prop(jtext *json, const prop *item)
{
    const tac_model_info *info = item->info;
    jtext_vec3(jtext_key(json, "size"), item->size);
    jtext_vec3(jtext_key(json, "low"), info->low);
    jtext_uint(jtext_key(json, "triangles"), info->triangle_count);
    jtext_float(jtext_key(json, "default_mass"), item->mass);
    jtext_string(jtext_key(json, "asset"), info->asset);

    size_t hulls = 0;
    jtext_open(jtext_key(json, "bodies"), '[');
    for (size_t i = 0; i < item->list->count; i++) {
        const tac_body_def *body = item->list->bodies[i];
        jtext_open(json, '{');
        jtext_string(jtext_key(json, "name"), body->name);
        jtext_float(jtext_key(json, "mass"), body->mass);
        jtext_uint(jtext_key(json, "parts"), body->part_count);
        jtext_uint(jtext_key(json, "hulls"), count_hulls(body));
        jtext_uint(jtext_key(json, "joints"), body->joint_count);
        jtext_close(json, '}');
        hulls += count_hulls(body);
    }
    jtext_close(json, ']');
    jtext_uint(jtext_key(json, "hulls"), hulls);
    jtext_uint(jtext_key(json, "joints"), info->joint_count);
    jtext_open(jtext_key(json, "extensions"), '[');
    for (size_t i = 0; i < info->extension_count; i++)
        jtext_string(json, info->extensions[i]);
    jtext_close(json, ']');
}

static void warn_of_size(inspection *job, tac_vec3 size)
{
    char message[sizeof job->error.message];
    float longest = fmaxf(size.x, fmaxf(size.y, size.z));
    snprintf(message, sizeof message, "%s: is %g m long; if its unit isn't the metre, give it a \"scale\"",
             job->file.name, longest);
    if (longest > LARGEST_PROP)
        inspect_warn(job, message);
}

bool inspect_model(inspection *job)
{
    tac_model *model = file_read_model(&job->file, inspect_warn, job, &job->error);
    if (!model)
        return false;
    const tac_model_info *info = tac_model_get_info(model);
    prop item = {.info = info,
                 .size = {info->high.x - info->low.x, info->high.y - info->low.y, info->high.z - info->low.z}};
    warn_of_size(job, item.size);

    tac_placement placement = TAC_DEF(tac_placement, .body = &TAC_DEF(tac_body_def, .name = "NAME"));
    item.list = tac_model_make_bodies(model, &placement, &job->error);
    item.mass = item.list ? tac_model_default_mass(model, 1, &job->error) : 0;
    bool sound = item.list && item.mass > 0;
    if (sound && job->as_json)
        write_prop(&job->json, &item);
    else if (sound)
        print_prop(&item, job->file.name);
    tac_body_list_destroy(item.list);
    tac_model_destroy(model);
    return sound;
}

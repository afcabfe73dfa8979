/* Sorts a file's nodes into bodies. A body is a node with a motion, or a collider under no other body, with all that is
 * below it; and the meshes that are left over are one more. */
#include "import/model/blueprint.h"

#include "base/text.h"
#include "import/model/omi.h"

typedef struct sorting {
    gltf *file;
    ARRAY(body_plan) found; /* the first is for what is left over */
    uint32_t *owners;       /* each node's, in `found` and at the end in the blueprint */
    bool *ghostly;          /* the node is, or is part of, a trigger */
    bool *outlined;         /* of each body: the file gives it colliders */
    bool scenery_outlined;  /* so for some static body */
} sorting;

static affine into_body(const body_plan *body)
{
    return affine_from_pose(pose_inverse(body->frame), VEC3_ONE);
}

static bool begin_body(sorting *job, uint32_t node, const omi_node *role)
{
    const location *at = AT_ITEM(job->file, "nodes", node);
    if (job->found.count > MAX_MODEL_BODIES)
        return refuse_at(at, TAC_ERROR_LIMIT, "brings the model to more than %d bodies", MAX_MODEL_BODIES);
    body_plan body = {.node = node, .frame = affine_pose(job->file->nodes[node].world)};
    text_copy(body.label, sizeof body.label,
              json_string_value(json_object_get(gltf_item(job->file, "nodes", node), "name")));
    document silent = {0};
    if (!check_text(body.label, sizeof body.label, AT_ROOT(&silent)))
        text_format(body.label, sizeof body.label, "node%u", node);
    job->owners[node] = (uint32_t)job->found.count;
    return (!role->has_motion || omi_read_motion(job->file, &body)) &&
           (array_push(&job->found, body) || fail_memory(at));
}

static bool sort_node(sorting *job, uint32_t node)
{
    const gltf_node *own = &job->file->nodes[node];
    const location *at = AT_ITEM(job->file, "nodes", node);
    omi_node role;
    if (!omi_read_node(job->file, node, &role))
        return false;
    bool is_root = own->parent == GLTF_NONE, in_trigger = !is_root && job->ghostly[own->parent];
    job->owners[node] = is_root ? 0 : job->owners[own->parent];
    job->ghostly[node] = role.is_trigger || (in_trigger && !role.has_motion && !role.is_collider);
    if (role.is_trigger && !in_trigger)
        warn_at(at, "is a trigger, so it isn't solid, and it reports nothing here");
    if ((role.has_motion || (role.is_collider && job->owners[node] == 0)) && !begin_body(job, node, &role))
        return false;
    if (!role.list)
        return true;

    body_plan *body = &job->found.items[job->owners[node]];
    if (!omi_read_shape(job->file, &role, affine_mul(into_body(body), own->world), &body->colliders))
        return false;
    if (colliders_count(&body->colliders) > TAC_MAX_PARTS)
        return refuse_at(at, TAC_ERROR_LIMIT, "brings its body to more than %d colliders", TAC_MAX_PARTS);
    job->outlined[job->owners[node]] = colliders_count(&body->colliders) > 0;
    job->scenery_outlined |= job->outlined[job->owners[node]] && body->mass == 0;
    return omi_read_material(job->file, node, body);
}

static bool has_mesh(const gltf *file, uint32_t node)
{
    return json_object_get(gltf_item(file, "nodes", node), "mesh") != NULL;
}

/* A mesh is solid only where the file gives nothing better. */
static bool read_mesh(sorting *job, uint32_t node, blueprint *plan)
{
    body_plan *body = &job->found.items[job->owners[node]];
    bool solid = !job->ghostly[node] && !job->outlined[job->owners[node]] && (body->mass > 0 || !job->scenery_outlined);
    mesh_data apart = {0}, *mesh = solid ? &body->colliders.surface : &apart;
    size_t before = mesh->points.count;
    bool ok = gltf_read_node_mesh(job->file, node, mesh);
    for (size_t i = before; solid && i < mesh->points.count; i++)
        mesh->points.items[i] = pose_unapply(body->frame, mesh->points.items[i]);
    bounds_add_points(&plan->extent, &apart, POSE_IDENTITY);
    mesh_data_free(&apart);
    plan->has_meshes = true;
    return ok;
}

/* Moves the solid bodies to the blueprint, the static ones first, and renumbers the owners. */
static bool keep_solid(sorting *job, blueprint *plan)
{
    uint32_t *places = gltf_allocate(job->file, job->found.count, sizeof *places);
    if (!places || !array_reserve(&plan->bodies, job->found.count))
        return fail_memory(&job->file->root);
    for (int moving = 0; moving < 2; moving++) {
        plan->static_count = plan->bodies.count;
        for (size_t i = 0; i < job->found.count; i++) {
            body_plan *body = &job->found.items[i];
            if ((body->mass > 0) != moving)
                continue;
            bool solid = colliders_count(&body->colliders) > 0;
            places[i] = solid ? (uint32_t)plan->bodies.count : GLTF_NONE;
            if (solid) {
                bounds_add_colliders(&plan->extent, &body->colliders, body->frame);
                plan->bodies.items[plan->bodies.count++] = *body;
                body->colliders = (collider_set){0};
            } else if (moving) {
                warn_at(AT_ITEM(job->file, "nodes", body->node), "is dynamic, but has nothing solid, so it is no body");
            }
        }
    }
    for (size_t i = 0; i < gltf_count(job->file, "nodes"); i++)
        job->owners[i] = job->file->nodes[i].shown ? places[job->owners[i]] : GLTF_NONE;
    return plan->bodies.count > 0 ||
           fail_at(&job->file->root, "has nothing solid: its scene needs triangles or colliders");
}

static bool add_drawn(body_plan *body, uint32_t node)
{
    char number[TAC_NAME_SIZE];
    text_format(number, sizeof number, "%s%u", body->drawn.count > 0 ? " " : "", node);
    for (const char *digit = number; *digit; digit++)
        if (!array_push(&body->drawn, *digit))
            return false;
    return true;
}

/* A mesh without a solid body of its own stays with the first static one. A lone body carries every mesh. */
static bool share_meshes(const sorting *job, blueprint *plan)
{
    bool ok = true;
    for (size_t i = 0; ok && i < job->file->shown.count; i++) {
        uint32_t node = job->file->shown.items[i], owner = job->owners[node];
        if (has_mesh(job->file, node) && (owner != GLTF_NONE || plan->static_count > 0))
            ok = add_drawn(&plan->bodies.items[owner != GLTF_NONE ? owner : 0], node);
        else if (has_mesh(job->file, node) && plan->bodies.count > 1)
            warn_at(AT_ITEM(job->file, "nodes", node), "its mesh isn't drawn: no solid body carries it");
    }

    /* An empty list would mean every node, so a body without meshes names its own, which has none. */
    for (size_t i = 0; ok && i < plan->bodies.count; i++) {
        body_plan *body = &plan->bodies.items[i];
        ok = (body->drawn.count > 0 || add_drawn(body, body->node)) && array_push(&body->drawn, '\0');
    }
    return ok || fail_memory(&job->file->root);
}

bool blueprint_read(blueprint *plan, gltf *file)
{
    size_t nodes = gltf_count(file, "nodes");
    sorting job = {.file = file,
                   .owners = gltf_allocate(file, nodes, sizeof *job.owners),
                   .ghostly = gltf_allocate(file, nodes, sizeof *job.ghostly),
                   .outlined = gltf_allocate(file, nodes + 1, sizeof *job.outlined)};
    body_plan rest = {.node = GLTF_NONE, .label = "scenery", .frame = POSE_IDENTITY};
    bool ok = job.owners && job.ghostly && job.outlined && (array_push(&job.found, rest) || fail_memory(&file->root)) &&
              gltf_count_scene(file);
    *plan = (blueprint){.extent = BOUNDS_EMPTY, .triangle_count = file->triangles};

    for (size_t i = 0; ok && i < file->shown.count; i++)
        ok = sort_node(&job, file->shown.items[i]);
    for (size_t i = 0; ok && i < file->shown.count; i++)
        ok = !has_mesh(file, file->shown.items[i]) || read_mesh(&job, file->shown.items[i], plan);
    ok = ok && keep_solid(&job, plan) && share_meshes(&job, plan) && omi_read_joints(file, job.owners, plan);

    for (size_t i = 0; i < job.found.count; i++)
        colliders_free(&job.found.items[i].colliders);
    array_free(&job.found);
    return ok;
}

void blueprint_free(blueprint *plan)
{
    for (size_t i = 0; i < plan->bodies.count; i++) {
        colliders_free(&plan->bodies.items[i].colliders);
        array_free(&plan->bodies.items[i].drawn);
    }
    array_free(&plan->bodies);
    array_free(&plan->joints);
}

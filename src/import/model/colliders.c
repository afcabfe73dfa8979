#include "import/model/colliders.h"

/* A file's box may have no thickness, but the engine's must. */
#define THINNEST 0.001f

enum {
    CONVEX_POINTS = 128,
};

size_t colliders_count(const collider_set *set)
{
    return set->primitives.count + set->convex.count + (set->surface.indices.count > 0);
}

static void bounds_add(bounds *box, tac_vec3 p)
{
    box->low = vec3(fminf(box->low.x, p.x), fminf(box->low.y, p.y), fminf(box->low.z, p.z));
    box->high = vec3(fmaxf(box->high.x, p.x), fmaxf(box->high.y, p.y), fmaxf(box->high.z, p.z));
}

void bounds_add_points(bounds *box, const mesh_data *mesh, tac_pose pose)
{
    for (size_t i = 0; i < mesh->points.count; i++)
        bounds_add(box, pose_apply(pose, mesh->points.items[i]));
}

/* How far a primitive reaches from its centre, along one of its parent's axes. */
static float reach_along(const tac_part *part, tac_quat rotation, tac_vec3 axis)
{
    tac_vec3 d = quat_unrotate(rotation, axis);
    switch (part->kind) {
    case TAC_PART_BOX:
        return vec3_dot(vec3(fabsf(d.x), fabsf(d.y), fabsf(d.z)), part->size) / 2;
    case TAC_PART_CAPSULE:
        return part->radius + fabsf(d.y) * (part->height / 2 - part->radius);
    case TAC_PART_CYLINDER:
        return part->radius * hypotf(d.x, d.z) + fabsf(d.y) * part->height / 2;
    default:
        return part->radius;
    }
}

void bounds_add_colliders(bounds *box, const collider_set *set, tac_pose pose)
{
    for (size_t i = 0; i < set->primitives.count; i++) {
        const tac_part *part = &set->primitives.items[i];
        tac_pose at = pose_mul(pose, part->pose);
        tac_vec3 reach = vec3(reach_along(part, at.rotation, VEC3_X), reach_along(part, at.rotation, VEC3_UP),
                              reach_along(part, at.rotation, VEC3_FORWARD));
        bounds_add(box, vec3_sub(at.position, reach));
        bounds_add(box, vec3_add(at.position, reach));
    }
    for (size_t i = 0; i < set->convex.count; i++)
        bounds_add_points(box, &set->convex.items[i], pose);
    bounds_add_points(box, &set->surface, pose);
}

static tac_vec3 *scaled_points(const tac_vec3 *points, size_t count, float scale)
{
    tac_vec3 *scaled = calloc(count + 1, sizeof *scaled);
    for (size_t i = 0; scaled && i < count; i++)
        scaled[i] = vec3_scale(points[i], scale);
    return scaled;
}

static bool add_hulls(hull_fit *fit, const mesh_data *mesh, bool convex, int64_t effort, const location *at)
{
    tac_vec3 *points = scaled_points(mesh->points.items, mesh->points.count, fit->scale);
    if (!points || !array_reserve(&fit->hulls, fit->hulls.count + 1)) {
        free(points);
        return fail_memory(at);
    }
    tac_error cause;
    hull_set *hulls = &fit->hulls.items[fit->hulls.count];
    triangle_mesh triangles = {points, mesh->points.count, mesh->indices.items, mesh->indices.count / 3};
    bool ok = convex ? hull_of_points(points, mesh->points.count, CONVEX_POINTS, hulls, &cause)
                     : decompose_mesh(triangles, fit->budget, effort, hulls, &cause);
    fit->hulls.count += ok;
    free(points);
    return ok || refuse_at(at, cause.code, "its colliders can't be made: %s", cause.message);
}

static void fitting_free(hull_fit *fit)
{
    for (size_t i = 0; i < fit->hulls.count; i++)
        free(fit->hulls.items[i].parts);
    array_free(&fit->hulls);
}

/* Hulls are made near their real size, since tolerances are in metres. Rounding the scale to a power of four lets
 * similar sizes share them, whichever is asked for first. */
static const hull_fit *find_fitting(collider_set *set, float scale, size_t budget, int64_t effort, const location *at)
{
    hull_fit fit = {.scale = ldexpf(1, 2 * (int)ceilf(log2f(scale) / 2 - 0.5f)), .budget = budget};
    for (size_t i = 0; i < set->fittings.count; i++)
        if (set->fittings.items[i].scale == fit.scale && set->fittings.items[i].budget == budget)
            return &set->fittings.items[i];
    bool ok = set->surface.indices.count == 0 || add_hulls(&fit, &set->surface, false, effort, at);
    for (size_t i = 0; ok && i < set->convex.count; i++)
        ok = add_hulls(&fit, &set->convex.items[i], true, 0, at);
    if (ok && (array_push(&set->fittings, fit) || fail_memory(at)))
        return &set->fittings.items[set->fittings.count - 1];
    fitting_free(&fit);
    return NULL;
}

static bool add_part(part_list *parts, tac_part part, float scale, tac_pose pose)
{
    part.struct_size = sizeof part;
    part.pose = pose_mul(pose, (tac_pose){vec3_scale(part.pose.position, scale), quat_normalize(part.pose.rotation)});
    part.size = vec3(fmaxf(part.size.x * scale, THINNEST), fmaxf(part.size.y * scale, THINNEST),
                     fmaxf(part.size.z * scale, THINNEST));
    part.radius = fmaxf(part.radius * scale, THINNEST / 2);
    part.height = fmaxf(part.height * scale, part.kind == TAC_PART_CAPSULE ? 2 * part.radius : THINNEST);
    tac_vec3 *points = scaled_points(part.points, part.point_count, scale);
    part.points = points;
    if (points && array_push(parts, part))
        return true;
    free(points);
    return false;
}

bool colliders_fit(collider_set *set, float scale, size_t budget, int64_t effort, tac_pose pose, part_list *parts,
                   const location *at)
{
    const hull_fit *fit = find_fitting(set, scale, budget, effort, at);
    if (!fit)
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < set->primitives.count; i++)
        ok = add_part(parts, set->primitives.items[i], scale, pose);
    for (size_t i = 0; i < fit->hulls.count; i++)
        for (size_t j = 0; ok && j < fit->hulls.items[i].count; j++)
            ok = add_part(parts, fit->hulls.items[i].parts[j], scale / fit->scale, pose);
    return ok || fail_memory(at);
}

static float primitive_volume(tac_part part)
{
    float disc = PI * part.radius * part.radius;
    switch (part.kind) {
    case TAC_PART_BOX:
        return part.size.x * part.size.y * part.size.z;
    case TAC_PART_SPHERE:
        return disc * part.radius * 4 / 3;
    case TAC_PART_CAPSULE:
        return disc * (part.height - part.radius * 2 / 3);
    default:
        return disc * part.height;
    }
}

float parts_volume(const tac_part *parts, size_t count)
{
    float volume = 0;
    for (size_t i = 0, run; i < count; i += run) {
        run = 1;
        while (i + run < count && parts[i].kind == TAC_PART_HULL && parts[i + run].kind == TAC_PART_HULL &&
               pose_equal(parts[i].pose, parts[i + run].pose))
            run++;
        volume += parts[i].kind == TAC_PART_HULL ? hull_set_volume((hull_set){(tac_part *)parts + i, run})
                                                 : primitive_volume(parts[i]);
    }
    return volume;
}

void parts_free(part_list *parts)
{
    for (size_t i = 0; i < parts->count; i++)
        free((void *)parts->items[i].points);
    array_free(parts);
}

void colliders_free(collider_set *set)
{
    for (size_t i = 0; i < set->convex.count; i++)
        mesh_data_free(&set->convex.items[i]);
    for (size_t i = 0; i < set->fittings.count; i++)
        fitting_free(&set->fittings.items[i]);
    array_free(&set->primitives);
    array_free(&set->convex);
    mesh_data_free(&set->surface);
    array_free(&set->fittings);
}

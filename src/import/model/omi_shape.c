#include "import/model/omi.h"

/* Lengths that differ by a smaller share are equal. */
#define SAME_ENOUGH 0.001f

enum {
    SIDES = 24, /* of a round shape that becomes a hull */
    BANDS = 8,  /* from pole to pole */
};

typedef enum shape_type {
    SHAPE_BOX,
    SHAPE_SPHERE,
    SHAPE_CAPSULE,
    SHAPE_CYLINDER,
    SHAPE_TRIMESH,
    SHAPE_CONVEX, /* and its older name */
} shape_type;

static const char *const SHAPES[] = {"box", "sphere", "capsule", "cylinder", "trimesh", "convex", "hull", NULL};

/* Two balls or two discs on the Y axis, and what lies between them. */
typedef struct round_shape {
    shape_type type;
    float top, bottom; /* radii */
    float span;        /* between their centres */
} round_shape;

static bool same(float a, float b)
{
    return fabsf(a - b) <= SAME_ENOUGH * fmaxf(a, b);
}

static bool check_length(float length, const location *at)
{
    return (length >= 0 && length < GLTF_FARTHEST) ||
           fail_at(at, "its sizes must be from 0 to %g, but one is %g", GLTF_FARTHEST, length);
}

/* NULL when memory runs out. */
static mesh_data *add_convex(collider_set *set)
{
    return array_push(&set->convex, (mesh_data){0}) ? &set->convex.items[set->convex.count - 1] : NULL;
}

static bool add_box(const json_t *json, affine transform, collider_set *set, const location *at)
{
    tac_vec3 size = VEC3_ONE, scale = affine_scale(transform);
    if (!optional_floats(json, "size", at, &size, 3) || !check_length(size.x, at) || !check_length(size.y, at) ||
        !check_length(size.z, at))
        return false;
    if (!affine_is_sheared(transform)) {
        tac_part box = {.kind = TAC_PART_BOX,
                        .pose = affine_pose(transform),
                        .size = {size.x * scale.x, size.y * scale.y, size.z * scale.z}};
        return array_push(&set->primitives, box) || fail_memory(at);
    }
    mesh_data *hull = add_convex(set);
    for (int i = 0; i < 8; i++) {
        tac_vec3 corner = vec3(i & 1 ? size.x : -size.x, i & 2 ? size.y : -size.y, i & 4 ? size.z : -size.z);
        if (!hull || !array_push(&hull->points, affine_apply(&transform, vec3_scale(corner, 0.5f))))
            return fail_memory(at);
    }
    return true;
}

static bool read_round(const json_t *json, const location *at, round_shape *shape)
{
    /* With one "radius", a capsule's height included its caps. With two it doesn't. */
    bool is_capsule = shape->type == SHAPE_CAPSULE, with_caps = is_capsule && json_object_get(json, "radius");
    float radius = 0.5f, height = is_capsule && !with_caps ? 1 : 2;
    if (!optional_float(json, "radius", at, &radius) || !optional_float(json, "height", at, &height))
        return false;
    shape->top = shape->bottom = radius;
    shape->span = shape->type == SHAPE_SPHERE ? 0 : with_caps ? fmaxf(height - 2 * radius, 0) : height;
    return optional_float(json, "radiusTop", at, &shape->top) &&
           optional_float(json, "radiusBottom", at, &shape->bottom) && check_length(shape->top, at) &&
           check_length(shape->bottom, at) && check_length(height, at);
}

static bool add_ring(mesh_data *hull, const affine *transform, float radius, float y)
{
    for (int i = 0; i < SIDES; i++) {
        float angle = 2 * PI * i / SIDES;
        if (!array_push(&hull->points, affine_apply(transform, vec3(radius * cosf(angle), y, radius * sinf(angle)))))
            return false;
    }
    return true;
}

static bool add_end(mesh_data *hull, const affine *transform, shape_type type, float radius, float y)
{
    if (type == SHAPE_CYLINDER)
        return add_ring(hull, transform, radius, y);
    for (int i = 0; i <= BANDS; i++)
        if (!add_ring(hull, transform, radius * sinf(PI * i / BANDS), y + radius * cosf(PI * i / BANDS)))
            return false;
    return true;
}

static bool add_round(round_shape shape, affine transform, collider_set *set)
{
    tac_vec3 scale = affine_scale(transform);
    if (!same(shape.top, shape.bottom) || affine_is_sheared(transform) || !same(scale.x, scale.z) ||
        (shape.type != SHAPE_CYLINDER && !same(scale.x, scale.y))) {
        mesh_data *hull = add_convex(set);
        return hull && add_end(hull, &transform, shape.type, shape.top, shape.span / 2) &&
               add_end(hull, &transform, shape.type, shape.bottom, -shape.span / 2);
    }
    tac_part part = {.pose = affine_pose(transform), .radius = shape.top * scale.x, .height = shape.span * scale.y};
    part.kind = shape.type == SHAPE_CYLINDER ? TAC_PART_CYLINDER : shape.span > 0 ? TAC_PART_CAPSULE : TAC_PART_SPHERE;
    part.height += part.kind == TAC_PART_CAPSULE ? 2 * part.radius : 0;
    return array_push(&set->primitives, part);
}

static bool add_mesh(gltf *file, const json_t *json, affine transform, mesh_data *out, const location *at)
{
    uint32_t mesh;
    size_t before = out->indices.count;
    return read_index(json, json_object_get(file->json, "meshes"), "meshes", at, &mesh) &&
           gltf_count_mesh(file, mesh, 1, at) && gltf_read_mesh(file, mesh, transform, out) &&
           (out->indices.count > before || fail_at(at, "that mesh has no triangles"));
}

bool omi_read_shape(gltf *file, const omi_node *role, affine transform, collider_set *set)
{
    const json_t *list = json_object_get(gltf_extension(file->json, role->extension), role->list);
    const json_t *json = json_array_get(list, role->shape), *name = json_object_get(json, "type");
    const location *outer = AT_INDEX(AT_KEY(AT_EXTENSION(&file->root, role->extension), role->list), role->shape);
    int type = names_find(SHAPES, json_string_value(name));
    if (!json_is_string(name))
        return fail_expected(name, AT_KEY(outer, "type"), "a shape's type");
    if (type < 0)
        warn_unknown(outer, "shape", json_string_value(name), SHAPES);
    if (type < 0 || vec3_equal(affine_scale(transform), VEC3_ZERO))
        return true;

    /* At first the sizes stood beside the type. */
    const json_t *inner = json_object_get(json, SHAPES[type]), *sizes = inner ? inner : json;
    const location *at = inner ? AT_KEY(outer, SHAPES[type]) : outer;
    if (!expect_object(sizes, at))
        return false;
    if (type == SHAPE_BOX)
        return add_box(sizes, transform, set, at);
    if (type >= SHAPE_TRIMESH) {
        mesh_data *out = type == SHAPE_TRIMESH ? &set->surface : add_convex(set);
        return out ? add_mesh(file, json_object_get(sizes, "mesh"), transform, out, AT_KEY(at, "mesh"))
                   : fail_memory(at);
    }
    round_shape shape = {.type = type};
    return read_round(sizes, at, &shape) && (add_round(shape, transform, set) || fail_memory(at));
}

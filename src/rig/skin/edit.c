/* Strokes. Each first carries the skin round it toward its point, on every bone that is joined there, so that no step
 * opens at a border. Then it takes up what the grids' coarseness has left over. */
#include "base/error.h"
#include "rig/skin/field.h"

#define PIN_PASSES 6

/* In a grid's frame: what is within `radius` of the path from `from` to `to` is moved. */
typedef struct brush {
    tac_vec3 from, to;
    float radius;
} brush;

static float brush_weight(const brush *b, tac_vec3 point)
{
    tac_vec3 path = vec3_sub(b->to, b->from), offset = vec3_sub(point, b->from);
    offset = vec3_mad(offset, path, -lesser(greater(vec3_dot(offset, path) / (vec3_dot(path, path) + 1e-20f), 0), 1));
    float left = greater(1 - vec3_dot(offset, offset) / (b->radius * b->radius), 0);
    return left * left;
}

static void carry(grid *g, const brush *b)
{
    tac_vec3 path = vec3_sub(b->to, b->from);
    float length = vec3_length(path);
    for (int row = 0; row < g->rows; row++)
        for (int column = 0; column < g->shape.columns; column++) {
            float weight = brush_weight(b, grid_point(g, row, column));
            if (weight == 0)
                continue;
            /* A slanting ray must grow by more than the skin rises. */
            float slant = vec3_dot(grid_direction(g, row, column), path) / (length + 1e-20f);
            float change = length * slant / greater(slant * slant, 0.4f);
            /* The far side of a thin part stays where it is. */
            if (vec3_dot(grid_direction(g, row, column), vec3_sub(b->from, vec3(0, g->heights[row], 0))) > 0)
                grid_set(g, row, column, grid_radius(g, row, column) + weight * change);
        }
}

/* Lengthens the rays round the one through the point, until the surface is there. */
static void pin(grid *g, simd_path path, tac_vec3 to, float radius)
{
    for (int pass = 0; pass < PIN_PASSES; pass++) {
        grid_spot spot = SIMD_CHOOSE(path, grid_project)(g, to);
        if (fabsf(spot.distance) < 2 * g->shape.step)
            return;
        /* Rays are compared at one length, so that a step in the surface doesn't part a cell's corners. */
        float height = clamp(to.y, 0, g->shape.length);
        float length = greater(vec3_distance(spot.point, vec3(0, height, 0)), vec3_distance(to, vec3(0, height, 0)));
        tac_vec3 middle =
            vec3_mad(vec3(0, height, 0), vec3_direction(vec3_sub(spot.point, vec3(0, height, 0)), VEC3_X), length);
        float cell = greater(length * greater(2 * PI / g->shape.columns, PI / 2 / g->shape.cap_rows),
                             g->shape.length / g->shape.tube_rows);
        brush b = {middle, middle, greater(lesser(radius, length), 2 * cell)};
        for (int row = 0; row < g->rows; row++)
            for (int column = 0; column < g->shape.columns; column++) {
                float weight = brush_weight(&b, grid_along_ray(g, row, column, length));
                if (weight > 0)
                    grid_set(g, row, column, grid_radius(g, row, column) + weight * spot.distance);
            }
    }
}

/* The bone's skin may run into that of these. Another finger's or the other leg's only lies beside it. */
static bone_set joined_to(const skin *field, tac_bone bone)
{
    bone_set joined = 0;
    FOR_EACH_BONE(other, field->carried & ~BONE_BIT(bone)) {
        tac_bone low = other < bone ? other : bone, high = other < bone ? bone : other, above = high;
        while (above > low)
            above = tac_bone_parent(above);
        bool in_trunk = low <= TAC_BONE_HEAD || bone_kind(low) == TAC_BONE_LEFT_SHOULDER;
        if (above == low || (in_trunk && bone_kind(high) == TAC_BONE_LEFT_SHOULDER))
            joined |= BONE_BIT(other);
    }
    return joined;
}

skin_stroke skin_plan_stroke(const skin *field, const tac_pose joints[BONES], tac_vec3 from, tac_vec3 to, float radius)
{
    tac_skin_hit hit = skin_probe(field, joints, from), other;
    skin_stroke stroke = {hit.bone, pose_unapply(joints[hit.bone], to), .radius = radius};

    /* They must also meet there at rest: a hand may hang by a hip that it is joined to. */
    const tac_pose *rest = field->bones.rest;
    tac_vec3 at_rest = pose_apply(rest[hit.bone], pose_unapply(joints[hit.bone], hit.point));
    float range = radius + vec3_distance(hit.point, to);
    bone_set left = 0;
    FOR_EACH_BONE(bone, joined_to(field, hit.bone))
        if (skin_probe_near(field, rest, BONE_BIT(bone), at_rest, range + 0.05f * field->bones.height, &other))
            left |= BONE_BIT(bone);
    while (stroke.neighbour_count < MAX_STROKE_NEIGHBOURS && skin_probe_near(field, joints, left, to, range, &other)) {
        stroke.neighbours[stroke.neighbour_count++] =
            (stroke_neighbour){other.bone, pose_mul(pose_inverse(joints[hit.bone]), joints[other.bone])};
        left &= ~BONE_BIT(other.bone);
    }
    return stroke;
}

static void make_stroke(skin *field, const skin_stroke *stroke)
{
    tac_pose joints[BONES];
    bone_set moved = BONE_BIT(stroke->bone);
    for (uint32_t i = 0; i < stroke->neighbour_count; i++) {
        joints[stroke->neighbours[i].bone] = stroke->neighbours[i].pose;
        moved |= BONE_BIT(stroke->neighbours[i].bone) & field->carried;
    }
    joints[stroke->bone] = POSE_IDENTITY;
    tac_vec3 to = stroke->to;
    tac_skin_hit hit;
    if (!field->grids[stroke->bone] || !skin_probe_near(field, joints, moved, to, field->bones.height, &hit))
        return;

    FOR_EACH_BONE(bone, moved) {
        grid *g = field->grids[bone];
        tac_pose frame = pose_mul(joints[bone], g->shape.frame);
        brush b = {pose_unapply(frame, hit.point), pose_unapply(frame, to), stroke->radius};
        carry(g, &b);
        if (bone == hit.bone || SIMD_CHOOSE(field->path, grid_project)(g, b.to).distance < 0)
            pin(g, field->path, b.to, stroke->radius);
        grid_finish(g, field->path);
    }
    field_list_grids(field);
}

skin *skin_edit(const skin *field, const skin_stroke *strokes, size_t count, tac_error *error)
{
    skin *edited = field_create(&field->bones, error);
    if (!edited)
        return NULL;
    edited->path = field->path;
    edited->volume = field->volume;
    FOR_EACH_BONE(bone, field->carried) {
        edited->grids[bone] = grid_copy(field->grids[bone]);
        if (!edited->grids[bone]) {
            skin_destroy(edited);
            error_memory(error);
            return NULL;
        }
    }
    field_list_grids(edited);
    for (const skin_stroke *stroke = strokes; count; stroke++, count--)
        if ((size_t)stroke->bone < BONES && vec3_is_finite(stroke->to) && stroke->radius > 0)
            make_stroke(edited, stroke);
    field_finish(edited);
    return edited;
}

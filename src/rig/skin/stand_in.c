/* A skin of rounded shapes on the bare skeleton, for an avatar whose mesh isn't a body. */
#include "base/error.h"
#include "rig/skin/layout.h"

/* A core, with the half sizes of the flesh along the joint's axes at its start. They are `taper` times that at its end.
 */
typedef struct limb {
    tac_vec3 from, to, size;
    float taper;
} limb;

static tac_vec3 place_from(const skeleton *bones, tac_bone bone, tac_bone other)
{
    return vec3_sub(skeleton_place(bones, other), skeleton_place(bones, bone));
}

static limb round_limb(tac_vec3 to, float radius, float taper)
{
    return (limb){VEC3_ZERO, to, vec3(radius, radius, radius), taper};
}

/* `unit` is the body's size against that of an adult 1.7 m tall. */
static limb midline_limb(const skeleton *bones, tac_bone bone, float unit)
{
    if (bone == TAC_BONE_HEAD) {
        float top = clamp(bones->height - skeleton_place(bones, bone).y, 0.16f * unit, 0.3f * unit);
        return (limb){vec3(0, 0.3f * top, -0.1f * top), vec3(0, 0.55f * top, -0.05f * top),
                      vec3(0.4f * top, 0.42f * top, 0.46f * top), 1.07f};
    }
    tac_bone above = bone + 1;
    while (!skeleton_has(bones, above))
        above++;
    tac_vec3 to = place_from(bones, bone, above);
    if (bone == TAC_BONE_NECK)
        return round_limb(to, 0.05f * unit, 1);

    /* The trunk's top stays under the shoulders. */
    float shoulders = place_from(bones, bone, TAC_BONE_LEFT_UPPER_ARM).y - 0.04f * unit;
    tac_vec3 from = vec3(0, lesser(bone == TAC_BONE_HIPS ? -0.04f * unit : 0, shoulders - 0.01f * unit), 0);
    to.y = greater(lesser(to.y, shoulders), from.y + 0.01f * unit);
    float width = bone == TAC_BONE_HIPS ? 0.155f : bone == TAC_BONE_SPINE ? 0.135f : 0.145f;
    return (limb){from, to, vec3_scale(vec3(width, 0.085f, 0.1f), unit), bone == TAC_BONE_HIPS ? 0.88f : 1.03f};
}

static limb foot_limb(const skeleton *bones, tac_bone bone, float unit)
{
    float radius = 0.036f * unit, floor = radius - skeleton_place(bones, bone).y;
    bool has_toes = skeleton_has(bones, bone + 1);
    if (bone_kind(bone) == TAC_BONE_LEFT_TOES)
        return (limb){vec3(0, floor, 0), vec3(0, floor, -0.03f * unit), vec3(1.2f * radius, radius, radius), 1};
    tac_vec3 toes = has_toes ? bones->offsets[bone + 1] : vec3(0, 0, -0.15f * unit);
    return (limb){vec3(0, floor, 0.02f * unit), vec3(toes.x, floor, toes.z), vec3(1.2f * radius, radius, radius), 1};
}

static limb hand_limb(const skeleton *bones, tac_bone bone, float unit)
{
    tac_bone middle = bone_on(bone_side(bone), TAC_BONE_LEFT_MIDDLE_PROXIMAL);
    tac_vec3 out = vec3(bone_side(bone) == TAC_LEFT ? -unit : unit, 0, 0);
    tac_vec3 to = skeleton_has(bones, middle) ? vec3_scale(bones->offsets[middle], 0.85f) : vec3_scale(out, 0.15f);
    return (limb){vec3_scale(to, 0.2f), to, vec3_scale(vec3(0.025f, 0.016f, 0.038f), unit), 1};
}

static limb limb_of(const skeleton *bones, tac_bone bone, float unit)
{
    bool goes_on = tac_bone_parent(bone + 1) == bone && skeleton_has(bones, bone + 1);
    tac_vec3 to = goes_on ? bones->offsets[bone + 1] : vec3_scale(bones->offsets[bone], 0.6f);
    switch (bone_kind(bone)) {
    case TAC_BONE_LEFT_UPPER_LEG:
        return round_limb(to, 0.078f * unit, 0.68f);
    case TAC_BONE_LEFT_LOWER_LEG:
        return round_limb(to, 0.053f * unit, 0.7f);
    case TAC_BONE_LEFT_FOOT:
    case TAC_BONE_LEFT_TOES:
        return foot_limb(bones, bone, unit);
    case TAC_BONE_LEFT_SHOULDER:
        return round_limb(to, 0.05f * unit, 1);
    case TAC_BONE_LEFT_UPPER_ARM:
        return round_limb(to, 0.048f * unit, 0.8f);
    case TAC_BONE_LEFT_LOWER_ARM:
        return round_limb(to, 0.038f * unit, 0.65f);
    case TAC_BONE_LEFT_HAND:
        return hand_limb(bones, bone, unit);
    default:
        return bone_is_finger(bone) ? round_limb(vec3_limit(to, 0.06f * unit), 0.009f * unit, 0.92f)
                                    : midline_limb(bones, bone, unit);
    }
}

static void fill_grid(grid *g, const limb *part)
{
    for (int row = 0; row < g->rows; row++)
        for (int column = 0; column < g->shape.columns; column++) {
            tac_vec3 way = quat_rotate(g->shape.frame.rotation, grid_direction(g, row, column));
            float radius = 1 / vec3_length(vec3(way.x / part->size.x, way.y / part->size.y, way.z / part->size.z));
            grid_set(g, row, column, radius * lerp(1, part->taper, g->heights[row] / g->shape.length));
        }
}

skin *skin_from_capsules(const skeleton *bones, tac_error *error)
{
    skin *field = field_create(bones, error);
    if (!field)
        return NULL;
    /* From the joints, as the height is the mesh's. */
    float unit = clamp(skeleton_place(bones, TAC_BONE_HEAD).y / 1.52f, 0.01f, 100);
    bone_set face = BONE_BIT(TAC_BONE_LEFT_EYE) | BONE_BIT(TAC_BONE_RIGHT_EYE) | BONE_BIT(TAC_BONE_JAW);
    FOR_EACH_BONE(bone, bones->present & ~face) {
        limb part = limb_of(bones, bone, unit);
        core c = {part.from, part.to, .radius = (part.size.x + part.size.z) / 2};
        grid_shape shape = core_shape(bones, bone, &c, 0.02f * unit);
        shape.step = unit / UINT16_MAX * 1.7f;
        field->grids[bone] = grid_create(&shape);
        if (!field->grids[bone]) {
            skin_destroy(field);
            error_memory(error);
            return NULL;
        }
        fill_grid(field->grids[bone], &part);
        grid_finish(field->grids[bone], field->path);
    }
    field_finish(field);
    field->volume = field_measure_volume(field);
    return field;
}

/* What may be asked of a skin. Each question goes to a kernel, by the field's path. */
#include "rig/skin/field.h"

/* Squares of longer distances would lose the body in their rounding. */
#define FARTHEST 1e4f

void skin_probe_many(const skin *field, const tac_pose joints[BONES], bone_set among, const skin_query *queries,
                     size_t count, tac_skin_hit *hits)
{
    SIMD_CHOOSE(field->path, probe_many)(field, joints, among, queries, count, hits);
}

bool skin_probe_near(const skin *field, const tac_pose joints[BONES], bone_set among, tac_vec3 point, float range,
                     tac_skin_hit *hit)
{
    tac_skin_hit found;
    skin_probe_many(field, joints, among, &(skin_query){point, range}, 1, &found);
    if (found.bone != TAC_NO_BONE)
        *hit = found;
    return found.bone != TAC_NO_BONE;
}

/* How many times too far a point is, or 1. */
static float excess_of(tac_vec3 offset)
{
    return greater(greater(greater(fabsf(offset.x), fabsf(offset.y)), fabsf(offset.z)) * (1 / FARTHEST), 1);
}

void skin_probe_points(const skin *field, const tac_pose joints[BONES], const tac_vec3 *points, size_t count,
                       tac_skin_hit *hits)
{
    tac_vec3 hips = joints[TAC_BONE_HIPS].position;
    for (size_t some; count; count -= some, points += some, hits += some) {
        skin_query queries[PROBES_AT_ONCE];
        float excess[PROBES_AT_ONCE];
        some = count < PROBES_AT_ONCE ? count : PROBES_AT_ONCE;
        for (size_t i = 0; i < some; i++) {
            tac_vec3 offset = vec3_sub(points[i], hips);
            excess[i] = excess_of(offset);
            queries[i] = (skin_query){excess[i] > 1 ? vec3_mad(hips, offset, 1 / excess[i]) : points[i], INFINITY};
        }
        skin_probe_many(field, joints, field->carried, queries, some, hits);
        for (size_t i = 0; i < some; i++)
            if (hits[i].bone != TAC_NO_BONE)
                hits[i].distance *= excess[i];
            else
                hits[i] = TAC_DEF(tac_skin_hit, .distance = INFINITY, .point = hips, .normal = VEC3_UP,
                                  .bone = TAC_BONE_HIPS, .region = TAC_REGION_HIPS);
    }
}

tac_skin_hit skin_probe(const skin *field, const tac_pose joints[BONES], tac_vec3 point)
{
    tac_skin_hit hit;
    skin_probe_points(field, joints, &point, 1, &hit);
    return hit;
}

bool field_holds(const skin *field, const tac_pose joints[BONES], bone_set among, tac_vec3 point, float depth)
{
    bone_set inside;
    SIMD_CHOOSE(field->path, probe_insides)(field, joints, among, &(skin_query){.point = point}, 1, &inside);
    FOR_EACH_BONE(bone, inside) {
        const grid *g = field->grids[bone];
        if (depth == 0 ||
            SIMD_CHOOSE(field->path, grid_project)(g, pose_unapply(g->shape.frame, pose_unapply(joints[bone], point)))
                    .distance < -depth)
            return true;
    }
    return false;
}

tac_vec3 skin_farthest(const skin *field, tac_bone bone, tac_vec3 direction)
{
    const grid *g = field->grids[bone];
    tac_vec3 local = quat_unrotate(g->shape.frame.rotation, direction);
    return pose_apply(g->shape.frame, SIMD_CHOOSE(field->path, grid_farthest)(g, local));
}

static tac_vec3 bound_toward(const skin *field, tac_bone bone, float sign)
{
    if ((size_t)bone >= BONES || !field->grids[bone])
        return VEC3_ZERO;
    return vec3(skin_farthest(field, bone, vec3(sign, 0, 0)).x, skin_farthest(field, bone, vec3(0, sign, 0)).y,
                skin_farthest(field, bone, vec3(0, 0, sign)).z);
}

void skin_bounds(const skin *field, tac_bone bone, tac_vec3 *low, tac_vec3 *high)
{
    *low = bound_toward(field, bone, -1);
    *high = bound_toward(field, bone, 1);
}

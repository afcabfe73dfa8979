/* The signed distance to a posed skin: the least of those to its bones' grids. */
#include "rig/skin/field.h"

/* Farther from the skin than this, the normal is simply the direction from the nearest point. */
#define SMOOTH_WITHIN 0.005f

/* Squares of longer distances would lose the body in their rounding. */
#define FARTHEST 1e4f

typedef struct candidate {
    tac_bone bone;
    tac_vec3 local; /* the point, in the grid's frame */
    float bound;    /* the signed distance is no less */
    grid_spot spot; /* on the point's ray; only if it is within the grid's box */
} candidate;

typedef struct best {
    tac_bone bone;
    tac_vec3 local;
    grid_spot spot; /* with a signed distance */
} best;

static candidate examine(const skin *field, const tac_pose *joint, tac_bone bone, tac_vec3 point)
{
    const grid *g = field->grids[bone];
    candidate made = {bone, pose_unapply(g->shape.frame, pose_unapply(*joint, point)), .spot.distance = INFINITY};
    made.bound = vec3_length(extent_gap(g->box, (extent){made.local, made.local}));
    if (made.bound == 0) {
        made.spot = grid_project(g, made.local);
        made.bound = lesser(made.spot.distance, 0);
    }
    return made;
}

static void search(const skin *field, const candidate *next, best *found)
{
    bool inside = next->bound < 0;
    grid_spot spot = next->spot;
    bool on_ray = inside || spot.distance < found->spot.distance;
    spot.distance = on_ray ? fabsf(spot.distance) : found->spot.distance;
    if (!grid_nearest(field->grids[next->bone], next->local, &spot) && !on_ray)
        return;
    if (inside)
        spot.distance = -spot.distance;
    if (spot.distance < found->spot.distance)
        *found = (best){next->bone, next->local, spot};
}

static bool more_promising(const candidate *a, const candidate *b)
{
    return a->bound != b->bound ? a->bound < b->bound : a->spot.distance < b->spot.distance;
}

static best find_nearest(const skin *field, const tac_pose joints[BONES], bone_set among, tac_vec3 point, float range)
{
    candidate candidates[BONES];
    int count = 0;
    float limit = greater(range, 0); /* the answer is no farther */
    for (bone_set left = among & field->carried; left; left &= left - 1) {
        tac_bone bone = first_bone(left);
        tac_vec3 offset = vec3_sub(point, joints[bone].position);
        float reach = field->grids[bone]->reach + limit;
        if (!(vec3_dot(offset, offset) <= reach * reach))
            continue;
        candidates[count] = examine(field, &joints[bone], bone, point);
        limit = lesser(limit, greater(candidates[count].spot.distance, 0));
        count += candidates[count].bound <= limit;
    }

    best found = {TAC_NO_BONE, .spot.distance = range};
    while (count) {
        int pick = 0;
        for (int i = 1; i < count; i++)
            if (more_promising(&candidates[i], &candidates[pick]))
                pick = i;
        if (!(candidates[pick].bound < found.spot.distance))
            break;
        search(field, &candidates[pick], &found);
        candidates[pick] = candidates[--count];
    }
    return found;
}

bool skin_probe_near(const skin *field, const tac_pose joints[BONES], bone_set among, tac_vec3 point, float range,
                     tac_skin_hit *hit)
{
    best found = find_nearest(field, joints, among, point, range);
    if (found.bone == TAC_NO_BONE)
        return false;

    const grid *g = field->grids[found.bone];
    float distance = found.spot.distance;
    tac_vec3 smooth = grid_normal(g, &found.spot);
    tac_vec3 away = vec3_scale(vec3_sub(found.local, found.spot.point), distance < 0 ? -1 : 1);
    tac_vec3 normal = vec3_direction(vec3_mad(away, smooth, greater(SMOOTH_WITHIN - fabsf(distance), 0)), smooth);
    tac_vec3 on_bone = pose_apply(g->shape.frame, found.spot.point);
    *hit = TAC_DEF(tac_skin_hit, .distance = distance, .point = pose_apply(joints[found.bone], on_bone),
                   .normal = quat_rotate(joints[found.bone].rotation, quat_rotate(g->shape.frame.rotation, normal)),
                   .bone = found.bone,
                   .region = region_at(field, found.bone, on_bone, quat_rotate(g->shape.frame.rotation, smooth)));
    return true;
}

tac_skin_hit skin_probe(const skin *field, const tac_pose joints[BONES], tac_vec3 point)
{
    tac_vec3 hips = joints[TAC_BONE_HIPS].position, offset = vec3_sub(point, hips);
    float most = greater(greater(fabsf(offset.x), fabsf(offset.y)), fabsf(offset.z));
    bool far = most > FARTHEST;
    tac_skin_hit hit = TAC_DEF(tac_skin_hit, .distance = INFINITY, .point = hips, .normal = VEC3_UP,
                               .bone = TAC_BONE_HIPS, .region = TAC_REGION_HIPS);
    if (skin_probe_near(field, joints, field->carried, far ? vec3_mad(hips, offset, FARTHEST / most) : point, INFINITY,
                        &hit) &&
        far)
        hit.distance *= most / FARTHEST;
    return hit;
}

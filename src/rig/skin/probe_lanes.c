/* The signed distance to a posed skin: the least of those to its bones' grids. */
#include "rig/skin/field.h"
#include "rig/skin/search_lanes.h"

/* Farther from the skin than this, the normal is simply the direction from the nearest point. */
#define SMOOTH_WITHIN 0.005f

enum {
    MAX_BOUNDS = 4 * LANES,
};

/* The first bone of each group that has any of a set. */
#define FOR_EACH_GROUP(first, set)                                                                                     \
    _Pragma("GCC unroll 8") for (int first = 0; (first) < BONES; (first) += LANES) if ((set) >> (first)&ALL_LANES)

/* A point as each bone's grid sees it. Only the groups that have a bone in question are filled in. */
typedef struct view {
    float x[BONE_GROUPS * LANES], y[BONE_GROUPS * LANES], z[BONE_GROUPS * LANES];
    float gaps[BONE_GROUPS * LANES]; /* the squares of its distances to their boxes */
    lanes nearest_box;               /* the least key of those */
    bone_set boxed;                  /* it is in their boxes */
} view;

typedef struct probe {
    view seen;
    float bounds[BONES]; /* for `boxed`, as grid_bound gives them */
    bone_set inside;     /* the bones that it is in, and has yet to search */
    tac_bone likeliest;  /* to have the answer */
    float bound;         /* that one's, if it has any */

    tac_bone bone;  /* the best so far */
    float distance; /* signed */
    tac_vec3 local; /* the point, in that grid's frame */
    plane surface;  /* likewise */
} probe;

_Static_assert(BONES % LANES == LANES - 1, "only the last lane of the last group has no joint");

/* Where eight bones' grids are. */
typedef struct frames {
    vectors joints, x, y, z;
    lanes left_out; /* zero, or infinity for a bone that is not in question */
} frames;

LANES_INLINE frames frames_of(const bone_boxes *near, const tac_pose *joints, int last)
{
#define JOINT(lane, part) &joints[(lane) < LANES - 1 ? (lane) : last].part
    lanes_table p = LANES_GATHER(JOINT, position), q = LANES_GATHER(JOINT, rotation);
    vectors outer = {q.columns[0], q.columns[1], q.columns[2]}, inner = vectors_load(near->axes);
    vectors v = vectors_mad(vectors_mad(vectors_cross(outer, inner), inner, q.columns[3]), outer, lanes_load(near->w));
    lanes w = q.columns[3] * lanes_load(near->w) - vectors_dot(outer, inner);
    vectors twice = vectors_add(v, v), by_w = vectors_scale(twice, w);
    lanes xx = twice.x * v.x, yy = twice.y * v.y, zz = twice.z * v.z, xy = twice.x * v.y, yz = twice.y * v.z,
          zx = twice.z * v.x;
    return (frames){{p.columns[0], p.columns[1], p.columns[2]},
                    {1 - (yy + zz), xy + by_w.z, zx - by_w.y},
                    {xy - by_w.z, 1 - (zz + xx), yz + by_w.x},
                    {zx + by_w.y, yz - by_w.x, 1 - (xx + yy)},
                    lanes_of(0)};
}

static void place_grids(const skin *field, const tac_pose joints[BONES], bone_set among, frames placed[BONE_GROUPS])
{
    FOR_EACH_GROUP(first, among)
    {
        placed[first / LANES] =
            frames_of(&field->near[first / LANES], joints + first, first + LANES <= BONES ? LANES - 1 : 0);
        placed[first / LANES].left_out =
            lanes_pick(lanes_mask(among >> first & ALL_LANES), lanes_of(0), lanes_of(INFINITY));
    }
}

LANES_INLINE void look(const skin *field, const frames placed[BONE_GROUPS], bone_set among, tac_vec3 point, view *seen)
{
    lanes nearest_box = lanes_of(INFINITY);
    bone_set boxed = 0;
    FOR_EACH_GROUP(first, among)
    {
        const frames *f = &placed[first / LANES];
        vectors offset = vectors_sub(vectors_of(point), f->joints);
        vectors local = {vectors_dot(offset, f->x), vectors_dot(offset, f->y), vectors_dot(offset, f->z)};
        lanes gaps = group_gaps(&field->near[first / LANES].boxes, local) + f->left_out;
        lanes_store(seen->x + first, local.x);
        lanes_store(seen->y + first, local.y);
        lanes_store(seen->z + first, local.z);
        lanes_store(seen->gaps + first, gaps);
        nearest_box = lanes_lesser(keys_of(gaps, first), nearest_box);
        boxed |= (bone_set)lanes_bits(lanes_at_most(gaps, lanes_of(0))) << first;
    }
    seen->nearest_box = lanes_least(nearest_box);
    seen->boxed = boxed;
}

/* In the grid's frame. */
LANES_INLINE tac_vec3 seen_by(const skin *field, const probe *each, unsigned bone)
{
    const bone_boxes *near = &field->near[bone / LANES];
    return vec3(each->seen.x[bone] + near->joints[0][bone % LANES], each->seen.y[bone] + near->joints[1][bone % LANES],
                each->seen.z[bone] + near->joints[2][bone % LANES]);
}

/* The likeliest is the one that it seems deepest in, or else has the nearest box. */
LANES_INLINE void note_bound(probe *each, tac_bone bone, float bound)
{
    each->bounds[bone] = bound;
    each->inside |= (bone_set)(bound < 0) << bone;
    each->likeliest += (bound < each->bound) * (bone - each->likeliest);
    each->bound = lesser(bound, each->bound);
}

LANES_INLINE void bound_boxed(const skin *field, probe *probes, int count)
{
    grid_query queries[MAX_BOUNDS];
    uint16_t pairs[MAX_SEARCHES * BONES];
    int pair_count = 0;
    for (int i = 0; i < count; i++)
        for (bone_set left = probes[i].seen.boxed; left; left &= left - 1)
            pairs[pair_count++] = i * 64 + bones_first(left);
    for (const uint16_t *pair = pairs; pair < pairs + pair_count;) {
        int some = 0;
        for (; some < MAX_BOUNDS && pair + some < pairs + pair_count; some++)
            queries[some] = (grid_query){seen_by(field, &probes[pair[some] / 64], pair[some] % 64),
                                         .g = field->grids[pair[some] % 64]};
        SIMD_NAME(grid_bound)(queries, some);
        for (int k = 0; k < some; k++, pair++)
            note_bound(&probes[*pair / 64], *pair % 64, queries[k].bound);
    }
}

LANES_INLINE void add_bone(searching *all, const skin *field, const probe *probes, int index, tac_bone bone)
{
    search_add(all, index, field->grids[bone], bone, seen_by(field, &probes[index], bone));
}

/* The other bones whose boxes are within a limit. */
LANES_INLINE bone_set rivals_of(const probe *each, bone_set among, lanes limit)
{
    bone_set rivals = 0;
    FOR_EACH_GROUP(first, among)
    rivals |= (bone_set)lanes_bits(lanes_at_most(lanes_load(each->seen.gaps + first), limit)) << first;
    return rivals & ~BONE_BIT(each->likeliest);
}

static void take_place(const searching *all, int index, const skin *field, probe *each)
{
    grid_place place;
    if (!search_end(all, index, &place))
        return;
    plane surface = place_plane(field->grids[place.name], &place);
    tac_vec3 local = seen_by(field, each, place.name);
    float distance = copysignf(vec3_distance(local, surface.point), each->bound);
    if (distance < each->distance) {
        each->bone = place.name;
        each->distance = distance;
        each->local = local;
        each->surface = surface;
    }
}

/* Outside, the nearest of all bones is wanted. Inside, this searches only the likeliest. */
LANES_INLINE void search_together(searching *all, const skin *field, bone_set among, probe *probes, int count)
{
    unsigned outside = 0;
    search_open(all, count);
    for (int i = 0; i < count; i++) {
        float within = probes[i].inside ? probes[i].bound : lesser(probes[i].bound, greater(probes[i].distance, 0));
        search_begin(all, i, within * within);
    }
    for (int i = 0; i < count; i++)
        if (probes[i].seen.nearest_box[0] < search_limit(all, i)[0]) {
            add_bone(all, field, probes, i, probes[i].likeliest);
            outside |= (unsigned)!probes[i].inside << i;
        }
    SIMD_NAME(search_narrow)(all);
    FOR_EACH_LANE(i, outside)
    for (bone_set left = rivals_of(&probes[i], among, search_limit(all, i)); left; left &= left - 1)
        add_bone(all, field, probes, i, bones_first(left));
    SIMD_NAME(search_run)(all);
    for (int i = 0; i < count; i++)
        take_place(all, i, field, &probes[i]);
}

/* Its depth is that in the deepest single bone. */
static void search_deeper(searching *all, const skin *field, probe *each)
{
    FOR_EACH_BONE(bone, each->inside & ~BONE_BIT(each->likeliest))
        if (each->bounds[bone] < each->distance) {
            search_open(all, 1);
            search_begin(all, 0, each->bounds[bone] * each->bounds[bone]);
            add_bone(all, field, each, 0, bone);
            SIMD_NAME(search_run)(all);
            take_place(all, 0, field, each);
        }
}

LANES_INLINE tac_vec3 into_world(const frames *f, unsigned lane, tac_vec3 v)
{
    return vec3(f->x.x[lane] * v.x + f->y.x[lane] * v.y + f->z.x[lane] * v.z,
                f->x.y[lane] * v.x + f->y.y[lane] * v.y + f->z.y[lane] * v.z,
                f->x.z[lane] * v.x + f->y.z[lane] * v.y + f->z.z[lane] * v.z);
}

LANES_INLINE tac_skin_hit hit_of(const skin *field, const frames *placed, tac_vec3 point, const probe *each)
{
    const frames *f = &placed[(unsigned)each->bone / LANES];
    unsigned lane = (unsigned)each->bone % LANES;
    tac_pose frame = field->grids[each->bone]->shape.frame;
    tac_vec3 smooth = each->surface.normal, offset = vec3_sub(each->local, each->surface.point);
    tac_vec3 away = vec3_scale(offset, copysignf(1, each->distance));
    tac_vec3 normal = vec3_direction(vec3_mad(away, smooth, greater(SMOOTH_WITHIN - fabsf(each->distance), 0)), smooth);
    return TAC_DEF(tac_skin_hit, .distance = each->distance, .point = vec3_sub(point, into_world(f, lane, offset)),
                   .normal = into_world(f, lane, normal), .bone = each->bone,
                   .region = region_at(field, each->bone, pose_apply(frame, each->surface.point),
                                       quat_rotate(frame.rotation, smooth)));
}

static void begin_probes(const skin *field, const frames *placed, bone_set among, const skin_query *queries, int count,
                         probe *probes)
{
    for (int i = 0; i < count; i++) {
        probe *each = &probes[i];
        look(field, placed, among, queries[i].point, &each->seen);
        each->inside = 0;
        each->likeliest = (tac_bone)key_number(each->seen.nearest_box);
        each->bound = INFINITY;
        each->bone = TAC_NO_BONE;
        each->distance = queries[i].range;
    }
    bound_boxed(field, probes, count);
}

static void probe_some(const skin *field, const frames *placed, bone_set among, const skin_query *queries, int count,
                       tac_skin_hit *hits)
{
    probe probes[MAX_SEARCHES];
    begin_probes(field, placed, among, queries, count, probes);
    searching all;
    search_together(&all, field, among, probes, count);
    for (int i = 0; i < count; i++) {
        if (probes[i].inside & (probes[i].inside - 1))
            search_deeper(&all, field, &probes[i]);
        if (probes[i].bone != TAC_NO_BONE)
            hits[i] = hit_of(field, placed, queries[i].point, &probes[i]);
        else
            hits[i].bone = TAC_NO_BONE;
    }
}

void SIMD_NAME(probe_many)(const skin *field, const tac_pose joints[BONES], bone_set among, const skin_query *queries,
                           size_t count, tac_skin_hit *hits)
{
    frames placed[BONE_GROUPS];
    among &= field->carried;
    place_grids(field, joints, among, placed);
    for (size_t first = 0; first < count; first += MAX_SEARCHES)
        probe_some(field, placed, among, queries + first,
                   count - first < MAX_SEARCHES ? (int)(count - first) : MAX_SEARCHES, hits + first);
}

void SIMD_NAME(probe_insides)(const skin *field, const tac_pose joints[BONES], bone_set among,
                              const skin_query *queries, size_t count, bone_set *insides)
{
    frames placed[BONE_GROUPS];
    among &= field->carried;
    place_grids(field, joints, among, placed);
    for (size_t first = 0; first < count; first += MAX_SEARCHES) {
        probe probes[MAX_SEARCHES];
        int some = count - first < MAX_SEARCHES ? (int)(count - first) : MAX_SEARCHES;
        begin_probes(field, placed, among, queries + first, some, probes);
        for (int i = 0; i < some; i++)
            insides[first + i] = probes[i].inside;
    }
}

/* The signed distance to a posed skin: the least of those to its bones' grids. */
#include "rig/skin/posed_lanes.h"
#include "rig/skin/search_lanes.h"

/* Farther from the skin than this, the normal is simply the direction from the nearest point. */
#define SMOOTH_WITHIN 0.005f

enum {
    MAX_BOUNDS = 4 * LANES,
};

typedef struct probe {
    view seen;
    bone_set boxed; /* the bones whose boxes it is in */
    bone_set inside;
    float least_gap;
    float bounds[BONES]; /* for `boxed`, as grid_bound gives them */
    tac_bone likeliest;  /* to have the answer: the one that it seems deepest in, or else that has the nearest box */
    float bound;         /* that one's, if it has any */

    tac_bone bone;  /* the best so far */
    float distance; /* signed */
    plane surface;  /* in that grid's frame */
    tac_vec3 offset;
} probe;

/* ---- Which bones a point is in ---- */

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
        for (bone_set left = probes[i].boxed; left; left &= left - 1)
            pairs[pair_count++] = i * 64 + bones_first(left);
    for (const uint16_t *pair = pairs; pair < pairs + pair_count;) {
        int some = 0;
        for (; some < MAX_BOUNDS && pair + some < pairs + pair_count; some++)
            queries[some] = (grid_query){view_from(&probes[pair[some] / 64].seen, field, pair[some] % 64),
                                         .g = field->grids[pair[some] % 64]};
        SIMD_NAME(grid_bound)(queries, some);
        for (int k = 0; k < some; k++, pair++)
            note_bound(&probes[*pair / 64], *pair % 64, queries[k].bound);
    }
}

static void begin_probes(posed_skin *posed, const skin_query *queries, int count, probe *probes)
{
    for (int i = 0; i < count; i++) {
        probes[i].seen.filled = 0;
        probes[i].least_gap =
            posed_look(posed, posed_in_reach(posed, queries[i].point, 0), &queries[i].point, &probes[i].seen);
    }
    for (int i = 0; i < count; i++) {
        probe *each = &probes[i];
        bone_set nearest = view_within(&each->seen, lanes_of(each->least_gap));
        each->boxed = nearest & -(bone_set)(each->least_gap == 0);
        each->inside = 0;
        each->likeliest = first_bone(nearest);
        each->bound = INFINITY;
        each->bone = TAC_NO_BONE;
        each->distance = queries[i].range;
    }
    bound_boxed(posed->field, probes, count);
}

void SIMD_NAME(probe_insides)(const skin *field, const tac_pose joints[BONES], bone_set among,
                              const skin_query *queries, size_t count, bone_set *insides)
{
    posed_skin posed;
    posed_open(&posed, field, joints, among);
    for (size_t first = 0; first < count; first += MAX_SEARCHES) {
        probe probes[MAX_SEARCHES];
        int some = count - first < MAX_SEARCHES ? (int)(count - first) : MAX_SEARCHES;
        begin_probes(&posed, queries + first, some, probes);
        for (int i = 0; i < some; i++)
            insides[first + i] = probes[i].inside;
    }
}

/* ---- The nearest place ---- */

LANES_INLINE void add_bone(searching *all, int index, const skin *field, const probe *each, tac_bone bone)
{
    search_add(all, index, field->grids[bone], bone, view_from(&each->seen, field, bone));
}

/* The other bones whose boxes are within its limit. */
LANES_INLINE void add_rivals(searching *all, int index, posed_skin *posed, const tac_vec3 *point, probe *each)
{
    lanes limit = search_limit(all, index);
    bone_set unseen = posed_in_reach(posed, *point, sqrtf(limit[0])) & ~each->seen.filled;
    if (unseen)
        posed_look(posed, unseen, point, &each->seen);
    for (bone_set left = view_within(&each->seen, limit) & ~BONE_BIT(each->likeliest); left; left &= left - 1)
        add_bone(all, index, posed->field, each, bones_first(left));
}

static void take_place(const searching *all, int index, const skin *field, probe *each)
{
    grid_place place;
    if (!search_end(all, index, &place))
        return;
    plane surface = place_plane(field->grids[place.name], &place);
    tac_vec3 offset = vec3_sub(view_from(&each->seen, field, place.name), surface.point);
    float distance = copysignf(vec3_length(offset), each->bound);
    if (distance < each->distance) {
        each->bone = place.name;
        each->distance = distance;
        each->surface = surface;
        each->offset = offset;
    }
}

/* Outside, the nearest of all bones is wanted. Inside, this searches only the likeliest. */
LANES_INLINE void search_together(searching *all, posed_skin *posed, const skin_query *queries, int count,
                                  probe *probes)
{
    unsigned outside = 0;
    search_open(all, count);
    for (int i = 0; i < count; i++) {
        float within = probes[i].inside ? probes[i].bound : lesser(probes[i].bound, greater(probes[i].distance, 0));
        search_begin(all, i, within * within);
        outside |= (unsigned)(within > 0) << i;
    }
    for (int i = 0; i < count; i++)
        if (probes[i].least_gap < search_limit(all, i)[0])
            add_bone(all, i, posed->field, &probes[i], probes[i].likeliest);
        else
            probes[i].likeliest = (tac_bone)BONES;
    SIMD_NAME(search_narrow)(all);
    FOR_EACH_LANE(i, outside)
        add_rivals(all, i, posed, &queries[i].point, &probes[i]);
    SIMD_NAME(search_run)(all);
    for (int i = 0; i < count; i++)
        take_place(all, i, posed->field, &probes[i]);
}

/* Its depth is that in the deepest single bone. */
static void search_deeper(searching *all, const skin *field, probe *each)
{
    FOR_EACH_BONE(bone, each->inside & ~BONE_BIT(each->likeliest))
        if (each->bounds[bone] < each->distance) {
            search_open(all, 1);
            search_begin(all, 0, each->bounds[bone] * each->bounds[bone]);
            add_bone(all, 0, field, each, bone);
            SIMD_NAME(search_run)(all);
            take_place(all, 0, field, each);
        }
}

LANES_INLINE tac_skin_hit hit_of(const posed_skin *posed, tac_vec3 point, const probe *each)
{
    const grid *g = posed->field->grids[each->bone];
    tac_vec3 on_bone = vec3_add(g->shape.frame.position, grid_to_joint(g, each->surface.point));
    tac_vec3 smooth = each->surface.normal, away = vec3_scale(each->offset, copysignf(1, each->distance));
    tac_vec3 normal = vec3_direction(vec3_mad(away, smooth, greater(SMOOTH_WITHIN - fabsf(each->distance), 0)), smooth);
    return TAC_DEF(tac_skin_hit, .distance = each->distance,
                   .point = vec3_sub(point, posed_into_world(posed, each->bone, each->offset)),
                   .normal = posed_into_world(posed, each->bone, normal), .bone = each->bone,
                   .region = region_at(posed->field, each->bone, on_bone, grid_to_joint(g, smooth)));
}

static void probe_some(posed_skin *posed, const skin_query *queries, int count, tac_skin_hit *hits)
{
    probe probes[MAX_SEARCHES];
    begin_probes(posed, queries, count, probes);
    searching all;
    search_together(&all, posed, queries, count, probes);
    for (int i = 0; i < count; i++) {
        if (probes[i].inside & (probes[i].inside - 1))
            search_deeper(&all, posed->field, &probes[i]);
        if (probes[i].bone != TAC_NO_BONE)
            hits[i] = hit_of(posed, queries[i].point, &probes[i]);
        else
            hits[i].bone = TAC_NO_BONE;
    }
}

void SIMD_NAME(probe_many)(const skin *field, const tac_pose joints[BONES], bone_set among, const skin_query *queries,
                           size_t count, tac_skin_hit *hits)
{
    posed_skin posed;
    posed_open(&posed, field, joints, among);
    for (size_t first = 0; first < count; first += MAX_SEARCHES)
        probe_some(&posed, queries + first, count - first < MAX_SEARCHES ? (int)(count - first) : MAX_SEARCHES,
                   hits + first);
}

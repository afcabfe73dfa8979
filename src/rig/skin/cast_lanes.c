#include "rig/skin/cast.h"
#include "rig/skin/grid_lanes.h"

/* In rows and columns. A ray along an edge must meet at least one of its triangles. */
#define SLACK 1e-3f

void SIMD_NAME(cast_aim)(caster *c, tac_pose joint, const vertex_group *points, bone_set at)
{
    tac_pose frame = pose_mul(joint, c->g->shape.frame);
    lanes_table scales = scales_of(c->g);
    for (size_t i = 0; i < c->body->group_count; i++) {
        if (!(c->body->users[i] & at))
            continue;
        vectors local = vectors_unapply(frame, vectors_load(points[i].places));
        lanes_store_records(&c->seen[i * LANES], (lanes_table){{local.x, local.y, local.z, local.z}});
        lanes out = lanes_sqrt(local.x * local.x + local.z * local.z);
        lanes_store_pairs(&c->bearings[i * LANES], rows_at(scales, out, local.y), columns_at(scales, local));
    }
}

/* ---- A triangle for each lane, and where a column's plane cuts it ---- */

typedef struct flat_points {
    lanes out, height;
} flat_points;

LANES_INLINE flat_points flat_between(flat_points a, flat_points b, lanes t)
{
    return (flat_points){lanes_lerp(a.out, b.out, t), lanes_lerp(a.height, b.height, t)};
}

LANES_INLINE flat_points flat_pick(int_lanes mask, flat_points set, flat_points clear)
{
    return (flat_points){lanes_pick(mask, set.out, clear.out), lanes_pick(mask, set.height, clear.height)};
}

typedef struct flat_corners {
    flat_points at;
    lanes side;
    int_lanes ahead;
} flat_corners;

LANES_INLINE flat_corners flatten(lanes_table seen, lanes cosine, lanes sine)
{
    lanes side = seen.columns[2] * cosine - seen.columns[0] * sine;
    return (flat_corners){
        {seen.columns[0] * cosine + seen.columns[2] * sine, seen.columns[1]}, side, lanes_below(lanes_of(0), side)};
}

LANES_INLINE flat_points cut_edge(flat_corners from, flat_corners to)
{
    return flat_between(from.at, to.at, from.side / (from.side - to.side));
}

/* From where a triangle's edge goes behind the plane to where one comes out. Seen from in front, that is upward. */
typedef struct cuts {
    flat_points from, to;
    int_lanes made; /* not if the column's half of the plane misses it */
} cuts;

LANES_INLINE cuts cut_triangles(flat_corners a, flat_corners b, flat_corners c)
{
    flat_points ab = cut_edge(a, b), bc = cut_edge(b, c), ca = cut_edge(c, a);
    flat_points from = flat_pick(a.ahead & ~b.ahead, ab, flat_pick(b.ahead & ~c.ahead, bc, ca));
    flat_points to = flat_pick(~a.ahead & b.ahead, ab, flat_pick(~b.ahead & c.ahead, bc, ca));
    lanes zero = lanes_of(0);
    flat_points on_line = {zero, lanes_lerp(from.height, to.height, from.out / (from.out - to.out))};
    int_lanes from_out = lanes_below(zero, from.out), to_out = lanes_below(zero, to.out);
    return (cuts){flat_pick(from_out, from, on_line), flat_pick(to_out, to, on_line),
                  ((a.ahead ^ b.ahead) | (b.ahead ^ c.ahead)) & (from_out | to_out)};
}

/* ---- Each stage lists work for the next, so that every lane is used and few branches are guessed ---- */

enum {
    SOME_FACES = 256,
    MAX_CUTS = 512,
};

typedef struct cut_ends {
    float from_out, from_height, to_out, to_height;
} cut_ends;

/* For each of some things, the columns or rows that it spans; and a list of those that span any. */
typedef struct spans {
    int32_t firsts[MAX_CUTS], lasts[MAX_CUTS];
    uint16_t list[MAX_CUTS + LANES], *end;
} spans;

typedef struct casting {
    caster *c;
    int cut_count;
    uint32_t faces[MAX_CUTS];
    int32_t columns[MAX_CUTS];
    cut_ends ends[MAX_CUTS];
    int32_t cuts[MAX_CROSSINGS]; /* of each crossing */
    crossings found;
} casting;

LANES_INLINE int_lanes ints_at_most(int_lanes a, int_lanes b)
{
    return ~(b - a) >> 31;
}

/* The whole numbers from `low` to `high`, neither of which is much below zero. */
typedef struct int_range {
    int_lanes first, last;
} int_range;

LANES_INLINE int_range wholes_between(lanes low, lanes high, int most)
{
    return (int_range){lanes_whole(lanes_clamp(low + (1 - SLACK), lanes_of(0), lanes_of(most + 1))),
                       lanes_whole(lanes_clamp(high + SLACK, lanes_of(0), lanes_of(most)))};
}

LANES_INLINE int_lanes has_wanted_rows(const caster *c, int_range rows)
{
    return ints_at_most(rows.first, rows.last) &
           ~(ints_at_most(ints_of(c->first_known), rows.first) & ints_at_most(rows.last, ints_of(c->last_known)));
}

LANES_INLINE void note_spans(spans *all, int index, int_range range, unsigned used)
{
    lanes_store_ints(all->firsts + index, range.first);
    lanes_store_ints(all->lasts + index, range.last);
    all->end = lanes_list(all->end, used, index);
}

/* Appends a step for each number from `first` to `last`, and some more that are to be written over. */
LANES_INLINE int append_steps(int32_t *things, int32_t *numbers, int count, int32_t thing, int first, int last)
{
    int i = 0;
    do {
        lanes_store_ints(things + count + i, ints_of(thing));
        lanes_store_ints(numbers + count + i, ints_from(first + i));
        i += LANES;
    } while (i <= last - first);
    return count + last - first + 1;
}

static void cross_rows(casting *all)
{
    const grid *g = all->c->g;
    crossings *found = &all->found;
    lanes_store_ints(all->cuts + found->count, ints_of(0));
    lanes_store_ints(found->rows + found->count, ints_of(0));
    for (int i = 0; i < found->count; i += LANES) {
#define ENDS(lane, first) &all->ends[all->cuts[(first) + (lane)]]
        lanes_table ends = LANES_GATHER(ENDS, i);
        lanes height = lanes_look_up(g->heights, found->rows + i);
        lanes out = lanes_look_up(g->outs, found->rows + i), up = lanes_look_up(g->ups, found->rows + i);
        flat_points from = {ends.columns[0], ends.columns[1] - height},
                    to = {ends.columns[2], ends.columns[3] - height};
        lanes before = from.out * up - from.height * out, after = to.out * up - to.height * out;
        flat_points at = flat_between(from, to, lanes_share(before / (before - after)));
        lanes_store(found->radii + i, at.out * out + at.height * up);
        lanes_store_ints(found->leaving + i, lanes_below(after, before) & 1);
    }
    for (int i = 0; i < found->count; i++) {
        found->faces[i] = all->faces[all->cuts[i]];
        found->columns[i] = all->columns[all->cuts[i]];
    }
    all->c->steps -= found->count;
    all->c->found(all->c->context, found);
}

LANES_INLINE void cut_eight(casting *all, int first, spans *rows)
{
    const caster *c = all->c;
    int_lanes columns = lanes_load_ints(all->columns + first);
    for (int i = 0; i < 2; i++)
        columns -= ints_at_most(ints_of(c->g->shape.columns), columns) & c->g->shape.columns;
    lanes_store_ints(all->columns + first, columns);
    lanes cosine = lanes_look_up(c->g->cosines, all->columns + first),
          sine = lanes_look_up(c->g->sines, all->columns + first);

    const uint32_t *indices = c->body->mesh->indices.items;
#define SEEN(lane, k) &c->seen[indices[3 * (size_t)all->faces[first + (lane)] + (k)]]
    cuts cut = cut_triangles(flatten(LANES_GATHER(SEEN, 0), cosine, sine), flatten(LANES_GATHER(SEEN, 1), cosine, sine),
                             flatten(LANES_GATHER(SEEN, 2), cosine, sine));
    lanes_store_records(&all->ends[first], (lanes_table){{cut.from.out, cut.from.height, cut.to.out, cut.to.height}});
    lanes a = rows_at(scales_of(c->g), cut.from.out, cut.from.height),
          b = rows_at(scales_of(c->g), cut.to.out, cut.to.height);
    int_range range = wholes_between(lanes_lesser(a, b), lanes_greater(a, b), c->g->rows - 1);
    note_spans(rows, first, range,
               lanes_bits(cut.made & has_wanted_rows(c, range)) & first_lanes(all->cut_count - first));
}

static void cut_by_columns(casting *all)
{
    spans rows;
    rows.end = rows.list;
    lanes_store_ints((int32_t *)all->faces + all->cut_count, ints_of(0));
    lanes_store_ints(all->columns + all->cut_count, ints_of(0));
    for (int i = 0; i < all->cut_count; i += LANES)
        cut_eight(all, i, &rows);
    for (const uint16_t *cut = rows.list; cut < rows.end;) {
        int count = 0;
        for (; cut < rows.end && count + MAX_ROWS + LANES <= MAX_CROSSINGS; cut++)
            count = append_steps(all->cuts, all->found.rows, count, *cut, rows.firsts[*cut], rows.lasts[*cut]);
        all->found.count = count;
        cross_rows(all);
    }
    all->c->steps -= all->cut_count;
    all->cut_count = 0;
}

/* From a column to another, the short way round. */
LANES_INLINE lanes turn_between(lanes from, lanes to, float columns)
{
    lanes turn = to - from, half = lanes_of(columns / 2), whole = lanes_of(columns), zero = lanes_of(0);
    return turn + lanes_pick(lanes_below(turn, -half), whole, zero) - lanes_pick(lanes_below(half, turn), whole, zero);
}

/* The columns may be up to two turns too high. */
LANES_INLINE void span_eight(const caster *c, const uint32_t faces[LANES], int index, unsigned used, spans *all)
{
    const uint32_t *indices = c->body->mesh->indices.items;
#define BEARING(lane, k) &c->bearings[indices[3 * (size_t)faces[lane] + (k)]]
    lanes_table p = LANES_GATHER(BEARING, 0), q = LANES_GATHER(BEARING, 1), r = LANES_GATHER(BEARING, 2);
    float columns = c->g->shape.columns;
    lanes start = p.columns[1], zero = lanes_of(0);
    lanes second = turn_between(start, q.columns[1], columns), third = turn_between(start, r.columns[1], columns);
    lanes low = lanes_lesser(lanes_lesser(second, third), zero),
          high = lanes_greater(lanes_greater(second, third), zero);
    int_lanes pierced = lanes_below(lanes_of(columns / 2 - SLACK), high - low); /* by the core's line */
    int_range round =
        wholes_between(lanes_pick(pierced, zero, start + low + columns),
                       lanes_pick(pierced, lanes_of(columns - 1), start + high + columns), 3 * MAX_COLUMNS);

    /* An edge passes nearer to that line than its ends do, and so toward a pole: by less than a sixth of the square of
     * the angle that it spans. */
    lanes angle = (high - low) * (2 * PI / columns), sag = angle * angle * (c->g->scales.rows_per_radian / 6);
    int_range rows =
        wholes_between(lanes_lesser(lanes_lesser(p.columns[0], q.columns[0]), r.columns[0]) - sag,
                       lanes_greater(lanes_greater(p.columns[0], q.columns[0]), r.columns[0]) + sag, c->g->rows - 1);
    note_spans(all, index, round, lanes_bits(ints_at_most(round.first, round.last) & has_wanted_rows(c, rows)) & used);
}

static void cast_some(casting *all, const uint32_t *faces, int count)
{
    spans columns;
    columns.end = columns.list;
    for (int i = 0; i < count; i += LANES) {
        uint32_t padded[LANES];
        for (int k = 0; count - i < LANES && k < LANES; k++)
            padded[k] = faces[i + k < count ? i + k : i];
        span_eight(all->c, count - i < LANES ? padded : faces + i, i, first_lanes(count - i), &columns);
    }
    int cut_count = all->cut_count;
    for (const uint16_t *each = columns.list; each < columns.end; each++) {
        cut_count = append_steps((int32_t *)all->faces, all->columns, cut_count, (int32_t)faces[*each],
                                 columns.firsts[*each], columns.lasts[*each]);
        if (cut_count + MAX_COLUMNS + LANES > MAX_CUTS) {
            all->cut_count = cut_count;
            cut_by_columns(all);
            cut_count = 0;
        }
    }
    all->cut_count = cut_count;
}

void SIMD_NAME(cast_triangles)(caster *c, const index_array *faces)
{
    casting all;
    all.c = c;
    all.cut_count = 0;
    for (size_t i = 0; i < faces->count && c->steps > 0; i += SOME_FACES)
        cast_some(&all, faces->items + i, faces->count - i < SOME_FACES ? (int)(faces->count - i) : SOME_FACES);
    if (all.cut_count)
        cut_by_columns(&all);
}

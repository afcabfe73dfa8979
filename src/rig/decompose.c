/* Cuts the mesh with planes, always in the piece whose hull reaches deepest into the air, until every hull fits or
 * there are too many. Then joins the pieces whose common hull fits best, which undoes the cuts that turned out
 * needless. */
#include "rig/decompose.h"

#include "base/error.h"
#include "rig/cut.h"

#include <string.h>

#define FARTHEST 1e6f /* m from the origin; products of several lengths must stay finite */
#define MOST_TRIANGLES (1u << 26)
#define WORKING_CORNERS 48

typedef struct piece {
    triangle_array triangles;
    ARRAY(plane) cuts; /* it lies behind each */
    point_array core;  /* where three cuts meet inside a solid: corners that no triangle has */
    convex_hull hull;
    float depth;  /* of the hull in the air */
    bool whole;   /* no plane divides it */
    size_t group; /* the piece that holds the hull that this one has joined; at first itself */
} piece;

/* What the hull of two groups would cost. Each stage is dearer to find and raises the depth. */
typedef struct pairing {
    float depth;
    enum {
        PAIR_BY_BOXES,
        PAIR_BY_CHORDS,
        PAIR_MEASURED
    } stage;
} pairing;

typedef struct decomposition {
    air_map air;
    ARRAY(piece) pieces;
    extent box;
    float thickness; /* of what is flat */
    float tolerance; /* a hull that is no deeper in the air fits */
} decomposition;

/* 2 mm, but less for a tiny thing, and more where floats are too coarse for it. */
static float thickness_for(extent box)
{
    float size = vec3_distance(box.low, box.high), reach = greater(vec3_length(box.low), vec3_length(box.high));
    return greater(clamp(size / 50, 0.0005f, 0.002f), greater(1e-4f * size, 2e-6f * reach));
}

static bool check_extent(extent box, tac_error *error)
{
    if (vec3_equal(box.low, box.high))
        return error_set(error, TAC_ERROR_INVALID, "the shape has no extent: all of its points are in one place");
    if (!(vec3_length(box.low) <= FARTHEST && vec3_length(box.high) <= FARTHEST))
        return error_set(error, TAC_ERROR_LIMIT, "the shape reaches more than %.0f m from its origin", FARTHEST);
    return true;
}

static bool allocate_set(hull_set *hulls, size_t count, size_t most_corners)
{
    *hulls = (hull_set){malloc(count * (sizeof(tac_part) + most_corners * sizeof(tac_vec3))), count};
    return hulls->parts != NULL;
}

/* Thickening mustn't reach below `floor`, or the prop would rock on that one hull. */
static bool fit_part(hull_set hulls, size_t index, const tac_vec3 *points, size_t count, hull_rules rules, float floor)
{
    convex_hull hull;
    rules.footed = true;
    if (!hull_wrap(points, count, rules, &hull) || !hull_prune(&hull, rules))
        return false;
    float lift = greater(floor - extent_of(hull.corners, hull.corner_count).low.y, 0);
    tac_vec3 *corners = (tac_vec3 *)(hulls.parts + hulls.count) + index * rules.most_corners;
    for (size_t i = 0; i < hull.corner_count; i++)
        corners[i] = vec3_mad(hull.corners[i], VEC3_UP, lift);
    hulls.parts[index] = TAC_DEF(tac_part, .kind = TAC_PART_HULL, .pose = POSE_IDENTITY, .points = corners,
                                 .point_count = hull.corner_count);
    return true;
}

static bool discard_set(hull_set *hulls, tac_error *error)
{
    free(hulls->parts);
    *hulls = (hull_set){0};
    return error_memory(error);
}

static hull_rules rules_for(float thickness, size_t most_corners)
{
    return (hull_rules){.most_corners = most_corners, .slack = thickness / 20, .thickness = thickness};
}

static void free_piece(piece *p)
{
    array_free(&p->triangles);
    array_free(&p->cuts);
    array_free(&p->core);
}

static bool append_points(point_array *points, const void *more, size_t count)
{
    if (!array_reserve(points, points->count + count))
        return false;
    if (count)
        memcpy(points->items + points->count, more, count * sizeof(tac_vec3));
    points->count += count;
    return true;
}

static bool gather_points(const piece *p, point_array *points)
{
    return append_points(points, p->triangles.items, 3 * p->triangles.count) &&
           append_points(points, p->core.items, p->core.count);
}

static bool measure_piece(const decomposition *d, piece *p)
{
    point_array points = {0};
    bool ok = gather_points(p, &points) &&
              hull_wrap(points.items, points.count, rules_for(d->thickness, WORKING_CORNERS), &p->hull);
    array_free(&points);
    if (ok)
        p->depth = air_hull_depth(&d->air, &p->hull, d->tolerance / 2);
    return ok;
}

/* Whether three of a piece's cuts meet at a corner of its cell, inside a solid. */
static bool find_core_corner(const decomposition *d, const piece *p, plane a, plane b, plane c, tac_vec3 *corner)
{
    float spread = vec3_dot(a.normal, vec3_cross(b.normal, c.normal));
    if (fabsf(spread) < 1e-3f)
        return false;
    *corner = vec3_mad(a.point, vec3_cross(c.normal, a.normal), -plane_height(b, a.point) / spread);
    *corner = vec3_mad(*corner, vec3_cross(a.normal, b.normal), -plane_height(c, a.point) / spread);
    for (size_t i = 0; i < p->cuts.count; i++)
        if (plane_height(p->cuts.items[i], *corner) > d->thickness / 10)
            return false;
    return vec3_equal(extent_gap(d->box, (extent){*corner, *corner}), VEC3_ZERO) && air_is_shut_out(&d->air, *corner);
}

static bool bound_side(const decomposition *d, const piece *parent, plane cut, piece *side)
{
    bool ok = array_push(&side->cuts, cut);
    for (size_t i = 0; ok && i < parent->cuts.count; i++)
        ok = array_push(&side->cuts, parent->cuts.items[i]);
    for (size_t i = 0; ok && i < parent->core.count; i++)
        ok = plane_height(cut, parent->core.items[i]) > 0 || array_push(&side->core, parent->core.items[i]);
    for (size_t i = 0; i < parent->cuts.count; i++) {
        for (size_t j = 0; ok && j < i; j++) {
            tac_vec3 corner;
            if (find_core_corner(d, side, cut, parent->cuts.items[i], parent->cuts.items[j], &corner))
                ok = array_push(&side->core, corner);
        }
    }
    return ok;
}

static bool share_triangles(const piece *parent, plane cut, float slack, piece sides[2])
{
    for (size_t i = 0; i < parent->triangles.count; i++) {
        tac_vec3 polygons[2][4];
        size_t counts[2];
        triangle_split(&parent->triangles.items[i], cut, slack, polygons, counts);
        for (int side = 0; side < 2; side++) {
            const tac_vec3 *at = polygons[side];
            for (size_t j = 2; j < counts[side]; j++)
                if (!array_push(&sides[side].triangles, (triangle){{at[0], at[j - 1], at[j]}}))
                    return false;
        }
    }
    return true;
}

static bool split_piece(decomposition *d, size_t index)
{
    piece *parent = &d->pieces.items[index];
    cut_problem problem = {.air = &d->air,
                           .triangles = parent->triangles.items,
                           .triangle_count = parent->triangles.count,
                           .hull = &parent->hull,
                           .thickness = d->thickness,
                           .slack = d->thickness / 8};
    plane cut;
    if (!cut_choose(problem, &cut))
        return false;
    parent->whole = vec3_equal(cut.normal, VEC3_ZERO);
    if (parent->whole)
        return true;

    piece sides[2] = {{.group = index}, {.group = d->pieces.count}};
    bool ok = share_triangles(parent, cut, problem.slack, sides) && bound_side(d, parent, cut, &sides[0]) &&
              bound_side(d, parent, (plane){cut.point, vec3_scale(cut.normal, -1)}, &sides[1]);
    free_piece(parent);
    *parent = sides[0];
    if (ok && measure_piece(d, parent) && measure_piece(d, &sides[1]) && array_push(&d->pieces, sides[1]))
        return true;
    free_piece(&sides[1]);
    return false;
}

static bool split_pieces(decomposition *d, size_t most_pieces)
{
    while (d->pieces.count < most_pieces) {
        size_t worst = SIZE_MAX;
        float deepest = d->tolerance;
        for (size_t i = 0; i < d->pieces.count; i++) {
            if (!d->pieces.items[i].whole && d->pieces.items[i].depth > deepest) {
                deepest = d->pieces.items[i].depth;
                worst = i;
            }
        }
        if (worst == SIZE_MAX)
            break;
        if (!split_piece(d, worst))
            return false;
    }
    return true;
}

static bool wrap_pair(const decomposition *d, const convex_hull *a, const convex_hull *b, convex_hull *both)
{
    tac_vec3 points[2 * WORKING_CORNERS];
    memcpy(points, a->corners, a->corner_count * sizeof *points);
    memcpy(points + a->corner_count, b->corners, b->corner_count * sizeof *points);
    return hull_wrap(points, a->corner_count + b->corner_count, rules_for(d->thickness, WORKING_CORNERS), both);
}

/* The pair's own depths bound it from below, and so does half of the gap between them, unless a third fills that. */
static pairing pair_by_boxes(const piece *a, const piece *b)
{
    tac_vec3 gap =
        extent_gap(extent_of(a->hull.corners, a->hull.corner_count), extent_of(b->hull.corners, b->hull.corner_count));
    return (pairing){greater(vec3_length(gap) / 2, greater(a->depth, b->depth)), PAIR_BY_BOXES};
}

static bool advance_pairing(const decomposition *d, const convex_hull *a, const convex_hull *b, pairing *pair)
{
    if (pair->stage++ == PAIR_BY_BOXES) {
        for (size_t i = 0; i < 16; i++) {
            tac_vec3 from = a->corners[i * 5 % a->corner_count], to = b->corners[(i * 7 + i / 4) % b->corner_count];
            pair->depth = air_depth(&d->air, vec3_lerp(from, to, 0.5f), pair->depth);
        }
        return true;
    }
    convex_hull both;
    if (!wrap_pair(d, a, b, &both))
        return false;
    pair->depth = air_hull_depth(&d->air, &both, pair->depth);
    return true;
}

/* `pairs` is a square table, used where the row is greater than the column. */
static bool join_pair(decomposition *d, pairing *pairs, size_t kept, size_t gone)
{
    piece *pieces = d->pieces.items;
    size_t count = d->pieces.count;
    if (!wrap_pair(d, &pieces[kept].hull, &pieces[gone].hull, &pieces[kept].hull))
        return false;
    pieces[kept].depth = pairs[gone * count + kept].depth;
    for (size_t i = 0; i < count; i++) {
        pieces[i].group = pieces[i].group == gone ? kept : pieces[i].group;
        pairs[i > gone ? i * count + gone : gone * count + i].depth = INFINITY;
        if (pieces[i].group == i && i != kept)
            pairs[i > kept ? i * count + kept : kept * count + i] = pair_by_boxes(&pieces[i], &pieces[kept]);
    }
    return true;
}

static size_t shallowest_pair(const pairing *pairs, size_t count)
{
    size_t best = count;
    for (size_t row = 1; row < count; row++)
        for (size_t i = row * count; i < row * count + row; i++)
            best = pairs[i].depth < pairs[best].depth ? i : best;
    return best;
}

static bool join_pieces(decomposition *d, size_t most_groups, size_t *groups)
{
    piece *pieces = d->pieces.items;
    size_t count = d->pieces.count;
    pairing *pairs = calloc(count * count, sizeof *pairs);
    if (!pairs)
        return false;
    for (size_t row = 1; row < count; row++)
        for (size_t column = 0; column < row; column++)
            pairs[row * count + column] = pair_by_boxes(&pieces[row], &pieces[column]);

    bool ok = true;
    for (*groups = count; ok && *groups > 1;) {
        size_t best = shallowest_pair(pairs, count), row = best / count, column = best % count;
        if (*groups <= most_groups && pairs[best].depth > d->tolerance)
            break;
        if (pairs[best].stage == PAIR_MEASURED) {
            ok = join_pair(d, pairs, column, row);
            --*groups;
        } else {
            ok = advance_pairing(d, &pieces[row].hull, &pieces[column].hull, &pairs[best]);
        }
    }
    free(pairs);
    return ok;
}

/* From the triangles again, since hulls of hulls have lost a little at each join. */
static bool fit_groups(const decomposition *d, size_t groups, hull_set *hulls)
{
    hull_rules rules = rules_for(d->thickness, groups <= 4 ? 64 : groups <= 8 ? 48 : 32);
    point_array points = {0};
    bool ok = allocate_set(hulls, groups, rules.most_corners);
    for (size_t group = 0, done = 0; ok && done < groups; group++) {
        points.count = 0;
        for (size_t i = group; ok && i < d->pieces.count; i++)
            ok = d->pieces.items[i].group != group || gather_points(&d->pieces.items[i], &points);
        if (ok && points.count)
            ok = fit_part(*hulls, done++, points.items, points.count, rules, d->box.low.y);
    }
    array_free(&points);
    return ok;
}

/* Triangles without area can't be seen, so they are left out, unless there are no others. */
static bool read_triangles(triangle_mesh mesh, triangle_array *triangles)
{
    if (!array_reserve(triangles, mesh.triangle_count))
        return false;
    for (int pass = 0; pass < 2 && triangles->count == 0; pass++) {
        for (size_t i = 0; i < mesh.triangle_count; i++) {
            const uint32_t *at = mesh.indices + 3 * i;
            triangle t = {{mesh.points[at[0]], mesh.points[at[1]], mesh.points[at[2]]}};
            if (pass == 1 || !vec3_equal(triangle_area(&t), VEC3_ZERO))
                triangles->items[triangles->count++] = t;
        }
    }
    return true;
}

static bool decompose(decomposition *d, triangle_mesh mesh, size_t most_hulls, hull_set *hulls, tac_error *error)
{
    if (!array_push(&d->pieces, (piece){0}) || !read_triangles(mesh, &d->pieces.items[0].triangles))
        return error_memory(error);
    const triangle_array *all = &d->pieces.items[0].triangles;
    d->box = extent_of((const tac_vec3 *)all->items, 3 * all->count);
    if (!check_extent(d->box, error))
        return false;
    d->thickness = thickness_for(d->box);
    d->tolerance = greater(lesser(0.006f * vec3_distance(d->box.low, d->box.high), 0.02f), 0.75f * d->thickness);

    size_t groups;
    bool ok = air_build(&d->air, all->items, all->count, d->thickness) && measure_piece(d, d->pieces.items) &&
              split_pieces(d, most_hulls == 1 ? 1 : 2 * most_hulls + 8) && join_pieces(d, most_hulls, &groups) &&
              fit_groups(d, groups, hulls);
    return ok || discard_set(hulls, error);
}

bool decompose_mesh(triangle_mesh mesh, size_t most_hulls, hull_set *hulls, tac_error *error)
{
    *hulls = (hull_set){0};
    if (mesh.triangle_count == 0)
        return error_set(error, TAC_ERROR_INVALID, "the mesh has no triangles");
    if (mesh.triangle_count > MOST_TRIANGLES)
        return error_set(error, TAC_ERROR_LIMIT, "the mesh has more than %u triangles", MOST_TRIANGLES);
    if (most_hulls == 0)
        return error_set(error, TAC_ERROR_INVALID, "a collider needs at least one hull");

    decomposition d = {0};
    bool ok = decompose(&d, mesh, most_hulls < TAC_MAX_PARTS ? most_hulls : TAC_MAX_PARTS, hulls, error);
    for (size_t i = 0; i < d.pieces.count; i++)
        free_piece(&d.pieces.items[i]);
    array_free(&d.pieces);
    air_free(&d.air);
    return ok;
}

bool hull_of_points(const tac_vec3 *points, size_t count, size_t most_points, hull_set *hull, tac_error *error)
{
    *hull = (hull_set){0};
    if (count == 0)
        return error_set(error, TAC_ERROR_INVALID, "the shape has no points");
    if (most_points < 4)
        return error_set(error, TAC_ERROR_INVALID, "a hull needs at least four corners");
    extent box = extent_of(points, count);
    if (!check_extent(box, error))
        return false;
    hull_rules rules =
        rules_for(thickness_for(box), most_points < TAC_MAX_HULL_POINTS ? most_points : TAC_MAX_HULL_POINTS);
    return (allocate_set(hull, 1, rules.most_corners) && fit_part(*hull, 0, points, count, rules, box.low.y)) ||
           discard_set(hull, error);
}

float hull_set_volume(hull_set hulls)
{
    float volume = 0;
    for (size_t i = 0; i < hulls.count; i++) {
        const tac_part *part = &hulls.parts[i];
        /* Thin enough to leave alone every hull that was made here. */
        float thickness = thickness_for(extent_of(part->points, part->point_count)) / 4;
        convex_hull hull;
        if (hull_wrap(part->points, part->point_count, (hull_rules){TAC_MAX_HULL_POINTS, .thickness = thickness},
                      &hull))
            volume += hull_volume(&hull);
    }
    return volume;
}

/* Cuts the mesh with planes, always in the piece whose hull reaches deepest into the air, until every hull fits or
 * there are too many. Then joins the pieces whose common hull fits best, which undoes the cuts that turned out
 * needless. */
#include "rig/decompose.h"

#include "base/error.h"
#include "rig/cut.h"
#include "rig/hull_set.h"

#include <string.h>

#define MOST_TRIANGLES (1u << 26)
#define FEW_HULLS 6
#define NOT_WORTH_A_HULL 0.001f /* m of fit */
#define USUAL_CORNERS 32
#define MOST_CORNERS 64
#define MOST_FRAGMENTS 1000000 /* triangles that cuts may add */

typedef struct chunk {
    piece piece;
    convex_hull hull;
    float depth;  /* of the hull in the air */
    bool whole;   /* no plane divides it */
    size_t group; /* the chunk that holds the hull that this one has joined; at first itself */
} chunk;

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
    workpiece work;
    ARRAY(chunk) chunks;
    extent box;
    int64_t effort; /* that is left */
} decomposition;

static bool measure_chunk(const decomposition *d, chunk *c)
{
    point_array points = {0};
    bool ok = piece_add_points(&c->piece, &points) &&
              hull_wrap(points.items, points.count, hull_rules_for(d->work.thickness, MOST_CORNERS), &c->hull);
    array_free(&points);
    if (ok)
        c->depth = air_hull_depth(&d->work.air, &c->hull, d->work.tolerance / 2);
    return ok;
}

static bool split_chunk(decomposition *d, size_t index)
{
    size_t added = d->chunks.count;
    if (!array_reserve(&d->chunks, added + 1))
        return false;
    chunk *parent = &d->chunks.items[index];
    plane cut;
    if (!cut_choose(&d->work, &parent->piece, &parent->hull, &cut))
        return false;
    parent->whole = vec3_equal(cut.normal, VEC3_ZERO);
    if (parent->whole)
        return true;

    piece sides[2] = {0};
    d->effort -= (int64_t)parent->piece.triangles.count;
    bool ok = piece_split(&d->work, &parent->piece, cut, sides);
    piece_free(&parent->piece);
    parent->piece = sides[0];
    d->chunks.items[d->chunks.count++] = (chunk){.piece = sides[1], .group = added};
    return ok && measure_chunk(d, parent) && measure_chunk(d, &d->chunks.items[added]);
}

static size_t count_fragments(const decomposition *d)
{
    size_t count = 0;
    for (size_t i = 0; i < d->chunks.count; i++)
        count += d->chunks.items[i].piece.triangles.count;
    return count;
}

/* Leaves a third of the effort for joining. */
static bool split_chunks(decomposition *d, size_t most_chunks)
{
    int64_t kept = d->effort / 3;
    size_t most_fragments = count_fragments(d) + MOST_FRAGMENTS;
    while (d->chunks.count < most_chunks && d->effort > kept && count_fragments(d) < most_fragments) {
        size_t worst = SIZE_MAX;
        float deepest = d->work.tolerance;
        for (size_t i = 0; i < d->chunks.count; i++) {
            if (!d->chunks.items[i].whole && d->chunks.items[i].depth > deepest) {
                deepest = d->chunks.items[i].depth;
                worst = i;
            }
        }
        if (worst == SIZE_MAX)
            break;
        if (!split_chunk(d, worst))
            return false;
    }
    return true;
}

static bool wrap_pair(const decomposition *d, const convex_hull *a, const convex_hull *b, convex_hull *both)
{
    tac_vec3 points[2 * MOST_CORNERS];
    memcpy(points, a->corners, a->corner_count * sizeof *points);
    memcpy(points + a->corner_count, b->corners, b->corner_count * sizeof *points);
    return hull_wrap(points, a->corner_count + b->corner_count, hull_rules_for(d->work.thickness, MOST_CORNERS), both);
}

/* The pair's own depths bound it from below, and so does half of the gap between them, unless a third fills that. */
static pairing pair_by_boxes(const chunk *a, const chunk *b)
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
            pair->depth = air_depth(&d->work.air, vec3_lerp(from, to, 0.5f), pair->depth);
        }
        return true;
    }
    convex_hull both;
    if (!wrap_pair(d, a, b, &both))
        return false;
    pair->depth = air_hull_depth(&d->work.air, &both, greater(pair->depth, both.loss));
    return true;
}

/* `pairs` is a square table, used where the row is greater than the column. */
static bool join_pair(decomposition *d, pairing *pairs, size_t kept, size_t gone)
{
    chunk *chunks = d->chunks.items;
    size_t count = d->chunks.count;
    if (!wrap_pair(d, &chunks[kept].hull, &chunks[gone].hull, &chunks[kept].hull))
        return false;
    chunks[kept].depth = pairs[gone * count + kept].depth;
    for (size_t i = 0; i < count; i++) {
        chunks[i].group = chunks[i].group == gone ? kept : chunks[i].group;
        pairs[i > gone ? i * count + gone : gone * count + i].depth = INFINITY;
        if (chunks[i].group == i && i != kept)
            pairs[i > kept ? i * count + kept : kept * count + i] = pair_by_boxes(&chunks[i], &chunks[kept]);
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

static bool join_chunks(decomposition *d, size_t most_groups, size_t *groups)
{
    chunk *chunks = d->chunks.items;
    size_t count = d->chunks.count;
    pairing *pairs = calloc(count * count, sizeof *pairs);
    if (!pairs)
        return false;
    for (size_t row = 1; row < count; row++)
        for (size_t column = 0; column < row; column++)
            pairs[row * count + column] = pair_by_boxes(&chunks[row], &chunks[column]);

    bool ok = true;
    for (*groups = count; ok && *groups > 1;) {
        size_t best = shallowest_pair(pairs, count), row = best / count, column = best % count;
        /* Every hull costs time in each step, so beyond a few they have to earn their place. */
        float allowed = d->work.tolerance + (*groups > FEW_HULLS ? NOT_WORTH_A_HULL : 0);
        if (*groups <= most_groups && pairs[best].depth > allowed)
            break;
        if (pairs[best].stage == PAIR_MEASURED) {
            ok = join_pair(d, pairs, column, row);
            --*groups;
        } else {
            ok = advance_pairing(d, &chunks[row].hull, &chunks[column].hull, &pairs[best]);
        }
    }
    free(pairs);
    return ok;
}

/* One of several hulls gets more than the usual corners only as far as it needs them to fit. */
static bool fit_group(const decomposition *d, const point_array *points, bool alone, convex_hull *hull)
{
    hull_rules rules = hull_rules_for(d->work.thickness, alone ? MOST_CORNERS : USUAL_CORNERS);
    if (!hull_fit(points->items, points->count, rules, hull))
        return false;
    if (alone || hull->loss <= d->work.tolerance / 2)
        return true;
    rules.most_corners = MOST_CORNERS;
    rules.slack = d->work.tolerance / 2;
    return hull_fit(points->items, points->count, rules, hull);
}

/* From the triangles again, since hulls of hulls have lost a little at each join. */
static bool fit_groups(const decomposition *d, size_t groups, hull_set *hulls)
{
    point_array points = {0};
    bool ok = hull_set_allocate(hulls, groups, MOST_CORNERS);
    for (size_t group = 0, done = 0; ok && done < groups; group++) {
        points.count = 0;
        for (size_t i = group; ok && i < d->chunks.count; i++)
            ok = d->chunks.items[i].group != group || piece_add_points(&d->chunks.items[i].piece, &points);
        if (ok && points.count) {
            convex_hull hull;
            ok = fit_group(d, &points, groups == 1, &hull);
            if (ok)
                hull_set_store(*hulls, done++, MOST_CORNERS, &hull, d->box.low.y);
        }
    }
    array_free(&points);
    if (!ok) {
        free(hulls->parts);
        *hulls = (hull_set){0};
    }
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
    if (!array_push(&d->chunks, (chunk){0}) || !read_triangles(mesh, &d->chunks.items[0].piece.triangles))
        return error_memory(error);
    const triangle_array *all = &d->chunks.items[0].piece.triangles;
    d->box = extent_of((const tac_vec3 *)all->items, 3 * all->count);
    if (!hull_check_extent(d->box, error))
        return false;
    d->work.thickness = hull_thickness(d->box);
    d->work.slack = d->work.thickness / 8;
    d->work.tolerance =
        greater(lesser(0.006f * vec3_distance(d->box.low, d->box.high), 0.02f), 0.75f * d->work.thickness);

    size_t groups;
    bool ok = air_build(&d->work.air, all->items, all->count, d->work.thickness, &d->effort) &&
              measure_chunk(d, d->chunks.items) && split_chunks(d, most_hulls == 1 ? 1 : 2 * most_hulls + 8) &&
              join_chunks(d, most_hulls, &groups) && fit_groups(d, groups, hulls);
    return ok || error_memory(error);
}

bool decompose_mesh(triangle_mesh mesh, size_t most_hulls, int64_t effort, hull_set *hulls, tac_error *error)
{
    *hulls = (hull_set){0};
    if (mesh.triangle_count == 0)
        return error_set(error, TAC_ERROR_INVALID, "the mesh has no triangles");
    if (mesh.triangle_count > MOST_TRIANGLES)
        return error_set(error, TAC_ERROR_LIMIT, "the mesh has more than %u triangles", MOST_TRIANGLES);
    if (most_hulls == 0)
        return error_set(error, TAC_ERROR_INVALID, "a collider needs at least one hull");

    decomposition d = {.effort = effort};
    bool ok = decompose(&d, mesh, most_hulls < TAC_MAX_PARTS ? most_hulls : TAC_MAX_PARTS, hulls, error);
    for (size_t i = 0; i < d.chunks.count; i++)
        piece_free(&d.chunks.items[i].piece);
    array_free(&d.chunks);
    air_free(&d.work.air);
    return ok;
}

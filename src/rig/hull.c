/* Quickhull, farthest point first, so that it can stop at any budget. Points are rounded to a lattice on which the side
 * of a plane is exact in 64 bits: coplanar, collinear and repeated points then need no care. */
#include "rig/hull.h"

#include <string.h>

#define LATTICE (1 << 20)
#define NONE UINT32_MAX
#define FEET 6
#define FEW_SITES 1024 /* that many are kept on the stack */

/* A point on the lattice, in the list of the face that it is outside. */
typedef struct site {
    int32_t x, y, z;
    uint32_t next;
} site;

typedef struct facet {
    uint32_t corners[3];
    uint32_t outside, farthest; /* the first site of its list, and the highest */
    int64_t x, y, z, offset;    /* its plane */
    double unit, height;        /* one over the normal's length; of the farthest site, in lattice steps */
} facet;

typedef struct wrapping {
    site *sites;
    facet facets[HULL_MOST_FACES];
    size_t count;
} wrapping;

/* A tetrahedron whose every corner is the farthest from the span of those before, and the directions that they add. */
typedef struct simplex {
    uint32_t corners[4];
    tac_vec3 axes[3];
} simplex;

static uint32_t farthest_from_span(const tac_vec3 *points, size_t count, tac_vec3 origin, const tac_vec3 *axes,
                                   int rank, tac_vec3 *way)
{
    uint32_t farthest = 0;
    float most = -1;
    for (uint32_t i = 0; i < count; i++) {
        tac_vec3 rest = vec3_sub(points[i], origin);
        for (int j = 0; j < rank; j++)
            rest = vec3_reject(rest, axes[j]);
        if (vec3_dot(rest, rest) > most) {
            most = vec3_dot(rest, rest);
            farthest = i;
            *way = rest;
        }
    }
    return farthest;
}

static simplex find_simplex(const tac_vec3 *points, size_t count)
{
    simplex s = {0};
    tac_vec3 way = VEC3_ZERO;
    s.corners[0] = farthest_from_span(points, count, points[0], s.axes, 0, &way);
    tac_vec3 origin = points[s.corners[0]];
    s.corners[1] = farthest_from_span(points, count, origin, s.axes, 0, &way);
    s.axes[0] = vec3_direction(way, VEC3_X);

    /* On a line, `way` is only rounding, and may point anywhere. */
    s.corners[2] = farthest_from_span(points, count, origin, s.axes, 1, &way);
    way = vec3_reject(vec3_direction(way, VEC3_ZERO), s.axes[0]);
    if (vec3_length(way) < 0.5f)
        way = vec3_cross(s.axes[0], fabsf(s.axes[0].y) < 0.7f ? VEC3_UP : VEC3_X);
    s.axes[1] = vec3_direction(way, VEC3_UP);

    s.corners[3] = farthest_from_span(points, count, origin, s.axes, 2, &way);
    s.axes[2] = vec3_cross(s.axes[0], s.axes[1]);
    return s;
}

/* Sweeps the points along each axis in which they are thin. `swept` stays empty if there is none. */
static bool thicken(const tac_vec3 *points, size_t count, const simplex *s, float thickness, point_array *swept)
{
    for (int axis = 0; axis < 3; axis++) {
        float low, high;
        plane_span((plane){points[0], s->axes[axis]}, points, count, &low, &high);
        if (high - low >= thickness / 2)
            continue;
        size_t before = swept->count ? swept->count : count;
        if (2 * before >= NONE || !array_reserve(swept, 2 * before))
            return false;
        const tac_vec3 *from = swept->count ? swept->items : points;
        tac_vec3 step = vec3_scale(s->axes[axis], (thickness - (high - low)) / 2);
        for (size_t i = 0; i < before; i++) {
            swept->items[before + i] = vec3_add(from[i], step);
            swept->items[i] = vec3_sub(from[i], step);
        }
        swept->count = 2 * before;
    }
    return true;
}

static int64_t height_above(const facet *f, site p)
{
    return f->x * p.x + f->y * p.y + f->z * p.z - f->offset;
}

static facet make_facet(const site *sites, uint32_t a, uint32_t b, uint32_t c)
{
    site p = sites[a], q = sites[b], r = sites[c];
    int64_t u[3] = {q.x - p.x, q.y - p.y, q.z - p.z}, v[3] = {r.x - p.x, r.y - p.y, r.z - p.z};
    facet f = {.corners = {a, b, c},
               .outside = NONE,
               .x = u[1] * v[2] - u[2] * v[1],
               .y = u[2] * v[0] - u[0] * v[2],
               .z = u[0] * v[1] - u[1] * v[0]};
    f.offset = height_above(&f, p);
    f.unit = 1 / sqrt((double)f.x * (double)f.x + (double)f.y * (double)f.y + (double)f.z * (double)f.z);
    return f;
}

/* Lists a site under the facet, from `first` on, that it is highest above. One that is above none is forgotten. */
static void assign(wrapping *w, uint32_t index, size_t first)
{
    site p = w->sites[index];
    size_t best = 0;
    double most = 0;
    for (size_t i = first; i < w->count; i++) {
        double height = (double)height_above(&w->facets[i], p) * w->facets[i].unit;
        best = height > most ? i : best;
        most = height > most ? height : most;
    }
    if (most == 0)
        return;
    facet *f = &w->facets[best];
    w->sites[index].next = f->outside;
    f->outside = index;
    if (most > f->height) {
        f->height = most;
        f->farthest = index;
    }
}

typedef struct rim {
    uint32_t edges[3 * HULL_MOST_FACES][2];
    size_t count;
} rim;

/* An edge between two removed facets comes once each way and cancels, which leaves the horizon. */
static void toggle_edge(rim *horizon, uint32_t from, uint32_t to)
{
    for (size_t i = 0; i < horizon->count; i++) {
        if (horizon->edges[i][0] == to && horizon->edges[i][1] == from) {
            memmove(horizon->edges[i], horizon->edges[--horizon->count], sizeof horizon->edges[i]);
            return;
        }
    }
    horizon->edges[horizon->count][0] = from;
    horizon->edges[horizon->count++][1] = to;
}

static void add_corner(wrapping *w, uint32_t corner)
{
    rim horizon;
    horizon.count = 0;
    uint32_t orphans[HULL_MOST_FACES];
    size_t removed = 0;
    for (size_t i = w->count; i-- > 0;) {
        facet *f = &w->facets[i];
        if (height_above(f, w->sites[corner]) <= 0)
            continue;
        for (int j = 0; j < 3; j++)
            toggle_edge(&horizon, f->corners[j], f->corners[(j + 1) % 3]);
        orphans[removed++] = f->outside;
        *f = w->facets[--w->count];
    }

    size_t first = w->count;
    for (size_t i = 0; i < horizon.count; i++)
        w->facets[w->count++] = make_facet(w->sites, horizon.edges[i][0], horizon.edges[i][1], corner);
    for (size_t i = 0; i < removed; i++) {
        for (uint32_t index = orphans[i], next; index != NONE; index = next) {
            next = w->sites[index].next;
            assign(w, index, first);
        }
    }
}

static void start(wrapping *w, size_t count, const simplex *s)
{
    uint32_t a = s->corners[0], b = s->corners[1], c = s->corners[2], d = s->corners[3];
    facet base = make_facet(w->sites, a, b, c);
    if (height_above(&base, w->sites[d]) > 0) {
        b = s->corners[2];
        c = s->corners[1];
    }
    w->facets[0] = make_facet(w->sites, a, b, c);
    w->facets[1] = make_facet(w->sites, b, a, d);
    w->facets[2] = make_facet(w->sites, c, b, d);
    w->facets[3] = make_facet(w->sites, a, c, d);
    w->count = 4;
    for (uint32_t i = 0; i < count; i++)
        assign(w, i, 0);
}

/* Adds the outermost of the sites that are no higher than `level`, in each of a few directions. */
static void add_feet(wrapping *w, size_t count, double level)
{
    static const int32_t ways[FEET][2] = {{97, 26}, {26, 97}, {-71, 71}, {-97, -26}, {-26, -97}, {71, -71}};
    for (int way = 0; way < FEET; way++) {
        uint32_t foot = 0;
        int32_t most = INT32_MIN;
        for (uint32_t i = 0; i < count; i++) {
            int32_t reach = w->sites[i].x * ways[way][0] + w->sites[i].z * ways[way][1];
            if (w->sites[i].y <= level && reach > most) {
                most = reach;
                foot = i;
            }
        }
        add_corner(w, foot);
    }
}

/* Returns the height of the farthest site that is left. */
static double grow(wrapping *w, size_t most_corners, double slack)
{
    for (;;) {
        const facet *worst = w->facets;
        for (size_t i = 1; i < w->count; i++)
            worst = w->facets[i].height > worst->height ? &w->facets[i] : worst;
        /* By Euler's formula, n corners have 2n - 4 faces. */
        if (worst->height <= slack || w->count >= 2 * most_corners - 4)
            return worst->height;
        add_corner(w, worst->farthest);
    }
}

static void collect(wrapping *w, const tac_vec3 *points, convex_hull *hull)
{
    /* The lists are finished with, so a site's link can hold its place among the corners. */
    for (size_t i = 0; i < 3 * w->count; i++)
        w->sites[w->facets[i / 3].corners[i % 3]].next = NONE;
    hull->corner_count = 0;
    hull->face_count = w->count;
    for (size_t i = 0; i < 3 * w->count; i++) {
        uint32_t index = w->facets[i / 3].corners[i % 3];
        if (w->sites[index].next == NONE) {
            w->sites[index].next = hull->corner_count;
            hull->corners[hull->corner_count++] = points[index];
        }
        hull->faces[i / 3][i % 3] = w->sites[index].next;
    }
}

static bool wrap_solid(const tac_vec3 *points, size_t count, const simplex *s, hull_rules rules, convex_hull *hull)
{
    wrapping w;
    site few[FEW_SITES];
    w.sites = count <= FEW_SITES ? few : calloc(count, sizeof *w.sites);
    if (!w.sites)
        return false;
    extent box = extent_of(points, count);
    tac_vec3 size = vec3_sub(box.high, box.low);
    double scale = LATTICE / (double)greater(size.x, greater(size.y, size.z));
    for (size_t i = 0; i < count; i++) {
        tac_vec3 p = vec3_sub(points[i], box.low);
        w.sites[i] = (site){(int32_t)(p.x * scale), (int32_t)(p.y * scale), (int32_t)(p.z * scale), NONE};
    }

    start(&w, count, s);
    if (rules.footed && rules.most_corners >= 4 * (size_t)FEET)
        add_feet(&w, count, rules.thickness / 100 * scale);
    hull->loss = (float)(grow(&w, rules.most_corners, rules.slack * scale) / scale);
    collect(&w, points, hull);
    if (w.sites != few)
        free(w.sites);
    return true;
}

bool hull_wrap(const tac_vec3 *points, size_t count, hull_rules rules, convex_hull *hull)
{
    if (count == 0 || count >= NONE)
        return false;
    simplex s = find_simplex(points, count);
    point_array swept = {0};
    bool ok = thicken(points, count, &s, rules.thickness, &swept);
    hull->thickened = swept.count > 0;
    if (ok && hull->thickened) {
        points = swept.items;
        count = swept.count;
        s = find_simplex(points, count);
    }
    ok = ok && wrap_solid(points, count, &s, rules, hull);
    array_free(&swept);
    return ok;
}

static bool is_near_surface(const convex_hull *hull, tac_vec3 point, float distance)
{
    for (size_t i = 0; i < hull->face_count; i++) {
        triangle face = hull_face(hull, i);
        if (triangle_distance_squared(&face, point) <= distance * distance)
            return true;
    }
    return false;
}

bool hull_prune(convex_hull *hull, hull_rules rules)
{
    /* Less than the usual slack, because the losses add up, and a foot may stand only a little proud. */
    float loss = rules.thickness / 20;
    rules.slack = 0;
    rules.footed = false;

    tac_vec3 kept[TAC_MAX_HULL_POINTS];
    size_t count = hull->corner_count;
    memcpy(kept, hull->corners, count * sizeof *kept);
    for (size_t i = count; i-- > 0 && count > 4;) {
        tac_vec3 corner = kept[i];
        kept[i] = kept[count - 1];
        kept[count - 1] = corner;
        convex_hull without;
        if (!hull_wrap(kept, count - 1, rules, &without))
            return false;
        if (!without.thickened && is_near_surface(&without, corner, loss)) {
            without.thickened = hull->thickened;
            without.loss = hull->loss;
            *hull = without;
            count--;
        }
    }
    return true;
}

bool hull_contains(const convex_hull *hull, tac_vec3 point)
{
    for (size_t i = 0; i < hull->face_count; i++) {
        triangle face = hull_face(hull, i);
        if (vec3_dot(triangle_area(&face), vec3_sub(point, face.at[0])) > 0)
            return false;
    }
    return true;
}

float hull_volume(const convex_hull *hull)
{
    float volume = 0;
    for (size_t i = 0; i < hull->face_count; i++) {
        triangle face = hull_face(hull, i);
        volume += vec3_dot(triangle_area(&face), vec3_sub(face.at[0], hull->corners[0])) / 3;
    }
    return volume;
}

float hull_area(const convex_hull *hull)
{
    float area = 0;
    for (size_t i = 0; i < hull->face_count; i++) {
        triangle face = hull_face(hull, i);
        area += vec3_length(triangle_area(&face));
    }
    return area;
}

/* Tries planes on a sample of the triangles. A cut is good if it shrinks the hulls. But no single cut shrinks the hull
 * of a cup or a ring, so it also earns credit for parting walls that face each other, and for running along one. */
#include "rig/cut.h"

#define SAMPLES 256
#define MOST_CORE 32
#define WALLS_TRIED 6
#define REFINEMENTS 3

/* Worth of a cubic metre of hollow, against one of hull that a cut removes outright. */
#define PARTING_CREDIT 0.1f
#define ALONG_CREDIT 0.2f
#define BALANCE_CREDIT 0.02f

/* A patch of the mesh that looks into a hollow of the hull. */
typedef struct wall {
    plane face;
    float hollow; /* the volume between it and the hull, straight ahead */
} wall;

typedef struct trial {
    plane cut;
    float cost, step; /* the step is to the next plane that was tried in its direction */
} trial;

typedef struct chooser {
    const workpiece *work;
    const piece *whole;
    const convex_hull *hull;
    point_array core; /* scratch */
    plane faces[HULL_MOST_FACES];
    triangle sample[SAMPLES];
    wall walls[2 * SAMPLES];
    size_t sample_count, wall_count;
    trial best;
    bool out_of_memory;
} chooser;

static float distance_to_exit(const chooser *c, plane ray)
{
    float nearest = INFINITY;
    for (size_t i = 0; i < c->hull->face_count; i++) {
        float approach = vec3_dot(c->faces[i].normal, ray.normal);
        if (approach > 1e-3f)
            nearest = lesser(nearest, -plane_height(c->faces[i], ray.point) / approach);
    }
    return nearest < INFINITY ? nearest : 0;
}

static void note_walls(chooser *c, const triangle *t, size_t index, float area)
{
    const air_map *air = &c->work->air;
    plane face = {triangle_sample(t, index), triangle_plane(t).normal};
    for (int side = 0; side < 2; side++) {
        float ahead = distance_to_exit(c, face), probe = 0.7f * air->spacing;
        /* A probe that has gone through a thin wall is nearer to that wall's other side. */
        if (ahead > c->work->thickness &&
            air_depth(air, vec3_mad(face.point, face.normal, probe), 0.9f * probe) > 0.9f * probe)
            c->walls[c->wall_count++] = (wall){face, area * ahead};
        face.normal = vec3_scale(face.normal, -1);
    }
}

/* Evenly by area, so that fine detail counts for no more than its size. A small piece is taken whole. */
static void take_sample(chooser *c)
{
    const triangle *triangles = c->whole->triangles.items;
    size_t count = c->whole->triangles.count, taken = 0;
    double total = 0, passed = 0;
    for (size_t i = 0; i < count; i++)
        total += vec3_length(triangle_area(&triangles[i]));
    for (size_t i = 0; i < count; i++) {
        passed += vec3_length(triangle_area(&triangles[i]));
        size_t before = taken;
        /* Each mark is jittered, or they could fall in step with the rows of a regular mesh. */
        for (; taken < SAMPLES && (taken + fmod(taken * 0.618034, 1)) * total < passed * SAMPLES; taken++)
            note_walls(c, &triangles[i], taken - before, total / SAMPLES);
        if (taken > before || count <= SAMPLES)
            c->sample[c->sample_count++] = triangles[i];
    }
}

static bool runs_along(const chooser *c, plane cut, const wall *w)
{
    return vec3_dot(cut.normal, w->face.normal) > 0.999f && fabsf(plane_height(cut, w->face.point)) <= c->work->slack;
}

static float hollow_along(const chooser *c, plane cut)
{
    float hollow = 0;
    for (size_t i = 0; i < c->wall_count; i++)
        hollow += runs_along(c, cut, &c->walls[i]) ? c->walls[i].hollow : 0;
    return hollow;
}

/* Walls that face each other cancel in a sum, so the sums of the two sides grow as a cut parts them. */
static float hollow_parted(const chooser *c, plane cut)
{
    tac_vec3 sums[2] = {0};
    for (size_t i = 0; i < c->wall_count; i++) {
        const wall *w = &c->walls[i];
        int side = plane_height(cut, w->face.point) > c->work->slack;
        sums[side] = vec3_mad(sums[side], w->face.normal, w->hollow);
    }
    return vec3_length(sums[0]) + vec3_length(sums[1]);
}

/* The volume of each side's hull. False if one side is empty. */
static bool measure_sides(chooser *c, plane cut, float volumes[2])
{
    tac_vec3 points[2][4 * SAMPLES + MOST_CORE + TAC_MAX_HULL_POINTS];
    size_t totals[2] = {0};
    for (size_t i = 0; i < c->sample_count; i++) {
        tac_vec3 sides[2][4];
        size_t counts[2];
        triangle_split(&c->sample[i], cut, c->work->slack, sides, counts);
        for (int side = 0; side < 2; side++)
            for (size_t j = 0; j < counts[side]; j++)
                points[side][totals[side]++] = sides[side][j];
    }
    if (totals[0] == 0 || totals[1] == 0)
        return false;

    /* Without the core, cutting up a solid would seem to shrink it. */
    c->core.count = 0;
    c->out_of_memory = c->out_of_memory || !piece_add_core(c->work, c->whole, cut, &c->core);
    for (size_t i = 0; i < c->core.count && i < MOST_CORE; i++)
        points[0][totals[0]++] = points[1][totals[1]++] = c->core.items[i];

    /* The hull's corners bring back the tips that the sample missed. */
    for (size_t i = 0; i < c->hull->corner_count && !c->hull->thickened; i++) {
        tac_vec3 corner = c->hull->corners[i];
        float height = plane_height(cut, corner);
        if (fabsf(height) > c->work->slack)
            points[height > 0][totals[height > 0]++] = corner;
    }
    /* With a budget of corners, a large hull would lose more than two halves, and shaving off slivers would pay. */
    hull_rules rules = {.most_corners = TAC_MAX_HULL_POINTS, .slack = c->work->slack, .thickness = c->work->thickness};
    for (int side = 0; side < 2; side++) {
        convex_hull hull;
        c->out_of_memory = c->out_of_memory || !hull_wrap(points[side], totals[side], rules, &hull);
        if (c->out_of_memory)
            return false;
        /* With a coat, so that thin slices aren't free, and so that what is flat has something to lose. */
        volumes[side] = hull_volume(&hull) + hull_area(&hull) * c->work->tolerance / 2;
    }
    return true;
}

static void try_cut(chooser *c, plane cut, float step)
{
    float volumes[2];
    if (!measure_sides(c, cut, volumes))
        return;
    float cost = volumes[0] + volumes[1] - BALANCE_CREDIT * lesser(volumes[0], volumes[1]) -
                 PARTING_CREDIT * hollow_parted(c, cut) - ALONG_CREDIT * hollow_along(c, cut);
    if (cost < c->best.cost)
        c->best = (trial){cut, cost, step};
}

static plane moved(plane cut, float distance)
{
    return (plane){vec3_mad(cut.point, cut.normal, distance), cut.normal};
}

static void try_across(chooser *c, tac_vec3 direction, int count)
{
    const convex_hull *hull = c->hull;
    plane base = {hull->corners[0], direction};
    float low, high;
    plane_span(base, hull->corners, hull->corner_count, &low, &high);
    float step = (high - low) / (float)(count + 1);
    for (int i = 1; i <= count; i++)
        try_cut(c, moved(base, low + step * (float)i), step);
}

/* The model's axes, and the piece's own: the normal of its largest face, and its length and width along that. */
static void try_axes(chooser *c)
{
    const convex_hull *hull = c->hull;
    tac_vec3 largest = VEC3_ZERO, longest = VEC3_ZERO;
    for (size_t i = 0; i < hull->face_count; i++) {
        triangle face = hull_face(hull, i);
        if (vec3_length(triangle_area(&face)) > vec3_length(largest))
            largest = triangle_area(&face);
    }
    tac_vec3 normal = vec3_direction(largest, VEC3_UP);
    for (size_t i = 0; i < hull->corner_count; i++) {
        for (size_t j = 0; j < i; j++) {
            tac_vec3 chord = vec3_reject(vec3_sub(hull->corners[i], hull->corners[j]), normal);
            longest = vec3_dot(chord, chord) > vec3_dot(longest, longest) ? chord : longest;
        }
    }
    tac_vec3 length = vec3_direction(longest, VEC3_X);
    tac_vec3 axes[] = {VEC3_UP, VEC3_X, VEC3_FORWARD, normal, length, vec3_cross(normal, length)};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        tac_vec3 axis = axes[i];
        if (i < 3 || greater(fabsf(axis.x), greater(fabsf(axis.y), fabsf(axis.z))) < 0.99f)
            try_across(c, axis, 3);
    }
}

static void try_walls(chooser *c)
{
    float hollows[COUNT_OF(c->walls)] = {0};
    for (size_t i = 0; i < c->wall_count; i++)
        hollows[i] = hollow_along(c, c->walls[i].face);
    for (int tried = 0; tried < WALLS_TRIED; tried++) {
        size_t best = 0;
        for (size_t i = 1; i < c->wall_count; i++)
            best = hollows[i] > hollows[best] ? i : best;
        if (hollows[best] == 0)
            return;
        try_cut(c, c->walls[best].face, 0);
        for (size_t i = 0; i < c->wall_count; i++)
            hollows[i] = runs_along(c, c->walls[best].face, &c->walls[i]) ? 0 : hollows[i];
    }
}

static void refine(chooser *c)
{
    for (int i = 0; i < REFINEMENTS && c->best.step > 0; i++) {
        c->best.step /= 2;
        trial centre = c->best;
        try_cut(c, moved(centre.cut, -centre.step), centre.step);
        try_cut(c, moved(centre.cut, centre.step), centre.step);
    }
}

bool cut_choose(const workpiece *work, const piece *whole, const convex_hull *hull, plane *cut)
{
    chooser c = {.work = work, .whole = whole, .hull = hull, .best.cost = INFINITY};
    for (size_t i = 0; i < hull->face_count; i++) {
        triangle face = hull_face(hull, i);
        c.faces[i] = triangle_plane(&face);
    }
    take_sample(&c);
    try_axes(&c);
    refine(&c);
    try_walls(&c);
    array_free(&c.core);
    *cut = c.best.cut;
    return !c.out_of_memory;
}

/* A ray that crosses the bone's own flesh ends at the outermost crossing, so clothes count. The others run into a
 * neighbour's flesh, and close the grid there: deep enough to overlap it well, yet sinking below its surface, so that
 * they stay hidden when the joint bends. */
#include "rig/skin/radii.h"

#include <string.h>

#define SEAM_RAYS 1   /* past its own flesh, a grid follows its neighbour's for this many rays, to leave no groove */
#define SINKING 0.35f /* and then sinks by this much for each metre */
#define SMOOTHING_PASSES 12

/* Shares of the height, with the arms down: how far a grid may stand out, and the least gap that isn't under clothes.
 */
#define PROUD 0.0007f
#define OPEN_AIR 0.015f

typedef struct measuring {
    const flesh *body;
    const grid *g;
    tac_bone bone;
    ray_notes *notes;
    const seen_vertex *seen;
} measuring;

static tac_vec3 along(const grid *g, int ray, float radius)
{
    return grid_along_ray(g, ray / g->shape.columns, ray % g->shape.columns, radius);
}

static bool belongs(const measuring *m, const crossings *list, int i)
{
    if (flesh_is_all(m->body, list->faces[i], m->bone))
        return true;
    const uint32_t *corners = &m->body->mesh->indices.items[3 * (size_t)list->faces[i]];
    triangle t = {{m->seen[corners[0]].point, m->seen[corners[1]].point, m->seen[corners[2]].point}};
    tac_vec3 point = grid_along_ray(m->g, list->rows[i], list->columns[i], list->radii[i]);
    return flesh_belongs(m->body, list->faces[i], triangle_shares(&t, point), m->bone);
}

static void note_own(void *context, const crossings *list)
{
    const measuring *m = context;
    for (int i = 0; i < list->count; i++) {
        float *own = &m->notes->own[list->rows[i] * m->g->shape.columns + list->columns[i]];
        if (belongs(m, list, i))
            *own = greater(list->radii[i], *own);
    }
}

static void clear_crossings(const grid *g, ray_notes *notes)
{
    for (int i = 0; i < grid_size(g); i++)
        notes->crossed[i] = (ray_crossings){{INFINITY, INFINITY}, INFINITY, 0};
}

static void note_any(void *context, const crossings *list)
{
    const measuring *m = context;
    for (int i = 0; i < list->count; i++) {
        int index = list->rows[i] * m->g->shape.columns + list->columns[i], leaving = list->leaving[i];
        ray_crossings *ray = &m->notes->crossed[index];
        float radius = list->radii[i], guess = m->notes->radii[index];
        if (!(radius > 0))
            continue;
        ray->exits += 2 * leaving - 1;
        ray->near[leaving] = lesser(ray->near[leaving], radius);
        const float either[2] = {ray->beside, radius};
        ray->beside = either[fabsf(radius - guess) < fabsf(ray->beside - guess)];
    }
}

/* Those above, below and to each side; a ray at a pole stands in for the one that it lacks. */
static void list_rays_beside(const grid *g, ray_notes *notes)
{
    int columns = g->shape.columns;
    for (int row = 0, ray = 0; row < g->rows; row++) {
        int below = row ? columns : 0, above = row + 1 < g->rows ? columns : 0;
        for (int column = 0; column < columns; column++, ray++) {
            uint16_t *beside = notes->beside[ray];
            beside[0] = ray - below;
            beside[1] = ray + above;
            beside[2] = ray - 1;
            beside[3] = ray + 1;
        }
        notes->beside[ray - columns][2] += columns;
        notes->beside[ray - 1][3] -= columns;
    }
}

static bool spread_guesses(const grid *g, ray_notes *notes)
{
    int size = grid_size(g), queued = 0;
    float *guesses = notes->radii;
    list_rays_beside(g, notes);
    for (int i = 0; i < size; i++) {
        guesses[i] = notes->own[i];
        notes->sources[i] = notes->queue[queued] = i;
        notes->steps[i] = 0;
        queued += notes->own[i] > 0;
    }
    int measured = queued;
    for (int i = 0; i < queued && queued < size; i++) {
        int from = notes->queue[i];
        const uint16_t *beside = notes->beside[from];
        if (lesser(lesser(guesses[beside[0]], guesses[beside[1]]), lesser(guesses[beside[2]], guesses[beside[3]])) > 0)
            continue;
        for (const uint16_t *to = beside; to < beside + 4; to++) {
            if (guesses[*to] > 0)
                continue;
            guesses[*to] = guesses[from];
            notes->sources[*to] = notes->sources[from];
            notes->steps[*to] = notes->steps[from] + 1;
            notes->queue[queued++] = *to;
        }
    }
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++)
        for (int i = measured; i < queued; i++) {
            const uint16_t *beside = notes->beside[notes->queue[i]];
            guesses[notes->queue[i]] =
                (guesses[beside[0]] + guesses[beside[1]] + guesses[beside[3]] + guesses[beside[2]]) / 4;
        }
    return measured > 0;
}

static float closing_radius(const measuring *m, const core *c, int index, bool sees_all)
{
    const grid *g = m->g;
    const ray_crossings *ray = &m->notes->crossed[index];
    float radius = m->notes->radii[index], entry = ray->near[0], exit = ray->near[1];
    float cell = radius * 2 * PI / g->shape.columns, up = g->ups[index / g->shape.columns];
    if (m->notes->steps[index] <= SEAM_RAYS && fabsf(ray->beside - radius) < 2 * cell)
        return ray->beside;

    if (exit < 2 * radius) {
        int source = m->notes->sources[index];
        float past = vec3_distance(along(g, index, exit), along(g, source, m->notes->own[source]));
        radius = lesser(radius, greater(exit - SINKING * greater(past - cell, 0), 0.5f * exit));
    }
    /* In the open air, as under a skirt, the grid ends where its flesh does. */
    if (sees_all && (ray->exits <= 0 || entry < exit) && up != 0)
        radius = lesser(radius, ((up < 0 ? c->below : c->above) + cell) / fabsf(up));
    return radius;
}

/* A hand's many bones need only that hand. */
static bone_set neighbours_of(tac_bone bone)
{
    return bone_is_finger(bone) ? bone_and_below(bone_on(bone_side(bone), TAC_BONE_LEFT_HAND)) : ~(bone_set)0;
}

/* The longest run of rows in which every ray has met the bone's own flesh. */
static void find_known_rows(caster *rays, const ray_notes *notes)
{
    const grid *g = rays->g;
    rays->first_known = 0;
    for (int row = 0, first = 0; row < g->rows; row++) {
        bool known = true;
        for (int column = 0; known && column < g->shape.columns; column++)
            known = notes->own[row * g->shape.columns + column] > 0;
        if (!known) {
            first = row + 1;
        } else if (row - first > rays->last_known - rays->first_known) {
            rays->first_known = first;
            rays->last_known = row;
        }
    }
}

/* Returns whether that was the whole body. */
static bool cast_at_neighbours(caster *rays, tac_bone bone)
{
    if (!bone_is_finger(bone)) {
        SIMD_CHOOSE(rays->body->path, cast_triangles)(rays, &rays->body->kept);
        return true;
    }
    FOR_EACH_BONE(other, neighbours_of(bone))
        SIMD_CHOOSE(rays->body->path, cast_triangles)(rays, &rays->body->own[other]);
    return false;
}

static void note_lowered(void *context, const crossings *list)
{
    const measuring *m = context;
    for (int i = 0; i < list->count; i++) {
        int index = list->rows[i] * m->g->shape.columns + list->columns[i];
        ray_crossings *ray = &m->notes->crossed[index];
        /* Without a branch, which would be a toss-up where the mesh hasn't moved. */
        int after = list->radii[i] >= m->notes->radii[index];
        ray->near[after] = lesser(list->radii[i] * (float)(2 * after - 1), ray->near[after]);
        ray->exits += after * (2 * list->leaving[i] - 1);
    }
}

static bool meets_shoulder(tac_bone bone)
{
    tac_bone kind = bone_kind(bone);
    return (kind >= TAC_BONE_SPINE && kind <= TAC_BONE_UPPER_CHEST) || kind == TAC_BONE_LEFT_SHOULDER ||
           kind == TAC_BONE_LEFT_UPPER_ARM;
}

/* Files hold the arms out, and people let them hang. A shoulder's mesh then rounds off, where its grids would keep
 * their corners. So a ray that ends in the open air in that pose is cut back. */
static void round_shoulder(measuring *m, caster *rays)
{
    float height = m->body->bones->height, *radii = m->notes->radii;
    clear_crossings(m->g, m->notes);
    rays->last_known = -1;
    rays->found = note_lowered;
    SIMD_CHOOSE(rays->body->path, cast_aim)(rays, m->body->lowered_joints[m->bone], m->body->lowered, ~(bone_set)0);
    SIMD_CHOOSE(rays->body->path, cast_triangles)(rays, &m->body->kept);
    for (int i = 0; i < grid_size(m->g); i++) {
        const ray_crossings *ray = &m->notes->crossed[i];
        float before = -ray->near[0], after = ray->near[1], cut = before + PROUD * height;
        if (cut < radii[i] && before > 0 && ray->exits <= 0 && after > radii[i] + OPEN_AIR * height)
            radii[i] = cut;
    }
}

static void set_radii(grid *g, const float *radii)
{
    int columns = g->shape.columns;
    for (int row = 0; row < g->rows; row++, radii += columns) {
        float at_pole = 0;
        for (int column = 0; g->outs[row] == 0 && column < columns; column++)
            at_pole = greater(at_pole, radii[column]);
        for (int column = 0; column < columns; column++)
            grid_set(g, row, column, greater(at_pole, radii[column]));
    }
}

bool radii_measure(grid *g, tac_bone bone, const core *c, caster *rays, ray_notes *notes)
{
    measuring m = {rays->body, g, bone, notes, rays->seen};
    memset(notes->own, 0, grid_size(g) * sizeof *notes->own);
    rays->g = g;
    rays->last_known = -1;
    rays->context = &m;
    rays->found = note_own;
    SIMD_CHOOSE(rays->body->path, cast_aim)
    (rays, rays->body->bones->rest[bone], rays->body->points, neighbours_of(bone));
    SIMD_CHOOSE(rays->body->path, cast_triangles)(rays, &rays->body->own[bone]);
    bool any = spread_guesses(g, notes);
    if (any) {
        clear_crossings(g, notes);
        find_known_rows(rays, notes);
        rays->found = note_any;
        bool sees_all = cast_at_neighbours(rays, bone);
        for (int i = 0; i < grid_size(g); i++)
            if (notes->steps[i])
                notes->radii[i] = closing_radius(&m, c, i, sees_all);
        if (meets_shoulder(bone))
            round_shoulder(&m, rays);
        set_radii(g, notes->radii);
    }
    rays->context = NULL;
    return any;
}

/* A ray that crosses the bone's own flesh ends at the outermost crossing, so clothes count. The others run into a
 * neighbour's flesh, and close the grid there: deep enough to overlap it well, yet sinking below its surface, so that
 * they stay hidden when the joint bends. */
#include "rig/skin/radii.h"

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
} measuring;

static void note_own(void *context, const crossing *where)
{
    measuring *m = context;
    ray_notes *ray = &m->notes[where->ray];
    if (where->radius > ray->own && flesh_belongs(m->body, where->face, where->shares, m->bone))
        ray->own = where->radius;
}

static void note_any(void *context, const crossing *where)
{
    ray_notes *ray = &((measuring *)context)->notes[where->ray];
    ray->exits += where->leaving ? 1 : -1;
    if (where->leaving)
        ray->exit = lesser(ray->exit, where->radius);
    else
        ray->entry = lesser(ray->entry, where->radius);
    if (fabsf(where->radius - ray->guess) < fabsf(ray->beside - ray->guess))
        ray->beside = where->radius;
}

/* Those above, below and to each side; a ray at a pole stands in for the one that it lacks. */
static void rays_beside(const grid *g, int ray, int beside[4])
{
    int columns = g->shape.columns, column = ray % columns;
    beside[0] = ray >= columns ? ray - columns : ray;
    beside[1] = ray + columns < grid_size(g) ? ray + columns : ray;
    beside[2] = column ? ray - 1 : ray + columns - 1;
    beside[3] = column + 1 < columns ? ray + 1 : ray - column;
}

static bool spread_guesses(const grid *g, ray_notes *notes)
{
    int size = grid_size(g), queued = 0, beside[4];
    for (int i = 0; i < size; i++)
        if (notes[i].own > 0) {
            notes[i].guess = notes[i].own;
            notes[i].source = i;
            notes[queued++].next = i;
        }
    int measured = queued;
    for (int i = 0; i < queued; i++) {
        const ray_notes *from = &notes[notes[i].next];
        rays_beside(g, notes[i].next, beside);
        for (int k = 0; k < 4; k++) {
            ray_notes *to = &notes[beside[k]];
            if (to->guess > 0)
                continue;
            to->guess = from->guess;
            to->source = from->source;
            to->steps = from->steps + 1;
            notes[queued++].next = beside[k];
        }
    }
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++)
        for (int i = measured; i < queued; i++) {
            rays_beside(g, notes[i].next, beside);
            notes[notes[i].next].guess =
                (notes[beside[0]].guess + notes[beside[1]].guess + notes[beside[2]].guess + notes[beside[3]].guess) / 4;
        }
    return measured > 0;
}

static tac_vec3 along(const grid *g, int ray, float radius)
{
    return grid_along_ray(g, ray / g->shape.columns, ray % g->shape.columns, radius);
}

static float closing_radius(const measuring *m, const core *c, int index, bool sees_all)
{
    const grid *g = m->g;
    const ray_notes *ray = &m->notes[index];
    float cell = ray->guess * 2 * PI / g->shape.columns, up = g->ups[index / g->shape.columns];
    if (ray->steps <= SEAM_RAYS && fabsf(ray->beside - ray->guess) < 2 * cell)
        return ray->beside;

    float radius = ray->guess;
    if (ray->exit < INFINITY) {
        float past = vec3_distance(along(g, index, ray->exit), along(g, ray->source, m->notes[ray->source].own));
        radius = lesser(radius, greater(ray->exit - SINKING * greater(past - cell, 0), 0.5f * ray->exit));
    }
    /* In the open air, as under a skirt, the grid ends where its flesh does. */
    if (sees_all && (ray->exits <= 0 || ray->entry < ray->exit) && up != 0)
        radius = lesser(radius, ((up < 0 ? c->below : c->above) + cell) / fabsf(up));
    return radius;
}

/* Returns whether that was the whole body. A hand's many bones need only its own arm. */
static bool cast_at_neighbours(caster *rays, tac_bone bone)
{
    if (!bone_is_finger(bone)) {
        cast_triangles(rays, &rays->body->kept);
        return true;
    }
    tac_bone hand = bone_on(bone_side(bone), TAC_BONE_LEFT_HAND);
    for (tac_bone other = hand; other == hand || bone_is_finger(other); other++) {
        cast_triangles(rays, &rays->body->own[other]);
        if (other + 1 == BONES)
            break;
    }
    return false;
}

static void note_lowered(void *context, const crossing *where)
{
    ray_notes *ray = &((measuring *)context)->notes[where->ray];
    if (where->radius < ray->radius) {
        ray->before = greater(ray->before, where->radius);
    } else {
        ray->after = lesser(ray->after, where->radius);
        ray->exits += where->leaving ? 1 : -1;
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
    float height = m->body->bones->height;
    for (int i = 0; i < grid_size(m->g); i++)
        m->notes[i] = (ray_notes){.radius = m->notes[i].radius, .after = INFINITY};
    cast_aim(rays, m->g, m->body->lowered_joints[m->bone], m->body->lowered);
    rays->found = note_lowered;
    cast_triangles(rays, &m->body->kept);
    for (ray_notes *ray = m->notes; ray < m->notes + grid_size(m->g); ray++)
        if (ray->before > 0 && ray->exits <= 0 && ray->after > ray->radius + OPEN_AIR * height)
            ray->radius = lesser(ray->radius, ray->before + PROUD * height);
}

static void set_radii(grid *g, const ray_notes *notes)
{
    int columns = g->shape.columns;
    for (int row = 0; row < g->rows; row++, notes += columns) {
        float longest = 0;
        for (int column = 0; column < columns; column++)
            longest = greater(longest, notes[column].radius);
        for (int column = 0; column < columns; column++)
            grid_set(g, row, column, g->outs[row] == 0 ? longest : notes[column].radius);
    }
}

bool radii_measure(grid *g, tac_bone bone, const core *c, caster *rays, ray_notes *notes)
{
    measuring m = {rays->body, g, bone, notes};
    for (int i = 0; i < grid_size(g); i++)
        notes[i] = (ray_notes){.exit = INFINITY, .entry = INFINITY, .beside = INFINITY};
    cast_aim(rays, g, rays->body->bones->rest[bone], rays->body->points);
    rays->context = &m;
    rays->found = note_own;
    cast_triangles(rays, &rays->body->own[bone]);
    bool any = spread_guesses(g, notes);
    if (any) {
        rays->found = note_any;
        bool sees_all = cast_at_neighbours(rays, bone);
        for (int i = 0; i < grid_size(g); i++)
            notes[i].radius = notes[i].own > 0 ? notes[i].own : closing_radius(&m, c, i, sees_all);
        if (meets_shoulder(bone))
            round_shoulder(&m, rays);
        set_radii(g, notes);
    }
    rays->context = NULL;
    return any;
}

/* Finding places on one grid: along a ray, which tells inside from outside, and the nearest, which gives distance. */
#include "rig/skin/grid.h"

/* The whole part, kept below `count`. NaN gives 0. */
static int cell_index(float place, int count)
{
    return (int)lesser(greater(place, 0), count - 1);
}

grid_spot grid_project(const grid *g, tac_vec3 point)
{
    float out = sqrtf(point.x * point.x + point.z * point.z);
    int row = cell_index(grid_row_at(g, out, point.y), g->rows - 1);
    int column = cell_index(grid_column_at(g, point), g->shape.columns), corners[4];
    grid_corners(g, row, column, corners);

    tac_vec3 origin = vec3(0, lesser(greater(point.y, 0), g->shape.length), 0), ray = vec3_sub(point, origin);
    float radius = vec3_length(ray);
    ray = radius > 1e-9f ? vec3_scale(ray, 1 / radius) : grid_direction(g, row, column);

    tac_vec3 at[4];
    float shortest = INFINITY, longest = 0;
    for (int i = 0; i < 4; i++) {
        at[i] = vec3_sub(g->points[corners[i]], origin);
        shortest = lesser(shortest, g->radii[corners[i]] * g->shape.step);
        longest = greater(longest, g->radii[corners[i]] * g->shape.step);
    }
    /* At a pole, one of a cell's triangles has no area. */
    bool first = row == 0 || (row < g->rows - 2 && vec3_dot(ray, vec3_cross(at[0], at[2])) < 0);
    tac_vec3 normal = vec3_cross(vec3_sub(at[first ? 1 : 3], at[0]), vec3_sub(at[2], at[0]));
    float surface = lesser(greater(vec3_dot(at[0], normal) / vec3_dot(ray, normal), 0.9f * shortest), longest);
    return (grid_spot){vec3_mad(origin, ray, surface), radius - surface, row, column};
}

typedef struct search {
    const grid *g;
    tac_vec3 point;
    float squared; /* the distance to beat */
    tac_vec3 offset;
    int row, column;
} search;

static inline void offer(search *s, tac_vec3 offset, int row, int column)
{
    float squared = vec3_dot(offset, offset);
    if (squared < s->squared)
        *s = (search){s->g, s->point, squared, offset, row, column};
}

static inline tac_vec3 nearest_on_edge(tac_vec3 from, tac_vec3 to)
{
    tac_vec3 edge = vec3_sub(to, from);
    return vec3_mad(from, edge, lesser(greater(-vec3_dot(from, edge) / (vec3_dot(edge, edge) + 1e-30f), 0), 1));
}

/* The corners are relative to the point. */
static inline void try_triangle(search *s, tac_vec3 a, tac_vec3 b, tac_vec3 c, int row, int column)
{
    tac_vec3 normal = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
    float size = vec3_dot(normal, normal), height = vec3_dot(a, normal);
    if (height * height >= s->squared * size)
        return;
    bool past_ab = vec3_dot(vec3_cross(a, vec3_sub(b, a)), normal) < 0;
    bool past_bc = vec3_dot(vec3_cross(b, vec3_sub(c, b)), normal) < 0;
    bool past_ca = vec3_dot(vec3_cross(c, vec3_sub(a, c)), normal) < 0;
    if (past_ab)
        offer(s, nearest_on_edge(a, b), row, column);
    if (past_bc)
        offer(s, nearest_on_edge(b, c), row, column);
    if (past_ca)
        offer(s, nearest_on_edge(c, a), row, column);
    if (!past_ab && !past_bc && !past_ca)
        offer(s, vec3_scale(normal, height / size), row, column);
}

static void try_cell(search *s, int row, int column)
{
    int corners[4];
    grid_corners(s->g, row, column, corners);
    tac_vec3 at[4];
    for (int i = 0; i < 4; i++)
        at[i] = vec3_sub(s->g->points[corners[i]], s->point);
    try_triangle(s, at[0], at[1], at[2], row, column);
    try_triangle(s, at[0], at[2], at[3], row, column);
}

static void try_group(search *s, int level, int row, int column)
{
    const box_level *here = &s->g->levels[level];
    const box_group *group = &s->g->groups[here->first + row * here->columns + column];
    float squared[4];
    for (int lane = 0; lane < 4; lane++) {
        float x = s->point.x - lesser(greater(s->point.x, group->low[0][lane]), group->high[0][lane]);
        float y = s->point.y - lesser(greater(s->point.y, group->low[1][lane]), group->high[1][lane]);
        float z = s->point.z - lesser(greater(s->point.z, group->low[2][lane]), group->high[2][lane]);
        squared[lane] = x * x + y * y + z * z;
    }
    /* The nearest lane first, then those beside it. */
    int upper = 2 + (squared[3] < squared[2]), lower = squared[1] < squared[0];
    int nearest = squared[upper] < squared[lower] ? upper : lower;
    for (int i = 0; i < 4; i++) {
        int lane = nearest ^ i;
        if (!(squared[lane] < s->squared))
            continue;
        if (level)
            try_group(s, level - 1, 2 * row + lane / 2, 2 * column + lane % 2);
        else
            try_cell(s, 2 * row + lane / 2, 2 * column + lane % 2);
    }
}

bool grid_nearest(const grid *g, tac_vec3 point, grid_spot *spot)
{
    search s = {g, point, spot->distance * spot->distance, VEC3_ZERO, -1, -1};
    try_group(&s, g->level_count - 1, 0, 0);
    if (s.row >= 0)
        *spot = (grid_spot){vec3_add(point, s.offset), sqrtf(s.squared), s.row, s.column};
    return s.row >= 0;
}

/* Where the ray through a point meets a grid, which tells inside from outside. */
#include "rig/skin/grid_lanes.h"

/* The rays through some points. */
typedef struct bearings {
    int_lanes rows, columns; /* which may be just past the last cell */
    lanes heights, radii;    /* of their origins, and from there to the points */
} bearings;

LANES_INLINE bearings bearings_of(lanes_table scales, vectors points)
{
    lanes level = points.x * points.x + points.z * points.z, zero = lanes_of(0);
    lanes heights = lanes_clamp(points.y, zero, scales.columns[0]), up = points.y - heights;
    return (bearings){lanes_whole(lanes_clamp(rows_at(scales, lanes_sqrt(level), points.y), zero, lanes_of(MAX_ROWS))),
                      lanes_whole(lanes_clamp(columns_at(scales, points), zero, lanes_of(MAX_COLUMNS))), heights,
                      lanes_sqrt(level + up * up)};
}

/* The ray through a point, and the cell that it passes through. */
typedef struct sight {
    float height, radius; /* of its origin, and from there to the point */
    int row, column, next_column;
    float shortest, longest; /* the surface is between these */
} sight;

LANES_INLINE sight sight_of(const grid *g, const bearings *all, int lane)
{
    int row = all->rows[lane] < g->rows - 2 ? all->rows[lane] : g->rows - 2;
    int column = all->columns[lane] < g->shape.columns - 1 ? all->columns[lane] : g->shape.columns - 1;
    int next = column + 1 < g->shape.columns ? column + 1 : 0;
    const float *a = grid_radius_at(g, row, column), *b = grid_radius_at(g, row, next);
    return (sight){all->heights[lane],
                   all->radii[lane],
                   row,
                   column,
                   next,
                   0.9f * lesser(lesser(a[0], a[1]), lesser(b[0], b[1])),
                   greater(greater(a[0], a[1]), greater(b[0], b[1]))};
}

LANES_INLINE grid_spot follow(const grid *g, tac_vec3 point, sight s)
{
    tac_vec3 origin = vec3(0, s.height, 0);
    tac_vec3 ray =
        s.radius > 1e-9f ? vec3_scale(vec3_sub(point, origin), 1 / s.radius) : grid_direction(g, s.row, s.column);
    tac_vec3 a = vec3_sub(grid_point(g, s.row, s.column), origin),
             c = vec3_sub(grid_point(g, s.row + 1, s.next_column), origin);
    /* At a pole, one of a cell's triangles has no area. */
    int first = (s.row == 0) | ((s.row < g->rows - 2) & (vec3_dot(ray, vec3_cross(a, c)) < 0));
    tac_vec3 b = vec3_sub(grid_point(g, s.row + first, first ? s.column : s.next_column), origin);
    tac_vec3 normal = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
    float surface = lesser(greater(vec3_dot(a, normal) / vec3_dot(ray, normal), s.shortest), s.longest);
    return (grid_spot){vec3_mad(origin, ray, surface), s.radius - surface};
}

grid_spot SIMD_NAME(grid_project)(const grid *g, tac_vec3 point)
{
    bearings one = bearings_of(scales_of(g), vectors_of(point));
    return follow(g, point, sight_of(g, &one, 0));
}

/* A corner of the ray's cell is a place on the grid. */
LANES_INLINE float bound_of(const grid *g, tac_vec3 point, sight s)
{
    float side = s.radius - s.longest;
    if (side * (s.radius - s.shortest) <= 0)
        side = follow(g, point, s).distance;
    return copysignf(1.001f * vec3_distance(point, grid_point(g, s.row, s.column)) + 1e-6f, side);
}

void SIMD_NAME(grid_bound)(grid_query *queries, int count)
{
#define QUERY(lane, part) &queries[(lane) < count ? (lane) : 0].part
    for (; count > 0; queries += count < LANES ? count : LANES, count -= LANES) {
        lanes_table points = LANES_GATHER(QUERY, point);
        bearings all = bearings_of(LANES_GATHER(QUERY, g->scales),
                                   (vectors){points.columns[0], points.columns[1], points.columns[2]});
        for (int i = 0; i < LANES && i < count; i++)
            queries[i].bound = bound_of(queries[i].g, queries[i].point, sight_of(queries[i].g, &all, i));
    }
}

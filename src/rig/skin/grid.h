/* One bone's skin: a closed surface, as the lengths of rays from a straight core.
 *
 * In the grid's frame the core runs from the origin along +Y. Columns go round it. Rows fan out from the pole below it,
 * pass along it, and fan in to the pole above, so the ends are measured like the sides. */
#ifndef TAC_RIG_SKIN_GRID_H
#define TAC_RIG_SKIN_GRID_H

#include "rig/triangle.h"

enum {
    MAX_COLUMNS = 128,
    MAX_CAP_ROWS = 32,
    MAX_TUBE_ROWS = 63,
    MAX_ROWS = 2 * MAX_CAP_ROWS + MAX_TUBE_ROWS + 1,
    MIN_COLUMNS = 12,
    MIN_CAP_ROWS = 3,
    MAX_LEVELS = 7,
};

typedef struct grid_shape {
    tac_pose frame; /* in the joint's frame */
    float length;   /* of the core */
    float step;     /* the unit of the radii */
    int32_t columns, cap_rows, tube_rows;
} grid_shape;

/* The boxes round a square of four cells, or of four squares of the level below, with a lane for each. */
typedef struct box_group {
    float low[3][4], high[3][4];
} box_group;

typedef struct box_level {
    int first, columns;
} box_level;

/* A ray in a column's plane starts `height` up the core, and goes `out` from it and `up` along it. */
typedef struct row_ray {
    float height, out, up;
} row_ray;

typedef struct grid {
    grid_shape shape;
    uint16_t *radii; /* row by row, at least 1, and all the same in a pole's row. The rest follows from these two */

    int rows;
    row_ray rays[MAX_ROWS];
    float cosines[MAX_COLUMNS], sines[MAX_COLUMNS];
    tac_vec3 *points;
    box_group *groups;
    box_level levels[MAX_LEVELS];
    int level_count;
    extent box;
    float reach; /* of the farthest point from the joint */
} grid;

/* A place on a grid, in its frame. */
typedef struct grid_spot {
    tac_vec3 point;
    float distance;
    int row, column; /* of its cell */
} grid_spot;

/* With its radii still to be set. NULL if memory runs out. */
grid *grid_create(const grid_shape *shape);
grid *grid_copy(const grid *from);
void grid_destroy(grid *g);

static inline int grid_size(const grid *g)
{
    return g->rows * g->shape.columns;
}

static inline tac_vec3 grid_direction(const grid *g, int row, int column)
{
    return vec3(g->rays[row].out * g->cosines[column], g->rays[row].up, g->rays[row].out * g->sines[column]);
}

static inline tac_vec3 grid_along_ray(const grid *g, int row, int column, float radius)
{
    return vec3_mad(vec3(0, g->rays[row].height, 0), grid_direction(g, row, column), radius);
}

/* The indices of a cell's corners, anticlockwise from outside. Its triangles share corners 0 and 2. */
static inline void grid_corners(const grid *g, int row, int column, int corners[4])
{
    int columns = g->shape.columns, next = column + 1 < columns ? column + 1 : 0;
    corners[0] = row * columns + column;
    corners[1] = corners[0] + columns;
    corners[3] = row * columns + next;
    corners[2] = corners[3] + columns;
}

/* The row, with a fraction, whose rays pass through a place that is `out` from the core's line. */
float grid_row_at(const grid *g, float out, float height);

/* Likewise, from 0 up to the number of columns. */
float grid_column_at(const grid *g, tac_vec3 point);

/* Sets a radius and its point. Call grid_finish after the last. */
void grid_set(grid *g, int row, int column, float radius);
void grid_finish(grid *g);

/* Where the ray through a point meets the surface. The distance is along that ray, and negative inside. */
grid_spot grid_project(const grid *g, tac_vec3 point);

/* Replaces `spot` if some place is nearer to the point than its distance, which has no sign here. */
bool grid_nearest(const grid *g, tac_vec3 point, grid_spot *spot);

/* Outward, and smooth from cell to cell. */
tac_vec3 grid_point_normal(const grid *g, int index);
tac_vec3 grid_normal(const grid *g, const grid_spot *spot);

#endif

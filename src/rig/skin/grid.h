/* One bone's skin: a closed surface, as the lengths of rays from a straight core.
 *
 * In the grid's frame the core runs from the origin along +Y. Columns go round it. Rows fan out from the pole below it,
 * pass along it, and fan in to the pole above, so the ends are measured like the sides. */
#ifndef TAC_RIG_SKIN_GRID_H
#define TAC_RIG_SKIN_GRID_H

#include "base/simd.h"
#include "rig/triangle.h"

enum {
    MAX_COLUMNS = 128,
    MAX_CAP_ROWS = 32,
    MAX_TUBE_ROWS = 63,
    MAX_ROWS = 2 * MAX_CAP_ROWS + MAX_TUBE_ROWS + 1,
    MIN_COLUMNS = 12,
    MIN_CAP_ROWS = 3,
    BOXES = 8,

    /* The cells that are searched at once. Limbs curve less along than round. */
    LEAF_ROWS = 4,
    LEAF_COLUMNS = 2,

    /* A tile is a square of cells, and has a leaf for each box of a group. */
    TILE = 8,
    MAX_TILES = MAX_ROWS / TILE * MAX_COLUMNS / TILE,
};

typedef struct grid_shape {
    tac_pose frame; /* in the joint's frame */
    float length;   /* of the core */
    float step;     /* the unit of the radii */
    int32_t columns, cap_rows, tube_rows;
} grid_shape;

/* An empty one is infinitely far. */
typedef struct box_group {
    float low[3][BOXES], high[3][BOXES];
} box_group;

static inline void set_lane(float values[3][BOXES], int lane, tac_vec3 v)
{
    values[0][lane] = v.x;
    values[1][lane] = v.y;
    values[2][lane] = v.z;
}

static inline void group_set(box_group *group, int lane, extent box)
{
    set_lane(group->low, lane, box.low);
    set_lane(group->high, lane, box.high);
}

/* Boxes along axes of their own. */
typedef struct turned_boxes {
    float axes[3][3][BOXES];
    box_group boxes;
} turned_boxes;

/* Pieces of skin, with a point of each. */
typedef struct piece_group {
    box_group boxes;
    float middles[3][BOXES];
} piece_group;

typedef struct grid_cell {
    uint8_t row, column;
} grid_cell;

/* What takes a point to its row and column. */
typedef struct grid_scales {
    float length, rows_per_metre, rows_per_radian, columns_per_radian;
} grid_scales;

/* It holds no points, which take less time to work out than to fetch. */
typedef struct grid {
    grid_shape shape;
    int rows, stride;

    /* Column by column, in metres, and whole numbers of steps: at least 1, and all the same in a pole's row. The rest
     * follows from these and the shape. These arrays have a border, so that no leaf needs to wrap: a row and a column
     * before the first, and a leaf's after the last. */
    float *radii;
    float *heights, *outs, *ups; /* a row's rays start so far up the core, and go so far out from it and up along it */
    float *cosines, *sines;
    grid_scales scales;
    quad axes[3]; /* of its frame */
    tac_vec3 pole_normals[2];

    /* A tree of boxes. A block is a group of tiles, and a tile a group of leaves. */
    extent box;
    int tile_count;
    piece_group *blocks, *tiles;
    turned_boxes *leaves;  /* they lie along the skin, and so are thin */
    grid_cell *tile_cells; /* the first of each */
} grid;

/* A place on a grid, in its frame. */
typedef struct grid_spot {
    tac_vec3 point;
    float distance;
} grid_spot;

/* With its radii still to be set. NULL if memory runs out. */
grid *grid_create(const grid_shape *shape);
grid *grid_copy(const grid *from);
void grid_destroy(grid *g);

static inline int grid_size(const grid *g)
{
    return g->rows * g->shape.columns;
}

/* That so many boxes fill. */
static inline int groups_for(int boxes)
{
    return (boxes + BOXES - 1) / BOXES;
}

/* Its first, which may be past the grid's edge. */
static inline grid_cell tile_leaf(grid_cell tile, unsigned leaf)
{
    const unsigned high = TILE / LEAF_ROWS;
    return (grid_cell){tile.row + leaf % high * LEAF_ROWS, tile.column + leaf / high * LEAF_COLUMNS};
}

static inline float *grid_radius_at(const grid *g, int row, int column)
{
    return &g->radii[column * g->stride + row];
}

static inline float grid_radius(const grid *g, int row, int column)
{
    return *grid_radius_at(g, row, column);
}

/* A direction, from its frame to its joint's. */
static inline tac_vec3 grid_to_joint(const grid *g, tac_vec3 v)
{
    return (quad_view){g->axes[0] * v.x + g->axes[1] * v.y + g->axes[2] * v.z}.vec3;
}

static inline tac_vec3 grid_direction(const grid *g, int row, int column)
{
    return vec3(g->outs[row] * g->cosines[column], g->ups[row], g->outs[row] * g->sines[column]);
}

static inline tac_vec3 grid_along_ray(const grid *g, int row, int column, float radius)
{
    float out = radius * g->outs[row];
    return vec3(out * g->cosines[column], g->heights[row] + radius * g->ups[row], out * g->sines[column]);
}

static inline tac_vec3 grid_point(const grid *g, int row, int column)
{
    return grid_along_ray(g, row, column, grid_radius(g, row, column));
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

/* Rounds it to whole steps. Call grid_finish after the last. */
static inline void grid_set(grid *g, int row, int column, float radius)
{
    int steps = (int)lesser(greater(radius / g->shape.step + 0.5f, 1), UINT16_MAX);
    *grid_radius_at(g, row, column) = (float)steps * g->shape.step;
}

static inline int grid_steps(const grid *g, int row, int column)
{
    return (int)(grid_radius(g, row, column) / g->shape.step + 0.5f);
}

void grid_finish(grid *g, simd_path path);

/* Outward. */
tac_vec3 grid_point_normal(const grid *g, int row, int column);

/* ---- grid_lanes.c ---- */

SIMD_DECLARE(void, grid_fill_boxes, grid *g);

/* Its point that is farthest in a direction. */
SIMD_DECLARE(tac_vec3, grid_farthest, const grid *g, tac_vec3 direction);

/* ---- ray_lanes.c ---- */

/* Where the ray through a point meets the surface. The distance is along that ray, and negative inside. The grid
 * needn't be finished. */
SIMD_DECLARE(grid_spot, grid_project, const grid *g, tac_vec3 point);

typedef struct grid_query {
    tac_vec3 point;
    float bound; /* the answer: a distance with that sign, which the nearest place is within */
    const grid *g;
} grid_query;

/* Quicker. */
SIMD_DECLARE(void, grid_bound, grid_query *queries, int count);

#endif

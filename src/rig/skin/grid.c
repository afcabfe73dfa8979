#include "rig/skin/grid.h"

#include <string.h>

enum {
    CACHE_LINE = 64,
};

static void aim_row(grid *g, int row, float height, float out, float up)
{
    g->heights[row] = height;
    g->outs[row] = out;
    g->ups[row] = up;
}

static void aim_rays(grid *g)
{
    const grid_shape *shape = &g->shape;
    for (int column = -1; column < shape->columns + LEAF_COLUMNS; column++) {
        float angle = 2 * PI * ((column + shape->columns) % shape->columns) / shape->columns;
        g->cosines[column] = cosf(angle);
        g->sines[column] = sinf(angle);
    }
    for (int row = 0; row < shape->cap_rows; row++) {
        float angle = PI / 2 * row / shape->cap_rows;
        aim_row(g, row, 0, sinf(angle), -cosf(angle));
        aim_row(g, g->rows - 1 - row, shape->length, sinf(angle), cosf(angle));
    }
    for (int row = 0; row <= shape->tube_rows; row++)
        aim_row(g, shape->cap_rows + row, shape->length * row / shape->tube_rows, 1, 0);
    aim_row(g, -1, 0, 0, -1);
    for (int row = g->rows; row < g->rows + LEAF_ROWS; row++)
        aim_row(g, row, shape->length, 0, 1);
    g->scales = (grid_scales){shape->length, shape->tube_rows / shape->length, shape->cap_rows * (2 / PI),
                              shape->columns * (0.5f / PI)};
}

static int tiles_for(int cells)
{
    return (cells + TILE - 1) / TILE;
}

/* Up and down in strips two wide, so that any eight in a row lie together. */
static void order_tiles(grid *g)
{
    int rows = tiles_for(g->rows - 1), columns = tiles_for(g->shape.columns), count = 0;
    for (int strip = 0; strip < columns; strip += 2)
        for (int i = 0; i < rows; i++)
            for (int column = strip; column < strip + 2 && column < columns; column++)
                g->tile_cells[count++] = (grid_cell){(strip & 2 ? rows - 1 - i : i) * TILE, column * TILE};
}

/* The next array of a grid's block, which has `used` bytes so far. Without a block, it only counts. */
static void *carve(void *block, size_t *used, size_t size)
{
    size_t start = *used;
    *used += (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return block ? (char *)block + start : NULL;
}

/* Returns the size of the block, which starts with the grid itself. */
static size_t lay_out(grid *g, void *block)
{
    size_t used = 0, stride = g->stride, columns = 1 + g->shape.columns + LEAF_COLUMNS;
    carve(block, &used, sizeof *g);
    g->tile_cells = carve(block, &used, g->tile_count * sizeof *g->tile_cells);
    g->blocks = carve(block, &used, groups_for(groups_for(g->tile_count)) * sizeof *g->blocks);
    g->tiles = carve(block, &used, groups_for(g->tile_count) * sizeof *g->tiles);
    g->leaves = carve(block, &used, g->tile_count * sizeof *g->leaves);
    float *floats = carve(block, &used, (3 * stride + 2 * columns + columns * stride) * sizeof *floats);
    if (block) {
        g->heights = floats + 1;
        g->outs = g->heights + stride;
        g->ups = g->outs + stride;
        g->cosines = g->ups + stride;
        g->sines = g->cosines + columns;
        g->radii = g->sines + columns + stride;
    }
    return used;
}

grid *grid_create(const grid_shape *shape)
{
    int rows = 2 * shape->cap_rows + shape->tube_rows + 1;
    grid plan = {*shape, rows, 1 + rows + LEAF_ROWS, .tile_count = tiles_for(rows - 1) * tiles_for(shape->columns)};
    grid *g = aligned_alloc(CACHE_LINE, lay_out(&plan, NULL));
    if (!g)
        return NULL;
    *g = plan;
    lay_out(g, g);
    aim_rays(g);
    order_tiles(g);
    for (int i = 0; i < 3; i++) {
        tac_vec3 axis = quat_rotate(shape->frame.rotation, vec3(i == 0, i == 1, i == 2));
        g->axes[i] = (quad){axis.x, axis.y, axis.z, 0};
    }
    return g;
}

grid *grid_copy(const grid *from)
{
    grid plan = *from;
    size_t size = lay_out(&plan, NULL);
    grid *g = aligned_alloc(CACHE_LINE, size);
    if (g)
        lay_out(memcpy(g, from, size), g);
    return g;
}

void grid_destroy(grid *g)
{
    free(g);
}

static void fill_border(grid *g)
{
    int columns = g->shape.columns;
    for (int column = 0; column < columns; column++) {
        float *radii = grid_radius_at(g, 0, column);
        radii[-1] = radii[0];
        for (int row = g->rows; row < g->rows + LEAF_ROWS; row++)
            radii[row] = radii[g->rows - 1];
    }
    memcpy(grid_radius_at(g, -1, -1), grid_radius_at(g, -1, columns - 1), g->stride * sizeof *g->radii);
    memcpy(grid_radius_at(g, -1, columns), grid_radius_at(g, -1, 0), LEAF_COLUMNS * sizeof *g->radii * g->stride);
}

static tac_vec3 pole_normal(const grid *g, int row)
{
    int columns = g->shape.columns, ring = row ? row - 1 : 1;
    tac_vec3 across = vec3_sub(grid_point(g, ring, 0), grid_point(g, ring, columns / 2));
    tac_vec3 along = vec3_sub(grid_point(g, ring, columns / 4), grid_point(g, ring, columns / 4 + columns / 2));
    return vec3_direction(row ? vec3_cross(along, across) : vec3_cross(across, along), grid_direction(g, row, 0));
}

void grid_finish(grid *g, simd_path path)
{
    fill_border(g);
    g->pole_normals[0] = pole_normal(g, 0);
    g->pole_normals[1] = pole_normal(g, g->rows - 1);
    SIMD_CHOOSE(path, grid_fill_boxes)(g);
}

tac_vec3 grid_point_normal(const grid *g, int row, int column)
{
    if (row == 0 || row == g->rows - 1)
        return g->pole_normals[row > 0];
    tac_vec3 up = vec3_sub(grid_point(g, row + 1, column), grid_point(g, row - 1, column));
    tac_vec3 round = vec3_sub(grid_point(g, row, column + 1), grid_point(g, row, column - 1));
    return vec3_direction(vec3_cross(up, round), grid_direction(g, row, column));
}

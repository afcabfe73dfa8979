/* Finds the nearest place on some grids to each of several points.
 *
 *     search_open(&all, count);
 *     search_begin(&all, i, squared);            for each point
 *     search_add(&all, i, g, name, point);       for each of its grids
 *     SIMD_NAME(search_run)(&all);
 *     search_end(&all, i, &place);
 *
 * The searches go through each stage together. A stage is then a loop of steps that don't wait for each other, with
 * few branches to guess. */
#ifndef TAC_RIG_SKIN_SEARCH_LANES_H
#define TAC_RIG_SKIN_SEARCH_LANES_H

#include "rig/skin/grid_lanes.h"

enum {
    MAX_SEARCHES = 16,
    MAX_BLOCKS = MAX_TILES / BOXES, /* of one grid */

    /* Past any of these, searching stops to catch up. */
    MAX_NEAR_GRIDS = 64,
    MAX_NEAR_BLOCKS = 12 * MAX_BLOCKS,
    MAX_NEAR_TILES = KEY_NUMBERS / LANES,
};

typedef struct search {
    lanes limit;     /* the nearest place's square is no more than any lane's */
    lanes first_key; /* of the leaf whose box is nearest */

    /* The nearest so far in each lane, as in a grid_place. */
    lanes squared, up, round;
    lanes leaf; /* a byte each for its grid's name, its row and its column */
} search;

typedef struct near_grid {
    const grid *g;
    search *owner;
    tac_vec3 point;
    int name;
} near_grid;

/* What may have a nearest place. A block is listed as its grid's index times MAX_BLOCKS plus its own, and a tile
 * likewise. */
typedef struct searching {
    search searches[MAX_SEARCHES];
    int count;
    near_grid grids[MAX_NEAR_GRIDS];
    int grid_count, narrowed;     /* so many have had their blocks listed */
    int block_count, most_blocks; /* if all of those grids' were */
    uint16_t blocks[MAX_NEAR_BLOCKS + LANES], tiles[MAX_NEAR_TILES];
    lanes tile_gaps[MAX_NEAR_BLOCKS], leaf_keys[MAX_NEAR_TILES];
} searching;

typedef struct grid_place {
    int name;
    int row, column; /* of its cell, which may be in the border */
    float up, round; /* its shares of the way to the next row and column */
} grid_place;

LANES_INLINE void search_open(searching *all, int count)
{
    all->count = count;
    all->grid_count = all->narrowed = all->block_count = all->most_blocks = 0;
}

/* For places within the root of `squared`. */
LANES_INLINE void search_begin(searching *all, int index, float squared)
{
    search *each = &all->searches[index];
    each->limit = lanes_of(lesser(squared, 1e30f));
    each->squared = lanes_of(INFINITY);
    each->up = each->round = each->leaf = lanes_of(0);
}

/* Quickly lowers each limit to within about half a tile of the answer for its grids so far. */
void SIMD_NAME(search_narrow)(searching *all);

void SIMD_NAME(search_run)(searching *all);

/* The point is in the grid's frame. A name is below 256. */
LANES_INLINE void search_add(searching *all, int index, const grid *g, int name, tac_vec3 point)
{
    if (all->grid_count == MAX_NEAR_GRIDS || all->most_blocks + MAX_BLOCKS > MAX_NEAR_BLOCKS)
        SIMD_NAME(search_run)(all);
    all->most_blocks += groups_for(g->tile_count);
    all->grids[all->grid_count++] = (near_grid){g, &all->searches[index], point, name};
}

/* The square of the distance that a further grid would have to be within, in every lane. */
LANES_INLINE lanes search_limit(const searching *all, int index)
{
    return all->searches[index].limit;
}

/* False if it met nothing. If nothing is within its limit, it may give some place beyond. */
LANES_INLINE bool search_end(const searching *all, int index, grid_place *place)
{
    const search *each = &all->searches[index];
    unsigned lane = lanes_which_least(each->squared), leaf = (unsigned)each->leaf[lane];
    *place = (grid_place){(int)(leaf >> 16), (int)((leaf >> 8 & 255) + lane % LEAF_ROWS),
                          (int)((leaf & 255) + lane / LEAF_ROWS), each->up[lane], each->round[lane]};
    return each->squared[lane] < INFINITY;
}

/* ---- What is there ---- */

/* Of the four corners of a cell, which are the middle two lanes of each half. */
LANES_INLINE tac_vec3 sum_of_corners(vectors v, lanes weights)
{
    v = vectors_scale(v, weights);
    lanes xy = LANES_SHUFFLE(v.x, v.y, 1, 2, 1, 2);
    lanes sum = LANES_SHUFFLE(xy, v.z, 0, 2, 1, 1) + LANES_SHUFFLE(xy, v.z, 1, 3, 2, 2);
    sum += lanes_swap_halves(sum);
    return vec3(sum[0], sum[1], sum[2]);
}

/* From the row before each to the row after. */
LANES_INLINE lanes across_rows(lanes a)
{
    return LANES_SHUFFLE(a, a, 1, 2, 3, 3) - LANES_SHUFFLE(a, a, 0, 0, 1, 2);
}

/* The normal is outward, and smooth from cell to cell. */
LANES_INLINE plane place_plane(const grid *g, const grid_place *place)
{
    int row = place->row, column = place->column - (place->column < g->shape.columns ? 0 : g->shape.columns);
    if (row >= g->rows - 1)
        return (plane){grid_point(g, row, 0), g->pole_normals[1]};
    vectors points = grid_points(g, row - 1, column);
    vectors up = {across_rows(points.x), across_rows(points.y), across_rows(points.z)};
    vectors normals =
        vectors_cross(up, vectors_sub(grid_points(g, row - 1, column + 1), grid_points(g, row - 1, column - 1)));
    float both = lesser(place->up, place->round), neither = 1 - greater(place->up, place->round);
    lanes weights = {0, neither, place->up - both, 0, 0, place->round - both, both, 0};

    /* A pole's normals have no length here. */
    tac_vec3 sum =
        sum_of_corners(normals, weights / lanes_sqrt(lanes_greater(vectors_dot(normals, normals), lanes_of(1e-36f))));
    if (row == 0)
        sum = vec3_mad(sum, g->pole_normals[0], 1 - place->up);
    if (row == g->rows - 2)
        sum = vec3_mad(sum, g->pole_normals[1], place->up);
    return (plane){sum_of_corners(points, weights), vec3_direction(sum, grid_direction(g, row, column))};
}

#endif

#include "rig/skin/search_lanes.h"

/* ---- A leaf ---- */

/* A place in each of a leaf's cells, as shares of the sides from its first corner. */
typedef struct places {
    lanes side, diagonal;
    lanes squared; /* the distance to the point, less that of the corner */
} places;

LANES_INLINE places nearer(places a, places b)
{
    int_lanes first = lanes_below(a.squared, b.squared);
    return (places){lanes_pick(first, a.side, b.side), lanes_pick(first, a.diagonal, b.diagonal),
                    lanes_lesser(a.squared, b.squared)};
}

/* An edge from the first corner, by its dot products. */
typedef struct edge {
    lanes itself, point;
} edge;

LANES_INLINE places on_edge(edge e)
{
    lanes t = lanes_share(e.point / e.itself);
    return (places){t, lanes_of(0), t * (t * e.itself - (e.point + e.point))};
}

/* The point's shadow on a triangle, or on its side. A shadow that is outside is moved to somewhere in it, so rounding
 * in a sliver can't make a distance too short. */
LANES_INLINE places on_triangle(vectors along, vectors across, edge diagonal, vectors point)
{
    edge side = {vectors_dot(along, along), vectors_dot(along, point)};
    lanes between = vectors_dot(along, across);
    lanes scale = 1 / (side.itself * diagonal.itself - between * between);
    lanes s = lanes_share((side.point * diagonal.itself - diagonal.point * between) * scale);
    lanes t = lanes_clamp((diagonal.point * side.itself - side.point * between) * scale, lanes_of(0), 1 - s);
    lanes half = t * between - side.point;
    lanes squared =
        s * (s * side.itself + (half + half)) + t * (t * diagonal.itself - (diagonal.point + diagonal.point));
    return nearer(on_edge(side), (places){s, t, squared});
}

/* A cell has two triangles and the three edges from its first corner. Its other edges are its neighbours'. */
LANES_INLINE void try_leaf(searching *all, unsigned number)
{
    unsigned tile = all->tiles[number / LANES];
    const near_grid *near = &all->grids[tile / MAX_TILES];
    const grid *g = near->g;
    grid_cell first = tile_leaf(g->tile_cells[tile % MAX_TILES], number % LANES);
    vectors corner = grid_points(g, first.row, first.column), point = vectors_sub(vectors_of(near->point), corner);
    vectors diagonal = vectors_sub(grid_points(g, first.row + 1, first.column + 1), corner);
    edge across = {vectors_dot(diagonal, diagonal), vectors_dot(diagonal, point)};
    places upper =
        on_triangle(vectors_sub(grid_points(g, first.row + 1, first.column), corner), diagonal, across, point);
    places lower =
        on_triangle(vectors_sub(grid_points(g, first.row, first.column + 1), corner), diagonal, across, point);
    places middle = on_edge(across);
    int_lanes is_upper = lanes_below(upper.squared, lower.squared);
    places best = nearer((places){lanes_of(0), middle.side, middle.squared}, nearer(upper, lower));

    search *each = near->owner;
    lanes squared = vectors_dot(point, point) + best.squared, up = (lanes)(is_upper & (int_lanes)best.side);
    int_lanes better = lanes_below(squared, each->squared);
    each->squared = lanes_lesser(squared, each->squared);
    each->up = lanes_pick(better, up + best.diagonal, each->up);
    each->round = lanes_pick(better, best.side - up + best.diagonal, each->round);
    each->leaf = lanes_pick(better, lanes_of(near->name << 16 | first.row << 8 | first.column), each->leaf);
}

/* ---- Which leaves to try ---- */

/* The nearest place is no farther than any piece's middle. */
LANES_INLINE lanes limit_by(const piece_group *pieces, vectors point, lanes limit)
{
    vectors offset = vectors_sub(point, vectors_load(pieces->middles));
    return lanes_lesser(vectors_dot(offset, offset), limit);
}

void SIMD_NAME(search_narrow)(searching *all)
{
    uint16_t *end = all->blocks + all->block_count;
    for (int i = all->narrowed; i < all->grid_count; i++) {
        const near_grid *near = &all->grids[i];
        vectors point = vectors_of(near->point);
        lanes limit = near->owner->limit;
        for (int first = 0; first * BOXES < near->g->tile_count; first += BOXES) {
            const piece_group *blocks = &near->g->blocks[first / BOXES];
            limit = lanes_least(limit_by(blocks, point, limit));
            end = lanes_list(end, lanes_bits(lanes_at_most(group_gaps(&blocks->boxes, point), limit)),
                             i * MAX_BLOCKS + first);
        }
        near->owner->limit = limit;
    }
    all->narrowed = all->grid_count;
    for (int i = all->block_count; all->blocks + i < end; i++) {
        const near_grid *near = &all->grids[all->blocks[i] / MAX_BLOCKS];
        const piece_group *tiles = &near->g->tiles[all->blocks[i] % MAX_BLOCKS];
        vectors point = vectors_of(near->point);
        all->tile_gaps[i] = group_gaps(&tiles->boxes, point);
        near->owner->limit = limit_by(tiles, point, near->owner->limit);
    }
    all->block_count = (int)(end - all->blocks);
    /* Rounding may put a middle just outside its leaves' boxes. */
    for (int i = 0; i < all->count; i++)
        all->searches[i].limit = lanes_least(all->searches[i].limit) * 1.00001f + 1e-10f;
}

LANES_INLINE void rank_leaves(searching *all, int tile_count)
{
    for (int i = 0; i < all->count; i++)
        all->searches[i].first_key = lanes_of(INFINITY);
    for (int i = 0; i < tile_count; i++) {
        const near_grid *near = &all->grids[all->tiles[i] / MAX_TILES];
        const turned_boxes *leaves = &near->g->leaves[all->tiles[i] % MAX_TILES];
        lanes keys = keys_of(group_gaps(&leaves->boxes, along_axes(leaves, vectors_of(near->point))), i * LANES);
        all->leaf_keys[i] = keys;
        near->owner->first_key = lanes_lesser(keys, near->owner->first_key);
    }
}

static void try_leaves(searching *all, uint16_t *numbers, const uint16_t *end)
{
    for (; numbers < end; numbers++)
        try_leaf(all, *numbers);
    for (search *each = all->searches; each < all->searches + all->count; each++)
        each->limit = lanes_least(lanes_lesser(each->squared, each->limit));
}

/* A search's nearest leaf goes first, and leaves few others worth trying. */
static void try_tiles(searching *all, int tile_count)
{
    rank_leaves(all, tile_count);
    uint16_t numbers[KEY_NUMBERS], *end = numbers;
    for (search *each = all->searches; each < all->searches + all->count; each++) {
        each->first_key = lanes_least(each->first_key);
        *end = key_number(each->first_key);
        end += each->first_key[0] <= each->limit[0];
    }
    try_leaves(all, numbers, end);
    end = numbers;
    for (int i = 0; i < tile_count; i++) {
        const search *each = all->grids[all->tiles[i] / MAX_TILES].owner;
        int_lanes worth =
            lanes_below(each->first_key, all->leaf_keys[i]) & lanes_at_most(all->leaf_keys[i], each->limit);
        end = lanes_list(end, lanes_bits(worth), i * LANES);
    }
    try_leaves(all, numbers, end);
}

void SIMD_NAME(search_run)(searching *all)
{
    if (all->narrowed < all->grid_count)
        SIMD_NAME(search_narrow)(all);
    for (int i = 0; i < all->block_count;) {
        uint16_t *end = all->tiles;
        for (; i < all->block_count && end <= all->tiles + MAX_NEAR_TILES - LANES; i++) {
            lanes limit = all->grids[all->blocks[i] / MAX_BLOCKS].owner->limit;
            end = lanes_list(end, lanes_bits(lanes_at_most(all->tile_gaps[i], limit)), all->blocks[i] * BOXES);
        }
        if (end > all->tiles)
            try_tiles(all, (int)(end - all->tiles));
    }
    search_open(all, all->count);
}

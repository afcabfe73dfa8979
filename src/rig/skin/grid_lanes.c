/* What takes all of a grid's points. */
#include "rig/skin/grid_lanes.h"

LANES_INLINE extent box_round(vectors low, vectors high)
{
    return (extent){{lanes_least(low.x)[0], lanes_least(low.y)[0], lanes_least(low.z)[0]},
                    {lanes_most(high.x)[0], lanes_most(high.y)[0], lanes_most(high.z)[0]}};
}

static const extent NOTHING = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static bool has_cell(const grid *g, grid_cell cell)
{
    return cell.row < g->rows - 1 && cell.column < g->shape.columns;
}

LANES_INLINE vectors units_or(vectors v, vectors fallback)
{
    lanes squared = vectors_dot(v, v);
    return vectors_pick(lanes_below(lanes_of(1e-24f), squared), vectors_scale(v, 1 / lanes_sqrt(squared)), fallback);
}

/* A tile's points, with a lane for each leaf. A leaf past the grid's edge has those of the first. */
typedef struct leaf_points {
    vectors at[LEAF_ROWS + 1][LEAF_COLUMNS + 1];
} leaf_points;

static void gather_leaves(const grid *g, const grid_cell cells[LANES], leaf_points *points)
{
#define AT_ROW(lane, values) ((values) + cells[lane].row)
#define AT_COLUMN(lane, values) ((values) + cells[lane].column)
#define AT_CELL(lane, values) ((values) + cells[lane].column * g->stride + cells[lane].row)
    lanes_table cosines = LANES_GATHER(AT_COLUMN, g->cosines), sines = LANES_GATHER(AT_COLUMN, g->sines);
    /* Four rows are read at once, and the fifth is the last of another four. */
    for (int skip = 0; skip < 2; skip++) {
        lanes_table heights = LANES_GATHER(AT_ROW, g->heights + skip);
        lanes_table outs = LANES_GATHER(AT_ROW, g->outs + skip), ups = LANES_GATHER(AT_ROW, g->ups + skip);
        for (int column = 0; column <= LEAF_COLUMNS; column++) {
            lanes_table radii = LANES_GATHER(AT_CELL, grid_radius_at(g, skip, column));
            for (int i = skip ? LEAF_ROWS - 1 : 0; i < LEAF_ROWS; i++) {
                lanes out = radii.columns[i] * outs.columns[i], up = radii.columns[i] * ups.columns[i];
                points->at[i + skip][column] =
                    (vectors){out * cosines.columns[column], heights.columns[i] + up, out * sines.columns[column]};
            }
        }
    }
}

/* Across each leaf, up it, and out of it. They are square to each other however crumpled it is. */
static void turn_boxes(turned_boxes *turned, const leaf_points *points)
{
    vectors up = vectors_sub(points->at[LEAF_ROWS][1], points->at[0][1]);
    vectors round = vectors_sub(points->at[LEAF_ROWS / 2][LEAF_COLUMNS], points->at[LEAF_ROWS / 2][0]);
    up = units_or(up, vectors_of(VEC3_UP));
    vectors any = units_or((vectors){-up.z, lanes_of(0), up.x}, vectors_of(VEC3_X));
    round = units_or(vectors_cross(units_or(vectors_cross(up, round), any), up), any);
    vectors_store(turned->axes[0], round);
    vectors_store(turned->axes[1], up);
    vectors_store(turned->axes[2], vectors_cross(up, round));
}

/* Returns the box round the tile. */
static extent fill_leaves(grid *g, int tile)
{
    grid_cell cells[LANES];
    unsigned past = 0;
    for (int leaf = 0; leaf < LANES; leaf++) {
        cells[leaf] = tile_leaf(g->tile_cells[tile], leaf);
        if (!has_cell(g, cells[leaf])) {
            cells[leaf] = cells[0];
            past |= 1U << leaf;
        }
    }
    leaf_points points;
    gather_leaves(g, cells, &points);
    turned_boxes *turned = &g->leaves[tile];
    turn_boxes(turned, &points);

    vectors low = vectors_of(NOTHING.low), high = vectors_of(NOTHING.high), turned_low = low, turned_high = high;
    for (int row = 0; row <= LEAF_ROWS; row++)
        for (int column = 0; column <= LEAF_COLUMNS; column++) {
            vectors point = points.at[row][column], along = along_axes(turned, point);
            low = vectors_lesser(low, point);
            high = vectors_greater(high, point);
            turned_low = vectors_lesser(turned_low, along);
            turned_high = vectors_greater(turned_high, along);
        }
    vectors_store(turned->boxes.low, turned_low);
    vectors_store(turned->boxes.high, turned_high);
    FOR_EACH_LANE(leaf, past)
        group_set(&turned->boxes, leaf, NOTHING);
    return box_round(low, high);
}

static tac_vec3 middle_of_tile(const grid *g, int tile)
{
    grid_cell first = g->tile_cells[tile < g->tile_count ? tile : g->tile_count - 1];
    int row = first.row + TILE / 2, column = first.column + TILE / 2;
    return grid_point(g, row < g->rows ? row : g->rows - 1, column < g->shape.columns ? column : 0);
}

static void set_piece(piece_group *groups, int index, extent box, tac_vec3 middle)
{
    group_set(&groups[index / BOXES].boxes, index % BOXES, box);
    set_lane(groups[index / BOXES].middles, index % BOXES, middle);
}

/* Returns the box round it. */
static extent fill_block(grid *g, int block)
{
    extent whole = NOTHING;
    for (int tile = block * BOXES; block * BOXES < g->tile_count && tile < (block + 1) * BOXES; tile++) {
        extent box = tile < g->tile_count ? fill_leaves(g, tile) : NOTHING;
        set_piece(g->tiles, tile, box, middle_of_tile(g, tile));
        whole = extent_join(whole, box);
    }
    return whole;
}

void SIMD_NAME(grid_fill_boxes)(grid *g)
{
    g->box = NOTHING;
    for (int block = 0; block < groups_for(groups_for(g->tile_count)) * BOXES; block++) {
        extent box = fill_block(g, block);
        set_piece(g->blocks, block, box, middle_of_tile(g, block * BOXES + BOXES / 2));
        g->box = extent_join(g->box, box);
    }
}

/* ---- The farthest point ---- */

typedef struct farthest {
    float along;
    tac_vec3 point;
} farthest;

LANES_INLINE void offer(farthest *best, vectors points, vectors way)
{
    lanes along = vectors_dot(points, way);
    if (!lanes_bits(lanes_below(lanes_of(best->along), along)))
        return;
    int lane = lanes_which_least(-along);
    *best = (farthest){along[lane], vectors_lane(points, lane)};
}

/* A bit for each box that reaches past the best so far. */
LANES_INLINE unsigned reaching(const box_group *group, vectors way, const farthest *best)
{
    vectors low = vectors_load(group->low), high = vectors_load(group->high);
    lanes reach = lanes_greater(low.x * way.x, high.x * way.x) + lanes_greater(low.y * way.y, high.y * way.y) +
                  lanes_greater(low.z * way.z, high.z * way.z);
    return lanes_bits(lanes_at_most(low.x, high.x) & lanes_below(lanes_of(best->along), reach));
}

/* Each point is the first corner of some cell, but for the last pole. */
tac_vec3 SIMD_NAME(grid_farthest)(const grid *g, tac_vec3 direction)
{
    vectors way = vectors_of(direction);
    tac_vec3 pole = grid_point(g, g->rows - 1, 0);
    farthest best = {vec3_dot(pole, direction), pole};
    for (int i = 0; i < groups_for(g->tile_count); i++)
        offer(&best, vectors_load(g->tiles[i].middles), way);
    for (int i = 0; i < groups_for(g->tile_count); i++)
        FOR_EACH_LANE(lane, reaching(&g->tiles[i].boxes, way, &best)) {
            const turned_boxes *leaves = &g->leaves[i * BOXES + lane];
            FOR_EACH_LANE(leaf, reaching(&leaves->boxes, along_axes(leaves, way), &best)) {
                grid_cell first = tile_leaf(g->tile_cells[i * BOXES + lane], leaf);
                offer(&best, grid_points(g, first.row, first.column), way);
            }
        }
    return best.point;
}

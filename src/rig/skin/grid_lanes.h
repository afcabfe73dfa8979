/* A grid's points and rays, eight at a time. */
#ifndef TAC_RIG_SKIN_GRID_LANES_H
#define TAC_RIG_SKIN_GRID_LANES_H

#include "base/vectors.h"
#include "rig/skin/grid.h"

_Static_assert((int)BOXES == LANES && LEAF_ROWS * LEAF_COLUMNS == LANES, "a box or a cell for each lane");

/* Four points of a column, and the four of the next. */
LANES_INLINE vectors grid_points(const grid *g, int row, int column)
{
    const float *radii = grid_radius_at(g, row, column);
    lanes radius = lanes_load_halves(radii, radii + g->stride), out = radius * lanes_load_twice(g->outs + row);
    return (vectors){out * lanes_of_two(g->cosines[column], g->cosines[column + 1]),
                     lanes_load_twice(g->heights + row) + radius * lanes_load_twice(g->ups + row),
                     out * lanes_of_two(g->sines[column], g->sines[column + 1])};
}

/* The row, with a fraction, whose rays pass through places that are `out` from the core's line. The table holds
 * grid_scales. */
LANES_INLINE lanes rows_at(lanes_table scales, lanes out, lanes height)
{
    lanes origin = lanes_clamp(height, lanes_of(0), scales.columns[0]);
    return origin * scales.columns[1] + lanes_atan2(out + 1e-20f, origin - height) * scales.columns[2];
}

/* Likewise, from 0 up to the number of columns. */
LANES_INLINE lanes columns_at(lanes_table scales, vectors points)
{
    return (lanes_atan2(-points.z, -points.x) + PI) * scales.columns[3];
}

LANES_INLINE lanes_table scales_of(const grid *g)
{
    return (lanes_table){{lanes_of(g->scales.length), lanes_of(g->scales.rows_per_metre),
                          lanes_of(g->scales.rows_per_radian), lanes_of(g->scales.columns_per_radian)}};
}

/* The squares of the distances to a group's boxes. */
LANES_INLINE lanes group_gaps(const box_group *group, vectors points)
{
    return vectors_box_gaps(points, vectors_load(group->low), vectors_load(group->high));
}

LANES_INLINE vectors along_axes(const turned_boxes *turned, vectors v)
{
    return (vectors){vectors_dot(v, vectors_load(turned->axes[0])), vectors_dot(v, vectors_load(turned->axes[1])),
                     vectors_dot(v, vectors_load(turned->axes[2]))};
}

/* A key is a square with a number in place of its last bits, so the least key says where it came from. It is never
 * noticeably more than the square, nor so small that a processor might take it for zero. Infinity stays, or becomes
 * NaN, and so is never the least. */
enum {
    KEY_NUMBERS = MAX_TILES * LANES,
};

LANES_INLINE lanes keys_of(lanes squares, int first_number)
{
    return (lanes)(((int_lanes)(squares + 1e-30f) & -KEY_NUMBERS) | ints_from(first_number));
}

LANES_INLINE unsigned key_number(lanes key)
{
    return ((int_lanes)key)[0] & (KEY_NUMBERS - 1);
}

#endif

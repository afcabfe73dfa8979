#include "rig/skin/grid.h"

#include <string.h>

static void aim_rays(grid *g)
{
    const grid_shape *shape = &g->shape;
    for (int column = 0; column < shape->columns; column++) {
        g->cosines[column] = cosf(2 * PI * column / shape->columns);
        g->sines[column] = sinf(2 * PI * column / shape->columns);
    }
    for (int row = 0; row < shape->cap_rows; row++) {
        float angle = PI / 2 * row / shape->cap_rows;
        g->rays[row] = (row_ray){0, sinf(angle), -cosf(angle)};
        g->rays[g->rows - 1 - row] = (row_ray){shape->length, sinf(angle), cosf(angle)};
    }
    for (int row = 0; row <= shape->tube_rows; row++)
        g->rays[shape->cap_rows + row] = (row_ray){shape->length * row / shape->tube_rows, 1, 0};
}

/* Returns the number of groups. */
static int plan_levels(grid *g)
{
    int rows = g->rows - 1, columns = g->shape.columns, count = 0;
    do {
        rows = (rows + 1) / 2;
        columns = (columns + 1) / 2;
        g->levels[g->level_count++] = (box_level){count, columns};
        count += rows * columns;
    } while (rows * columns > 1);
    return count;
}

static size_t group_count(const grid *g)
{
    return g->levels[g->level_count - 1].first + 1;
}

grid *grid_create(const grid_shape *shape)
{
    grid *g = calloc(1, sizeof *g);
    if (!g)
        return NULL;
    g->shape = *shape;
    g->rows = 2 * shape->cap_rows + shape->tube_rows + 1;
    aim_rays(g);
    g->groups = malloc(plan_levels(g) * sizeof *g->groups);
    g->radii = malloc(grid_size(g) * sizeof *g->radii);
    g->points = malloc(grid_size(g) * sizeof *g->points);
    if (g->groups && g->radii && g->points)
        return g;
    grid_destroy(g);
    return NULL;
}

grid *grid_copy(const grid *from)
{
    grid *g = grid_create(&from->shape);
    if (!g)
        return NULL;
    memcpy(g->radii, from->radii, grid_size(g) * sizeof *g->radii);
    memcpy(g->points, from->points, grid_size(g) * sizeof *g->points);
    memcpy(g->groups, from->groups, group_count(g) * sizeof *g->groups);
    g->box = from->box;
    g->reach = from->reach;
    return g;
}

void grid_destroy(grid *g)
{
    if (!g)
        return;
    free(g->groups);
    free(g->radii);
    free(g->points);
    free(g);
}

float grid_row_at(const grid *g, float out, float height)
{
    const grid_shape *shape = &g->shape;
    float rows_per_radian = shape->cap_rows * (2 / PI);
    if (height < 0)
        return atan2f(out, -height) * rows_per_radian;
    if (height > shape->length)
        return g->rows - 1 - atan2f(out, height - shape->length) * rows_per_radian;
    return shape->cap_rows + height / shape->length * shape->tube_rows;
}

float grid_column_at(const grid *g, tac_vec3 point)
{
    float turns = atan2f(point.z, point.x) * (0.5f / PI);
    return (turns < 0 ? turns + 1 : turns) * g->shape.columns;
}

void grid_set(grid *g, int row, int column, float radius)
{
    int index = row * g->shape.columns + column;
    g->radii[index] = (uint16_t)lesser(greater(radius / g->shape.step + 0.5f, 1), UINT16_MAX);
    g->points[index] = grid_along_ray(g, row, column, g->radii[index] * g->shape.step);
}

static extent cell_box(const grid *g, int row, int column)
{
    int corners[4];
    grid_corners(g, row, column, corners);
    extent box = {g->points[corners[0]], g->points[corners[0]]};
    for (int i = 1; i < 4; i++)
        box = extent_join(box, (extent){g->points[corners[i]], g->points[corners[i]]});
    return box;
}

static extent lane_box(const box_group *group, int lane)
{
    return (extent){{group->low[0][lane], group->low[1][lane], group->low[2][lane]},
                    {group->high[0][lane], group->high[1][lane], group->high[2][lane]}};
}

static extent group_box(const box_group *group)
{
    return extent_join(extent_join(lane_box(group, 0), lane_box(group, 1)),
                       extent_join(lane_box(group, 2), lane_box(group, 3)));
}

/* `rows` and `columns` count what is on the level below. Lanes past them get boxes that are infinitely far away. */
static void fill_level(grid *g, int level, int rows, int columns)
{
    static const extent nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    const box_level *here = &g->levels[level];
    for (int row = 0; row < rows + rows % 2; row++)
        for (int column = 0; column < columns + columns % 2; column++) {
            extent box = nothing;
            if (row < rows && column < columns)
                box = level ? group_box(&g->groups[g->levels[level - 1].first + row * columns + column])
                            : cell_box(g, row, column);
            box_group *group = &g->groups[here->first + row / 2 * here->columns + column / 2];
            int lane = row % 2 * 2 + column % 2;
            group->low[0][lane] = box.low.x;
            group->low[1][lane] = box.low.y;
            group->low[2][lane] = box.low.z;
            group->high[0][lane] = box.high.x;
            group->high[1][lane] = box.high.y;
            group->high[2][lane] = box.high.z;
        }
}

void grid_finish(grid *g)
{
    int rows = g->rows - 1, columns = g->shape.columns;
    for (int level = 0; level < g->level_count; level++) {
        fill_level(g, level, rows, columns);
        rows = (rows + 1) / 2;
        columns = (columns + 1) / 2;
    }
    g->box = group_box(&g->groups[group_count(g) - 1]);

    tac_vec3 joint = pose_unapply(g->shape.frame, VEC3_ZERO);
    float farthest = 0;
    for (int i = 0; i < grid_size(g); i++) {
        tac_vec3 offset = vec3_sub(g->points[i], joint);
        farthest = greater(farthest, vec3_dot(offset, offset));
    }
    g->reach = sqrtf(farthest);
}

tac_vec3 grid_point_normal(const grid *g, int index)
{
    int columns = g->shape.columns, row = index / columns, column = index % columns;
    if (row == 0 || row == g->rows - 1) {
        const tac_vec3 *ring = g->points + (row ? row - 1 : 1) * columns;
        tac_vec3 across = vec3_sub(ring[0], ring[columns / 2]);
        tac_vec3 along = vec3_sub(ring[columns / 4], ring[columns / 4 + columns / 2]);
        return vec3_direction(row ? vec3_cross(along, across) : vec3_cross(across, along), grid_direction(g, row, 0));
    }
    const tac_vec3 *ring = g->points + row * columns;
    tac_vec3 up = vec3_sub(g->points[index + columns], g->points[index - columns]);
    tac_vec3 round = vec3_sub(ring[column + 1 < columns ? column + 1 : 0], ring[column ? column - 1 : columns - 1]);
    return vec3_direction(vec3_cross(up, round), grid_direction(g, row, column));
}

tac_vec3 grid_normal(const grid *g, const grid_spot *spot)
{
    int corners[4];
    grid_corners(g, spot->row, spot->column, corners);
    const tac_vec3 *p = g->points;

    /* Which triangle the spot is in, and its weights there. */
    tac_vec3 offset = vec3_sub(spot->point, p[corners[0]]), diagonal = vec3_sub(p[corners[2]], p[corners[0]]);
    tac_vec3 up = vec3_sub(p[corners[1]], p[corners[0]]), round = vec3_sub(p[corners[3]], p[corners[0]]);
    bool first = vec3_dot(vec3_cross(offset, diagonal), vec3_cross(vec3_sub(up, round), diagonal)) > 0;
    tac_vec3 side = first ? up : round, area = vec3_cross(side, diagonal);
    float scale = 1 / greater(vec3_dot(area, area), 1e-30f);
    float to_side = lesser(greater(vec3_dot(vec3_cross(offset, diagonal), area) * scale, 0), 1);
    float to_far = lesser(greater(vec3_dot(vec3_cross(side, offset), area) * scale, 0), 1 - to_side);

    tac_vec3 sum = vec3_scale(grid_point_normal(g, corners[0]), 1 - to_side - to_far);
    sum = vec3_mad(sum, grid_point_normal(g, corners[first ? 1 : 3]), to_side);
    sum = vec3_mad(sum, grid_point_normal(g, corners[2]), to_far);
    return vec3_direction(sum, grid_direction(g, spot->row, spot->column));
}

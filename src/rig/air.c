/* A tree of boxes gives exact distances, and a coarse grid, flooded from outside, tells the two sides apart. */
#include "rig/air.h"

#include <string.h>

#define LEAF_SIZE 6
#define DEEPEST_BY_PLACE 40 /* below this the tree halves by count, which bounds the recursion */
#define MOST_CELLS 120000
#define HULL_SAMPLES 256

enum {
    CELL_ENCLOSED,
    CELL_SURFACE,
    CELL_AIR
};

static tac_vec3 corner_sum(const triangle *t)
{
    return vec3_add(vec3_add(t->at[0], t->at[1]), t->at[2]);
}

/* Sorts triangles to either side of the middle of their longest spread, and counts the first side. */
static uint32_t partition(triangle *triangles, uint32_t count)
{
    extent box = {corner_sum(triangles), corner_sum(triangles)};
    for (uint32_t i = 1; i < count; i++)
        box = extent_join(box, (extent){corner_sum(&triangles[i]), corner_sum(&triangles[i])});
    tac_vec3 size = vec3_sub(box.high, box.low);
    plane middle = {vec3_lerp(box.low, box.high, 0.5f), size.x > greater(size.y, size.z) ? VEC3_X
                                                        : size.y > size.z                ? VEC3_UP
                                                                                         : VEC3_FORWARD};
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (plane_height(middle, corner_sum(&triangles[i])) < 0) {
            triangle moved = triangles[i];
            triangles[i] = triangles[before];
            triangles[before++] = moved;
        }
    }
    return before;
}

static bool build_node(air_map *air, size_t node, uint32_t first, uint32_t count, int depth)
{
    triangle *triangles = air->triangles.items + first;
    if (count <= LEAF_SIZE) {
        air->nodes.items[node] = (air_node){extent_of((const tac_vec3 *)triangles, 3 * count), first, count};
        return true;
    }
    uint32_t before = depth < DEEPEST_BY_PLACE ? partition(triangles, count) : 0;
    if (before == 0 || before == count)
        before = count / 2;

    size_t child = air->nodes.count;
    if (!array_reserve(&air->nodes, child + 2))
        return false;
    air->nodes.count += 2;
    if (!build_node(air, child, first, before, depth + 1) ||
        !build_node(air, child + 1, first + before, count - before, depth + 1))
        return false;
    air_node *nodes = air->nodes.items;
    nodes[node] = (air_node){extent_join(nodes[child].box, nodes[child + 1].box), child, 0};
    return true;
}

/* Distances are squared. The search ends at the first triangle that is near enough. */
typedef struct search {
    tac_vec3 point;
    float nearest, enough;
} search;

static void search_node(const air_map *air, const air_node *node, search *s)
{
    *air->effort -= 1 + node->count;
    if (node->count) {
        const triangle *triangles = air->triangles.items + node->first;
        for (uint32_t i = 0; i < node->count && s->nearest > s->enough; i++)
            s->nearest = lesser(s->nearest, triangle_distance_squared(&triangles[i], s->point));
        return;
    }
    const air_node *children = air->nodes.items + node->first;
    float gaps[2];
    for (int i = 0; i < 2; i++) {
        tac_vec3 gap = extent_gap(children[i].box, (extent){s->point, s->point});
        gaps[i] = vec3_dot(gap, gap);
    }
    for (int i = 0, child = gaps[1] < gaps[0]; i < 2; i++, child = !child)
        if (gaps[child] < s->nearest && s->nearest > s->enough)
            search_node(air, &children[child], s);
}

/* Exact between the two limits, and otherwise only on the right side of them. */
static float distance_to_mesh(const air_map *air, tac_vec3 point, float least, float most)
{
    if (*air->effort <= 0)
        return 0;
    search s = {point, most * most, least * least};
    search_node(air, air->nodes.items, &s);
    return sqrtf(s.nearest);
}

static size_t cell_index(const air_map *air, int x, int y, int z)
{
    return ((size_t)z * air->size[1] + y) * air->size[0] + x;
}

static bool has_cell(const air_map *air, int x, int y, int z)
{
    return x >= 0 && y >= 0 && z >= 0 && x < air->size[0] && y < air->size[1] && z < air->size[2];
}

static size_t lay_out_grid(air_map *air, float least_spacing)
{
    extent box = air->nodes.items[0].box;
    tac_vec3 size = vec3_sub(box.high, box.low);
    air->spacing = greater(least_spacing, vec3_length(size) / 1000);
    for (;;) {
        /* With a margin all round, by which the flood gets everywhere. */
        air->origin = vec3_mad(box.low, vec3(1, 1, 1), -0.75f * air->spacing);
        air->size[0] = (int)(size.x / air->spacing) + 4;
        air->size[1] = (int)(size.y / air->spacing) + 4;
        air->size[2] = (int)(size.z / air->spacing) + 4;
        size_t count = cell_index(air, 0, 0, air->size[2]);
        if (count <= MOST_CELLS)
            return count;
        air->spacing *= 1.05f;
    }
}

/* Marks the cells within half a step of the mesh, in a cube of cells. Of two neighbours with the mesh between them, one
 * is that near, so the flood can't cross. */
static void mark_surface(air_map *air, int x, int y, int z, int width)
{
    if (!has_cell(air, x, y, z))
        return;
    float half = (float)(width - 1) / 2, reach = (0.51f + 1.74f * half) * air->spacing;
    tac_vec3 centre = vec3_mad(air->origin, vec3(x + half, y + half, z + half), air->spacing);
    if (distance_to_mesh(air, centre, reach, 1.01f * reach) > 1.005f * reach)
        return;
    if (width == 1) {
        air->cells[cell_index(air, x, y, z)] = CELL_SURFACE;
        return;
    }
    width /= 2;
    for (int i = 0; i < 8; i++)
        mark_surface(air, x + (i & 1) * width, y + (i >> 1 & 1) * width, z + (i >> 2) * width, width);
}

static bool flood(air_map *air, size_t cell_count)
{
    int(*queue)[3] = calloc(cell_count, sizeof *queue);
    if (!queue)
        return false;
    air->cells[0] = CELL_AIR;
    for (size_t next = 0, count = 1; next < count; next++) {
        for (int way = 0; way < 6; way++) {
            int at[3] = {queue[next][0], queue[next][1], queue[next][2]};
            at[way / 2] += way % 2 ? 1 : -1;
            if (!has_cell(air, at[0], at[1], at[2]))
                continue;
            uint8_t *cell = &air->cells[cell_index(air, at[0], at[1], at[2])];
            if (*cell == CELL_ENCLOSED) {
                *cell = CELL_AIR;
                memcpy(queue[count++], at, sizeof at);
            }
        }
    }
    free(queue);
    return true;
}

bool air_build(air_map *air, const triangle *triangles, size_t count, float least_spacing, int64_t *effort)
{
    *air = (air_map){0};
    air->effort = effort;
    if (!array_reserve(&air->triangles, count) || !array_push(&air->nodes, (air_node){0}))
        return false;
    memcpy(air->triangles.items, triangles, count * sizeof *triangles);
    air->triangles.count = count;
    if (!build_node(air, 0, 0, count, 0))
        return false;

    size_t cell_count = lay_out_grid(air, least_spacing);
    air->cells = calloc(cell_count, 1);
    if (!air->cells)
        return false;
    mark_surface(air, 0, 0, 0, 1024);
    return flood(air, cell_count);
}

void air_free(air_map *air)
{
    array_free(&air->triangles);
    array_free(&air->nodes);
    free(air->cells);
    air->cells = NULL;
}

/* The clearance from the mesh that proves a point to be on the same side as a cell of this kind: then the empty balls
 * round the two overlap. Infinite if there is no such cell beside it. */
static float clearance_to_join(const air_map *air, tac_vec3 point, uint8_t kind)
{
    tac_vec3 at = vec3_scale(vec3_sub(point, air->origin), 1 / air->spacing);
    float nearest = INFINITY;
    for (int i = 0; i < 8; i++) {
        int x = (int)at.x + (i & 1), y = (int)at.y + (i >> 1 & 1), z = (int)at.z + (i >> 2);
        if ((has_cell(air, x, y, z) ? air->cells[cell_index(air, x, y, z)] : CELL_AIR) == kind) {
            tac_vec3 offset = vec3_sub(at, vec3(x, y, z));
            nearest = lesser(nearest, vec3_dot(offset, offset));
        }
    }
    return greater(sqrtf(nearest) - 0.5f, 0) * air->spacing;
}

float air_depth(const air_map *air, tac_vec3 point, float known)
{
    float least = greater(known, clearance_to_join(air, point, CELL_AIR));
    if (least == INFINITY)
        return known;
    float depth = distance_to_mesh(air, point, least, INFINITY);
    return depth > 1.001f * least ? depth : known;
}

float air_hull_depth(const air_map *air, const convex_hull *hull, float known)
{
    /* The centres first: the deeper the best so far, the quicker each later point is. */
    for (size_t i = 0; i < hull->face_count; i++) {
        triangle face = hull_face(hull, i);
        known = air_depth(air, triangle_sample(&face, 0), known);
    }
    float density = HULL_SAMPLES / hull_area(hull);
    for (size_t i = 0; i < hull->face_count; i++) {
        triangle face = hull_face(hull, i);
        size_t count = (size_t)lesser(vec3_length(triangle_area(&face)) * density + 0.5f, HULL_SAMPLES);
        for (size_t j = 1; j <= count; j++)
            known = air_depth(air, triangle_sample(&face, j), known);
    }
    return known;
}

bool air_is_shut_out(const air_map *air, tac_vec3 point)
{
    if (!vec3_equal(extent_gap(air->nodes.items[0].box, (extent){point, point}), VEC3_ZERO))
        return false;
    float least = clearance_to_join(air, point, CELL_ENCLOSED);
    return least < INFINITY && distance_to_mesh(air, point, least, INFINITY) > 1.001f * least;
}

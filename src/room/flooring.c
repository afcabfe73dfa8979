#include "room/flooring.h"

#include "base/sort.h"
#include "base/vecmath.h"
#include "room/enclosure.h"
#include "room/sizing.h"
#include "room/walls.h"

#define STEP 0.35f /* a floor that is further above or below the main one is another storey */
#define AGREEMENT 0.5f
#define RECTANGULAR 0.995f /* of the area of its box */

bool surface_is_floor(const tac_surface *piece)
{
    return piece->label == TAC_LABEL_FLOOR && surface_is_level(piece);
}

static bool is_walked_on(const tac_surface *piece)
{
    return surface_is_floor(piece) && fabsf(piece->pose.position.y) < STEP;
}

static const tac_surface *largest_floor(const tac_room *room)
{
    const tac_surface *largest = NULL;
    float most = 0;
    for (size_t i = 0; i < room->surface_count; i++) {
        const tac_surface *piece = &room->surfaces[i].shown;
        float area = polygon_area(piece->outline, piece->outline_count);
        if (surface_is_floor(piece) && area > 1.001f * most) {
            most = area;
            largest = piece;
        }
    }
    return largest;
}

bool flooring_find_height(const tac_room *room, float *height)
{
    const tac_surface *floor = largest_floor(room);
    if (floor) {
        *height = floor->pose.position.y;
        return true;
    }
    float feet[TAC_MAX_SURFACES];
    size_t count = 0;
    for (size_t i = 0; i < room->surface_count && count < COUNT_OF(feet); i++)
        if (surface_is_wall(&room->surfaces[i].shown))
            feet[count++] = surface_bottom(&room->surfaces[i].shown);
    floats_sort(feet, count);
    *height = count > 0 ? feet[(count - 1) / 2] : 0;
    return count > 0;
}

static floor_line line_through(const tac_surface *piece, tac_vec3 from, tac_vec3 to)
{
    return (floor_line){{level(pose_apply(piece->pose, from)), level(pose_apply(piece->pose, to))}};
}

static bool add_walls(const tac_room *room, floor_lines *lines)
{
    for (size_t i = 0; i < room->surface_count; i++) {
        const tac_surface *wall = &room->surfaces[i].shown;
        float half = wall->size.x / 2;
        if (surface_is_wall(wall) && wall->top > STEP && surface_bottom(wall) < HEADROOM &&
            !walls_is_repeat(room, wall) && !array_push(lines, line_through(wall, vec3(-half, 0, 0), vec3(half, 0, 0))))
            return false;
    }
    return enclosure_mend(lines);
}

static bool add_floors(const tac_room *room, floor_lines *lines)
{
    for (size_t i = 0; i < room->surface_count; i++) {
        const tac_surface *floor = &room->surfaces[i].shown;
        for (size_t k = 0; is_walked_on(floor) && k < floor->outline_count; k++)
            if (!array_push(lines, (floor_line){{level(floor->outline[k]),
                                                 level(floor->outline[(k + 1) % floor->outline_count])}}))
                return false;
    }
    return true;
}

/* Rooms that were scanned one by one are a wall's thickness apart. The jambs of their doors join them. */
static bool add_jambs(const tac_room *room, floor_lines *lines)
{
    for (size_t i = 0; i < room->surface_count; i++) {
        const tac_surface *door = &room->surfaces[i].shown;
        for (int side = -1; side <= 1 && door->label == TAC_LABEL_DOOR && surface_is_upright(door); side += 2) {
            float x = side * door->size.x / 2;
            if (!array_push(lines, line_through(door, vec3(x, 0, -WALL_DEEPEST), vec3(x, 0, WALL_DEEPEST))))
                return false;
        }
    }
    return true;
}

static bool trace_round(const tac_room *room, bool (*add)(const tac_room *, floor_lines *), point_array *outline,
                        bool *tangled)
{
    floor_lines lines = {0};
    bool ok = add(room, &lines) && add_jambs(room, &lines) && enclosure_trace(&lines, outline, tangled);
    array_free(&lines);
    return ok;
}

static bool is_near_a_floor(const tac_room *room, tac_vec3 point)
{
    FOR_EACH_SURFACE_NEAR(i, room, box_round(point, AGREEMENT)) {
        const tac_surface *floor = &room->surfaces[i].shown;
        if (is_walked_on(floor) && polygon_distance(floor->outline, floor->outline_count, point) < AGREEMENT)
            return true;
    }
    return false;
}

/* A floor that is a rectangle may be only a box round the true one. The walls tell the truth if they reach to each of
 * its sides, and go nowhere that has no floor. */
static bool walls_know_better(const tac_room *room, const tac_surface *floor, const point_array *walled)
{
    point_bounds box = points_bounds(walled->items, walled->count, floor->pose);
    if (polygon_area(floor->outline, floor->outline_count) < RECTANGULAR * floor->size.x * floor->size.z ||
        fminf(-box.low.x, box.high.x) < floor->size.x / 2 - AGREEMENT ||
        fminf(-box.low.z, box.high.z) < floor->size.z / 2 - AGREEMENT)
        return false;
    for (size_t k = 0; k < walled->count; k++)
        if (!is_near_a_floor(room, walled->items[k]))
            return false;
    return true;
}

bool flooring_trace(tac_room *room, bool *tangled)
{
    const tac_surface *floor = largest_floor(room);
    if (!trace_round(room, add_walls, &room->floor, tangled))
        return false;
    return !floor || walls_know_better(room, floor, &room->floor) ||
           trace_round(room, add_floors, &room->floor, tangled);
}

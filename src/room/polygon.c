#include "room/polygon.h"

#include "base/vecmath.h"
#include "room/footprint.h"

bool points_append(point_array *to, const point_array *from, tac_pose pose)
{
    if (!array_reserve(to, to->count + from->count))
        return false;
    for (size_t i = 0; i < from->count; i++)
        to->items[to->count++] = pose_apply(pose, from->items[i]);
    return true;
}

point_bounds points_bounds(const tac_vec3 *points, size_t count, tac_pose frame)
{
    point_bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        tac_vec3 p = pose_unapply(frame, points[i]);
        box.low = vec3(fminf(box.low.x, p.x), fminf(box.low.y, p.y), fminf(box.low.z, p.z));
        box.high = vec3(fmaxf(box.high.x, p.x), fmaxf(box.high.y, p.y), fmaxf(box.high.z, p.z));
    }
    return box;
}

tac_vec3 polygon_normal(const tac_vec3 *corners, size_t count)
{
    tac_vec3 sum = VEC3_ZERO;
    for (size_t i = 2; i < count; i++)
        sum = vec3_mad(sum, vec3_cross(vec3_sub(corners[i - 1], corners[0]), vec3_sub(corners[i], corners[0])), 0.5f);
    return sum;
}

float polygon_area(const tac_vec3 *corners, size_t count)
{
    return polygon_normal(corners, count).y;
}

tac_vec3 polygon_centre(const tac_vec3 *corners, size_t count)
{
    float area = polygon_area(corners, count);
    if (area == 0)
        return VEC3_ZERO;
    tac_vec3 centre = corners[0];
    for (size_t i = 2; i < count; i++) {
        tac_vec3 a = vec3_sub(corners[i - 1], corners[0]), b = vec3_sub(corners[i], corners[0]);
        centre = vec3_mad(centre, vec3_add(a, b), vec3_cross(a, b).y / (6 * area));
    }
    return level(centre);
}

static level_box box_of_side(const void *polygon, size_t index)
{
    const point_array *corners = polygon;
    return box_along(corners->items[index], corners->items[(index + 1) % corners->count], 0);
}

bool polygon_index_sides(box_index *sides, const point_array *corners)
{
    return box_index_build(sides, corners, corners->count, box_of_side);
}

bool polygon_contains_by(const box_index *sides, const tac_vec3 *corners, size_t count, tac_vec3 point)
{
    bool inside = false;
    FOR_EACH_NEAR(i, sides, count, box_of_ray(point))
        inside ^= ray_crosses(point, corners[i], corners[i + 1 < count ? i + 1 : 0]);
    return inside;
}

float polygon_edge_distance_by(const box_index *sides, const tac_vec3 *corners, size_t count, tac_vec3 point,
                               float range)
{
    FOR_EACH_NEAR(i, sides, count, box_round(point, range)) {
        tac_vec3 nearest = nearest_on_level_line(corners[i], corners[(i + 1) % count], point);
        range = fminf(range, level_distance(point, nearest));
    }
    return range;
}

bool polygon_contains(const tac_vec3 *corners, size_t count, tac_vec3 point)
{
    return polygon_contains_by(&(box_index){0}, corners, count, point);
}

float polygon_edge_distance(const tac_vec3 *corners, size_t count, tac_vec3 point)
{
    return polygon_edge_distance_by(&(box_index){0}, corners, count, point, INFINITY);
}

float polygon_distance(const tac_vec3 *corners, size_t count, tac_vec3 point)
{
    return polygon_contains(corners, count, point) ? 0 : polygon_edge_distance(corners, count, point);
}

void polygon_reverse(point_array *corners)
{
    for (size_t i = 0; i < corners->count / 2; i++) {
        tac_vec3 first = corners->items[i];
        corners->items[i] = corners->items[corners->count - 1 - i];
        corners->items[corners->count - 1 - i] = first;
    }
}

void polygon_simplify(point_array *corners, float slack)
{
    for (size_t i = 0, kept = 0; corners->count > 2 && kept < corners->count;) {
        size_t count = corners->count;
        i %= count;
        tac_vec3 before = corners->items[(i + count - 1) % count], after = corners->items[(i + 1) % count];
        tac_vec3 along = vec3_direction(vec3_sub(after, before), VEC3_ZERO);
        if (vec3_length(vec3_reject(vec3_sub(corners->items[i], before), along)) <= slack) {
            array_remove(corners, i);
            kept = 0;
        } else {
            i++;
            kept++;
        }
    }
}

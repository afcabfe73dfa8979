#include "rig/triangle.h"

extent extent_of(const tac_vec3 *points, size_t count)
{
    extent box = {points[0], points[0]};
    for (size_t i = 1; i < count; i++)
        box = extent_join(box, (extent){points[i], points[i]});
    return box;
}

void plane_span(plane base, const tac_vec3 *points, size_t count, float *low, float *high)
{
    float least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        float height = plane_height(base, points[i]);
        least = lesser(least, height);
        most = greater(most, height);
    }
    *low = least;
    *high = most;
}

plane triangle_plane(const triangle *t)
{
    tac_vec3 area = triangle_area(t);
    float size = vec3_length(area);
    return (plane){t->at[0], size > 0 ? vec3_scale(area, 1 / size) : VEC3_ZERO};
}

tac_vec3 triangle_sample(const triangle *t, size_t index)
{
    /* Steps of one over the plastic number and over its square spread evenly in the unit square. */
    float u = 1.0f / 3 + 0.75487767f * (float)index, v = 1.0f / 3 + 0.56984029f * (float)index;
    u -= (float)(int)u;
    v -= (float)(int)v;
    if (u + v > 1) {
        u = 1 - u;
        v = 1 - v;
    }
    return vec3_mad(vec3_lerp(t->at[0], t->at[1], u), vec3_sub(t->at[2], t->at[0]), v);
}

tac_vec3 triangle_shares(const triangle *t, tac_vec3 point)
{
    tac_vec3 second = vec3_sub(t->at[1], t->at[0]), third = vec3_sub(t->at[2], t->at[0]),
             offset = vec3_sub(point, t->at[0]);
    tac_vec3 area = vec3_cross(second, third);
    float scale = 1 / vec3_dot(area, area), y = clamp(vec3_dot(vec3_cross(offset, third), area) * scale, 0, 1);
    float z = clamp(vec3_dot(vec3_cross(second, offset), area) * scale, 0, 1 - y);
    return vec3(1 - y - z, y, z);
}

float triangle_distance_squared(const triangle *t, tac_vec3 point)
{
    tac_vec3 area = triangle_area(t);
    float nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        tac_vec3 edge = vec3_sub(t->at[(i + 1) % 3], t->at[i]), offset = vec3_sub(point, t->at[i]);
        if (vec3_dot(vec3_cross(edge, offset), area) > 0)
            continue;
        float along = vec3_dot(offset, edge), length = vec3_dot(edge, edge);
        offset = vec3_mad(offset, edge, along <= 0 ? 0 : along >= length ? -1 : -along / length);
        nearest = lesser(nearest, vec3_dot(offset, offset));
    }
    if (nearest < INFINITY)
        return nearest;
    float height = plane_height(triangle_plane(t), point);
    return height * height;
}

void triangle_split(const triangle *t, plane cut, float slack, tac_vec3 sides[2][4], size_t counts[2])
{
    float heights[3];
    bool behind = false, ahead = false;
    for (int i = 0; i < 3; i++) {
        float height = plane_height(cut, t->at[i]);
        heights[i] = fabsf(height) <= slack ? 0 : height;
        behind |= heights[i] < 0;
        ahead |= heights[i] > 0;
    }

    counts[0] = counts[1] = 0;
    for (int i = 0; i < 3; i++) {
        float here = heights[i], next = heights[(i + 1) % 3];
        if (here <= 0 && (behind || !ahead))
            sides[0][counts[0]++] = t->at[i];
        if (here >= 0 && ahead)
            sides[1][counts[1]++] = t->at[i];
        if (here * next < 0)
            sides[0][counts[0]++] = sides[1][counts[1]++] =
                vec3_lerp(t->at[i], t->at[(i + 1) % 3], here / (here - next));
    }
}

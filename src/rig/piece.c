#include "rig/piece.h"

#include <string.h>

static bool append_points(point_array *points, const void *more, size_t count)
{
    if (count == 0)
        return true;
    if (!array_reserve(points, points->count + count))
        return false;
    memcpy(points->items + points->count, more, count * sizeof(tac_vec3));
    points->count += count;
    return true;
}

static bool find_meeting(plane a, plane b, plane c, tac_vec3 *point)
{
    float spread = vec3_dot(a.normal, vec3_cross(b.normal, c.normal));
    if (fabsf(spread) < 1e-3f)
        return false;
    *point = vec3_mad(a.point, vec3_cross(c.normal, a.normal), -plane_height(b, a.point) / spread);
    *point = vec3_mad(*point, vec3_cross(a.normal, b.normal), -plane_height(c, a.point) / spread);
    return true;
}

static bool is_in_cell(const piece *p, tac_vec3 point, float slack)
{
    for (size_t i = 0; i < p->cuts.count; i++)
        if (plane_height(p->cuts.items[i], point) > slack)
            return false;
    return true;
}

bool piece_add_core(const workpiece *work, const piece *whole, plane cut, point_array *core)
{
    for (size_t i = 0; i < whole->cuts.count; i++) {
        for (size_t j = 0; j < i; j++) {
            tac_vec3 corner;
            if (find_meeting(cut, whole->cuts.items[i], whole->cuts.items[j], &corner) &&
                is_in_cell(whole, corner, work->slack) && air_is_shut_out(&work->air, corner) &&
                !array_push(core, corner))
                return false;
        }
    }
    return true;
}

static bool share_triangles(const piece *whole, plane cut, float slack, piece sides[2])
{
    for (size_t i = 0; i < whole->triangles.count; i++) {
        tac_vec3 polygons[2][4];
        size_t counts[2];
        triangle_split(&whole->triangles.items[i], cut, slack, polygons, counts);
        for (int side = 0; side < 2; side++) {
            const tac_vec3 *at = polygons[side];
            for (size_t j = 2; j < counts[side]; j++)
                if (!array_push(&sides[side].triangles, (triangle){{at[0], at[j - 1], at[j]}}))
                    return false;
        }
    }
    return true;
}

bool piece_split(const workpiece *work, const piece *whole, plane cut, piece sides[2])
{
    bool ok = share_triangles(whole, cut, work->slack, sides) && piece_add_core(work, whole, cut, &sides[0].core) &&
              append_points(&sides[1].core, sides[0].core.items, sides[0].core.count);
    for (size_t i = 0; ok && i < whole->core.count; i++) {
        piece *side = &sides[plane_height(cut, whole->core.items[i]) > 0];
        ok = array_push(&side->core, whole->core.items[i]);
    }
    for (size_t i = 0; ok && i < whole->cuts.count; i++)
        ok = array_push(&sides[0].cuts, whole->cuts.items[i]) && array_push(&sides[1].cuts, whole->cuts.items[i]);
    return ok && array_push(&sides[0].cuts, cut) &&
           array_push(&sides[1].cuts, (plane){cut.point, vec3_scale(cut.normal, -1)});
}

bool piece_add_points(const piece *p, point_array *points)
{
    return append_points(points, p->triangles.items, 3 * p->triangles.count) &&
           append_points(points, p->core.items, p->core.count);
}

void piece_free(piece *p)
{
    array_free(&p->triangles);
    array_free(&p->cuts);
    array_free(&p->core);
}

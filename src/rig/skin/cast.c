#include "rig/skin/cast.h"

/* In rows and columns. A ray along an edge must meet at least one of its triangles. */
#define SLACK 1e-3f

/* A place on a triangle's edge, in a column's plane. */
typedef struct cut_end {
    float out, height;
    tac_vec3 shares;
} cut_end;

static const seen_vertex *see(caster *c, uint32_t vertex)
{
    seen_vertex *seen = &c->seen[vertex];
    if (seen->by != c->aim) {
        seen->point = pose_unapply(c->frame, c->points[vertex]);
        seen->column = grid_column_at(c->g, seen->point);
        seen->by = c->aim;
    }
    return seen;
}

static cut_end cut_between(cut_end a, cut_end b, float t)
{
    return (cut_end){lerp(a.out, b.out, t), lerp(a.height, b.height, t), vec3_lerp(a.shares, b.shares, t)};
}

/* False if the column's half of the plane misses the triangle. */
static bool cut_triangle(const grid *g, const triangle *t, int column, cut_end ends[2])
{
    float cosine = g->cosines[column], sine = g->sines[column], sides[3];
    cut_end corners[3];
    for (int k = 0; k < 3; k++) {
        sides[k] = t->at[k].z * cosine - t->at[k].x * sine;
        corners[k] = (cut_end){t->at[k].x * cosine + t->at[k].z * sine, t->at[k].y, vec3(k == 0, k == 1, k == 2)};
    }
    int count = 0;
    for (int k = 0; k < 3; k++) {
        int next = k < 2 ? k + 1 : 0;
        if ((sides[k] > 0) != (sides[next] > 0))
            ends[count++] = cut_between(corners[k], corners[next], sides[k] / (sides[k] - sides[next]));
    }
    if (count < 2 || (ends[0].out <= 0 && ends[1].out <= 0))
        return false;
    for (int k = 0; k < 2; k++)
        if (ends[k].out <= 0) {
            ends[k] = cut_between(ends[k], ends[!k], ends[k].out / (ends[k].out - ends[!k].out));
            ends[k].out = 0;
        }
    return true;
}

static void cast_column(caster *c, uint32_t face, const triangle *t, int column)
{
    const grid *g = c->g;
    cut_end ends[2];
    c->steps--;
    if (!cut_triangle(g, t, column, ends))
        return;
    float a = grid_row_at(g, ends[0].out, ends[0].height), b = grid_row_at(g, ends[1].out, ends[1].height);
    int first = (int)(lesser(a, b) + 1 - SLACK), last = (int)(greater(a, b) + SLACK);
    for (int row = first; row <= last && row < g->rows; row++, c->steps--) {
        const row_ray each = grid_ray(g, row), *ray = &each;
        float from = ends[0].out * ray->up - (ends[0].height - ray->height) * ray->out;
        float to = ends[1].out * ray->up - (ends[1].height - ray->height) * ray->out;
        cut_end at = cut_between(ends[0], ends[1], lesser(greater(from / (from - to), 0), 1));
        crossing where = {row * g->shape.columns + column,
                          at.out * ray->out + (at.height - ray->height) * ray->up,
                          vec3_dot(triangle_area(t), grid_direction(g, row, column)) > 0,
                          face,
                          {at.shares.x, at.shares.y, at.shares.z}};
        if (where.radius > 0)
            c->found(c->context, &where);
    }
}

static void cast_triangle(caster *c, uint32_t face)
{
    const uint32_t *corners = &c->body->mesh->indices.items[3 * (size_t)face];
    int columns = c->g->shape.columns;
    triangle t;
    float start = see(c, corners[0])->column, low = 0, high = 0, half = columns / 2.0f;
    for (int k = 0; k < 3; k++) {
        const seen_vertex *seen = see(c, corners[k]);
        float turn = seen->column - start;
        turn += turn > half ? -columns : turn < -half ? columns : 0;
        low = lesser(low, turn);
        high = greater(high, turn);
        t.at[k] = seen->point;
    }
    int first = (int)(start + low + columns + 1 - SLACK), last = (int)(start + high + columns + SLACK);
    if (high - low > half - SLACK) { /* the core's line goes through it */
        first = 0;
        last = columns - 1;
    }
    for (int column = first; column <= last; column++)
        cast_column(c, face, &t, column % columns);
}

void cast_aim(caster *c, const grid *g, tac_pose joint, const tac_vec3 *points)
{
    c->aim++;
    c->g = g;
    c->frame = pose_mul(joint, g->shape.frame);
    c->points = points;
}

void cast_triangles(caster *c, const index_array *faces)
{
    for (size_t i = 0; i < faces->count && c->steps > 0; i++)
        cast_triangle(c, faces->items[i]);
}

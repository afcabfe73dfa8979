/* Triangles, planes and boxes, for the code that makes colliders. */
#ifndef TAC_RIG_TRIANGLE_H
#define TAC_RIG_TRIANGLE_H

#include "base/points.h"
#include "base/vecmath.h"

typedef struct triangle {
    tac_vec3 at[3];
} triangle;

typedef ARRAY(triangle) triangle_array;

/* A point rather than an offset, which would lose its precision far from the origin. */
typedef struct plane {
    tac_vec3 point, normal;
} plane;

typedef struct extent {
    tac_vec3 low, high;
} extent;

static inline float plane_height(plane base, tac_vec3 point)
{
    return vec3_dot(vec3_sub(point, base.point), base.normal);
}

static inline extent extent_join(extent a, extent b)
{
    return (extent){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y), lesser(a.low.z, b.low.z)},
                    {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y), greater(a.high.z, b.high.z)}};
}

/* The shortest way between two boxes, without its signs. */
static inline tac_vec3 extent_gap(extent a, extent b)
{
    tac_vec3 p = vec3_sub(a.low, b.high), q = vec3_sub(b.low, a.high);
    return vec3(greater(greater(p.x, q.x), 0), greater(greater(p.y, q.y), 0), greater(greater(p.z, q.z), 0));
}

/* Of one point or more. */
extent extent_of(const tac_vec3 *points, size_t count);

/* How far one point or more reach below and above a plane. */
void plane_span(plane base, const tac_vec3 *points, size_t count, float *low, float *high);

/* The normal, as long as the area is large. */
static inline tac_vec3 triangle_area(const triangle *t)
{
    return vec3_scale(vec3_cross(vec3_sub(t->at[1], t->at[0]), vec3_sub(t->at[2], t->at[0])), 0.5f);
}

/* With a normal of zero if the triangle has no area. */
plane triangle_plane(const triangle *t);

/* The points of a sequence that covers the triangle evenly however early it stops. The first is the centre. */
tac_vec3 triangle_sample(const triangle *t, size_t index);

/* Of each corner, in a point that is on it. */
tac_vec3 triangle_shares(const triangle *t, tac_vec3 point);

float triangle_distance_squared(const triangle *t, tac_vec3 point);

/* Writes the polygon behind the plane, then the one in front, and their numbers of corners: 0, 3 or 4. Corners within
 * `slack` count as on the plane, and a triangle that lies on it goes behind. */
void triangle_split(const triangle *t, plane cut, float slack, tac_vec3 sides[2][4], size_t counts[2]);

#endif

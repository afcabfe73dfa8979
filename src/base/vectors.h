/* A vector in each of eight lanes. The functions are like those of vecmath.h. */
#ifndef TAC_BASE_VECTORS_H
#define TAC_BASE_VECTORS_H

#include "base/lanes.h"

typedef struct vectors {
    lanes x, y, z;
} vectors;

LANES_INLINE vectors vectors_of(tac_vec3 v)
{
    return (vectors){lanes_of(v.x), lanes_of(v.y), lanes_of(v.z)};
}

LANES_INLINE tac_vec3 vectors_lane(vectors v, unsigned lane)
{
    return vec3(v.x[lane], v.y[lane], v.z[lane]);
}

LANES_INLINE vectors vectors_load(const float values[3][LANES])
{
    return (vectors){lanes_load(values[0]), lanes_load(values[1]), lanes_load(values[2])};
}

LANES_INLINE void vectors_store(float values[3][LANES], vectors v)
{
    lanes_store(values[0], v.x);
    lanes_store(values[1], v.y);
    lanes_store(values[2], v.z);
}

LANES_INLINE vectors vectors_add(vectors a, vectors b)
{
    return (vectors){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANES_INLINE vectors vectors_sub(vectors a, vectors b)
{
    return (vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE vectors vectors_scale(vectors v, lanes scale)
{
    return (vectors){v.x * scale, v.y * scale, v.z * scale};
}

LANES_INLINE vectors vectors_mad(vectors a, vectors b, lanes scale)
{
    return vectors_add(a, vectors_scale(b, scale));
}

LANES_INLINE lanes vectors_dot(vectors a, vectors b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE vectors vectors_cross(vectors a, vectors b)
{
    return (vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

LANES_INLINE vectors vectors_pick(int_lanes mask, vectors set, vectors clear)
{
    return (vectors){lanes_pick(mask, set.x, clear.x), lanes_pick(mask, set.y, clear.y),
                     lanes_pick(mask, set.z, clear.z)};
}

LANES_INLINE vectors vectors_lesser(vectors a, vectors b)
{
    return (vectors){lanes_lesser(a.x, b.x), lanes_lesser(a.y, b.y), lanes_lesser(a.z, b.z)};
}

LANES_INLINE vectors vectors_greater(vectors a, vectors b)
{
    return (vectors){lanes_greater(a.x, b.x), lanes_greater(a.y, b.y), lanes_greater(a.z, b.z)};
}

/* By the rotation whose x, y and z are `axis`. The opposite `w` turns back. */
LANES_INLINE vectors vectors_rotate(vectors axis, lanes w, vectors v)
{
    vectors once = vectors_cross(axis, v), twice = vectors_add(once, once);
    return vectors_add(vectors_mad(v, twice, w), vectors_cross(axis, twice));
}

LANES_INLINE vectors vectors_unapply(tac_pose pose, vectors points)
{
    tac_quat q = pose.rotation;
    return vectors_rotate(vectors_of(vec3(q.x, q.y, q.z)), lanes_of(-q.w),
                          vectors_sub(points, vectors_of(pose.position)));
}

/* The squares of the distances from points to boxes. */
LANES_INLINE lanes vectors_box_gaps(vectors points, vectors low, vectors high)
{
    vectors gap = vectors_sub(points, vectors_lesser(vectors_greater(points, low), high));
    return vectors_dot(gap, gap);
}

#endif

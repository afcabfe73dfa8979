/* The little geometry that the program needs. */
#ifndef APP_WIRE_POSED_H
#define APP_WIRE_POSED_H

#include "tactus/core.h"

#include <math.h>

static inline tac_vec3 posed_cross(tac_vec3 a, tac_vec3 b)
{
    return (tac_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Takes a point out of the pose's frame. */
static inline tac_vec3 posed_point(tac_pose pose, tac_vec3 point)
{
    tac_quat q = pose.rotation;
    tac_vec3 axis = {q.x, q.y, q.z}, at = pose.position;
    tac_vec3 once = posed_cross(axis, point), twice = posed_cross(axis, once);
    return (tac_vec3){at.x + point.x + 2 * (q.w * once.x + twice.x), at.y + point.y + 2 * (q.w * once.y + twice.y),
                      at.z + point.z + 2 * (q.w * once.z + twice.z)};
}

/* Takes a pose out of the frame's. */
static inline tac_pose posed_compose(tac_pose frame, tac_pose inner)
{
    tac_quat a = frame.rotation, b = inner.rotation;
    tac_vec3 cross = posed_cross((tac_vec3){a.x, a.y, a.z}, (tac_vec3){b.x, b.y, b.z});
    return (tac_pose){posed_point(frame, inner.position),
                      {a.w * b.x + b.w * a.x + cross.x, a.w * b.y + b.w * a.y + cross.y,
                       a.w * b.z + b.w * a.z + cross.z, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z}};
}

static inline tac_pose posed_invert(tac_pose pose)
{
    tac_pose back = {.rotation = {-pose.rotation.x, -pose.rotation.y, -pose.rotation.z, pose.rotation.w}};
    back.position = posed_point(back, (tac_vec3){-pose.position.x, -pose.position.y, -pose.position.z});
    return back;
}

static inline float posed_distance(tac_vec3 a, tac_vec3 b)
{
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

/* Half the sizes of the upright box round one that has this rotation and these full sizes. */
static inline tac_vec3 posed_extent(tac_quat rotation, tac_vec3 size)
{
    tac_pose turn = {.rotation = rotation};
    tac_vec3 x = posed_point(turn, (tac_vec3){size.x / 2, 0, 0}), y = posed_point(turn, (tac_vec3){0, size.y / 2, 0}),
             z = posed_point(turn, (tac_vec3){0, 0, size.z / 2});
    return (tac_vec3){fabsf(x.x) + fabsf(y.x) + fabsf(z.x), fabsf(x.y) + fabsf(y.y) + fabsf(z.y),
                      fabsf(x.z) + fabsf(y.z) + fabsf(z.z)};
}

#endif

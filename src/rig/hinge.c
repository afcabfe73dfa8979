#include "rig/hinge.h"

#include "base/vecmath.h"

hinge_circle hinge_between(tac_vec3 root, tac_vec3 target, float first, float second)
{
    tac_vec3 axis = vec3_direction(vec3_sub(target, root), VEC3_UP);
    float reach = clamp(vec3_distance(root, target), fabsf(first - second) + 1e-4f, first + second);
    float along = reach > 0 ? (reach + (first * first - second * second) / reach) / 2 : 0;
    return (hinge_circle){vec3_mad(root, axis, along), axis, sqrtf(greater(first * first - along * along, 0)),
                          vec3_mad(root, axis, reach)};
}

static tac_vec3 across(tac_vec3 axis, tac_vec3 toward)
{
    tac_vec3 part = vec3_reject(toward, axis);
    return vec3_dot(part, part) > 1e-8f * vec3_dot(toward, toward) ? vec3_direction(part, VEC3_X)
                                                                   : quat_rotate(quat_between(VEC3_UP, axis), VEC3_X);
}

tac_vec3 hinge_point(hinge_circle circle, tac_vec3 toward)
{
    return vec3_mad(circle.centre, across(circle.axis, toward), circle.radius);
}

tac_vec3 hinge_above(hinge_circle circle, tac_vec3 toward, tac_vec3 up, float lowest, tac_vec3 aside)
{
    toward = across(circle.axis, toward);
    float swing = circle.radius * vec3_length(vec3_reject(up, circle.axis));
    if (swing < 1e-4f)
        return toward;
    tac_vec3 top = across(circle.axis, up);
    float least = fminf((lowest - vec3_dot(circle.centre, up)) / swing, 1);
    if (vec3_dot(toward, top) >= least)
        return toward;
    tac_vec3 side = vec3_cross(circle.axis, top);
    float way = vec3_dot(side, vec3_mad(toward, aside, 0.5f));
    return vec3_mad(vec3_scale(top, least), side, copysignf(sqrtf(fmaxf(1 - least * least, 0)), way));
}

tac_quat rotation_aimed(tac_quat near, tac_vec3 rest, tac_vec3 direction)
{
    return quat_normalize(quat_mul(quat_between(quat_rotate(near, rest), direction), near));
}

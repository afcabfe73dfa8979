/* The rotations that are too long to be worth inlining. */
#include "base/vecmath.h"

tac_quat quat_from_turn(tac_vec3 turn)
{
    float square = vec3_dot(turn, turn) / 4;
    if (!(square <= SINE_SERIES_LIMIT))
        return quat_about(vec3_direction(turn, VEC3_UP), vec3_length(turn));
    tac_vec3 v = vec3_scale(turn, sine_over(square) / 2);
    return (tac_quat){v.x, v.y, v.z, cosine_from(square)};
}

tac_vec3 quat_error(tac_quat from, tac_quat to)
{
    tac_quat q = quat_mul(to, quat_inverse(from));
    tac_vec3 axis = vec3(q.x, q.y, q.z);
    float square = vec3_dot(axis, axis);
    if (square < ARCTANGENT_SERIES_LIMIT * q.w * q.w) {
        float inverse = 1 / q.w;
        return vec3_scale(axis, 2 * inverse * arctangent_over(square * inverse * inverse));
    }
    /* Not acos(w), which is NaN once rounding puts w above 1. */
    float angle = 2.0f * arctangent(sqrtf(square), fabsf(q.w));
    return vec3_scale(vec3_direction(axis, VEC3_ZERO), q.w < 0 ? -angle : angle);
}

/* The rotation by arctangent(y, x), without finding that angle. Neither form subtracts values that are nearly equal. */
static tac_quat quat_by_slope(tac_vec3 unit_axis, float y, float x)
{
    float sum = sqrtf(x * x + y * y) + fabsf(x);
    if (!(sum > 1e-18f && sum < 1e18f))
        return quat_about(unit_axis, arctangent(y, x));
    float scale = 1 / sqrtf(sum * sum + y * y);
    tac_vec3 v = vec3_scale(unit_axis, scale * (x < 0 ? copysignf(sum, y) : y));
    return (tac_quat){v.x, v.y, v.z, scale * (x < 0 ? fabsf(y) : sum)};
}

tac_quat quat_between(tac_vec3 from, tac_vec3 to)
{
    tac_vec3 cross = vec3_cross(from, to);
    float length = vec3_length(cross);
    tac_vec3 axis = length > 1e-9f ? vec3_scale(cross, 1 / length) : vec3_direction(vec3_cross(from, VEC3_UP), VEC3_X);
    return quat_by_slope(axis, length, vec3_dot(from, to));
}

tac_quat quat_aiming(tac_vec3 from, tac_vec3 from_side, tac_vec3 to, tac_vec3 to_side)
{
    tac_vec3 axis = vec3_direction(to, from);
    tac_quat aimed = quat_between(from, axis);
    tac_vec3 side = quat_rotate(aimed, from_side);
    tac_quat twist =
        quat_by_slope(axis, vec3_dot(vec3_cross(side, to_side), axis), vec3_dot(vec3_reject(side, axis), to_side));
    return quat_normalize(quat_mul(twist, aimed));
}

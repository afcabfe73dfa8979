/* Vectors, rotations and poses. */
#ifndef TAC_BASE_VECMATH_H
#define TAC_BASE_VECMATH_H

#include "base/trig.h"
#include "tactus/core.h"

#define GRAVITY 9.81f

#define VEC3_ZERO ((tac_vec3){0, 0, 0})
#define VEC3_X ((tac_vec3){1, 0, 0})
#define VEC3_UP ((tac_vec3){0, 1, 0})
#define VEC3_FORWARD ((tac_vec3){0, 0, -1})
#define QUAT_IDENTITY ((tac_quat){0, 0, 0, 1})
#define POSE_IDENTITY ((tac_pose){{0, 0, 0}, {0, 0, 0, 1}})

/* For inner loops: fminf and fmaxf are calls into libm, because of what they promise about NaN. */
static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

/* NaN gives `low`. */
static inline float clamp(float value, float low, float high)
{
    return lesser(high, greater(value, low));
}

static inline float lerp(float from, float to, float t)
{
    return from + (to - from) * t;
}

/* Eases in and out, from 0 to 1. */
static inline float smoothstep(float t)
{
    t = clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

/* A curve's slope at a key, from those on either side: their harmonic mean, which can't overshoot. */
static inline float steady_slope(float before, float after)
{
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/* A share `t` of the way between two keys that are `span` apart, and have these slopes. */
static inline float cubic_between(float from, float to, float leaving, float arriving, float span, float t)
{
    return lerp(from, to, smoothstep(t)) + span * t * (1 - t) * ((1 - t) * leaving - t * arriving);
}

static inline float move_toward(float from, float to, float step)
{
    return fabsf(to - from) <= step ? to : from + copysignf(step, to - from);
}

static inline tac_vec3 vec3(float x, float y, float z)
{
    return (tac_vec3){x, y, z};
}

static inline tac_vec3 vec3_add(tac_vec3 a, tac_vec3 b)
{
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline tac_vec3 vec3_sub(tac_vec3 a, tac_vec3 b)
{
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline tac_vec3 vec3_scale(tac_vec3 v, float scale)
{
    return vec3(v.x * scale, v.y * scale, v.z * scale);
}

/* a + b * scale */
static inline tac_vec3 vec3_mad(tac_vec3 a, tac_vec3 b, float scale)
{
    return vec3_add(a, vec3_scale(b, scale));
}

static inline float vec3_dot(tac_vec3 a, tac_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline tac_vec3 vec3_cross(tac_vec3 a, tac_vec3 b)
{
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec3_length(tac_vec3 v)
{
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance(tac_vec3 a, tac_vec3 b)
{
    return vec3_length(vec3_sub(a, b));
}

/* A vector too short to have a direction gives `fallback`. */
static inline tac_vec3 vec3_direction(tac_vec3 v, tac_vec3 fallback)
{
    float length = vec3_length(v);
    return length > 1e-9f ? vec3_scale(v, 1.0f / length) : fallback;
}

static inline tac_vec3 vec3_limit(tac_vec3 v, float longest)
{
    float length = vec3_length(v);
    return length > longest ? vec3_scale(v, longest / length) : v;
}

/* What is left of `v` without its part along a unit axis. */
static inline tac_vec3 vec3_reject(tac_vec3 v, tac_vec3 axis)
{
    return vec3_mad(v, axis, -vec3_dot(v, axis));
}

static inline tac_vec3 vec3_lerp(tac_vec3 from, tac_vec3 to, float t)
{
    return vec3_mad(from, vec3_sub(to, from), t);
}

static inline float vec3_angle(tac_vec3 a, tac_vec3 b)
{
    return arctangent(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

static inline bool vec3_is_finite(tac_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline bool vec3_equal(tac_vec3 a, tac_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Four floats in one register, for the two products that most of posing comes down to. */
typedef float quad __attribute__((vector_size(4 * sizeof(float))));
typedef union quad_view {
    quad all;
    tac_quat quat;
    tac_vec3 vec3;
} quad_view;

#ifdef __clang__
#define QUAD_PICK(v, a, b, c, d) __builtin_shufflevector(v, v, a, b, c, d)
#else
#define QUAD_PICK(v, a, b, c, d) __builtin_shuffle(v, (int __attribute__((vector_size(4 * sizeof(int))))){a, b, c, d})
#endif

static inline quad quad_cross(quad a, quad b)
{
    quad turned = a * QUAD_PICK(b, 1, 2, 0, 3) - QUAD_PICK(a, 1, 2, 0, 3) * b;
    return QUAD_PICK(turned, 1, 2, 0, 3);
}

/* Turns by `b`, then by `a`. */
static inline tac_quat quat_mul(tac_quat a, tac_quat b)
{
    quad v = {b.x, b.y, b.z, b.w};
    return (quad_view){a.w * v + a.x * (quad){1, -1, 1, -1} * QUAD_PICK(v, 3, 2, 1, 0) +
                       a.y * (quad){1, 1, -1, -1} * QUAD_PICK(v, 2, 3, 0, 1) +
                       a.z * (quad){-1, 1, 1, -1} * QUAD_PICK(v, 1, 0, 3, 2)}
        .quat;
}

static inline tac_quat quat_inverse(tac_quat q)
{
    return (tac_quat){-q.x, -q.y, -q.z, q.w};
}

static inline float quat_length(tac_quat q)
{
    return sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
}

/* A unit rotation comes back unchanged, so that normalising twice equals normalising once. Zero gives the identity. */
static inline tac_quat quat_normalize(tac_quat q)
{
    float square = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    if (fabsf(square - 1.0f) < 1e-6f)
        return q;
    float length = sqrtf(square);
    return length > 1e-9f ? (tac_quat){q.x / length, q.y / length, q.z / length, q.w / length} : QUAT_IDENTITY;
}

static inline tac_vec3 quat_rotate(tac_quat q, tac_vec3 v)
{
    quad axis = {q.x, q.y, q.z, q.w}, point = {v.x, v.y, v.z, 0};
    quad twice = quad_cross(axis, point) * 2;
    return (quad_view){point + twice * q.w + quad_cross(axis, twice)}.vec3;
}

static inline tac_vec3 quat_unrotate(tac_quat q, tac_vec3 v)
{
    return quat_rotate(quat_inverse(q), v);
}

static inline tac_quat quat_about(tac_vec3 unit_axis, float angle)
{
    sin_cos half = sin_cos_of(angle / 2);
    tac_vec3 v = vec3_scale(unit_axis, half.sine);
    return (tac_quat){v.x, v.y, v.z, half.cosine};
}

/* A turn is an axis times an angle. */
tac_quat quat_from_turn(tac_vec3 turn);

static inline tac_quat quat_turned(tac_quat q, tac_vec3 turn)
{
    return quat_normalize(quat_mul(quat_from_turn(turn), q));
}

/* The shortest turn that takes `from` to `to`, in the frame that both are given in. */
tac_vec3 quat_error(tac_quat from, tac_quat to);

static inline float quat_angle(tac_quat a, tac_quat b)
{
    return vec3_length(quat_error(a, b));
}

static inline tac_quat quat_slerp(tac_quat from, tac_quat to, float t)
{
    return quat_turned(from, vec3_scale(quat_error(from, to), t));
}

/* The shortest rotation that takes one direction to another. */
tac_quat quat_between(tac_vec3 from, tac_vec3 to);

/* From one vector to another, as seen along a unit axis: from -PI to PI. */
static inline float vec3_angle_about(tac_vec3 axis, tac_vec3 from, tac_vec3 to)
{
    return arctangent(vec3_dot(vec3_cross(from, to), axis), vec3_dot(vec3_reject(from, axis), to));
}

/* The rotation that takes one direction to another, and the side that is toward `from_side` to that toward `to_side`.
 */
tac_quat quat_aiming(tac_vec3 from, tac_vec3 from_side, tac_vec3 to, tac_vec3 to_side);

/* Its turn about +Y, with zero at -Z. Steady even when it looks straight up or down. */
static inline float quat_heading(tac_quat q)
{
    return angle_wrap(2 * arctangent(q.y, q.w));
}

static inline tac_vec3 level(tac_vec3 v)
{
    return vec3(v.x, 0, v.z);
}

static inline float level_distance(tac_vec3 a, tac_vec3 b)
{
    return vec3_length(level(vec3_sub(a, b)));
}

/* A sunflower's spiral covers the floor evenly, outward, with points that are about twice `spacing` apart. */
static inline tac_vec3 spiral_point(int index, float spacing)
{
    return quat_rotate(quat_about(VEC3_UP, 2.39996f * (float)index), vec3(0, 0, -spacing * sqrtf((float)index)));
}

/* The level directions of someone who has turned this far about +Y, and the turn that faces a direction. */
static inline tac_vec3 ahead_of(float yaw)
{
    sin_cos way = sin_cos_of(yaw);
    return vec3(-way.sine, 0, -way.cosine);
}

static inline tac_vec3 right_of(float yaw)
{
    sin_cos way = sin_cos_of(yaw);
    return vec3(way.cosine, 0, -way.sine);
}

static inline float yaw_toward(tac_vec3 direction)
{
    return arctangent(-direction.x, -direction.z);
}

static inline float pitch_toward(tac_vec3 direction)
{
    return arctangent(direction.y, vec3_length(level(direction)));
}

/* The share of the way that a smoothed value goes in `dt`. */
static inline float smoothing(float dt, float seconds)
{
    return 1 - expf(-dt / seconds);
}

static inline tac_pose pose_at(tac_vec3 position)
{
    return (tac_pose){position, QUAT_IDENTITY};
}

static inline tac_pose upright_pose(tac_vec3 position, float yaw)
{
    return (tac_pose){position, quat_about(VEC3_UP, yaw)};
}

static inline tac_vec3 pose_apply(tac_pose pose, tac_vec3 local)
{
    return vec3_add(pose.position, quat_rotate(pose.rotation, local));
}

static inline tac_vec3 pose_unapply(tac_pose pose, tac_vec3 point)
{
    return quat_unrotate(pose.rotation, vec3_sub(point, pose.position));
}

static inline tac_pose pose_mul(tac_pose parent, tac_pose local)
{
    return (tac_pose){pose_apply(parent, local.position), quat_normalize(quat_mul(parent.rotation, local.rotation))};
}

/* `pose` as `parent` sees it: the inverse of pose_mul. */
static inline tac_pose pose_relative(tac_pose parent, tac_pose pose)
{
    return (tac_pose){pose_unapply(parent, pose.position),
                      quat_normalize(quat_mul(quat_inverse(parent.rotation), pose.rotation))};
}

static inline tac_pose pose_inverse(tac_pose pose)
{
    return pose_relative(pose, POSE_IDENTITY);
}

static inline tac_pose pose_lerp(tac_pose from, tac_pose to, float t)
{
    return (tac_pose){vec3_lerp(from.position, to.position, t), quat_slerp(from.rotation, to.rotation, t)};
}

static inline tac_pose pose_normalize(tac_pose pose)
{
    return (tac_pose){pose.position, quat_normalize(pose.rotation)};
}

static inline bool pose_is_finite(tac_pose pose)
{
    return vec3_is_finite(pose.position) && isfinite(quat_length(pose.rotation));
}

/* Finite, and with a rotation: the rule for whether input is tracked. */
static inline bool pose_is_valid(tac_pose pose)
{
    return pose_is_finite(pose) && quat_length(pose.rotation) > 1e-6f;
}

static inline bool pose_equal(tac_pose a, tac_pose b)
{
    tac_quat p = a.rotation, q = b.rotation;
    return vec3_equal(a.position, b.position) && p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w;
}

#endif

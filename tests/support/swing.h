/* The arm's swing in a throw. */
#ifndef TESTS_SUPPORT_SWING_H
#define TESTS_SUPPORT_SWING_H

#include "base/vecmath.h"

#define PEAK 6.0f

/* A swing whose speed rises and falls as a bell, with its peak at time zero. */
typedef struct swing_shape {
    float rise, fall; /* seconds */
    float radius;     /* of its arc; zero is straight */
} swing_shape;

static inline float distance_at(swing_shape shape, float t)
{
    float span = t < 0 ? shape.rise : shape.fall;
    t = clamp(t, -shape.rise, shape.fall);
    return PEAK * (t / 2 + span * sinf(PI * t / span) / (2 * PI));
}

/* At the peak it heads along -Z. */
static inline tac_pose pose_along(swing_shape shape, float t)
{
    float s = distance_at(shape, t);
    if (shape.radius == 0)
        return pose_at(vec3(0, 2, -s));
    tac_quat turn = quat_about(VEC3_X, -s / shape.radius);
    return (tac_pose){vec3_add(vec3(0, 2, 0), quat_rotate(turn, vec3(0, shape.radius, 0))), turn};
}

#endif

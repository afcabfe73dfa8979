#include "rig/keyframes.h"

#include "base/array.h"
#include "base/vecmath.h"

#include <string.h>

#define ANGLE(bone, name, member, low, high, fastest, meaning)                                                         \
    {                                                                                                                  \
        {TAC_BONE_##bone, name, low, high, meaning}, offsetof(keyframe, member), fastest                               \
    }
#define SIDE(SIDE_)                                                                                                    \
    ANGLE(SIDE_##_SHOULDER, "raise", sides[TAC_##SIDE_].shrug, 0, 25, 100, "a shrug"),                                 \
        ANGLE(SIDE_##_UPPER_ARM, "forward", sides[TAC_##SIDE_].arm.forward, -45, 170, 240,                             \
              "0 hangs, 90 points ahead, 170 is overhead"),                                                            \
        ANGLE(SIDE_##_UPPER_ARM, "out", sides[TAC_##SIDE_].arm.out, -40, 170, 240,                                     \
              "0 hangs, 90 points to the side, 170 is overhead; negative crosses the body"),                           \
        ANGLE(SIDE_##_UPPER_ARM, "twist", sides[TAC_##SIDE_].arm.twist, -90, 90, 300,                                  \
              "swings a bent forearm outward, or up if the arm is out; negative, inward"),                             \
        ANGLE(SIDE_##_LOWER_ARM, "bend", sides[TAC_##SIDE_].arm.elbow, 0, 145, 360, "the elbow; 0 is straight"),       \
        ANGLE(SIDE_##_LOWER_ARM, "twist", sides[TAC_##SIDE_].arm.roll, -90, 90, 400,                                   \
              "with the forearm ahead, 90 is palm up and -90 palm down"),                                              \
        ANGLE(SIDE_##_HAND, "bend", sides[TAC_##SIDE_].arm.wrist, -70, 80, 400, "the wrist, toward the palm"),         \
        ANGLE(SIDE_##_HAND, "curl", sides[TAC_##SIDE_].arm.curl, 0, 90, 600, "the fingers; 0 is flat and 90 a fist"),  \
        ANGLE(SIDE_##_HAND, "point", sides[TAC_##SIDE_].arm.point, 0, 90, 600,                                         \
              "straightens the index finger out of that curl"),                                                        \
        ANGLE(SIDE_##_UPPER_LEG, "lift", sides[TAC_##SIDE_].lift, 0, 40, 90,                                           \
              "raises the knee; only on a seat or lying on the back"),                                                 \
        ANGLE(SIDE_##_LOWER_LEG, "kick", sides[TAC_##SIDE_].kick, 0, 80, 180, "straightens the knee; only on a seat")

/* The trunk and the knees are slow enough for someone who stands to keep their feet. */
static const named_angle ANGLES[] = {
    ANGLE(HIPS, "crouch", crouch, 0, 80, 80, "bends both knees; only standing"),
    ANGLE(SPINE, "bend", spine.bend, -20, 50, 50, "forward, as in a bow; negative, back"),
    ANGLE(SPINE, "lean", spine.lean, -25, 25, 45, "to their right; negative, left"),
    ANGLE(SPINE, "turn", spine.turn, -45, 45, 90, "to their right; negative, left"),
    ANGLE(HEAD, "bend", head.bend, -40, 45, 180, "down; negative, up"),
    ANGLE(HEAD, "lean", head.lean, -30, 30, 150, "a tilt to their right; negative, left"),
    ANGLE(HEAD, "turn", head.turn, -70, 70, 240, "to their right; negative, left"),
    SIDE(LEFT),
    SIDE(RIGHT),
};

const named_angle *named_angle_at(size_t index)
{
    return index < COUNT_OF(ANGLES) ? &ANGLES[index] : NULL;
}

const tac_joint_angle *tac_joint_angle_at(size_t index)
{
    return index < COUNT_OF(ANGLES) ? &ANGLES[index].shown : NULL;
}

static float span_after(const keyframe *key)
{
    return fmaxf(key[1].time - key[0].time, 1e-3f);
}

static float slope_at(const keyframes *all, uint32_t at, size_t offset)
{
    if (at == 0 || at + 1 == all->count)
        return 0;
    const keyframe *key = &all->keys[at];
    float here = keyframe_get(key, offset);
    return steady_slope((here - keyframe_get(key - 1, offset)) / span_after(key - 1),
                        (keyframe_get(key + 1, offset) - here) / span_after(key));
}

keyframe keyframes_sample(const keyframes *all, float time)
{
    uint32_t at = 0;
    while (at + 2 < all->count && time > all->keys[at + 1].time)
        at++;
    const keyframe *key = &all->keys[at];
    float span = span_after(key), t = clamp((time - key->time) / span, 0, 1);
    keyframe mixed;
    for (size_t offset = 0; offset < sizeof mixed; offset += sizeof(float))
        keyframe_set(&mixed, offset,
                     cubic_between(keyframe_get(key, offset), keyframe_get(key + 1, offset), slope_at(all, at, offset),
                                   slope_at(all, at + 1, offset), span, t));
    return mixed;
}

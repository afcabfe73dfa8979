#include "character/ranges.h"

#include "base/vecmath.h"
#include "rig/limb.h"

/* For a left segment, in degrees. Swings about Y are forward for a leg and backward for the spine. */
static const struct {
    float low[3], high[3];
    physics_spring muscle; /* for 54 kg and 1.65 m */
    float twist_stiffness; /* zero if it is the same */
} JOINTS[SEGMENTS] = {
    [SEGMENT_ABDOMEN] = {{-27, -40, -25}, {27, 28, 25}, {400, 32, 120}, 28},
    [SEGMENT_CHEST] = {{-27, -40, -25}, {27, 28, 25}, {400, 32, 120}, 28},
    [SEGMENT_HEAD] = {{-86, -65, -42}, {86, 65, 42}, {30, 2.5f, 20}, 0},
    [SEGMENT_LEFT_UPPER_ARM] = {{-125, -125, -125}, {125, 125, 125}, {12, 2, 30}, 0},
    [SEGMENT_LEFT_FOREARM] = {{2}, {150}, {8, 0.8f, 25}, 0},
    [SEGMENT_LEFT_HAND] = {{-120, -95, -95}, {120, 95, 95}, {3, 0.2f, 6}, 0},
    [SEGMENT_LEFT_THIGH] = {{-70, -92, -70}, {70, 90, 70}, {30, 0.9f, 30}, 0},
    [SEGMENT_LEFT_SHIN] = {{2}, {160}, {30, 0.9f, 30}, 0},
    [SEGMENT_LEFT_FOOT] = {{-50, -85, -45}, {50, 55, 45}, {8, 0.3f, 15}, 0},
};

/* A frame whose X and Y are these. */
static tac_quat frame_of(tac_vec3 x, tac_vec3 y)
{
    return quat_aiming(VEC3_X, VEC3_UP, x, y);
}

joint_range range_of(segment part)
{
    tac_vec3 along = limb_along(segment_bone(part));
    joint_range range = {.axes = frame_of(along, VEC3_X), .neutral = QUAT_IDENTITY};
    switch (segment_kind(part)) {
    case SEGMENT_LEFT_UPPER_ARM:
        /* The middle of its reach is out, down and forward. */
        range.axes = frame_of(along, VEC3_UP);
        range.neutral = quat_between(along, vec3(0.75f * along.x, -0.35f, -0.55f));
        break;
    case SEGMENT_LEFT_HAND:
        range.axes = frame_of(along, VEC3_UP);
        break;
    case SEGMENT_LEFT_FOREARM:
    case SEGMENT_LEFT_SHIN:
        range.axes = frame_of(vec3_cross(limb_bend(segment_bone(part)), along), along);
        break;
    case SEGMENT_LEFT_THIGH:
        range.neutral = quat_about(VEC3_X, 50 * DEGREES);
        break;
    case SEGMENT_LEFT_FOOT:
        break;
    default:
        range.axes = frame_of(VEC3_UP, VEC3_X);
    }
    for (int axis = 0; axis < 3; axis++) {
        range.low[axis] = JOINTS[segment_kind(part)].low[axis] * DEGREES;
        range.high[axis] = JOINTS[segment_kind(part)].high[axis] * DEGREES;
    }
    return range;
}

physics_spring range_muscle(const physique *build, segment part, int axis, float tone)
{
    physics_spring muscle = JOINTS[segment_kind(part)].muscle;
    float strength = build->heft * build->size, twist = JOINTS[segment_kind(part)].twist_stiffness;
    float firmness = axis == 0 && twist > 0 ? tone * twist / muscle.stiffness : tone;
    return (physics_spring){muscle.stiffness * strength * firmness,
                            muscle.damping * strength * sqrtf(firmness * build->size),
                            muscle.cap * strength * clamp(tone, 0.5f, 3)};
}

#include "rig/proportions.h"

#include "base/vecmath.h"

/* Nobody smaller wears a headset, but a headset may be seen first on the floor. */
#define LEAST_EYES 0.6f

/* From this eye height up, the neck and chest have one size. */
#define ADULT_EYES 1.3f

/* Standing, knees and back are this straight. What is left lets the hips sway over feet that stay flat. */
#define STANDING_LEG 0.994f
#define STANDING_SPINE 0.96f

proportions proportions_of(const tac_profile *profile)
{
    float eyes = greater(profile->eye_height, LEAST_EYES);
    float scale = lesser(eyes / ADULT_EYES, 1);
    float hips = clamp(profile->hip_height, 0.4f * eyes, eyes - 0.5f * scale);
    proportions size = {
        .eyes = eyes,
        .hips = hips,
        .neck = 0.1f * scale,
        .chest = vec3(0, -0.24f * scale, 0.01f),
        .hip_width = 0.115f * eyes,
        .ankle = ANKLE_SHARE * eyes,
        .toes = vec3(0, -0.03f * eyes, -0.085f * eyes),
        .seat = 0.055f * eyes,
    };
    size.trunk = eyes - 0.08f - size.neck - hips;
    float waist = size.trunk + size.chest.y;
    size.pelvis = 0.15f * waist;
    size.spine = (waist - size.pelvis) / STANDING_SPINE / 2;
    size.leg = (hips - size.ankle) / STANDING_LEG;
    size.shin = clamp(profile->shin_length, 0.4f * size.leg, 0.6f * size.leg);
    size.thigh = size.leg - size.shin;
    return size;
}

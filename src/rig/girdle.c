#include "rig/girdle.h"

#include "base/vecmath.h"

/* A raised arm takes the collarbone up by this much, and one that points ahead takes it forward. */
#define ELEVATION (28 * DEGREES)
#define PROTRACTION (12 * DEGREES)

#define WIDEST_TURN (55 * DEGREES)

/* The share of its length that an arm straightens to before the girdle must help. */
#define EASY_EXTENSION 0.98f

tac_vec3 girdle_root(const arm_bones *resting)
{
    return vec3_add(vec3(0.1f * resting->shoulder.x, resting->shoulder.y, resting->shoulder.z), vec3(0, 0.01f, -0.04f));
}

tac_vec3 girdle_reach(const arm_bones *resting, tac_vec3 shoulder, tac_vec3 wrist, float reach)
{
    tac_vec3 root = girdle_root(resting);
    tac_vec3 rest = vec3_sub(resting->shoulder, root);
    float length = vec3_length(rest);
    tac_vec3 bone = vec3_scale(vec3_direction(vec3_sub(shoulder, root), arm_outward(resting->side)), length);
    tac_vec3 to_wrist = vec3_sub(wrist, root);
    float distance = fmaxf(vec3_length(to_wrist), 1e-4f);
    float widest =
        acosf(clamp((length * length + distance * distance - reach * reach) / (2 * length * distance), -1, 1));
    float excess = vec3_angle(bone, to_wrist) - widest;
    if (excess <= 0)
        return vec3_add(root, bone);
    bone = quat_rotate(quat_about(vec3_direction(vec3_cross(bone, to_wrist), VEC3_UP), excess), bone);
    tac_vec3 turn =
        vec3_scale(vec3_direction(vec3_cross(rest, bone), VEC3_UP), fminf(vec3_angle(rest, bone), WIDEST_TURN));
    return vec3_add(root, quat_rotate(quat_from_turn(turn), rest));
}

tac_vec3 girdle_shoulder(const arm_bones *resting, tac_vec3 wrist)
{
    float arm = resting->upper + resting->lower;
    float out = arm_outward(resting->side).x;
    tac_vec3 root = girdle_root(resting);
    tac_vec3 reach = vec3_limit(vec3_scale(vec3_sub(wrist, resting->shoulder), 1 / arm), 1);
    float raised = clamp(reach.y, 0, 1);
    float ahead = clamp((-reach.z - 0.6f) / 0.4f, 0, 1);
    tac_quat rhythm = quat_from_turn(vec3(0, out * PROTRACTION * ahead, out * ELEVATION * raised));
    tac_vec3 shoulder = vec3_add(root, quat_rotate(rhythm, vec3_sub(resting->shoulder, root)));
    /* A collarbone that points at the wrist already would turn a long way to add nothing. */
    float along = clamp((out * reach.x - 0.8f) / 0.15f, 0, 1);
    return girdle_reach(resting, shoulder, wrist, lerp(EASY_EXTENSION, 1, along) * arm);
}

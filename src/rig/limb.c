#include "rig/limb.h"

#include "rig/arm.h"
#include "rig/hinge.h"

#define TWIST_SHARE 0.5f

static bool is_leg(tac_bone upper)
{
    return upper < TAC_BONE_LEFT_SHOULDER;
}

tac_vec3 limb_along(tac_bone upper)
{
    return is_leg(upper) ? vec3(0, -1, 0) : arm_outward(bone_side(upper));
}

tac_vec3 limb_bend(tac_bone upper)
{
    return vec3(0, 0, is_leg(upper) ? -1 : 1);
}

tac_vec3 limb_pointing(tac_bone upper, const tac_pose joints[BONES])
{
    return quat_rotate(quat_slerp(joints[upper].rotation, joints[upper + 1].rotation, 0.5f), limb_bend(upper));
}

float limb_length(const skeleton *bones, tac_bone upper)
{
    return vec3_length(bones->offsets[upper + 1]) + vec3_length(bones->offsets[upper + 2]);
}

void limb_reach(const skeleton *bones, float scale, tac_bone upper, tac_vec3 end, tac_vec3 bend, tac_pose joints[BONES])
{
    float a = scale * vec3_length(bones->offsets[upper + 1]), b = scale * vec3_length(bones->offsets[upper + 2]);
    tac_vec3 root = joints[upper].position, along = limb_along(upper);
    hinge_circle circle = hinge_between(root, end, a, b);
    tac_vec3 axis = circle.axis;
    tac_vec3 out = vec3_direction(vec3_reject(bend, axis), VEC3_ZERO);
    if (vec3_equal(out, VEC3_ZERO))
        out = quat_rotate(quat_between(along, axis), limb_bend(upper));
    tac_vec3 middle = hinge_point(circle, out);

    tac_vec3 hinge_at_rest = vec3_cross(along, limb_bend(upper)), hinge = vec3_cross(axis, out);
    joints[upper].rotation = quat_aiming(along, hinge_at_rest, vec3_sub(middle, root), hinge);
    joints[upper + 1] = (tac_pose){middle, quat_aiming(along, hinge_at_rest, vec3_sub(circle.end, middle), hinge)};
    joints[upper + 2].position = circle.end;
}

void limb_share_twist(tac_bone upper, tac_pose joints[BONES])
{
    tac_quat *forearm = &joints[upper + 1].rotation;
    tac_quat wrist = quat_mul(quat_inverse(*forearm), joints[upper + 2].rotation);
    float twist = angle_wrap(2 * arctangent(wrist.x, wrist.w));
    /* The share fades toward half a turn, where the twist's sign flips. */
    *forearm = quat_mul(*forearm, quat_about(VEC3_X, TWIST_SHARE * twist * clamp((PI - fabsf(twist)) / 0.8f, 0, 1)));
}

void limb_curl_fingers(const skeleton *bones, tac_side side, float curl, float index, tac_pose joints[BONES])
{
    static const float fist[3] = {80 * DEGREES, 95 * DEGREES, 60 * DEGREES};
    tac_bone thumb = bone_on(side, TAC_BONE_LEFT_THUMB_METACARPAL);
    tac_vec3 along = limb_along(thumb), down = vec3(0, -1, 0);
    tac_vec3 thumb_along = vec3_direction(bones->offsets[thumb + 2], along);
    tac_vec3 thumb_axis = vec3_direction(vec3_cross(thumb_along, vec3(0, -0.8f, 0.6f)), VEC3_X);
    for (int i = 0; i < 15; i++) {
        tac_bone bone = thumb + i;
        int finger = i / 3;
        /* A hand at rest curls more toward the little finger. */
        float own = finger == 1 ? index : fminf(curl * (0.7f + 0.18f * (float)finger), 1);
        tac_quat turn =
            finger == 0 ? quat_about(thumb_axis, 0.6f * curl) : quat_about(vec3_cross(along, down), own * fist[i % 3]);
        joints[bone].rotation = quat_mul(joints[tac_bone_parent(bone)].rotation, turn);
    }
}

tac_vec3 limb_fingertip(const skeleton *bones, tac_side side, const tac_pose joints[BONES])
{
    tac_bone last = bone_on(side, TAC_BONE_LEFT_INDEX_DISTAL), hand = bone_on(side, TAC_BONE_LEFT_HAND);
    if (skeleton_has(bones, last))
        return pose_apply(joints[last], bones->offsets[last]);
    return pose_apply(joints[hand], vec3_scale(bones->offsets[hand], 0.65f));
}

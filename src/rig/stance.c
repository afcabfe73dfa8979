#include "rig/stance.h"

#include "base/vecmath.h"
#include "rig/limb.h"

#define NEAREST_ARM (7 * DEGREES)
#define WIDEST_ARM (75 * DEGREES)
#define ARM_STEP (2 * DEGREES)

/* The share of their length that the legs give up. */
#define SOFT_KNEES 0.008f

static void hang_arm(const skeleton *bones, tac_side side, float angle, tac_pose joints[BONES])
{
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    float out = limb_along(upper).x;
    tac_quat lowered = quat_about(VEC3_FORWARD, out * (PI / 2 - angle));
    tac_quat rolled = quat_mul(lowered, quat_about(VEC3_X, -12 * DEGREES));
    joints[upper].rotation = quat_mul(quat_about(VEC3_X, -3 * DEGREES), rolled);
    joints[upper + 1].rotation = quat_mul(joints[upper].rotation, quat_about(VEC3_UP, out * 16 * DEGREES));
    joints[upper + 2].rotation = joints[upper + 1].rotation;
    limb_curl_fingers(bones, side, 0.22f, 0.16f, joints);
    skeleton_pose(bones, 1, joints);
}

/* An upper arm may rest in the side of the chest, as a real one does. */
static bool arm_is_clear(const skeleton *bones, const skin *field, tac_side side, const tac_pose joints[BONES])
{
    const bone_set trunk_and_legs = BONE_BIT(TAC_BONE_LEFT_SHOULDER) - 1;
    tac_bone forearm = bone_on(side, TAC_BONE_LEFT_LOWER_ARM);
    tac_vec3 elbow = joints[forearm].position, wrist = joints[forearm + 1].position, low = VEC3_ZERO, high = VEC3_ZERO;
    if (skin_bones(field) & BONE_BIT(forearm))
        skin_bounds(field, forearm, &low, &high);
    float thickness = fminf((high.y - low.y) / 2, 0.04f * bones->height), gap = 0.008f * bones->height;
    const tac_vec3 points[] = {elbow, vec3_lerp(elbow, wrist, 0.5f), wrist, limb_fingertip(bones, side, joints)};
    const float needed[] = {0.8f * thickness, thickness + gap, 0.7f * thickness + 2 * gap, 2 * gap};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        tac_skin_hit hit;
        if (skin_probe_near(field, joints, trunk_and_legs, points[i], needed[i], &hit) && hit.distance < needed[i])
            return false;
    }
    return true;
}

/* How far out from under its hip a foot stands: as far as keeps it and its shin on their own side, but no further than
 * the avatar's maker put it. The rest of an A-pose's spread is only the file's. `joints` are in a T-pose. */
static float foot_aside(const skeleton *bones, const skin *field, tac_side side, const tac_pose joints[BONES])
{
    tac_bone shin = bone_on(side, TAC_BONE_LEFT_LOWER_LEG);
    tac_vec3 ankle = joints[shin + 1].position;
    const tac_vec3 places[] = {vec3_lerp(joints[shin].position, ankle, 0.5f), ankle, joints[shin + 2].position};
    float overlap = 0;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        tac_vec3 middle = vec3(joints[TAC_BONE_HIPS].position.x, places[i].y, places[i].z);
        tac_skin_hit hit;
        if (skin_probe_near(field, joints, BONE_BIT(shin) | BONE_BIT(shin + 1) | BONE_BIT(shin + 2), middle, 0, &hit))
            overlap = fmaxf(overlap, -hit.distance);
    }
    float spread = fabsf(bones->rest[TAC_BONE_LEFT_FOOT].position.x - bones->rest[TAC_BONE_RIGHT_FOOT].position.x) / 2;
    return clamp(fminf(spread - fabsf(ankle.x), overlap), 0, 0.25f * limb_length(bones, shin - 1));
}

void stance_at_ease(const skeleton *bones, const skin *field, tac_pose joints[BONES])
{
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        joints[bone] = POSE_IDENTITY;
    joints[TAC_BONE_HIPS].position = bones->offsets[TAC_BONE_HIPS];
    skeleton_pose(bones, 1, joints);

    tac_vec3 ankles[2];
    float sink = 0;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone thigh = bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
        float length = limb_length(bones, thigh), reach = (1 - SOFT_KNEES) * length;
        ankles[side] = skeleton_place(bones, thigh + 2);
        float aside = foot_aside(bones, field, side, joints);
        ankles[side].x += side == TAC_LEFT ? -aside : aside;
        sink = fmaxf(sink, length - sqrtf(reach * reach - aside * aside));
    }
    joints[TAC_BONE_HIPS].position = vec3_mad(bones->offsets[TAC_BONE_HIPS], VEC3_UP, -sink);
    skeleton_pose(bones, 1, joints);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        limb_reach(bones, 1, bone_on(side, TAC_BONE_LEFT_UPPER_LEG), ankles[side], VEC3_FORWARD, joints);

    float angle = NEAREST_ARM - ARM_STEP;
    do {
        angle += ARM_STEP;
        hang_arm(bones, TAC_LEFT, angle, joints);
        hang_arm(bones, TAC_RIGHT, angle, joints);
    } while (angle < WIDEST_ARM &&
             !(arm_is_clear(bones, field, TAC_LEFT, joints) && arm_is_clear(bones, field, TAC_RIGHT, joints)));
}

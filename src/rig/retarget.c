#include "rig/retarget.h"

#include "base/vecmath.h"
#include "rig/hand_model.h"
#include "rig/limb.h"

#define SHOULDER_SWING (30 * DEGREES)

/* The hips keep this share of the leg's length above the floor. */
#define LOWEST_HIPS 0.1f

static tac_vec3 eyes_at_rest(const skeleton *bones)
{
    return vec3_add(skeleton_place(bones, TAC_BONE_HEAD), bones->eyes);
}

float retarget_scale(const skeleton *worn, const skeleton *person)
{
    return clamp(eyes_at_rest(person).y / eyes_at_rest(worn).y, 0.01f, 100);
}

static void hang_from_eyes(const skeleton *worn, float scale, tac_vec3 eyes, tac_pose joints[BONES])
{
    skeleton_pose(worn, scale, joints);
    tac_vec3 miss = vec3_sub(eyes, pose_apply(joints[TAC_BONE_HEAD], vec3_scale(worn->eyes, scale)));
    joints[TAC_BONE_HIPS].position = vec3_add(joints[TAC_BONE_HIPS].position, miss);
    skeleton_pose(worn, scale, joints);
}

/* A trunk that is longer than the person's would push its hips through their seat or the floor, so it leans instead. */
static void keep_hips_up(const skeleton *worn, float scale, float lowest, tac_pose joints[BONES])
{
    tac_vec3 trunk = vec3_sub(joints[TAC_BONE_HIPS].position, joints[TAC_BONE_HEAD].position);
    float length = vec3_length(trunk), drop = joints[TAC_BONE_HEAD].position.y - lowest;
    if (-trunk.y <= drop || drop <= 0)
        return;
    tac_vec3 back = quat_rotate(joints[TAC_BONE_HIPS].rotation, vec3(0, 0, 0.1f * scale * worn->height));
    tac_vec3 level = vec3_direction(vec3_reject(vec3_add(trunk, back), VEC3_UP), VEC3_X);
    tac_quat lean = quat_between(trunk, vec3_mad(vec3(0, -drop, 0), level, sqrtf(length * length - drop * drop)));
    for (tac_bone bone = TAC_BONE_HIPS; bone < TAC_BONE_HEAD; bone++)
        joints[bone].rotation = quat_mul(lean, joints[bone].rotation);
}

static tac_vec3 bend_of(const wearer *person, tac_bone upper)
{
    return quat_rotate(person->joints[upper].rotation, limb_bend(upper));
}

static void plant_leg(const skeleton *worn, float scale, const wearer *person, tac_side side, tac_pose joints[BONES])
{
    tac_bone thigh = bone_on(side, TAC_BONE_LEFT_UPPER_LEG), foot = thigh + 2;
    tac_vec3 own = vec3_scale(vec3_sub(skeleton_place(worn, foot), eyes_at_rest(worn)), scale);
    tac_vec3 theirs = vec3_sub(skeleton_place(person->bones, foot), eyes_at_rest(person->bones));
    tac_vec3 bend = vec3_add(bend_of(person, thigh), quat_rotate(person->joints[thigh + 1].rotation, limb_bend(thigh)));
    limb_reach(worn, scale, thigh, pose_apply(person->joints[foot], vec3_sub(own, theirs)), bend, joints);
}

static void swing_shoulder(const skeleton *worn, float scale, tac_bone upper, tac_vec3 wrist, tac_pose joints[BONES])
{
    tac_pose *shoulder = &joints[upper - 1];
    float lacking = vec3_distance(wrist, joints[upper].position) - 0.97f * scale * limb_length(worn, upper);
    if (!skeleton_has(worn, upper - 1) || lacking <= 0)
        return;
    tac_vec3 bone = vec3_sub(joints[upper].position, shoulder->position);
    tac_vec3 toward = vec3_direction(vec3_sub(wrist, shoulder->position), VEC3_UP);
    tac_vec3 turn = vec3_scale(vec3_cross(bone, toward), lacking / fmaxf(vec3_dot(bone, bone), 1e-6f));
    shoulder->rotation = quat_turned(shoulder->rotation, vec3_limit(turn, SHOULDER_SWING));
    joints[upper].position = pose_apply(*shoulder, vec3_scale(worn->offsets[upper], scale));
}

static void follow_fingers(const skeleton *worn, tac_side side, const tac_pose *tracked, tac_pose joints[BONES])
{
    /* WebXR's bones point along -Z, with the nail toward +Y. */
    tac_bone thumb = bone_on(side, TAC_BONE_LEFT_THUMB_METACARPAL);
    tac_quat axes = quat_about(VEC3_UP, limb_along(thumb).x * PI / 2);
    for (int finger = FINGER_INDEX; finger < FINGERS; finger++)
        for (int i = 0; i < 3; i++)
            joints[thumb + 3 * finger + i].rotation = quat_mul(tracked[finger_tip(finger) - 3 + i].rotation, axes);

    /* A thumb has no standard direction at rest, so each bone is aimed from its own. */
    for (int i = 0; i < 3; i++) {
        tac_quat parent = joints[thumb + i - 1].rotation;
        tac_bone end = skeleton_has(worn, thumb + i) && i < 2 ? thumb + i + 1 : thumb + 2;
        tac_vec3 now = quat_rotate(parent, worn->offsets[end]);
        tac_vec3 wanted = vec3_sub(tracked[2 + i].position, tracked[1 + i].position);
        joints[thumb + i].rotation = quat_mul(quat_between(now, wanted), parent);
    }
}

static void reach_arm(const skeleton *worn, float scale, const wearer *person, tac_side side, tac_pose joints[BONES])
{
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM), hand = upper + 2;
    tac_vec3 wrist = person->wrists[side];
    swing_shoulder(worn, scale, upper, wrist, joints);
    float stretch = fmaxf(scale, vec3_distance(wrist, joints[upper].position) / fmaxf(limb_length(worn, upper), 1e-6f));
    limb_reach(worn, stretch, upper, wrist, bend_of(person, upper), joints);
    joints[hand].position = wrist;
    limb_share_twist(upper, joints);

    if (person->fingers[side])
        follow_fingers(worn, side, person->fingers[side], joints);
    else
        limb_curl_fingers(worn, side, 0.22f, 0.16f, joints);
    for (tac_bone bone = hand + 1; bone_side(bone) == side && bone_is_finger(bone) && tac_bone_name(bone); bone++) {
        const tac_pose *parent = &joints[tac_bone_parent(bone)];
        joints[bone].position = pose_apply(*parent, vec3_scale(worn->offsets[bone], scale));
        if (!skeleton_has(worn, bone))
            joints[bone] = *parent;
    }
}

void retarget(const skeleton *worn, const wearer *person, tac_pose joints[BONES])
{
    float scale = retarget_scale(worn, person->bones);
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        joints[bone] = person->joints[bone];
    hang_from_eyes(worn, scale, person->eyes, joints);
    keep_hips_up(worn, scale, person->floor + LOWEST_HIPS * skeleton_leg_length(person->bones), joints);
    hang_from_eyes(worn, scale, person->eyes, joints);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        plant_leg(worn, scale, person, side, joints);
    skeleton_pose(worn, scale, joints);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        reach_arm(worn, scale, person, side, joints);
}

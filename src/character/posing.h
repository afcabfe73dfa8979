/* Small changes to a whole pose. */
#ifndef TAC_CHARACTER_POSING_H
#define TAC_CHARACTER_POSING_H

#include "base/vecmath.h"
#include "rig/skeleton.h"

/* Turns a bone and all that hangs from it, about an axis of the pose's frame. Positions wait for skeleton_pose. */
static inline void pose_rotate(tac_pose joints[BONES], tac_bone from, tac_quat rotation)
{
    for (bone_set left = bone_and_below(from); left; left &= left - 1)
        joints[bones_first(left)].rotation = quat_mul(rotation, joints[bones_first(left)].rotation);
}

static inline void pose_turn(tac_pose joints[BONES], tac_bone from, tac_vec3 turn)
{
    if (!vec3_equal(turn, VEC3_ZERO))
        pose_rotate(joints, from, quat_from_turn(turn));
}

static inline void pose_move(tac_pose joints[BONES], tac_pose frame)
{
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        joints[bone] = pose_mul(frame, joints[bone]);
}

/* A bone's rotation on its parent. */
static inline tac_quat pose_turn_of(const tac_pose joints[BONES], tac_bone bone)
{
    return quat_mul(quat_inverse(joints[BONE_PARENTS[bone]].rotation), joints[bone].rotation);
}

/* Takes a pose a share of the way to another, each joint as its parent sees it, so that limbs swing on arcs.
 * Positions wait for skeleton_pose. */
static inline void pose_blend(const tac_pose from[BONES], float share, tac_pose joints[BONES])
{
    tac_quat local[BONES];
    for (tac_bone bone = TAC_BONE_SPINE; bone < (tac_bone)BONES; bone++)
        local[bone] = quat_slerp(pose_turn_of(joints, bone), pose_turn_of(from, bone), share);
    joints[TAC_BONE_HIPS] = pose_lerp(joints[TAC_BONE_HIPS], from[TAC_BONE_HIPS], share);
    for (tac_bone bone = TAC_BONE_SPINE; bone < (tac_bone)BONES; bone++)
        joints[bone].rotation = quat_normalize(quat_mul(joints[BONE_PARENTS[bone]].rotation, local[bone]));
}

#endif

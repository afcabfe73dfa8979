#include "support/bare_hand.h"

#include "base/vecmath.h"
#include "rig/hand_model.h"

void bare_hand_joints(tac_side side, tac_pose grip, gesture shape, tac_pose joints[TAC_HAND_JOINTS])
{
    static const float curls[][FINGERS] = {
        [GESTURE_OPEN] = {0, 0.1f, 0.1f, 0.1f, 0.1f},
        [GESTURE_POINT] = {1, 0, 1, 1, 1},
        [GESTURE_PINCH] = {0.6f, 0.5f, 0.2f, 0.2f, 0.2f},
        [GESTURE_FIST] = {1, 1, 1, 1, 1},
    };
    finger_angles angles[FINGERS];
    for (int finger = 0; finger < FINGERS; finger++)
        angles[finger] = finger_curl(finger, curls[shape][finger]);
    hand_model_pose(side, angles, joints);
    if (shape == GESTURE_PINCH)
        joints[finger_tip(FINGER_THUMB)].position =
            vec3_add(joints[finger_tip(FINGER_INDEX)].position, vec3(0, 0.012f, 0));
    for (int i = 0; i < TAC_HAND_JOINTS; i++)
        joints[i] = pose_mul(pose_mul(grip, pose_at(vec3_scale(palm_normal(side), -0.03f))), joints[i]);
}

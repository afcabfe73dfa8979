/* The humanoid skeleton that players, avatars, clips and characters share. Its bones are VRM 1.0's.
 *
 *     for (tac_bone bone = 0; tac_bone_name(bone); bone++)
 *         if (tac_character_get_joint(world, kai, bone, &pose))
 *             place_bone(tac_bone_name(bone), pose);
 *
 * A bone's joint is at the end nearer the hips: the lower arm's is the elbow. Every joint's rotation is the identity in
 * a T-pose that faces -Z, with the left arm along -X, the palms down and the legs straight.
 */
#ifndef TACTUS_SKELETON_H
#define TACTUS_SKELETON_H

#include "tactus/core.h"

/* A parent comes before its children. */
typedef enum tac_bone {
    TAC_NO_BONE = -1,
    TAC_BONE_HIPS,
    TAC_BONE_SPINE,
    TAC_BONE_CHEST,
    TAC_BONE_UPPER_CHEST,
    TAC_BONE_NECK,
    TAC_BONE_HEAD,
    TAC_BONE_LEFT_EYE,
    TAC_BONE_RIGHT_EYE,
    TAC_BONE_JAW,
    TAC_BONE_LEFT_UPPER_LEG,
    TAC_BONE_LEFT_LOWER_LEG,
    TAC_BONE_LEFT_FOOT,
    TAC_BONE_LEFT_TOES,
    TAC_BONE_RIGHT_UPPER_LEG,
    TAC_BONE_RIGHT_LOWER_LEG,
    TAC_BONE_RIGHT_FOOT,
    TAC_BONE_RIGHT_TOES,
    TAC_BONE_LEFT_SHOULDER,
    TAC_BONE_LEFT_UPPER_ARM,
    TAC_BONE_LEFT_LOWER_ARM,
    TAC_BONE_LEFT_HAND,
    TAC_BONE_LEFT_THUMB_METACARPAL,
    TAC_BONE_LEFT_THUMB_PROXIMAL,
    TAC_BONE_LEFT_THUMB_DISTAL,
    TAC_BONE_LEFT_INDEX_PROXIMAL,
    TAC_BONE_LEFT_INDEX_INTERMEDIATE,
    TAC_BONE_LEFT_INDEX_DISTAL,
    TAC_BONE_LEFT_MIDDLE_PROXIMAL,
    TAC_BONE_LEFT_MIDDLE_INTERMEDIATE,
    TAC_BONE_LEFT_MIDDLE_DISTAL,
    TAC_BONE_LEFT_RING_PROXIMAL,
    TAC_BONE_LEFT_RING_INTERMEDIATE,
    TAC_BONE_LEFT_RING_DISTAL,
    TAC_BONE_LEFT_LITTLE_PROXIMAL,
    TAC_BONE_LEFT_LITTLE_INTERMEDIATE,
    TAC_BONE_LEFT_LITTLE_DISTAL,
    TAC_BONE_RIGHT_SHOULDER,
    TAC_BONE_RIGHT_UPPER_ARM,
    TAC_BONE_RIGHT_LOWER_ARM,
    TAC_BONE_RIGHT_HAND,
    TAC_BONE_RIGHT_THUMB_METACARPAL,
    TAC_BONE_RIGHT_THUMB_PROXIMAL,
    TAC_BONE_RIGHT_THUMB_DISTAL,
    TAC_BONE_RIGHT_INDEX_PROXIMAL,
    TAC_BONE_RIGHT_INDEX_INTERMEDIATE,
    TAC_BONE_RIGHT_INDEX_DISTAL,
    TAC_BONE_RIGHT_MIDDLE_PROXIMAL,
    TAC_BONE_RIGHT_MIDDLE_INTERMEDIATE,
    TAC_BONE_RIGHT_MIDDLE_DISTAL,
    TAC_BONE_RIGHT_RING_PROXIMAL,
    TAC_BONE_RIGHT_RING_INTERMEDIATE,
    TAC_BONE_RIGHT_RING_DISTAL,
    TAC_BONE_RIGHT_LITTLE_PROXIMAL,
    TAC_BONE_RIGHT_LITTLE_INTERMEDIATE,
    TAC_BONE_RIGHT_LITTLE_DISTAL,
} tac_bone;

/* VRM 1.0's name, such as "leftLowerArm". NULL past the last bone. */
TAC_API const char *tac_bone_name(tac_bone bone);

/* TAC_NO_BONE for the hips. A body that lacks a bone's parent hangs it from the next one up. */
TAC_API tac_bone tac_bone_parent(tac_bone bone);

/* VRM 1.0's presets: feelings, then visemes, then the eyes. */
typedef enum tac_expression {
    TAC_EXPRESSION_HAPPY,
    TAC_EXPRESSION_ANGRY,
    TAC_EXPRESSION_SAD,
    TAC_EXPRESSION_RELAXED,
    TAC_EXPRESSION_SURPRISED,
    TAC_EXPRESSION_AA,
    TAC_EXPRESSION_IH,
    TAC_EXPRESSION_OU,
    TAC_EXPRESSION_EE,
    TAC_EXPRESSION_OH,
    TAC_EXPRESSION_BLINK,
    TAC_EXPRESSION_BLINK_LEFT,
    TAC_EXPRESSION_BLINK_RIGHT,
    TAC_EXPRESSION_LOOK_UP,
    TAC_EXPRESSION_LOOK_DOWN,
    TAC_EXPRESSION_LOOK_LEFT,
    TAC_EXPRESSION_LOOK_RIGHT,
} tac_expression;

/* VRM 1.0's name, such as "blinkLeft". NULL past the last expression. */
TAC_API const char *tac_expression_name(tac_expression expression);

#endif

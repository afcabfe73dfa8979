/* One body's bones, and posing them. */
#ifndef TAC_RIG_SKELETON_H
#define TAC_RIG_SKELETON_H

#include "tactus/skeleton.h"

enum {
    BONES = TAC_BONE_RIGHT_LITTLE_DISTAL + 1,
    EXPRESSIONS = TAC_EXPRESSION_LOOK_RIGHT + 1,
};

/* By tac_bone and tac_expression, and then NULL. */
extern const char *const BONE_NAMES[BONES + 1];
extern const char *const EXPRESSION_NAMES[EXPRESSIONS + 1];

/* A bit for each bone. */
typedef uint64_t bone_set;

#define BONE_BIT(bone) ((bone_set)1 << (bone))
#define BONE_RUN(first, last) (2 * BONE_BIT(last) - BONE_BIT(first))
#define ALL_BONES (BONE_BIT(BONES) - 1)
#define ALL_BUT_FINGERS                                                                                                \
    (BONE_RUN(TAC_BONE_HIPS, TAC_BONE_LEFT_HAND) | BONE_RUN(TAC_BONE_RIGHT_SHOULDER, TAC_BONE_RIGHT_HAND))

/* By tac_bone. A parent comes before its children. */
extern const tac_bone BONE_PARENTS[BONES];

/* TAC_NO_SIDE for those on the midline. */
tac_side bone_side(tac_bone bone);

/* From a left bone to its like on the right. */
static inline int bone_stride(tac_bone bone)
{
    return bone >= TAC_BONE_LEFT_SHOULDER    ? TAC_BONE_RIGHT_SHOULDER - TAC_BONE_LEFT_SHOULDER
           : bone >= TAC_BONE_LEFT_UPPER_LEG ? TAC_BONE_RIGHT_UPPER_LEG - TAC_BONE_LEFT_UPPER_LEG
                                             : 1;
}

/* A left bone's like on either side. */
static inline tac_bone bone_on(tac_side side, tac_bone left)
{
    return side == TAC_RIGHT ? left + bone_stride(left) : left;
}

/* A bone, and all that hangs from it. */
bone_set bone_and_below(tac_bone bone);

/* The lowest of a set that isn't empty. */
static inline tac_bone bones_first(bone_set set)
{
    return (tac_bone)__builtin_ctzll(set);
}

bool bone_is_finger(tac_bone bone);

/* The first bone that VRM 1.0 requires and the set lacks, or TAC_NO_BONE. */
tac_bone bones_first_missing(bone_set present);

/* In metres, facing -Z. A bone that is absent lies on its parent, so every entry can be used. */
typedef struct skeleton {
    bone_set present;
    tac_pose rest[BONES];    /* as the file has them. An arm that hangs in an A-pose has that turn as its rotation */
    tac_vec3 offsets[BONES]; /* from the parent in the T-pose; for the hips, from the floor under them */
    tac_vec3 eyes;           /* between them, in the head's frame */
    float height;            /* from the soles to the top of the head */
} skeleton;

/* What a reader finds of a body at rest, turned to face -Z. */
typedef struct rest_pose {
    bone_set present; /* with every required bone */
    tac_vec3 positions[BONES];
    float floor, top; /* the heights of its soles and of its highest point */
    tac_vec3 eyes;
} rest_pose;

/* Measures each limb's direction, so no axis is assumed. Adds a chest if there is none. */
void skeleton_build(skeleton *made, const rest_pose *found);

static inline bool skeleton_has(const skeleton *bones, tac_bone bone)
{
    return bone >= 0 && bone < (tac_bone)BONES && (bones->present & BONE_BIT(bone));
}

/* The nearest ancestor that is present; TAC_NO_BONE for the hips. */
tac_bone skeleton_parent(const skeleton *bones, tac_bone bone);

/* Where a joint is in the T-pose, from the floor under the hips. */
tac_vec3 skeleton_place(const skeleton *bones, tac_bone bone);

/* From the hip joint to the ankle. */
float skeleton_leg_length(const skeleton *bones);

/* Places some bones, from their parents' poses and their own rotations. */
void skeleton_pose_among(const skeleton *bones, float scale, bone_set among, tac_pose joints[BONES]);

/* Takes the hips' position and each present joint's rotation from `joints`, and fills in the rest. */
static inline void skeleton_pose(const skeleton *bones, float scale, tac_pose joints[BONES])
{
    skeleton_pose_among(bones, scale, ALL_BONES, joints);
}

#endif

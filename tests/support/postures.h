/* Checks of a body's posture, by where its skin and joints are. */
#ifndef TESTS_SUPPORT_POSTURES_H
#define TESTS_SUPPORT_POSTURES_H

#include "character/postures.h"
#include "support/watch.h"

#define CM 0.01f

typedef struct posed {
    const tac_avatar *avatar;
    tac_pose joints[BONES];
    float leaning[2];
} posed;

posed posed_now(const stage *set, tac_character who);

static inline tac_vec3 at(const posed *pose, tac_side side, tac_bone left)
{
    return pose->joints[bone_on(side, left)].position;
}

static inline tac_vec3 facing(const posed *pose, tac_side side, tac_bone left, tac_vec3 local)
{
    return quat_rotate(pose->joints[bone_on(side, left)].rotation, local);
}

static inline bone_set span(tac_side side, tac_bone first, tac_bone last)
{
    return 2 * BONE_BIT(bone_on(side, last)) - BONE_BIT(bone_on(side, first));
}

#define EVERY_BONE (BONE_BIT(BONES) - 1)
#define TRUNK span(TAC_LEFT, TAC_BONE_HIPS, TAC_BONE_UPPER_CHEST)
#define HEAD BONE_BIT(TAC_BONE_HEAD)
#define THIGH(side) span(side, TAC_BONE_LEFT_UPPER_LEG, TAC_BONE_LEFT_UPPER_LEG)
#define KNEE(side) span(side, TAC_BONE_LEFT_UPPER_LEG, TAC_BONE_LEFT_LOWER_LEG)
#define FOOT(side) span(side, TAC_BONE_LEFT_FOOT, TAC_BONE_LEFT_TOES)
#define ELBOW(side) span(side, TAC_BONE_LEFT_UPPER_ARM, TAC_BONE_LEFT_LOWER_ARM)
#define HAND(side) span(side, TAC_BONE_LEFT_HAND, TAC_BONE_LEFT_LITTLE_DISTAL)
#define SEAT (BONE_BIT(TAC_BONE_HIPS) | THIGH(TAC_LEFT) | THIGH(TAC_RIGHT))
#define CHEST                                                                                                          \
    ((TRUNK & ~BONE_BIT(TAC_BONE_HIPS)) | BONE_BIT(TAC_BONE_LEFT_SHOULDER) | BONE_BIT(TAC_BONE_RIGHT_SHOULDER))

/* Of the lowest skin of some bones. */
float height_of(const posed *pose, bone_set bones);

static inline float across(tac_vec3 a, tac_vec3 b)
{
    return hypotf(a.x - b.x, a.z - b.z);
}

/* The worst of a figure, and where it was. */
typedef struct worst {
    const char *what, *avatar;
    float limit, value, share;
    rung to;
    int detail;
} worst;

void note(worst *so_far, float value, const char *avatar, rung to, float share, int detail);
void assert_worst(const worst *found);

/* Notes how many millimetres each support of a posture is from the floor, and how many degrees its palms tilt. */
void note_supports(const posed *pose, rung which, const char *name, worst *gap, worst *tilt);

/* That each limb is on the right side of someone who faced -Z, front and back as well as left and right. */
void assert_shape(const posed *pose, rung which);

/* To save time, a test is run on the avatar whose turn it is, unless TACTUS_EVERY_CASE is set. */
bool has_turn(const char *name, const char *const *list, size_t turn);

/* Gives "kai" an action. */
void ask_to(stage *set, const char *action);

#endif

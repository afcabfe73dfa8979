/* An animation as anatomical angles, which mean the same on any skeleton and on either side. */
#ifndef TAC_RIG_KEYFRAMES_H
#define TAC_RIG_KEYFRAMES_H

#include "rig/skeleton.h"
#include "tactus/gesture.h"

#include <string.h>

/* In degrees, like all the angles here. With each at zero, an arm hangs straight with its palm to the thigh. */
typedef struct arm_angles {
    float forward, out, twist;
    float elbow, roll;
    float wrist, curl, point;
} arm_angles;

typedef struct spine_angles {
    float bend, lean, turn; /* forward, to the right and to the right */
} spine_angles;

typedef struct keyed_side {
    arm_angles arm;
    float shares[3]; /* how far the upper arm, the forearm and the hand have left the posture for those angles */
    float shrug, lift, kick;
} keyed_side;

/* Only floats. Whatever has no share is added to the posture. */
typedef struct keyframe {
    float time;
    float crouch;
    spine_angles spine, head;
    float absorbed; /* how far their head has stopped following their eyes */
    keyed_side sides[2];
    float expressions[EXPRESSIONS];
} keyframe;

enum {
    KEYFRAME_NUMBERS = sizeof(keyframe) / sizeof(float),
};

/* The first is at time zero, and is the posture itself. */
typedef struct keyframes {
    uint32_t count;
    keyframe keys[TAC_MAX_KEYFRAMES + 1];
} keyframes;

typedef struct named_angle {
    tac_joint_angle shown;
    size_t offset; /* in a keyframe */
    float fastest; /* degrees a second, over a whole movement */
} named_angle;

/* NULL past the last. */
const named_angle *named_angle_at(size_t index);

static inline float keyframe_get(const keyframe *key, size_t offset)
{
    float value;
    memcpy(&value, (const char *)key + offset, sizeof value);
    return value;
}

static inline void keyframe_set(keyframe *key, size_t offset, float value)
{
    memcpy((char *)key + offset, &value, sizeof value);
}

/* Smooth in time, and never beyond the keys on either side. It needs two keys or more. */
keyframe keyframes_sample(const keyframes *all, float time);

#endif

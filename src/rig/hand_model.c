#include "rig/hand_model.h"

#include "base/vecmath.h"

/* A right hand. The left is its mirror image. */
typedef struct finger_bones {
    tac_vec3 metacarpal, knuckle;
    float splay; /* away from the thumb, while the finger is straight */
    float lengths[3];
    float fist[3]; /* degrees */
} finger_bones;

static const finger_bones bones[FINGERS] = {
    {{0, 0, 0}, {-0.012f, 0.021f, -0.029f}, 0, {0.033f, 0.034f, 0.016f}, {58, 34, 50}},
    {{-0.001f, 0.028f, -0.011f}, {-0.001f, -0.032f, -0.024f}, 0.00f, {0.045f, 0.024f, 0.013f}, {78, 98, 62}},
    {{0.000f, 0.028f, -0.004f}, {0.000f, -0.035f, -0.003f}, 0.08f, {0.047f, 0.028f, 0.013f}, {82, 98, 62}},
    {{0.000f, 0.029f, 0.007f}, {0.000f, -0.029f, 0.017f}, 0.17f, {0.043f, 0.026f, 0.013f}, {84, 98, 62}},
    {{-0.003f, 0.023f, 0.022f}, {-0.007f, -0.018f, 0.034f}, 0.24f, {0.035f, 0.020f, 0.012f}, {84, 95, 62}},
};

/* WebXR's joint axes on a flat hand: -Z along the bone to the fingertips, +Y out of the back of the hand. */
static const tac_quat flat = {-0.5f, -0.5f, -0.5f, 0.5f};

static tac_pose for_side(tac_side side, tac_pose right)
{
    tac_vec3 p = right.position;
    tac_quat q = right.rotation;
    return side == TAC_RIGHT ? right : (tac_pose){{-p.x, p.y, p.z}, {q.x, -q.y, -q.z, q.w}};
}

static tac_quat bend(tac_quat rotation, float angle)
{
    return quat_mul(rotation, quat_about(VEC3_X, -angle));
}

static tac_quat splayed(float angle)
{
    return quat_mul(quat_about(VEC3_X, -angle), flat);
}

/* Fingers come together as they close. */
static float splay_of(int finger, float angle, float spread)
{
    return bones[finger].splay * (1 - clamp(angle, 0, 1.3f)) - spread;
}

static tac_quat knuckle_rotation(int finger, float angle, float spread)
{
    if (finger == FINGER_THUMB) {
        /* Out to the side, and rolled so that it bends across the palm. */
        tac_quat beside = quat_mul(splayed(-44 * DEGREES - spread), quat_about(VEC3_FORWARD, -58 * DEGREES));
        return quat_mul(quat_about(VEC3_UP, angle), beside);
    }
    return bend(splayed(splay_of(finger, angle, spread)), angle);
}

tac_vec3 palm_normal(tac_side side)
{
    return vec3(side == TAC_LEFT ? 1.0f : -1.0f, 0, 0);
}

finger_angles finger_curl(int finger, float curl)
{
    finger_angles angles = {0};
    /* Only a knuckle bends backward. */
    for (int i = 0; i < 3; i++)
        angles.joint[i] = bones[finger].fist[i] * DEGREES * (i == 0 ? curl : greater(curl, 0));
    return angles;
}

void finger_pose(tac_side side, int finger, finger_angles angles, tac_pose joints[4])
{
    tac_pose joint = {bones[finger].knuckle, knuckle_rotation(finger, angles.joint[0], angles.joint[FINGER_SPREAD])};
    for (int i = 0; i < 3; i++) {
        joints[i] = for_side(side, joint);
        joint.position = pose_apply(joint, vec3_scale(VEC3_FORWARD, bones[finger].lengths[i]));
        if (i < 2)
            joint.rotation = bend(joint.rotation, angles.joint[i + 1]);
    }
    joints[3] = for_side(side, joint);
}

void finger_places(tac_side side, int finger, finger_angles angles, tac_vec3 places[4])
{
    /* The bones bend in one plane, which has these axes where nothing is bent but a thumb's first joint. */
    tac_vec3 along, inward = palm_normal(TAC_RIGHT);
    if (finger == FINGER_THUMB) {
        tac_quat knuckle = knuckle_rotation(finger, angles.joint[0], angles.joint[FINGER_SPREAD]);
        along = quat_rotate(knuckle, VEC3_FORWARD);
        inward = quat_rotate(knuckle, vec3(0, -1, 0));
        angles.joint[0] = 0;
    } else {
        sin_cos splay = sin_cos_of(splay_of(finger, angles.joint[0], angles.joint[FINGER_SPREAD]));
        along = vec3(0, -splay.cosine, splay.sine);
    }
    tac_vec3 place = bones[finger].knuckle;
    float bent = 0, mirror = side == TAC_RIGHT ? 1 : -1;
    for (int i = 0;; i++) {
        places[i] = vec3(mirror * place.x, place.y, place.z);
        if (i == 3)
            return;
        bent += angles.joint[i];
        sin_cos way = sin_cos_of(bent);
        place = vec3_mad(place, vec3_mad(vec3_scale(along, way.cosine), inward, way.sine), bones[finger].lengths[i]);
    }
}

void hand_model_pose(tac_side side, const finger_angles angles[FINGERS], tac_pose joints[TAC_HAND_JOINTS])
{
    joints[0] = for_side(side, (tac_pose){RIGHT_WRIST, flat});
    for (int finger = 0; finger < FINGERS; finger++) {
        finger_pose(side, finger, angles[finger], &joints[finger_tip(finger) - 3]);
        if (finger == FINGER_THUMB)
            continue;
        tac_vec3 along = vec3_sub(bones[finger].knuckle, bones[finger].metacarpal);
        tac_pose metacarpal = {bones[finger].metacarpal, splayed(arctangent(along.z, -along.y))};
        joints[finger_tip(finger) - 4] = for_side(side, metacarpal);
    }
}

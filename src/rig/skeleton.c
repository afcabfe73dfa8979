#include "rig/skeleton.h"

#include "base/array.h"
#include "base/vecmath.h"

#define FINGER_NAMES(finger) finger "Proximal", finger "Intermediate", finger "Distal"
#define LEG_NAMES(side) side "UpperLeg", side "LowerLeg", side "Foot", side "Toes"
#define ARM_NAMES(side)                                                                                                \
    side "Shoulder", side "UpperArm", side "LowerArm", side "Hand", side "ThumbMetacarpal", side "ThumbProximal",      \
        side "ThumbDistal", FINGER_NAMES(side "Index"), FINGER_NAMES(side "Middle"), FINGER_NAMES(side "Ring"),        \
        FINGER_NAMES(side "Little")

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the macros join each name from pieces. */
const char *const BONE_NAMES[BONES + 1] = {
    "hips",
    "spine",
    "chest",
    "upperChest",
    "neck",
    "head",
    "leftEye",
    "rightEye",
    "jaw",
    LEG_NAMES("left"),
    LEG_NAMES("right"),
    ARM_NAMES("left"),
    ARM_NAMES("right"),
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

const char *const EXPRESSION_NAMES[EXPRESSIONS + 1] = {
    "happy", "angry", "sad",       "relaxed",    "surprised", "aa",       "ih",       "ou",        "ee",
    "oh",    "blink", "blinkLeft", "blinkRight", "lookUp",    "lookDown", "lookLeft", "lookRight",
};

/* The parents of three bones in a row, from `first`, that hang from `parent`. */
#define CHAIN(parent, first) parent, first, (first) + 1
#define LEG_PARENTS(thigh) CHAIN(TAC_BONE_HIPS, thigh), (thigh) + 2
#define HAND_PARENTS(hand)                                                                                             \
    CHAIN(hand, (hand) + 1), CHAIN(hand, (hand) + 4), CHAIN(hand, (hand) + 7), CHAIN(hand, (hand) + 10),               \
        CHAIN(hand, (hand) + 13)
#define ARM_PARENTS(shoulder) CHAIN(TAC_BONE_UPPER_CHEST, shoulder), (shoulder) + 2, HAND_PARENTS((shoulder) + 3)

const tac_bone BONE_PARENTS[BONES] = {
    CHAIN(TAC_NO_BONE, TAC_BONE_HIPS),
    CHAIN(TAC_BONE_CHEST, TAC_BONE_UPPER_CHEST),
    TAC_BONE_HEAD,
    TAC_BONE_HEAD,
    TAC_BONE_HEAD,
    LEG_PARENTS(TAC_BONE_LEFT_UPPER_LEG),
    LEG_PARENTS(TAC_BONE_RIGHT_UPPER_LEG),
    ARM_PARENTS(TAC_BONE_LEFT_SHOULDER),
    ARM_PARENTS(TAC_BONE_RIGHT_SHOULDER),
};

/* A hand whose knuckles slope by less than this is flat, as its maker meant it. */
#define FLAT_HAND (20 * DEGREES)

const char *tac_bone_name(tac_bone bone)
{
    return (size_t)bone < BONES ? BONE_NAMES[bone] : NULL;
}

const char *tac_expression_name(tac_expression expression)
{
    return (size_t)expression < EXPRESSIONS ? EXPRESSION_NAMES[expression] : NULL;
}

tac_side bone_side(tac_bone bone)
{
    if (bone >= TAC_BONE_LEFT_SHOULDER)
        return bone < TAC_BONE_RIGHT_SHOULDER ? TAC_LEFT : TAC_RIGHT;
    if (bone >= TAC_BONE_LEFT_UPPER_LEG)
        return bone < TAC_BONE_RIGHT_UPPER_LEG ? TAC_LEFT : TAC_RIGHT;
    return bone == TAC_BONE_LEFT_EYE ? TAC_LEFT : bone == TAC_BONE_RIGHT_EYE ? TAC_RIGHT : TAC_NO_SIDE;
}

static tac_bone on_left(tac_bone bone)
{
    return bone_side(bone) == TAC_RIGHT ? bone - bone_stride(bone) : bone;
}

bool bone_is_finger(tac_bone bone)
{
    return on_left(bone) > TAC_BONE_LEFT_HAND;
}

tac_bone tac_bone_parent(tac_bone bone)
{
    return (size_t)bone < BONES ? BONE_PARENTS[bone] : TAC_NO_BONE;
}

bone_set bone_and_below(tac_bone bone)
{
    tac_bone left = on_left(bone);
    if (left > TAC_BONE_LEFT_HAND)
        return BONE_RUN(bone, bone + 2 - (left - TAC_BONE_LEFT_THUMB_METACARPAL) % 3);
    if (left >= TAC_BONE_LEFT_UPPER_LEG)
        return BONE_RUN(bone, bone - left +
                                  (left >= TAC_BONE_LEFT_SHOULDER ? TAC_BONE_LEFT_LITTLE_DISTAL : TAC_BONE_LEFT_TOES));
    if (bone > TAC_BONE_HEAD)
        return BONE_BIT(bone);
    bone_set arms = BONE_RUN(TAC_BONE_LEFT_SHOULDER, TAC_BONE_RIGHT_LITTLE_DISTAL);
    bone_set legs = BONE_RUN(TAC_BONE_LEFT_UPPER_LEG, TAC_BONE_RIGHT_TOES);
    return BONE_RUN(bone, TAC_BONE_JAW) | (bone < TAC_BONE_NECK ? arms : 0) | (bone == TAC_BONE_HIPS ? legs : 0);
}

tac_bone bones_first_missing(bone_set present)
{
    static const tac_bone required[] = {
        TAC_BONE_HIPS,           TAC_BONE_SPINE,          TAC_BONE_HEAD,
        TAC_BONE_LEFT_UPPER_LEG, TAC_BONE_LEFT_LOWER_LEG, TAC_BONE_LEFT_FOOT,
        TAC_BONE_LEFT_UPPER_ARM, TAC_BONE_LEFT_LOWER_ARM, TAC_BONE_LEFT_HAND,
    };
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        for (size_t i = 0; i < COUNT_OF(required); i++)
            if (on_left(bone) == required[i] && !(present & BONE_BIT(bone)))
                return bone;
    return TAC_NO_BONE;
}

tac_bone skeleton_parent(const skeleton *bones, tac_bone bone)
{
    do
        bone = tac_bone_parent(bone);
    while (bone != TAC_NO_BONE && !skeleton_has(bones, bone));
    return bone;
}

/* The joint that a limb's bone points at in a T-pose, or TAC_NO_BONE if its rotation is simply its parent's. */
static tac_bone aimed_at(tac_bone bone)
{
    tac_bone left = on_left(bone);
    if (left == TAC_BONE_LEFT_HAND)
        return bone_on(bone_side(bone), TAC_BONE_LEFT_MIDDLE_PROXIMAL);
    bool straight_finger = left >= TAC_BONE_LEFT_INDEX_PROXIMAL && (left - TAC_BONE_LEFT_INDEX_PROXIMAL) % 3 < 2;
    bool long_bone = left == TAC_BONE_LEFT_UPPER_ARM || left == TAC_BONE_LEFT_LOWER_ARM ||
                     left == TAC_BONE_LEFT_UPPER_LEG || left == TAC_BONE_LEFT_LOWER_LEG;
    return straight_finger || long_bone ? bone + 1 : TAC_NO_BONE;
}

static tac_quat rolled_to_knuckles(const skeleton *bones, tac_side side, tac_quat rotation)
{
    tac_bone index = bone_on(side, TAC_BONE_LEFT_INDEX_PROXIMAL), little = bone_on(side, TAC_BONE_LEFT_LITTLE_PROXIMAL);
    if (!skeleton_has(bones, index) || !skeleton_has(bones, little))
        return rotation;
    tac_vec3 across = quat_unrotate(rotation, vec3_sub(bones->rest[index].position, bones->rest[little].position));
    float roll = atan2f(across.y, -across.z);
    bool measured = fabsf(roll) > FLAT_HAND && hypotf(across.y, across.z) > 1e-3f;
    return measured ? quat_mul(rotation, quat_about(VEC3_X, roll)) : rotation;
}

static tac_quat rest_rotation(const skeleton *bones, tac_bone bone)
{
    tac_bone left = on_left(bone), end = aimed_at(bone);
    tac_side side = bone_side(bone);
    /* Feet stand flat however the legs are spread. */
    if (bone == TAC_BONE_HIPS || left == TAC_BONE_LEFT_FOOT)
        return QUAT_IDENTITY;
    tac_quat rotation = bones->rest[tac_bone_parent(bone)].rotation;
    if (!skeleton_has(bones, bone) || !skeleton_has(bones, end))
        return rotation;
    tac_vec3 straight = left < TAC_BONE_LEFT_SHOULDER ? vec3(0, -1, 0) : vec3(side == TAC_LEFT ? -1 : 1, 0, 0);
    tac_vec3 from = quat_rotate(rotation, straight);
    tac_vec3 to = vec3_direction(vec3_sub(bones->rest[end].position, bones->rest[bone].position), from);
    rotation = quat_normalize(quat_mul(quat_between(from, to), rotation));
    return left == TAC_BONE_LEFT_HAND ? rolled_to_knuckles(bones, side, rotation) : rotation;
}

static void add_chest(skeleton *made)
{
    tac_bone above = TAC_BONE_UPPER_CHEST;
    while (!skeleton_has(made, above))
        above++;
    made->rest[TAC_BONE_CHEST].position =
        vec3_lerp(made->rest[TAC_BONE_SPINE].position, made->rest[above].position, 0.4f);
    made->present |= BONE_BIT(TAC_BONE_CHEST);
}

void skeleton_build(skeleton *made, const rest_pose *found)
{
    *made = (skeleton){.present = found->present, .height = found->top - found->floor};
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        made->rest[bone].position = found->positions[bone];
    if (!skeleton_has(made, TAC_BONE_CHEST))
        add_chest(made);
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
        tac_bone parent = tac_bone_parent(bone);
        if (!skeleton_has(made, bone))
            made->rest[bone].position = made->rest[parent].position;
        made->rest[bone].rotation = rest_rotation(made, bone);
        if (parent != TAC_NO_BONE)
            made->offsets[bone] = pose_unapply(made->rest[parent], made->rest[bone].position);
    }
    made->eyes = pose_unapply(made->rest[TAC_BONE_HEAD], found->eyes);

    /* Straightened legs are longer than spread ones, and the ankles stay as high as they were. */
    float rise = 0;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone foot = bone_on(side, TAC_BONE_LEFT_FOOT);
        rise += (made->rest[foot].position.y - found->floor - skeleton_place(made, foot).y) / 2;
    }
    made->offsets[TAC_BONE_HIPS] = vec3(0, rise, 0);
}

tac_vec3 skeleton_place(const skeleton *bones, tac_bone bone)
{
    tac_vec3 place = VEC3_ZERO;
    for (; bone != TAC_NO_BONE; bone = tac_bone_parent(bone))
        place = vec3_add(place, bones->offsets[bone]);
    return place;
}

float skeleton_leg_length(const skeleton *bones)
{
    return vec3_length(bones->offsets[TAC_BONE_LEFT_LOWER_LEG]) + vec3_length(bones->offsets[TAC_BONE_LEFT_FOOT]);
}

void skeleton_pose_among(const skeleton *bones, float scale, bone_set among, tac_pose joints[BONES])
{
    for (bone_set left = among & ~BONE_BIT(TAC_BONE_HIPS); left; left &= left - 1) {
        tac_bone bone = bones_first(left);
        const tac_pose *parent = &joints[BONE_PARENTS[bone]];
        if (bones->present & BONE_BIT(bone))
            joints[bone].position = pose_apply(*parent, vec3_scale(bones->offsets[bone], scale));
        else
            joints[bone] = *parent;
    }
}

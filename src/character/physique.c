#include "character/physique.h"

#include "base/vecmath.h"
#include "character/capsules.h"
#include "character/ranges.h"
#include "rig/limb.h"

static const struct {
    tac_bone bone;
    int bones; /* that it carries */
    segment parent;
    float share; /* of the mass: Dempster's */
} SEGMENT_TABLE[SEGMENTS] = {
    {TAC_BONE_HIPS, 1, SEGMENT_PELVIS, 0.142f},
    {TAC_BONE_SPINE, 1, SEGMENT_PELVIS, 0.139f},
    {TAC_BONE_CHEST, 2, SEGMENT_ABDOMEN, 0.216f},
    {TAC_BONE_HEAD, 5, SEGMENT_CHEST, 0.081f},
    {TAC_BONE_LEFT_UPPER_ARM, 1, SEGMENT_CHEST, 0.028f},
    {TAC_BONE_LEFT_LOWER_ARM, 1, SEGMENT_LEFT_UPPER_ARM, 0.016f},
    {TAC_BONE_LEFT_HAND, 16, SEGMENT_LEFT_FOREARM, 0.006f},
    {TAC_BONE_RIGHT_UPPER_ARM, 1, SEGMENT_CHEST, 0.028f},
    {TAC_BONE_RIGHT_LOWER_ARM, 1, SEGMENT_RIGHT_UPPER_ARM, 0.016f},
    {TAC_BONE_RIGHT_HAND, 16, SEGMENT_RIGHT_FOREARM, 0.006f},
    {TAC_BONE_LEFT_UPPER_LEG, 1, SEGMENT_PELVIS, 0.1f},
    {TAC_BONE_LEFT_LOWER_LEG, 1, SEGMENT_LEFT_THIGH, 0.0465f},
    {TAC_BONE_LEFT_FOOT, 2, SEGMENT_LEFT_SHIN, 0.0145f},
    {TAC_BONE_RIGHT_UPPER_LEG, 1, SEGMENT_PELVIS, 0.1f},
    {TAC_BONE_RIGHT_LOWER_LEG, 1, SEGMENT_RIGHT_THIGH, 0.0465f},
    {TAC_BONE_RIGHT_FOOT, 2, SEGMENT_RIGHT_SHIN, 0.0145f},
};

segment segment_kind(segment part)
{
    return part > SEGMENT_HEAD && (part - SEGMENT_LEFT_UPPER_ARM) % 6 >= 3 ? part - 3 : part;
}

tac_bone segment_bone(segment part)
{
    return SEGMENT_TABLE[part].bone;
}

segment segment_parent(segment part)
{
    return SEGMENT_TABLE[part].parent;
}

/* They are a run in tac_bone's order, but for the chest's, which also has the shoulders. */
bone_set segment_bones(segment part)
{
    tac_bone first = part == SEGMENT_HEAD ? TAC_BONE_NECK : segment_bone(part);
    bone_set run = (BONE_BIT(SEGMENT_TABLE[part].bones) - 1) << first;
    return part == SEGMENT_CHEST ? run | BONE_BIT(TAC_BONE_LEFT_SHOULDER) | BONE_BIT(TAC_BONE_RIGHT_SHOULDER) : run;
}

segment segment_of(tac_bone bone)
{
    if (bone < TAC_BONE_LEFT_UPPER_LEG)
        return bone >= TAC_BONE_NECK ? SEGMENT_HEAD : bone >= TAC_BONE_CHEST ? SEGMENT_CHEST : (segment)bone;
    bool leg = bone < TAC_BONE_LEFT_SHOULDER;
    tac_side side = bone < (leg ? TAC_BONE_RIGHT_UPPER_LEG : TAC_BONE_RIGHT_SHOULDER) ? TAC_LEFT : TAC_RIGHT;
    int along = bone - bone_on(side, leg ? TAC_BONE_LEFT_UPPER_LEG : TAC_BONE_LEFT_UPPER_ARM);
    return along < 0 ? SEGMENT_CHEST
                     : segment_on(side, leg ? SEGMENT_LEFT_THIGH : SEGMENT_LEFT_UPPER_ARM) + (along < 2 ? along : 2);
}

segment_set segment_limb(segment part)
{
    if (part <= SEGMENT_HEAD)
        return part == SEGMENT_HEAD ? SEGMENT_BIT(part) : TRUNK_SEGMENTS;
    return 7 * SEGMENT_BIT(part - (part - SEGMENT_LEFT_UPPER_ARM) % 3);
}

/* Where a joint is for another, as they stand. */
static tac_vec3 seen_from(const tac_avatar *avatar, tac_bone from, tac_bone bone)
{
    return pose_unapply(avatar->standing[from], avatar->standing[bone].position);
}

static tac_vec3 centre_of(const tac_avatar *avatar, segment part)
{
    const skeleton *bones = &avatar->bones;
    tac_bone bone = segment_bone(part);
    switch (segment_kind(part)) {
    case SEGMENT_PELVIS:
        return vec3_lerp(
            seen_from(avatar, bone, TAC_BONE_SPINE),
            vec3_lerp(bones->offsets[TAC_BONE_LEFT_UPPER_LEG], bones->offsets[TAC_BONE_RIGHT_UPPER_LEG], 0.5f), 0.7f);
    case SEGMENT_ABDOMEN:
        return vec3_scale(seen_from(avatar, bone, TAC_BONE_CHEST), 0.5f);
    case SEGMENT_CHEST:
        return vec3_scale(vec3_add(seen_from(avatar, bone, TAC_BONE_LEFT_UPPER_ARM),
                                   seen_from(avatar, bone, TAC_BONE_RIGHT_UPPER_ARM)),
                          0.28f);
    case SEGMENT_HEAD:
        return vec3(0, clamp(bones->eyes.y, 0, 0.1f * bones->height), 0);
    case SEGMENT_LEFT_HAND:
        return vec3_scale(limb_along(bone), 0.045f * bones->height);
    case SEGMENT_LEFT_FOOT:
        return vec3(0, -0.5f * avatar->standing[bone].position.y, -0.03f * bones->height);
    default:
        return vec3_scale(bones->offsets[bone + 1], 0.433f);
    }
}

/* The same about every axis, and more than a hand's or a foot's own, since the solver is slow on what is light. */
static float inertia_of(const physique *build, const segment_shape *shape, segment part)
{
    float least = (part <= SEGMENT_CHEST ? 0.11f : 0.085f) * build->size;
    float gyration = fmaxf(least, part > SEGMENT_HEAD ? 0.7f * vec3_length(shape->centre) : 0);
    return shape->mass * gyration * gyration;
}

static girth girth_of(const physique *build, const tac_pose standing[BONES])
{
    girth bulk = {.waist = INFINITY};
    float front = INFINITY, back = -INFINITY;
    for (segment part = 0; part < SEGMENTS; part++) {
        const segment_shape *shape = &build->shapes[part];
        for (size_t i = 0; i < 2 * shape->capsule_count; i++) {
            const capsule *solid = &shape->capsules[i / 2];
            tac_vec3 end = pose_apply(standing[segment_bone(part)], i % 2 ? solid->from : solid->to);
            if (part >= SEGMENT_LEFT_THIGH)
                bulk.legs = fmaxf(bulk.legs, fabsf(end.x) + solid->radius);
            if (segment_kind(part) != SEGMENT_LEFT_FOREARM && segment_kind(part) != SEGMENT_LEFT_HAND)
                bulk.shoulders = fmaxf(bulk.shoulders, fabsf(end.x) + solid->radius);
            if (part > SEGMENT_HEAD)
                continue;
            bulk.waist = fminf(bulk.waist, end.y - solid->radius - 0.05f * build->size);
            front = fminf(front, end.z - solid->radius);
            back = fmaxf(back, end.z + solid->radius);
        }
    }
    bulk.depth = (back - front) / 2;
    return bulk;
}

void physique_measure(physique *made, const tac_avatar *avatar, float mass)
{
    *made = (physique){
        .mass = mass,
        .size = avatar->bones.height / 1.65f,
        .heft = mass / 54,
        .leg = skeleton_leg_length(&avatar->bones),
    };
    for (segment part = 0; part < SEGMENTS; part++) {
        segment_shape *shape = &made->shapes[part];
        shape->mass = mass * SEGMENT_TABLE[part].share;
        shape->centre = centre_of(avatar, part);
        shape->inertia = inertia_of(made, shape, part);
        shape->range = range_of(part);
    }
    if (skeleton_has(&avatar->bones, TAC_BONE_NECK))
        made->shapes[SEGMENT_HEAD].pivot = vec3_scale(seen_from(avatar, TAC_BONE_HEAD, TAC_BONE_NECK), NECK_SHARE);
    made->centre_height = fmaxf(physique_centre(made, avatar->standing).y, 0.25f * avatar->bones.height);
    capsules_fit(made, avatar);
    made->bulk = girth_of(made, avatar->standing);
}

tac_vec3 physique_centre(const physique *build, const tac_pose joints[BONES])
{
    tac_vec3 hips = joints[TAC_BONE_HIPS].position, sum = VEC3_ZERO;
    for (segment part = 0; part < SEGMENTS; part++)
        sum = vec3_mad(sum, vec3_sub(pose_apply(joints[segment_bone(part)], build->shapes[part].centre), hips),
                       build->shapes[part].mass / build->mass);
    return vec3_add(hips, sum);
}

#include "player/figure.h"

#include "player/heading.h"
#include "player/player.h"
#include "player/torso_pose.h"
#include "rig/hinge.h"

/* How far the upper back leans from the chest's axis, and the waist. */
#define NECK_BEND (50 * DEGREES)
#define WAIST_BEND (18 * DEGREES)

/* The waist folds to this share of its length. */
#define SHORTEST_WAIST 0.88f

/* In radians a second, round the line from hip to ankle. */
#define KNEE_RATE 12.0f

#define LEFT_LEG                                                                                                       \
    (BONE_BIT(TAC_BONE_LEFT_UPPER_LEG) | BONE_BIT(TAC_BONE_LEFT_LOWER_LEG) | BONE_BIT(TAC_BONE_LEFT_FOOT) |            \
     BONE_BIT(TAC_BONE_LEFT_TOES))
#define LEFT_ARM                                                                                                       \
    (BONE_BIT(TAC_BONE_LEFT_SHOULDER) | BONE_BIT(TAC_BONE_LEFT_UPPER_ARM) | BONE_BIT(TAC_BONE_LEFT_LOWER_ARM) |        \
     BONE_BIT(TAC_BONE_LEFT_HAND))

_Static_assert(BONES == TAC_BODY_JOINTS, "an input has a joint for each bone");

bone_set figure_bones(void)
{
    return BONE_BIT(TAC_BONE_HIPS) | BONE_BIT(TAC_BONE_SPINE) | BONE_BIT(TAC_BONE_CHEST) | BONE_BIT(TAC_BONE_NECK) |
           BONE_BIT(TAC_BONE_HEAD) | LEFT_LEG | LEFT_LEG << (TAC_BONE_RIGHT_UPPER_LEG - TAC_BONE_LEFT_UPPER_LEG) |
           LEFT_ARM | LEFT_ARM << (TAC_BONE_RIGHT_SHOULDER - TAC_BONE_LEFT_SHOULDER);
}

bone_set figure_tracked(const player *person)
{
    bone_set tracked = 0;
    for (int bone = 0; bone < BONES; bone++)
        tracked |= is_tracked(person->input.joints[bone]) ? BONE_BIT(bone) : 0;
    tracked &=
        figure_bones() & ~(BONE_BIT(TAC_BONE_HEAD) | BONE_BIT(TAC_BONE_LEFT_HAND) | BONE_BIT(TAC_BONE_RIGHT_HAND));
    for (int side = 0; side < 2; side++)
        tracked |= person->state.hands[side].track.tracked ? BONE_BIT(bone_on(side, TAC_BONE_LEFT_HAND)) : 0;
    return tracked | (person->state.head_tracked ? BONE_BIT(TAC_BONE_HEAD) : 0);
}

/* At rest the spine bows backward, between the hips and the chest's centre. */
static tac_vec3 lower_spine(const proportions *size)
{
    float rise = (size->trunk + size->chest.y - size->pelvis) / 2;
    return vec3(0, rise, run_of(size->spine, rise));
}

static tac_vec3 upper_spine(const proportions *size)
{
    tac_vec3 lower = lower_spine(size);
    return vec3(0, lower.y, -lower.z);
}

static tac_vec3 hip_joint(const proportions *size, tac_side side)
{
    return vec3_mad(vec3(0, -size->pelvis, 0), arm_outward(side), size->hip_width / 2);
}

/* At rest the knees are as bent as they are when standing, so that the eyes are at their height. */
static tac_vec3 thigh_at_rest(const proportions *size)
{
    hinge_circle circle = hinge_between(VEC3_ZERO, vec3(0, size->ankle - size->hips, 0), size->thigh, size->shin);
    return hinge_point(circle, VEC3_FORWARD);
}

static tac_vec3 shin_at_rest(const proportions *size)
{
    return vec3_sub(vec3(0, size->ankle - size->hips, 0), thigh_at_rest(size));
}

void figure_measure(const player *person, skeleton *bones)
{
    tac_profile profile = player_profile(person);
    proportions size = proportions_of(&profile);
    bones->present = figure_bones();
    bones->height = size.eyes / 0.936f;
    tac_vec3 *offsets = bones->offsets;
    offsets[TAC_BONE_HIPS] = vec3(0, size.hips + size.pelvis, 0);
    offsets[TAC_BONE_SPINE] = lower_spine(&size);
    offsets[TAC_BONE_CHEST] = upper_spine(&size);
    offsets[TAC_BONE_NECK] = vec3_scale(size.chest, -1);
    offsets[TAC_BONE_HEAD] = vec3(0, size.neck, 0);
    for (int side = 0; side < 2; side++) {
        arm_bones arm = torso_arm(person, side);
        offsets[bone_on(side, TAC_BONE_LEFT_UPPER_LEG)] = hip_joint(&size, side);
        offsets[bone_on(side, TAC_BONE_LEFT_LOWER_LEG)] = thigh_at_rest(&size);
        offsets[bone_on(side, TAC_BONE_LEFT_FOOT)] = shin_at_rest(&size);
        offsets[bone_on(side, TAC_BONE_LEFT_TOES)] = size.toes;
        offsets[bone_on(side, TAC_BONE_LEFT_SHOULDER)] = girdle_root(&arm);
        offsets[bone_on(side, TAC_BONE_LEFT_UPPER_ARM)] = vec3_sub(arm.shoulder, girdle_root(&arm));
        offsets[bone_on(side, TAC_BONE_LEFT_LOWER_ARM)] = vec3_scale(arm_outward(side), arm.upper);
        offsets[bone_on(side, TAC_BONE_LEFT_HAND)] = vec3_scale(arm_outward(side), arm.lower);
    }
}

void figure_skeleton(const player *person, skeleton *bones)
{
    *bones = (skeleton){.eyes = vec3_scale(NECK_PIVOT, -1)};
    figure_measure(person, bones);
    const tac_vec3 *offsets = bones->offsets;
    bones->rest[TAC_BONE_HIPS] = pose_at(offsets[TAC_BONE_HIPS]);
    for (tac_bone bone = TAC_BONE_SPINE; bone < (tac_bone)BONES; bone++)
        bones->rest[bone] = pose_at(vec3_add(bones->rest[BONE_PARENTS[bone]].position, offsets[bone]));
}

/* ---- Posing ---- */

static tac_pose unless_tracked(const player *person, tac_bone bone, tac_pose estimated)
{
    tac_pose tracked = person->input.joints[bone];
    return is_tracked(tracked) ? pose_mul(person->state.origin, tracked) : estimated;
}

/* `v`, turned until it is within an angle of a unit axis. */
static tac_vec3 within_cone(tac_vec3 v, tac_vec3 axis, float angle)
{
    float excess = vec3_angle(v, axis) - angle;
    return excess > 0 ? quat_rotate(quat_about(vec3_direction(vec3_cross(v, axis), VEC3_X), excess), v) : v;
}

/* The upper back and the neck both aim at the head, so it stays with the headset unless it is out of their reach. */
static void pose_neck(const player *person, const proportions *size, tac_pose joints[BONES])
{
    const estimate *guess = &person->state.guess;
    tac_pose origin = person->state.origin;
    tac_pose chest = joints[TAC_BONE_CHEST];
    tac_quat head = quat_normalize(quat_mul(origin.rotation, person->state.head.rotation));

    /* It bends no more than it would over a chest that hasn't leaned, and the same way. */
    tac_vec3 rest = trunk_chest(&guess->spine, size).position;
    tac_vec3 rest_way = vec3_sub(guess->pivot, rest);
    tac_vec3 bow =
        quat_rotate(origin.rotation, vec3_reject(vec3_sub(guess->spine.neck, rest), vec3_direction(rest_way, VEC3_UP)));
    tac_vec3 way = vec3_sub(pose_apply(origin, guess->pivot), chest.position);
    float length = fmaxf(vec3_length(way), vec3_length(rest_way));
    way = within_cone(vec3_direction(way, VEC3_UP), quat_rotate(chest.rotation, VEC3_UP), NECK_BEND);
    hinge_circle circle =
        hinge_between(chest.position, vec3_mad(chest.position, way, length), vec3_length(size->chest), size->neck);
    tac_vec3 base = hinge_point(circle, bow);
    tac_quat turn = rotation_aimed(quat_slerp(chest.rotation, head, 0.4f), VEC3_UP, vec3_sub(circle.end, base));
    joints[TAC_BONE_NECK] = unless_tracked(person, TAC_BONE_NECK, (tac_pose){base, turn});
    joints[TAC_BONE_HEAD] = (tac_pose){circle.end, head};
}

/* How far the hips must come down for both feet to stay flat. */
static float sink_for_feet(const estimate *guess, const proportions *size, tac_pose hips)
{
    float sink = 0;
    for (int side = 0; guess->posed && is_on_feet(&guess->pose) && side < 2; side++) {
        tac_vec3 leg = vec3_sub(pose_apply(hips, hip_joint(size, side)), guess->feet[side].at.position);
        sink = fmaxf(sink, leg.y - run_of(0.997f * size->leg, vec3_length(level(leg))));
    }
    return fminf(sink, 0.03f);
}

static void pose_waist(const player *person, const proportions *size, tac_pose joints[BONES])
{
    const estimate *guess = &person->state.guess;
    tac_pose chest = joints[TAC_BONE_CHEST];
    tac_pose hips = pose_mul(pose_mul(person->state.origin, (tac_pose){guess->spine.hips, guess->spine.pelvis}),
                             pose_at(vec3(0, size->pelvis, size->chest.z)));
    /* They go most of the way with a chest that leans or is held back. */
    tac_vec3 wanted = pose_apply(person->state.origin, trunk_chest(&guess->spine, size).position);
    if (is_on_feet(&guess->pose))
        hips.position = vec3_mad(hips.position, level(vec3_sub(chest.position, wanted)), 0.7f);
    hips.position.y -= sink_for_feet(guess, size, hips);

    tac_vec3 down = quat_rotate(chest.rotation, vec3(0, -1, 0));
    tac_vec3 waist = vec3_sub(hips.position, chest.position);
    float length = clamp(vec3_length(waist), SHORTEST_WAIST * 2 * size->spine, 0.998f * 2 * size->spine);
    waist = within_cone(vec3_direction(waist, down), down, is_on_feet(&guess->pose) ? WAIST_BEND : 2 * WAIST_BEND);
    /* It bends further rather than go through the floor. */
    float lowest = (estimate_support(person) + 0.75f * size->seat - chest.position.y) / length;
    if (waist.y < lowest && lowest < 1)
        waist = vec3_mad(vec3(0, lowest, 0), vec3_direction(level(waist), ahead_of(quat_heading(hips.rotation))),
                         run_of(1, lowest));
    hips.position = vec3_mad(chest.position, waist, length);
    joints[TAC_BONE_HIPS] = hips = unless_tracked(person, TAC_BONE_HIPS, hips);

    tac_quat between = quat_slerp(hips.rotation, chest.rotation, 0.5f);
    tac_vec3 spine = hinge_point(hinge_between(hips.position, chest.position, size->spine, size->spine),
                                 quat_rotate(between, vec3(0, 0, 1)));
    joints[TAC_BONE_SPINE] =
        unless_tracked(person, TAC_BONE_SPINE,
                       (tac_pose){spine, rotation_aimed(between, upper_spine(size), vec3_sub(chest.position, spine))});
}

void figure_pose_trunk(const player *person, const proportions *size, tac_pose joints[BONES])
{
    joints[TAC_BONE_CHEST] = person->state.body.parts[PART_CHEST].motion.pose;
    pose_neck(person, size, joints);
    pose_waist(person, size, joints);
    for (int side = 0; side < 2; side++) {
        tac_bone hip = bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
        joints[hip] = unless_tracked(person, hip, pose_mul(joints[TAC_BONE_HIPS], pose_at(hip_joint(size, side))));
    }
}

static float lowest_knee(const player *person)
{
    return estimate_support(person) + 0.5f * KNEE_RADIUS;
}

/* The way that a knee points from the line between hip and ankle. */
static tac_vec3 knee_way(const player *person, tac_side side, hinge_circle circle, const tac_pose joints[BONES])
{
    const estimate *guess = &person->state.guess;
    tac_pose tracked = person->input.joints[bone_on(side, TAC_BONE_LEFT_LOWER_LEG)];
    if (is_tracked(tracked))
        return vec3_sub(pose_apply(person->state.origin, tracked.position), circle.centre);
    tac_vec3 across = quat_rotate(joints[TAC_BONE_HIPS].rotation, VEC3_X);
    tac_vec3 out = vec3_scale(across, arm_outward(side).x);
    tac_vec3 hinge = vec3_mad(across, quat_rotate(guess->feet[side].at.rotation, VEC3_X), ramp(guess->splay, 1, 0.2f));
    tac_vec3 way = vec3_mad(vec3_direction(vec3_cross(hinge, circle.axis), VEC3_UP), out, guess->splay);
    return hinge_above(circle, way, VEC3_UP, lowest_knee(person), out);
}

/* A knee that changes sides takes time to, and goes over its leg when the floor is under it. */
static tac_vec3 knee_follow(hinge_circle circle, tac_vec3 before, tac_vec3 wanted, float lowest, float dt)
{
    float turn = vec3_angle_about(circle.axis, before, wanted);
    if (hinge_point(circle, vec3(0, -1, 0)).y < lowest)
        turn = vec3_angle_about(circle.axis, VEC3_UP, wanted) - vec3_angle_about(circle.axis, VEC3_UP, before);
    tac_quat lag = quat_about(circle.axis, clamp(turn, -KNEE_RATE * dt, KNEE_RATE * dt) - turn);
    return hinge_above(circle, quat_rotate(lag, wanted), VEC3_UP, lowest, VEC3_ZERO);
}

static void pose_leg(const player *person, const proportions *size, tac_side side, float dt, tac_pose joints[BONES])
{
    const foot *own = &person->state.guess.feet[side];
    tac_bone hip = bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
    tac_vec3 root = joints[hip].position;
    tac_pose ankle = foot_ankle(own, size);
    hinge_circle circle = hinge_between(root, ankle.position, size->thigh, size->shin);
    tac_vec3 way = knee_way(person, side, circle, joints);
    /* The shin is still the last tick's. */
    if (person->state.guess.posed)
        way = knee_follow(circle, vec3_cross(quat_rotate(joints[hip + 1].rotation, VEC3_X), circle.axis), way,
                          lowest_knee(person), dt);
    tac_vec3 knee = hinge_point(circle, way);
    tac_vec3 right = vec3_cross(circle.axis, way);
    tac_quat thigh = quat_aiming(thigh_at_rest(size), VEC3_X, vec3_sub(knee, root), right);
    tac_quat shin = quat_aiming(shin_at_rest(size), VEC3_X, vec3_sub(circle.end, knee), right);
    joints[hip] = unless_tracked(person, hip, (tac_pose){root, thigh});
    joints[hip + 1] = unless_tracked(person, hip + 1, (tac_pose){knee, shin});
    joints[hip + 2] = unless_tracked(person, hip + 2, (tac_pose){circle.end, ankle.rotation});
    joints[hip + 3] =
        unless_tracked(person, hip + 3, (tac_pose){pose_apply(joints[hip + 2], size->toes), own->at.rotation});
}

void figure_pose_limbs(const player *person, const proportions *size, float dt, tac_pose joints[BONES])
{
    for (int side = 0; side < 2; side++) {
        pose_leg(person, size, side, dt, joints);
        torso_pose_arm(person, side, &joints[bone_on(side, TAC_BONE_LEFT_SHOULDER)]);
    }
    bone_set present = figure_bones();
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++)
        if (!(present & BONE_BIT(bone)))
            joints[bone] = joints[BONE_PARENTS[bone]];
}

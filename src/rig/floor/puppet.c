#include "rig/floor/puppet.h"

#include "base/vecmath.h"

#define NECK_SHARE 0.4f

#define RANGE(low, high) (low) * DEGREES, (high)*DEGREES

/* The trunk's, then those of the right side. The ranges lie inside the ragdoll's. */
static const freedom FREEDOM_TABLE[FREEDOMS - FIRST_ANGLE - SIDE_ANGLES] = {
    {PUPPET_PELVIS, {-1, 0, 0}, RANGE(-120, 120), 2},     {PUPPET_PELVIS, {0, 0, -1}, RANGE(-60, 60), 3},
    {PUPPET_PELVIS, {0, -1, 0}, RANGE(-90, 90), 3},       {PUPPET_WAIST, {-1, 0, 0}, RANGE(-22, 32), 3},
    {PUPPET_WAIST, {0, 0, -1}, RANGE(-18, 18), 3},        {PUPPET_WAIST, {0, -1, 0}, RANGE(-18, 18), 3},
    {PUPPET_CHEST, {-1, 0, 0}, RANGE(-22, 32), 3},        {PUPPET_CHEST, {0, 0, -1}, RANGE(-18, 18), 3},
    {PUPPET_CHEST, {0, -1, 0}, RANGE(-18, 18), 3},        {PUPPET_HEAD, {-1, 0, 0}, RANGE(-45, 50), 1.5f},
    {PUPPET_HEAD, {0, 0, -1}, RANGE(-20, 20), 2},         {PUPPET_HEAD, {0, -1, 0}, RANGE(-72, 72), 2},
    {PUPPET_THIGH, {1, 0, 0}, RANGE(-30, 130), 1},        {PUPPET_THIGH, {0, 0, 1}, RANGE(-25, 40), 1.5f},
    {PUPPET_THIGH, {0, -1, 0}, RANGE(-45, 45), 1.5f},     {PUPPET_SHIN, {-1, 0, 0}, RANGE(3, 156), 1},
    {PUPPET_FOOT, {1, 0, 0}, RANGE(-77, 42), 0.7f},       {PUPPET_FOOT, {0, 0, 1}, RANGE(-22, 22), 1},
    {PUPPET_FOOT, {0, -1, 0}, RANGE(-18, 18), 1},         {PUPPET_TOES, {1, 0, 0}, RANGE(-25, 75), 0.4f},
    {PUPPET_UPPER_ARM, {1, 0, 0}, RANGE(-70, 160), 0.7f}, {PUPPET_UPPER_ARM, {0, 0, 1}, RANGE(-20, 82), 1.5f},
    {PUPPET_UPPER_ARM, {0, -1, 0}, RANGE(-80, 80), 0.7f}, {PUPPET_FOREARM, {1, 0, 0}, RANGE(4, 145), 0.7f},
    {PUPPET_HAND, {0, 1, 0}, RANGE(-90, 100), 0.5f},      {PUPPET_HAND, {0, 0, 1}, RANGE(-70, 87), 0.4f},
    {PUPPET_HAND, {1, 0, 0}, RANGE(-25, 25), 1},
};

static tac_side part_side(puppet_part part)
{
    return part < PUPPET_THIGH ? TAC_NO_SIDE : part <= PUPPET_HAND ? TAC_LEFT : TAC_RIGHT;
}

static puppet_part part_parent(puppet_part part)
{
    return part_kind(part) == PUPPET_THIGH       ? PUPPET_PELVIS
           : part_kind(part) == PUPPET_UPPER_ARM ? PUPPET_CHEST
                                                 : part - 1;
}

tac_bone part_bone(puppet_part part)
{
    static const tac_bone left[] = {
        TAC_BONE_HIPS,           TAC_BONE_SPINE,          TAC_BONE_CHEST,     TAC_BONE_HEAD,
        TAC_BONE_LEFT_UPPER_LEG, TAC_BONE_LEFT_LOWER_LEG, TAC_BONE_LEFT_FOOT, TAC_BONE_LEFT_TOES,
        TAC_BONE_LEFT_UPPER_ARM, TAC_BONE_LEFT_LOWER_ARM, TAC_BONE_LEFT_HAND,
    };
    return bone_on(part_side(part), left[part_kind(part)]);
}

puppet_part part_carrying(tac_bone bone)
{
    for (; bone != TAC_NO_BONE; bone = tac_bone_parent(bone))
        for (puppet_part part = 0; part < PUPPET_PARTS; part++)
            if (part_bone(part) == bone)
                return part;
    return PUPPET_PELVIS;
}

freedom puppet_freedom(int index)
{
    bool right = index >= FREEDOMS - SIDE_ANGLES;
    freedom found = FREEDOM_TABLE[index - FIRST_ANGLE - (right ? SIDE_ANGLES : 0)];
    if (right)
        found.part += SIDE_PARTS;
    else if (found.part >= PUPPET_THIGH)
        found.axis = vec3(found.axis.x, -found.axis.y, -found.axis.z);
    return found;
}

uint64_t puppet_movers(puppet_part part)
{
    uint32_t chain = 1U << PUPPET_PELVIS;
    for (; part != PUPPET_PELVIS; part = part_parent(part))
        chain |= 1U << part;
    uint64_t movers = (1U << FIRST_ANGLE) - 1;
    for (int i = FIRST_ANGLE; i < FREEDOMS; i++)
        movers |= (uint64_t)(chain >> puppet_freedom(i).part & 1) << i;
    return movers;
}

/* A part's rotation when every angle is zero. */
static tac_quat hanging(puppet_part part)
{
    if (part_kind(part) < PUPPET_UPPER_ARM)
        return QUAT_IDENTITY;
    return (tac_quat){0, 0, part_side(part) == TAC_LEFT ? 0.70710678f : -0.70710678f, 0.70710678f};
}

static tac_quat neck_rotation(tac_quat chest, tac_quat head)
{
    return quat_slerp(chest, head, NECK_SHARE);
}

static void place_parts(const skeleton *bones, tac_vec3 hips, puppet *posed)
{
    const tac_vec3 *offsets = bones->offsets;
    tac_pose *parts = posed->parts;
    tac_vec3 pivots[PUPPET_PARTS];
    parts[PUPPET_PELVIS].position = pivots[PUPPET_PELVIS] = hips;
    for (puppet_part part = PUPPET_WAIST; part < PUPPET_PARTS; part++) {
        tac_bone bone = part_bone(part);
        tac_pose from = parts[part_parent(part)];
        if (part == PUPPET_HEAD || part_kind(part) == PUPPET_UPPER_ARM)
            from.position = pose_apply(from, vec3_add(offsets[TAC_BONE_UPPER_CHEST], offsets[bone - 1]));
        bool on_neck = part == PUPPET_HEAD && skeleton_has(bones, TAC_BONE_NECK);
        if (on_neck)
            from.rotation = neck_rotation(from.rotation, parts[part].rotation);
        parts[part].position = pose_apply(from, offsets[bone]);
        pivots[part] = vec3_lerp(parts[part].position, from.position, on_neck ? NECK_SHARE : 0);
    }
    for (int i = FIRST_ANGLE; i < FREEDOMS; i++)
        posed->pivots[i] = pivots[puppet_freedom(i).part];
}

void puppet_pose(const skeleton *bones, const puppet_angles *angles, puppet *posed)
{
    tac_quat turns[PUPPET_PARTS] = {QUAT_IDENTITY};
    puppet_part last = PUPPET_PELVIS;
    posed->axes[0] = VEC3_X;
    posed->axes[1] = VEC3_UP;
    posed->axes[2] = vec3(0, 0, 1);
    for (int i = FIRST_ANGLE; i < FREEDOMS; i++) {
        freedom next = puppet_freedom(i);
        if (next.part != last)
            turns[next.part] = turns[part_parent(next.part)];
        last = next.part;
        posed->axes[i] = quat_rotate(turns[last], next.axis);
        turns[last] = quat_mul(turns[last], quat_about(next.axis, angles->all[i]));
    }
    for (puppet_part part = 0; part < PUPPET_PARTS; part++)
        posed->parts[part].rotation = quat_normalize(quat_mul(turns[part], hanging(part)));
    place_parts(bones, angles->place, posed);
}

static float angle_about(tac_quat turn, tac_vec3 axis)
{
    return angle_wrap(2 * atan2f(vec3_dot(vec3(turn.x, turn.y, turn.z), axis), turn.w));
}

static tac_quat turn_of(const tac_pose joints[BONES], puppet_part part)
{
    return quat_mul(joints[part_bone(part)].rotation, quat_inverse(hanging(part)));
}

puppet_angles puppet_angles_of(const tac_pose joints[BONES])
{
    puppet_angles angles = {.place = joints[TAC_BONE_HIPS].position};
    for (int i = FIRST_ANGLE; i < FREEDOMS; i++) {
        puppet_part part = puppet_freedom(i).part;
        tac_quat turn = turn_of(joints, part);
        if (part != PUPPET_PELVIS)
            turn = quat_mul(quat_inverse(turn_of(joints, part_parent(part))), turn);
        if (i + 1 < FREEDOMS && puppet_freedom(i + 1).part == part) {
            tac_vec3 a = puppet_freedom(i).axis, b = puppet_freedom(i + 1).axis, c = puppet_freedom(i + 2).axis;
            tac_vec3 turned = quat_rotate(turn, c);
            float handed = vec3_dot(vec3_cross(a, b), c);
            float first = atan2f(-handed * vec3_dot(turned, b), vec3_dot(turned, c));
            float second = asinf(clamp(handed * vec3_dot(turned, a), -1, 1));
            turn = quat_mul(quat_inverse(quat_mul(quat_about(a, first), quat_about(b, second))), turn);
            angles.all[i++] = first;
            angles.all[i++] = second;
        }
        angles.all[i] = angle_about(turn, puppet_freedom(i).axis);
    }
    return angles;
}

/* In its parent's frame. Only a thumb needs turning to lie level with the palm. */
static tac_quat flat_finger(const skeleton *bones, tac_bone bone)
{
    tac_bone thumb = bone_on(bone_side(bone), TAC_BONE_LEFT_THUMB_METACARPAL);
    if (bone != thumb + !skeleton_has(bones, thumb))
        return QUAT_IDENTITY;
    tac_vec3 along = vec3_add(bone == thumb ? bones->offsets[thumb + 1] : VEC3_ZERO, bones->offsets[thumb + 2]);
    tac_vec3 level = vec3_reject(along, VEC3_UP);
    return along.y < 0 ? quat_between(vec3_direction(along, VEC3_X), vec3_direction(level, VEC3_X)) : QUAT_IDENTITY;
}

void puppet_joints(const skeleton *bones, const puppet_angles *angles, const tac_pose relaxed[BONES],
                   const float open[2], tac_pose joints[BONES])
{
    puppet posed;
    bone_set set = 0;
    puppet_pose(bones, angles, &posed);
    for (puppet_part part = 0; part < PUPPET_PARTS; part++) {
        joints[part_bone(part)] = posed.parts[part];
        set |= BONE_BIT(part_bone(part));
    }
    for (tac_bone bone = 0; bone < (tac_bone)BONES; bone++) {
        if (set & BONE_BIT(bone))
            continue;
        tac_bone parent = tac_bone_parent(bone);
        tac_quat turn = QUAT_IDENTITY;
        if (bone_is_finger(bone) && skeleton_has(bones, bone))
            turn = quat_slerp(quat_mul(quat_inverse(relaxed[parent].rotation), relaxed[bone].rotation),
                              flat_finger(bones, bone), open[bone_side(bone)]);
        joints[bone].rotation = quat_mul(joints[parent].rotation, turn);
    }
    joints[TAC_BONE_NECK].rotation = neck_rotation(joints[TAC_BONE_CHEST].rotation, joints[TAC_BONE_HEAD].rotation);
    skeleton_pose(bones, 1, joints);
}

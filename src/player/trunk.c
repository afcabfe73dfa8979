#include "player/trunk.h"

#include "rig/hinge.h"

/* The neck takes this share of the head's tilt from the trunk. */
#define NECK_SHARE 0.35f

/* A squat leans this far to keep the weight over the feet, and further by a share of how far the gaze is down. */
#define SQUAT_BEND (30 * DEGREES)
#define GAZE_BEND 0.7f

/* The bend begins when the neck has come down by the first share of the eye height, and is whole at the second. */
#define BEND_FROM 0.02f
#define BEND_BY 0.22f

/* The shoulders turn by this share of the angle of the line between the hands. */
#define TWIST_SHARE 0.45f

/* A back that slumps is this much shorter. */
#define SLUMP 0.88f

/* A change of posture is eased over about this long. */
#define CHANGE_SECONDS 0.18f

const field trunk_fields[] = {
    FIELD(trunk, neck, FIELD_FLOATS),   FIELD(trunk, hips, FIELD_FLOATS),
    FIELD(trunk, chest, FIELD_FLOATS),  FIELD(trunk, pelvis, FIELD_FLOATS),
    FIELD(trunk, facing, FIELD_FLOATS), FIELD(trunk, twist, FIELD_FLOATS),
    FIELD(trunk, anchor, FIELD_FLOATS), {0},
};

/* ---- Which way it faces ---- */

static float twist_wanted(const cues *now)
{
    if (!now->seen[TAC_LEFT] || !now->seen[TAC_RIGHT])
        return 0;
    /* The heading has turned toward hands that are held out already. */
    tac_vec3 out = level(vec3_sub(vec3_lerp(now->wrists[TAC_LEFT], now->wrists[TAC_RIGHT], 0.5f), now->eyes.position));
    float to_hands = angle_wrap(yaw_toward(out) - now->heading);
    float counted = to_hands * ramp(vec3_length(out), 0, 0.25f) * ramp(fabsf(to_hands), PI / 2, PI / 4);

    /* Hands that are together or crossed say nothing, and arms that swing in a walk leave the shoulders be. */
    tac_vec3 line = level(vec3_sub(now->wrists[TAC_RIGHT], now->wrists[TAC_LEFT]));
    float turn = angle_wrap(yaw_toward(vec3_cross(VEC3_UP, line)) - now->heading - counted);
    float say = ramp(vec3_length(line), 0.1f, 0.35f) * ramp(fabsf(turn), 150 * DEGREES, 90 * DEGREES) *
                lerp(1, 0.25f, ramp(vec3_length(level(now->velocity)), 0.4f, 0.9f));
    return TWIST_SHARE * say * turn;
}

static void turn(trunk *spine, const cues *now, const posture *pose)
{
    spine->twist = lerp(spine->twist, twist_wanted(now), eased(now, 0.06f));
    float to_chest = angle_wrap(now->heading + spine->twist - spine->facing);

    /* Legs that are folded or sat on stay, until the waist can twist no further. */
    float slack = is_on_feet(pose) || now->first ? 0 : 45 * DEGREES;
    float excess = to_chest - clamp(to_chest, -slack, slack);
    spine->facing += excess * eased(now, 0.15f) + (to_chest - excess) * smoothing(now->dt, 8);
    spine->facing = angle_wrap(spine->facing);
    if (is_tracked(now->body[TAC_BONE_HIPS]))
        spine->facing = yaw_toward(vec3_cross(VEC3_UP, quat_rotate(now->body[TAC_BONE_HIPS].rotation, VEC3_X)));
}

/* ---- Which way is up along it ---- */

static tac_vec3 tilted(tac_vec3 toward, float angle)
{
    return vec3_mad(vec3_scale(VEC3_UP, cosf(angle)), toward, sinf(angle));
}

/* The bend that puts the hips at this height. */
static float bend_for(const trunk *spine, const cues *now, float hips)
{
    return acosf(clamp((spine->neck.y - hips) / now->size.trunk, -0.5f, 1));
}

/* Legs that bend, with the hips between two heights. */
static float bend_on_legs(const trunk *spine, const cues *now, float lowest, float highest, float squat)
{
    float drop = (highest + now->size.trunk - spine->neck.y) / now->size.eyes;
    float down = atan2f(-now->gaze.y, now->crown.y);
    float bend = ramp(drop, BEND_FROM, BEND_BY) * clamp(squat + GAZE_BEND * down, 0, 100 * DEGREES);
    return clamp(bend, bend_for(spine, now, lowest), bend_for(spine, now, highest));
}

/* The hips stay where they sat down, and slide only when the back would be too long or too short. */
static tac_vec3 up_from_seat(trunk *spine, const cues *now, const posture *pose, const surfaces *under)
{
    const proportions *size = &now->size;
    bool ledge = pose->variant == TAC_VARIANT_LEDGE;
    tac_vec3 back = vec3_scale(ahead_of(spine->facing), pose->variant == TAC_VARIANT_STRETCHED ? 1 : -1);
    if (pose->seconds == 0 || now->first)
        spine->anchor = ledge ? under->seat : vec3_mad(spine->neck, back, 0.04f);
    float height = (ledge ? under->seat.y : under->support) + size->seat;
    float rise = fmaxf(spine->neck.y - height, 0);
    float furthest = fmaxf(run_of(size->trunk, rise), 0.25f * size->trunk);
    float nearest = run_of(SLUMP * size->trunk, rise);
    tac_vec3 out = level(vec3_sub(spine->anchor, spine->neck));
    spine->anchor = vec3_mad(spine->neck, vec3_direction(out, back), clamp(vec3_length(out), nearest, furthest));
    spine->anchor.y = height;
    return vec3_direction(vec3_sub(spine->neck, spine->anchor), VEC3_UP);
}

/* Also turns the legs. */
static tac_vec3 up_when_lying(trunk *spine, const cues *now, const posture *pose, const surfaces *under)
{
    tac_vec3 along = lying_direction(now, pose->variant);
    tac_vec3 face = vec3_direction(vec3_reject(level(now->gaze), along), vec3_cross(along, VEC3_UP));
    spine->facing = yaw_toward(pose->variant == TAC_VARIANT_SIDE    ? face
                               : pose->variant == TAC_VARIANT_FRONT ? along
                                                                    : vec3_scale(along, -1));
    float thickness = pose->variant == TAC_VARIANT_SIDE ? now->size.hip_width / 2 : 0;
    return tilted(along, bend_for(spine, now, under->support + now->size.seat + thickness));
}

static tac_vec3 up_wanted(trunk *spine, const cues *now, const posture *pose, const surfaces *under)
{
    const proportions *size = &now->size;
    float kneeling = under->support + KNEE_RADIUS + size->thigh;
    float on_heels = under->support + 0.14f * size->eyes;
    tac_vec3 ahead = ahead_of(spine->facing);
    switch (pose->kind) {
    case TAC_POSTURE_SITTING:
        return up_from_seat(spine, now, pose, under);
    case TAC_POSTURE_LYING:
        return up_when_lying(spine, now, pose, under);
    case TAC_POSTURE_HANDS_AND_KNEES:
        return tilted(ahead, fminf(bend_for(spine, now, kneeling - 0.05f * size->thigh), 90 * DEGREES));
    case TAC_POSTURE_KNEELING:
    case TAC_POSTURE_ON_HEELS:
        return tilted(ahead, bend_on_legs(spine, now, on_heels, kneeling, 5 * DEGREES));
    default:
        return tilted(ahead, bend_on_legs(spine, now, on_heels + 0.03f * size->eyes,
                                          under->support + size->ankle + size->leg, SQUAT_BEND));
    }
}

static tac_quat upright_along(tac_vec3 up, float yaw)
{
    return quat_normalize(quat_mul(quat_between(VEC3_UP, up), quat_about(VEC3_UP, yaw)));
}

static void hang_neck(trunk *spine, const cues *now)
{
    tac_vec3 up = quat_rotate(spine->chest, VEC3_UP);
    spine->neck = vec3_mad(now->pivot, vec3_direction(vec3_lerp(up, now->crown, NECK_SHARE), up), -now->size.neck);
}

static void orient(trunk *spine, const cues *now, const posture *pose, const surfaces *under)
{
    bool lying = pose->kind == TAC_POSTURE_LYING;
    if (!lying)
        turn(spine, now, pose);
    tac_vec3 up = up_wanted(spine, now, pose, under);
    tac_pose tracked = now->body[TAC_BONE_HIPS];
    if (is_tracked(tracked))
        up = vec3_direction(vec3_sub(spine->neck, tracked.position), up);
    float waist = lying ? 0 : clamp(angle_wrap(now->heading + spine->twist - spine->facing), -PI / 3, PI / 3);
    float ease = eased(now, lying ? CHANGE_SECONDS : lerp(CHANGE_SECONDS, 0.015f, ramp(pose->seconds, 0.2f, 0.8f)));
    /* Between standing and crouching there is nothing to ease. */
    if (is_on_feet(pose) && vec3_angle(up, quat_rotate(spine->chest, VEC3_UP)) < 8 * DEGREES)
        ease = eased(now, 0.015f);
    /* On all fours, a head that turns doesn't roll the back. */
    waist *= fmaxf(up.y, 0);
    spine->chest = quat_slerp(spine->chest, upright_along(up, spine->facing + waist), ease);
    tac_vec3 pelvis_up = lying ? up : vec3_lerp(VEC3_UP, up, 0.75f);
    spine->pelvis = quat_slerp(spine->pelvis, upright_along(pelvis_up, spine->facing), ease);
}

void trunk_update(trunk *spine, const cues *now, const posture *pose, const surfaces *under)
{
    if (now->first)
        *spine = (trunk){.chest = QUAT_IDENTITY, .pelvis = QUAT_IDENTITY, .facing = now->heading};
    /* The neck and the trunk each depend a little on the other. */
    for (int round = now->first ? 3 : 1; round > 0; round--) {
        hang_neck(spine, now);
        orient(spine, now, pose, under);
    }
    hang_neck(spine, now);
    spine->hips = vec3_mad(spine->neck, quat_rotate(spine->chest, VEC3_UP), -now->size.trunk);
    float seat = pose->variant == TAC_VARIANT_LEDGE ? under->seat.y : under->support;
    spine->hips.y = fmaxf(spine->hips.y, seat + now->size.seat);
}

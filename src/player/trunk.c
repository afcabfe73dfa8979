#include "player/trunk.h"

#include "rig/hinge.h"

/* The neck takes this share of the head's tilt from the trunk. */
#define NECK_SHARE 0.35f

/* A squat leans this far to keep the weight over the feet, and further by a share of how far the gaze is down. */
#define SQUAT_BEND (30 * DEGREES)
#define GAZE_BEND 0.7f

/* The bend begins when the neck has come down by the first share of the eye height, and is whole at the second. */
#define BEND_FROM 0.035f
#define BEND_BY 0.19f

/* The shoulders turn by this share of the angle of the line between the hands. */
#define TWIST_SHARE 0.35f

/* The hips make up this share of how far the head has gone from over planted feet, up to a share of the leg. */
#define BALANCE_SHARE 0.75f
#define MOST_BALANCE 0.25f

/* The centre of mass is about this far from the hips toward the neck, and the ankles are a little behind it. */
#define WEIGHT_SHARE 0.45f
#define ANKLES_BEHIND 0.05f

/* The height of hips that sit on the heels, as a share of the eyes'. */
#define HEELS_SHARE 0.14f

/* Wrists hang when they are between these shares of the eye height below the neck, and are then this far ahead of it.
 * The hips go a share of the way to them, and no further than the last. */
#define HANG_FROM 0.26f
#define HANG_BY 0.31f
#define HANG_AHEAD 0.07f
#define HANG_SHARE 0.5f
#define MOST_HANG 0.08f

/* Planted feet let the pelvis turn this far, and follow it in about this long. */
#define FOOTING_LAG (35 * DEGREES)
#define FOOTING_SECONDS 1.0f

/* A back that slumps is this much shorter. */
#define SLUMP 0.88f

/* How fast hips that were thought to be behind the neck come through to the front. */
#define RECLINE_SPEED 1.0f

/* A change of posture is eased over about this long. */
#define CHANGE_SECONDS 0.18f

const field trunk_fields[] = {
    FIELD(trunk, neck, FIELD_FLOATS),
    FIELD(trunk, hips, FIELD_FLOATS),
    FIELD(trunk, chest, FIELD_FLOATS),
    FIELD(trunk, pelvis, FIELD_FLOATS),
    FIELD(trunk, facing, FIELD_FLOATS),
    FIELD(trunk, footing, FIELD_FLOATS),
    FIELD(trunk, twist, FIELD_FLOATS),
    FIELD(trunk, anchor, FIELD_FLOATS),
    FIELD(trunk, balance, FIELD_FLOATS),
    FIELD(trunk, sway, FIELD_FLOATS),
    FIELD(trunk, hang, FIELD_FLOATS),
    FIELD(trunk, centre, FIELD_FLOATS),
    {0},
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
    spine->facing += excess * eased(now, 0.12f) + (to_chest - excess) * smoothing(now->dt, 8);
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

/* People carry their heads differently, but arms that hang are beside the hips. */
static tac_vec3 hang_wanted(const trunk *spine, const cues *now)
{
    if (!now->seen[TAC_LEFT] || !now->seen[TAC_RIGHT])
        return VEC3_ZERO;
    tac_vec3 hands = vec3_sub(vec3_lerp(now->wrists[TAC_LEFT], now->wrists[TAC_RIGHT], 0.5f), spine->neck);
    float hanging = ramp(-hands.y / now->size.eyes, HANG_FROM, HANG_BY);
    tac_vec3 off = vec3_mad(level(hands), ahead_of(spine->facing), -HANG_AHEAD);
    return vec3_limit(vec3_scale(off, HANG_SHARE * hanging), MOST_HANG);
}

/* A head that moves over planted feet tilts the body, and doesn't carry it. The chest tilts only as far as the head has
 * come down, as it must have. The waist does the rest. */
static tac_vec3 up_on_feet(trunk *spine, const cues *now, float support)
{
    const proportions *size = &now->size;
    float lowest = support + (HEELS_SHARE + 0.03f) * size->eyes;
    float highest = support + size->ankle + size->leg;
    tac_vec3 up = tilted(ahead_of(spine->facing), bend_on_legs(spine, now, lowest, highest, SQUAT_BEND));
    spine->hang = vec3_lerp(spine->hang, hang_wanted(spine, now), eased(now, 0.4f));
    tac_vec3 weight = vec3_add(level(vec3_mad(spine->neck, up, -(1 - WEIGHT_SHARE) * size->trunk)), spine->hang);
    spine->centre = vec3_mad(weight, ahead_of(spine->facing), -ANKLES_BEHIND);
    tac_vec3 to_feet = vec3_scale(level(vec3_sub(now->base, spine->centre)), BALANCE_SHARE * now->rooted);
    spine->balance = vec3_lerp(spine->balance, vec3_limit(to_feet, MOST_BALANCE * size->leg), eased(now, 0.08f));

    float lowered = ramp((highest + size->trunk - spine->neck.y) / size->eyes, BEND_FROM, 0.14f);
    spine->sway = vec3_mad(spine->hang, spine->balance, 1 - lowered);
    tac_vec3 out = vec3_mad(level(up), spine->balance, -lowered / size->trunk);
    float bend = clamp(atan2f(vec3_length(out), up.y), bend_for(spine, now, lowest), bend_for(spine, now, highest));
    return tilted(vec3_direction(out, ahead_of(spine->facing)), bend);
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
    /* On the floor, a head that looks up as it comes down is leaning back: it isn't folding over the legs. */
    if (!ledge && vec3_dot(out, ahead_of(spine->facing)) < 0.02f) {
        float reclining = ramp(now->gaze.y, 0.05f, 0.3f);
        out = vec3_mad(out, ahead_of(spine->facing), reclining * RECLINE_SPEED * now->dt);
        nearest *= 1 - reclining;
    }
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
    float on_heels = under->support + HEELS_SHARE * size->eyes;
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
        return up_on_feet(spine, now, under->support);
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
    if (!is_on_feet(pose)) {
        spine->centre = level(vec3_lerp(spine->hips, spine->neck, WEIGHT_SHARE));
        spine->balance = spine->sway = vec3_scale(spine->sway, 1 - eased(now, CHANGE_SECONDS));
    }
    tac_vec3 up = up_wanted(spine, now, pose, under);
    float lag = clamp(angle_wrap(spine->facing - spine->footing), -FOOTING_LAG, FOOTING_LAG);
    float patience = is_on_feet(pose) ? now->rooted * FOOTING_SECONDS : 0;
    spine->footing = spine->facing - lag * (1 - eased(now, fmaxf(patience, 0.05f)));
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
    spine->hips = vec3_add(spine->hips, vec3_limit(spine->sway, 0.15f * now->size.trunk));
    float seat = pose->variant == TAC_VARIANT_LEDGE ? under->seat.y : under->support;
    spine->hips.y = fmaxf(spine->hips.y, seat + now->size.seat);
}

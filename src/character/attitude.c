#include "character/attitude.h"

#include "character/physique.h"
#include "character/posing.h"
#include "rig/limb.h"

#include <string.h>

/* The share of its length that a limb reaches to. */
#define STRAIGHTEST 0.992f

enum {
    NUMBERS = sizeof(attitude) / sizeof(float),
};

typedef union numbers {
    attitude named;
    float all[NUMBERS];
} numbers;

/* ---- Mixing ---- */

static float number_at(const attitude_key *key, int index)
{
    float value;
    memcpy(&value, (const char *)&key->pose + (size_t)index * sizeof value, sizeof value);
    return value;
}

static float slope_after(const attitude_key *key, int index)
{
    return (number_at(key + 1, index) - number_at(key, index)) / (key[1].share - key[0].share);
}

static float slope_at(const attitude_key *keys, size_t count, size_t at, int index)
{
    if (at == 0 || at + 1 == count)
        return 0;
    return steady_slope(slope_after(&keys[at - 1], index), slope_after(&keys[at], index));
}

attitude attitude_along(const attitude_key *keys, size_t count, float share)
{
    size_t at = 0;
    while (at + 2 < count && share > keys[at + 1].share)
        at++;
    float span = keys[at + 1].share - keys[at].share, t = clamp((share - keys[at].share) / span, 0, 1);
    numbers mixed;
    for (int i = 0; i < NUMBERS; i++)
        mixed.all[i] = cubic_between(number_at(&keys[at], i), number_at(&keys[at + 1], i), slope_at(keys, count, at, i),
                                     slope_at(keys, count, at + 1, i), span, t);
    return mixed.named;
}

static tac_quat pelvis_turn(const attitude *held)
{
    return quat_mul(quat_mul(quat_about(VEC3_UP, held->yaw), quat_about(VEC3_X, -held->pitch)),
                    quat_about(VEC3_UP, held->roll));
}

attitude attitude_of(const tac_avatar *avatar, const tac_pose joints[BONES], tac_pose frame)
{
    tac_pose hips = pose_relative(frame, joints[TAC_BONE_HIPS]);
    tac_vec3 up = quat_rotate(hips.rotation, VEC3_UP);
    attitude found = {.hips = pose_apply(hips, sitter_pivot(&avatar->bones))};
    bool lying = up.y < 0.5f;
    found.yaw = yaw_toward(lying ? vec3_scale(up, -1) : vec3_cross(VEC3_UP, quat_rotate(hips.rotation, VEC3_X)));
    found.pitch = atan2f(vec3_dot(up, ahead_of(found.yaw)), up.y);
    found.roll = lying ? quat_heading(quat_mul(quat_inverse(pelvis_turn(&found)), hips.rotation)) : 0;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_pose foot = pose_relative(frame, joints[bone_on(side, TAC_BONE_LEFT_FOOT)]);
        found.sides[side].ankle = foot.position;
        found.sides[side].yaw = found.yaw + clamp(angle_wrap(quat_heading(foot.rotation) - found.yaw), -0.6f, 0.6f);
        found.sides[side].pitch = asinf(clamp(quat_rotate(foot.rotation, VEC3_FORWARD).y, -1, 1));
        if (lying)
            found.sides[side] = (side_attitude){foot.position, found.yaw, .pitch = PI / 4};
    }
    return found;
}

/* ---- Fitting ---- */

static void pose_trunk(const tac_avatar *avatar, const attitude *held, tac_pose joints[BONES])
{
    memcpy(joints, avatar->standing, sizeof avatar->standing);
    pose_turn(joints, TAC_BONE_HEAD, vec3((NECK_SHARE - 1) * held->nod, 0, 0));
    pose_turn(joints, TAC_BONE_NECK, vec3(-NECK_SHARE * held->nod, 0, 0));
    pose_turn(joints, TAC_BONE_CHEST, vec3(-held->curl / 2, 0, -held->bend / 2));
    pose_turn(joints, TAC_BONE_SPINE, vec3(-held->curl / 2, 0, -held->bend / 2));
    pose_move(joints, (tac_pose){VEC3_ZERO, pelvis_turn(held)});
    joints[TAC_BONE_HIPS].position =
        vec3_sub(held->hips, quat_rotate(joints[TAC_BONE_HIPS].rotation, sitter_pivot(&avatar->bones)));
    skeleton_pose(&avatar->bones, 1, joints);
}

static void pose_leg(const skeleton *bones, const attitude *held, tac_side side, tac_pose joints[BONES])
{
    const side_attitude *own = &held->sides[side];
    tac_bone thigh = bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
    tac_vec3 reach = vec3_limit(vec3_sub(own->ankle, joints[thigh].position), STRAIGHTEST * limb_length(bones, thigh));
    tac_quat hips = joints[TAC_BONE_HIPS].rotation, roll = quat_about(quat_rotate(hips, VEC3_UP), held->roll);
    tac_vec3 right = quat_rotate(hips, VEC3_X), knee = vec3_direction(vec3_cross(right, reach), VEC3_UP);
    limb_reach(bones, 1, thigh, vec3_add(joints[thigh].position, reach),
               vec3_mad(knee, right, side == TAC_LEFT ? -own->splay : own->splay), joints);
    joints[thigh + 2].rotation = joints[thigh + 3].rotation =
        quat_mul(roll, quat_mul(quat_about(VEC3_UP, own->yaw), quat_about(VEC3_X, own->pitch)));
}

hand_rest hand_rest_on(const sitter *body, tac_vec3 point, tac_vec3 normal, tac_vec3 fingers, tac_vec3 elbow)
{
    fingers = vec3_direction(vec3_reject(fingers, normal), VEC3_X);
    return (hand_rest){vec3_mad(vec3_mad(point, normal, body->palm_depth), fingers, -body->palm), fingers, normal,
                       elbow};
}

/* A hand that would hang into the cushion goes outward instead. */
static hand_rest hung_over(const sitter *body, const seat_spot *spot, hand_rest hand, tac_vec3 outward)
{
    float length = 2.5f * body->palm, over = smoothstep(1 + hand.wrist.z / length);
    float rise = over * fmaxf(spot->height + length - hand.wrist.y, 0);
    hand.wrist = vec3_mad(hand.wrist, vec3_mad(VEC3_UP, outward, 0.5f), rise);
    hand.fingers = vec3_mad(hand.fingers, outward, fminf(3 * rise / length, 1));
    return hand;
}

static void mix_in(hand_rest *sum, const hand_rest *hanging, hand_rest next, float share)
{
    sum->wrist = vec3_mad(sum->wrist, vec3_sub(next.wrist, hanging->wrist), share);
    sum->fingers = vec3_mad(sum->fingers, vec3_sub(next.fingers, hanging->fingers), share);
    sum->back = vec3_mad(sum->back, vec3_sub(next.back, hanging->back), share);
    sum->elbow = vec3_mad(sum->elbow, vec3_sub(next.elbow, hanging->elbow), share);
}

/* From 1 down to 0 for an arm that could reach its own front only through the body. */
static float able_to_cross(const sitter *body)
{
    return smoothstep((body->arm / (body->size.half_width - body->belly.z) - 0.9f) / 0.2f);
}

/* Takes an elbow to `least` along `normal`, by a swing about the line from the shoulder to the wrist. It stays on the
 * side that it is on, and so goes no further than abreast of that line. */
static void swing_elbow(const skeleton *bones, tac_bone arm, tac_vec3 normal, float least, tac_pose joints[BONES])
{
    tac_vec3 shoulder = joints[arm].position, elbow = joints[arm + 1].position, wrist = joints[arm + 2].position;
    tac_vec3 line = vec3_direction(vec3_sub(wrist, shoulder), VEC3_UP),
             out = vec3_reject(vec3_sub(elbow, shoulder), line);
    tac_vec3 away = vec3_direction(vec3_reject(normal, line), normal);
    float sag = -vec3_dot(out, away), radius = vec3_length(out), depth = least - vec3_dot(elbow, normal);
    if (depth <= 0 || sag <= 0)
        return;
    sag = fmaxf(sag - depth / fmaxf(vec3_dot(away, normal), 0.3f), 0);
    tac_vec3 aside = vec3_direction(vec3_reject(out, away), VEC3_ZERO);
    limb_reach(bones, 1, arm, wrist,
               vec3_mad(vec3_scale(away, -sag), aside, sqrtf(fmaxf(radius * radius - sag * sag, 0))), joints);
}

static void pose_arm(const skeleton *bones, const sitter *body, const seat_spot *spot, const attitude *held,
                     tac_side side, tac_pose joints[BONES])
{
    const side_attitude *own = &held->sides[side];
    tac_bone arm = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    tac_pose hand = joints[arm + 2], thigh = joints[bone_on(side, TAC_BONE_LEFT_UPPER_LEG)],
             spine = joints[TAC_BONE_SPINE];
    tac_quat chest = joints[TAC_BONE_CHEST].rotation;
    float out = limb_along(arm).x, able = able_to_cross(body), stagger = 0.3f * out * body->palm;
    hand_rest hanging = {hand.position, quat_rotate(hand.rotation, limb_along(arm)),
                         quat_rotate(hand.rotation, VEC3_UP), quat_rotate(joints[arm].rotation, limb_bend(arm))};
    hanging = hung_over(body, spot, hanging, vec3_scale(right_of(held->yaw), out));
    hand_rest sum = hanging;
    mix_in(&sum, &hanging,
           hand_rest_on(body, pose_apply(thigh, vec3(0.1f * out * body->palm, body->lap.y + stagger / 2, body->lap.z)),
                        quat_rotate(thigh.rotation, vec3_direction(vec3(0.2f * out, 0, -1), VEC3_FORWARD)),
                        quat_rotate(thigh.rotation, vec3(-0.35f * out, -1, 0)),
                        quat_rotate(chest, vec3(0.45f * out, -0.4f, 0.8f))),
           own->on_lap * able);
    mix_in(&sum, &hanging,
           hand_rest_on(body, pose_apply(thigh, vec3(out * body->thigh, -body->size.thigh, 0)),
                        quat_rotate(thigh.rotation, vec3(out, 0, 0)), quat_rotate(thigh.rotation, vec3(0, -1, 0.8f)),
                        vec3_mad(vec3(0, -1, 0), right_of(held->yaw), 0.25f * out)),
           own->on_knee * able);
    mix_in(&sum, &hanging,
           hand_rest_on(body, pose_apply(spine, vec3(out * body->belly.x, body->belly.y + 2 * stagger, body->belly.z)),
                        quat_rotate(spine.rotation, vec3_direction(vec3(0.35f * out, 0, -1), VEC3_FORWARD)),
                        quat_rotate(spine.rotation, vec3(-out, -0.8f, 0)),
                        quat_rotate(chest, vec3(0.6f * out, 0, 0.8f))),
           own->on_belly * able);
    mix_in(&sum, &hanging,
           hand_rest_on(body, own->prop, VEC3_UP, vec3_mad(ahead_of(held->yaw), right_of(held->yaw), 0.3f * out),
                        quat_rotate(chest, vec3(0.3f * out, 0, 1))),
           own->on_prop * able);
    tac_vec3 wrist = vec3_mad(sum.wrist, VEC3_UP, own->lift);
    tac_vec3 reach = vec3_limit(vec3_sub(wrist, joints[arm].position), STRAIGHTEST * body->arm);
    limb_reach(bones, 1, arm, vec3_add(joints[arm].position, reach), sum.elbow, joints);
    swing_elbow(bones, arm, VEC3_FORWARD, body->elbow - spot_back(spot, &body->size), joints);
    swing_elbow(bones, arm, VEC3_UP, spot->height + body->elbow, joints);
    joints[arm + 2].rotation = quat_aiming(limb_along(arm), VEC3_UP, sum.fingers, sum.back);
    float flat = clamp(own->on_prop + 0.45f * (own->on_lap + own->on_knee + own->on_belly), 0, 1);
    limb_curl_fingers(bones, side, lerp(0.22f, 0.03f, flat), lerp(0.16f, 0.03f, flat), joints);
}

void attitude_pose(const tac_avatar *avatar, const sitter *body, const seat_spot *spot, const attitude *held,
                   tac_pose joints[BONES])
{
    pose_trunk(avatar, held, joints);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        pose_leg(&avatar->bones, held, side, joints);
        pose_arm(&avatar->bones, body, spot, held, side, joints);
    }
    skeleton_pose(&avatar->bones, 1, joints);
}

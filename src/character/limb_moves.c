#include "character/limb_moves.h"

#include "character/character.h"
#include "character/posing.h"
#include "rig/limb.h"

#include <string.h>

#define STRAIGHTEST 0.99f

/* A hand's arc rises by this share of how far it goes. */
#define ARC 0.3f

/* ---- Arms ---- */

/* Each joint turns on its parent, so the arm swings on arcs. `shares` are for its three bones; fingers go as the last.
 */
static void blend_arm(const character *self, tac_side side, const tac_pose goal[BONES], const float shares[3],
                      tac_pose joints[BONES])
{
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM), last = bone_on(side, TAC_BONE_LEFT_LITTLE_DISTAL);
    tac_quat turns[BONES];
    for (tac_bone bone = upper; bone <= last; bone++)
        turns[bone] = quat_slerp(pose_turn_of(joints, bone), pose_turn_of(goal, bone),
                                 shares[bone < upper + 2 ? bone - upper : 2]);
    for (tac_bone bone = upper; bone <= last; bone++)
        joints[bone].rotation = quat_normalize(quat_mul(joints[tac_bone_parent(bone)].rotation, turns[bone]));
    skeleton_pose(character_bones(self), 1, joints);
}

/* Does only what `joints` need for blending. */
static void place_hand(const character *self, tac_side side, hand_rest rest, float curl, tac_pose joints[BONES])
{
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    tac_vec3 shoulder = joints[upper].position, reach = vec3_sub(rest.wrist, shoulder);
    limb_reach(character_bones(self), 1, upper, vec3_add(shoulder, vec3_limit(reach, STRAIGHTEST * self->shape.arm)),
               rest.elbow, joints);
    joints[upper + 2].rotation = quat_aiming(limb_along(upper), VEC3_UP, rest.fingers, rest.back);
    limb_curl_fingers(character_bones(self), side, curl, curl, joints);
}

void limb_raise_hand(const character *self, tac_side side, hand_up how, float share, tac_pose joints[BONES])
{
    const skeleton *bones = character_bones(self);
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    tac_quat chest = joints[TAC_BONE_UPPER_CHEST].rotation;
    float out = limb_along(upper).x;
    tac_vec3 arm = {out * (0.6f + how.spread), lerp(-0.45f, 0.7f, how.height), -0.6f - 0.6f * how.ahead};
    tac_vec3 forearm = {out * (0.12f + 1.3f * how.spread), 1, -0.22f - 2.2f * how.ahead};
    arm = quat_rotate(chest, vec3_direction(arm, VEC3_UP));
    forearm = quat_rotate(chest, vec3_direction(forearm, VEC3_UP));
    tac_vec3 back = vec3_direction(vec3_cross(quat_rotate(chest, VEC3_X), forearm), VEC3_UP);
    tac_quat swing = quat_about(back, -out * how.swing);
    forearm = quat_rotate(swing, forearm);

    tac_vec3 elbow = vec3_mad(joints[upper].position, arm, vec3_length(bones->offsets[upper + 1]));
    hand_rest hand = {
        .wrist = vec3_mad(elbow, forearm, vec3_length(bones->offsets[upper + 2])),
        .fingers = vec3_mad(quat_rotate(swing, forearm), back, 0.2f),
        .back = back,
        .elbow = vec3_sub(arm, forearm),
    };
    tac_pose goal[BONES];
    memcpy(goal, joints, sizeof goal);
    place_hand(self, side, hand, 0.05f, goal);
    /* The elbow bends first, so that the hand comes up close and doesn't sweep the room. */
    float early = smoothstep(fminf(1.35f * share, 1));
    blend_arm(self, side, goal, (const float[]){smoothstep(share), early, early}, joints);
}

void limb_set_arm(const character *self, tac_side side, const arm_angles *angles, const float shares[3],
                  tac_pose joints[BONES])
{
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    tac_vec3 along = limb_along(upper), down = {0, -1, 0};
    /* An arm hangs as near as this body lets it. */
    float at_ease = vec3_angle(quat_rotate(self->def->avatar->standing[upper].rotation, along), down);
    float aside = angles->out * DEGREES + at_ease * (1 - fminf(hypotf(angles->forward, angles->out) / 90, 1));
    tac_quat hanging = quat_mul(quat_about(VEC3_UP, -along.x * angles->twist * DEGREES), quat_between(along, down));
    tac_quat swung = quat_turned(hanging, vec3(angles->forward * DEGREES, 0, along.x * aside));
    tac_quat wrist = quat_mul(quat_about(VEC3_X, angles->roll * DEGREES),
                              quat_about(vec3_cross(along, down), angles->wrist * DEGREES));
    tac_pose goal[BONES];
    memcpy(goal, joints, sizeof goal);
    goal[upper].rotation = quat_mul(joints[TAC_BONE_UPPER_CHEST].rotation, swung);
    goal[upper + 1].rotation =
        quat_mul(goal[upper].rotation, quat_about(VEC3_UP, along.x * fmaxf(angles->elbow, 4) * DEGREES));
    goal[upper + 2].rotation = quat_mul(goal[upper + 1].rotation, wrist);
    limb_curl_fingers(character_bones(self), side, angles->curl / 90, fmaxf(angles->curl - angles->point, 0) / 90,
                      goal);
    blend_arm(self, side, goal, shares, joints);
}

hand_rest limb_find_rest(const character *self, tac_side side, resting_place where, const tac_pose joints[BONES])
{
    const sitter *body = &self->shape;
    const tac_pose *leg = &joints[bone_on(side, TAC_BONE_LEFT_UPPER_LEG)], spine = joints[TAC_BONE_SPINE];
    float out = side == TAC_LEFT ? -1 : 1;
    tac_vec3 elbow = quat_rotate(joints[TAC_BONE_CHEST].rotation, vec3(0.7f * out, -0.6f, 0.4f));
    tac_vec3 top = quat_rotate(leg[0].rotation, VEC3_FORWARD),
             fingers = quat_rotate(leg[0].rotation, vec3(-0.3f * out, -1, 0));
    if (where == RESTING_ON_BELLY)
        return hand_rest_on(body, pose_apply(spine, vec3(0.5f * out * body->belly.x, body->belly.y, body->belly.z)),
                            quat_rotate(spine.rotation, vec3(0.2f * out, 0, -0.98f)),
                            quat_rotate(spine.rotation, vec3(-out, -0.3f, 0)), elbow);
    if (where == RESTING_ON_LAP)
        return hand_rest_on(body, pose_apply(leg[0], vec3(0, 0.85f * body->lap.y, body->lap.z)), top,
                            quat_rotate(leg[0].rotation, vec3(-0.9f * out, -1, 0)), elbow);
    /* The higher a knee is, the further over it the hand goes, until it hangs from a wrist that rests there. */
    tac_vec3 along = quat_rotate(leg[0].rotation, vec3(0, -1, 0));
    float high = fmaxf(along.y, 0);
    tac_vec3 normal = vec3_direction(vec3_mad(top, along, 0.15f + 2.2f * high), top);
    hand_rest rest = hand_rest_on(body, vec3_mad(leg[1].position, normal, -0.85f * body->lap.z), normal,
                                  vec3_mad(fingers, top, -high), elbow);
    rest.wrist = vec3_mad(rest.wrist, rest.fingers, 2 * body->palm * high);
    rest.fingers = vec3_mad(rest.fingers, normal, -0.7f * high);
    return rest;
}

void limb_rest_arm(const character *self, tac_side side, hand_rest rest, float share, tac_pose joints[BONES])
{
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    tac_pose goal[BONES];
    memcpy(goal, joints, sizeof goal);
    place_hand(self, side, rest, 0.14f, goal);
    float way = vec3_distance(joints[upper + 2].position, goal[upper + 2].position), eased = smoothstep(share);
    blend_arm(self, side, goal, (const float[]){eased, eased, eased}, joints);
    tac_vec3 wrist = vec3_mad(joints[upper + 2].position, VEC3_UP, ARC * way * 4 * eased * (1 - eased));
    limb_reach(character_bones(self), 1, upper, wrist, limb_pointing(upper, joints), joints);
    skeleton_pose(character_bones(self), 1, joints);
}

/* ---- Legs ---- */

void limb_draw_up_knee(const character *self, tac_side side, float reach, float share, tac_pose joints[BONES])
{
    const character_state *state = &self->state;
    const seat_spot *spot = &state->seat.taken.spot;
    tac_bone thigh = bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
    tac_pose ankle = joints[thigh + 2];
    tac_vec3 hip = joints[thigh].position, right = quat_rotate(joints[TAC_BONE_HIPS].rotation, VEC3_X);
    tac_vec3 ahead = vec3_direction(vec3_cross(VEC3_UP, right), VEC3_FORWARD);
    float ground = state->owner == REGIME_SEATED ? spot->lip.position.y + spot->height : state->root.position.y;

    /* From the floor before a seat, a foot rises clear of the edge before it comes in. */
    float rise = ground + self->shape.ankle - ankle.position.y, climbing = clamp(rise / (0.2f * self->model.leg), 0, 1);
    float up = smoothstep(share * (1 + 0.45f * climbing)), in = smoothstep(1 - (1 - share) * (1 + 1.2f * climbing));
    tac_vec3 place = vec3_lerp(ankle.position, vec3_mad(hip, ahead, reach), in);
    place = vec3_mad(place, ahead, 0.05f * self->model.leg * climbing * sinf(PI * share));
    place.y = ankle.position.y + rise * up + 0.03f * self->model.leg * sinf(PI * share);

    tac_vec3 knee = vec3_mad(vec3_direction(vec3_cross(right, vec3_sub(place, hip)), VEC3_UP), right,
                             side == TAC_LEFT ? -0.12f : 0.12f);
    limb_reach(character_bones(self), 1, thigh, place,
               vec3_lerp(limb_pointing(thigh, joints), knee, fminf(3 * share, 1)), joints);
    tac_quat flat = quat_about(VEC3_UP, yaw_toward(ahead));
    for (tac_bone bone = thigh + 2; bone <= thigh + 3; bone++)
        joints[bone].rotation = quat_slerp(joints[bone].rotation, flat, smoothstep(share));
    skeleton_pose(character_bones(self), 1, joints);
}

void limb_lift_leg(const character *self, tac_side side, float lift, float kick, tac_pose joints[BONES])
{
    tac_bone thigh = bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
    tac_vec3 hinge = quat_rotate(joints[thigh].rotation, VEC3_X);
    float bent = quat_angle(joints[thigh].rotation, joints[thigh + 1].rotation);
    pose_turn(joints, thigh + 1, vec3_scale(hinge, fminf(kick, fmaxf(bent - 5 * DEGREES, 0))));
    pose_turn(joints, thigh, vec3_scale(hinge, lift));
    skeleton_pose(character_bones(self), 1, joints);
}

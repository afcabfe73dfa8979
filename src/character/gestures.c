#include "character/gestures.h"

#include "character/leeway.h"
#include "rig/hand_model.h"
#include "rig/limb.h"

/* A hand is raised if it is at most this far below its owner's eyes, upright, with its palm to the character. */
#define LOWEST_RAISED 0.27f
#define SQUARE 0.7f

/* It is answered once it has been slower than this for a while, at a distance from the shoulder in arms. */
#define STILL_SPEED 0.4f
#define WAITING_SECONDS 0.5f
#define NEAREST 0.6f
#define FURTHEST 1.9f

#define RAISING_SECONDS 1.1f
#define ARRIVING 0.6f

/* A player's hand that is held up on this side of them, or NULL. */
static const tac_pose *raised_hand(const cast *troupe, const character *self, tac_side side, bool answering)
{
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    tac_pose shoulder = {self->meant[upper].position, self->meant[TAC_BONE_CHEST].rotation};
    float arm = limb_length(character_bones(self), upper);
    for (size_t i = 0; i < troupe->visitor_count; i++) {
        /* In a mirror, a right hand meets a left. */
        const visitor *guest = &troupe->visitors[i];
        const tac_pose *hand = &guest->hands[!side];
        if (!pose_is_valid(*hand) || character_is_ridden_by(self, guest->id))
            continue;
        tac_pose seen = pose_relative(shoulder, *hand);
        float square = answering ? SQUARE / 2 : SQUARE, distance = vec3_length(seen.position) / arm;
        if (hand->position.y > guest->head.position.y - LOWEST_RAISED * (answering ? 1.5f : 1) &&
            quat_rotate(hand->rotation, VEC3_UP).y < -square &&
            quat_rotate(seen.rotation, palm_normal(!side)).z > square &&
            -seen.position.z > (answering ? 0.5f : 1) * NEAREST * arm && distance < FURTHEST &&
            vec3_angle(seen.position, VEC3_FORWARD) < PI / 3)
            return hand;
    }
    return NULL;
}

/* In the chest's frame, like the next. */
static tac_pose meeting_pose(const character *self, tac_side side, tac_pose offered)
{
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    tac_pose chest = self->meant[TAC_BONE_CHEST];
    tac_vec3 shoulder = pose_unapply(chest, self->meant[upper].position), along = limb_along(upper);
    tac_pose seen = pose_relative(chest, offered);
    tac_vec3 toward = quat_rotate(seen.rotation, palm_normal(!side)),
             fingers = quat_rotate(seen.rotation, vec3(0, -1, 0));
    tac_vec3 wrist = vec3_mad(vec3_mad(seen.position, toward, 0.036f), fingers, -0.055f * self->build.size);
    wrist =
        vec3_add(shoulder, vec3_limit(vec3_sub(wrist, shoulder), 0.85f * limb_length(character_bones(self), upper)));
    return (tac_pose){wrist, quat_aiming(along, VEC3_UP, fingers, toward)};
}

static tac_pose hugging_pose(const character *self, tac_side side)
{
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    tac_vec3 shoulder = pose_unapply(self->meant[TAC_BONE_CHEST], self->meant[upper].position), out = limb_along(upper);
    float arm = limb_length(character_bones(self), upper);
    return (tac_pose){vec3_mad(shoulder, vec3(0.08f * out.x, -0.55f, -0.6f), arm),
                      quat_aiming(out, VEC3_UP, vec3(-0.5f * out.x, 0.1f, -1), out)};
}

static void reach(character *self, tac_side side, const gesture *arm)
{
    const skeleton *bones = character_bones(self);
    tac_pose *joints = self->meant, chest = joints[TAC_BONE_CHEST];
    tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
    float share = smoothstep(fminf(arm->share / ARRIVING, 1));
    tac_pose goal = pose_mul(chest, pose_normalize(arm->hand)), hand = pose_lerp(joints[upper + 2], goal, share);
    /* It comes up short, so as not to strike the other from below, and then closes the gap. */
    float short_by = share * (1 - smoothstep(clamp((arm->share - ARRIVING) / (1 - ARRIVING), 0, 1)));
    hand.position = vec3_mad(hand.position, quat_rotate(chest.rotation, VEC3_FORWARD),
                             (0.4f * share * (1 - share) - 0.2f * short_by) * limb_length(bones, upper));
    tac_vec3 bend = vec3_lerp(quat_rotate(joints[upper].rotation, limb_bend(upper)),
                              quat_rotate(chest.rotation, vec3(0.4f * limb_along(upper).x, -1, 0.2f)), share);
    limb_reach(bones, 1, upper, hand.position, bend, joints);
    joints[upper + 2].rotation = hand.rotation;
    limb_curl_fingers(bones, side, lerp(0.22f, 0.04f, share), lerp(0.16f, 0.04f, share), joints);
}

bool gestures_is_mirroring(const gesture *arm)
{
    return arm->offered_seconds >= WAITING_SECONDS;
}

void gestures_pose(const cast *troupe, character *self, float dt)
{
    character_state *state = &self->state;
    repose how = repose_of(self);
    bool able = how == REPOSE_AFOOT ? state->upright.alarm <= 0 : how > REPOSE_AFOOT && how <= REPOSE_SEATED;
    bool hugged = able && state->owner != REGIME_LADDER && state->handled.hugged && state->handled.touched &&
                  pose_unapply(self->meant[TAC_BONE_CHEST], state->handled.hugger).z < 0;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        gesture *arm = &state->alive.arms[side];
        bool answering = gestures_is_mirroring(arm);
        const tac_pose *offered = able && !hugged ? raised_hand(troupe, self, side, answering) : NULL;
        bool still = offered && vec3_distance(offered->position, arm->last) < STILL_SPEED * 0.1f;
        arm->offered_seconds = offered && (still || answering) ? arm->offered_seconds + dt : 0;
        if (offered)
            arm->last = vec3_lerp(arm->last, offered->position, arm->offered_seconds > 0 ? smoothing(dt, 0.1f) : 1);

        answering = offered && gestures_is_mirroring(arm);
        if (answering || hugged) {
            tac_pose goal = answering ? meeting_pose(self, side, *offered) : hugging_pose(self, side);
            arm->hand = arm->share > 0 ? pose_lerp(arm->hand, goal, smoothing(dt, 0.12f)) : goal;
        }
        if (answering)
            life_brace(&state->alive, segment_limb(segment_on(side, SEGMENT_LEFT_HAND)), 1);
        arm->share = move_toward(arm->share, answering || hugged ? 1 : 0, dt / RAISING_SECONDS);
        if (arm->share > 0)
            reach(self, side, arm);
    }
}

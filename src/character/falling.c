#include "character/falling.h"

#include "character/conduct.h"
#include "character/ground.h"
#include "character/posing.h"
#include "rig/limb.h"

/* They are down once their trunk has been slower than this for a while, and get up a while after. */
#define STILL_SPEED 0.35f
#define LANDING_SECONDS 0.2f
#define LYING_SECONDS 1.1f

/* After this long without coming to rest, as over an edge with nothing under it, they are put back. */
#define LONGEST_FALL 8.0f

const field falling_fields[] = {
    FIELD(falling, down, FIELD_BOOL),
    FIELD(falling, still_seconds, FIELD_FLOATS),
    FIELD(falling, way, FIELD_FLOATS),
    {0},
};

void falling_begin(character *self)
{
    character_state *state = &self->state;
    conduct_hand_over(self, REGIME_FALLING);
    acting_ease_over(self, 0.25f);
    tac_vec3 velocity = level(ragdoll_velocity(&state->doll, &self->build));
    state->fall = (falling){.way = vec3_direction(velocity, quat_rotate(character_heading(self), VEC3_FORWARD))};
    state->upright.task.going = false;
    state->climb = (ladder){0};
    limbs_relax(&state->posable, false);
}

static void decide(cast *troupe, character *self, float dt)
{
    character_state *state = &self->state;
    falling *fall = &state->fall;
    float speed = 0;
    for (segment part = SEGMENT_PELVIS; part <= SEGMENT_HEAD; part++)
        speed = fmaxf(speed, vec3_length(state->doll.parts[part].motion.velocity));
    fall->still_seconds = speed < STILL_SPEED && state->owned_seconds > 0.5f ? fall->still_seconds + dt : 0;
    fall->down = fall->down || fall->still_seconds > LANDING_SECONDS;

    bool overdue = state->owned_seconds > LONGEST_FALL;
    if (fall->still_seconds < LYING_SECONDS && !overdue)
        return;
    float ground;
    if (ground_below(troupe->engine, state->joints[TAC_BONE_HIPS].position, 0.02f, 1.5f * self->model.leg, &ground))
        ladder_begin_lying(self, ground);
    else if (overdue && !state->handled.gripped)
        conduct_place(troupe, self, state->root);
}

/* Arms out toward the ground, knees soft and chin in. */
static void pose(character *self, float dt)
{
    (void)dt;
    const skeleton *bones = character_bones(self);
    tac_pose *joints = self->meant, hips = self->state.joints[TAC_BONE_HIPS];
    tac_vec3 toward =
        quat_unrotate(self->state.joints[TAC_BONE_CHEST].rotation, vec3_mad(self->state.fall.way, VEC3_UP, -0.9f));
    acting_pose(self, false, joints);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone thigh = bone_on(side, TAC_BONE_LEFT_UPPER_LEG), arm = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
        float out = limb_along(arm).x, uneven = side == TAC_LEFT ? 1 : 0.7f;
        tac_vec3 reach = vec3(out * (0.35f + fmaxf(out * toward.x, -0.5f)), fminf(toward.y, -0.1f),
                              fminf(toward.z, 0.4f) - fmaxf(-out * toward.x, 0));
        limb_reach(bones, 1, arm,
                   vec3_mad(joints[arm].position, vec3_direction(reach, VEC3_X), 0.88f * limb_length(bones, arm)),
                   vec3(0.5f * out, -0.5f, 0.7f), joints);
        joints[arm + 2].rotation = joints[arm + 1].rotation;
        limb_curl_fingers(bones, side, 0.05f, 0.05f, joints);
        pose_turn(joints, thigh + 1, vec3(-0.8f * uneven, 0, 0));
        pose_turn(joints, thigh, vec3(0.45f * uneven, 0, 0.08f * out));
    }
    pose_turn(joints, TAC_BONE_HEAD, vec3(-0.3f * toward.z, 0, 0.3f * toward.x));
    pose_move(joints, (tac_pose){VEC3_ZERO, hips.rotation});
    joints[TAC_BONE_HIPS].position = hips.position;
    skeleton_pose(bones, 1, joints);
}

static void drive(cast *troupe, character *self, float dt)
{
    (void)dt;
    ragdoll_set_weight(troupe->engine, &self->state.doll, DOLL_HEAVY);
}

/* They go slack as they come to rest. */
static float tone(const character *self, segment part)
{
    float slack = clamp(self->state.owned_seconds - 0.8f, 0, 1);
    float braced = part <= SEGMENT_CHEST ? 0.2f : part < SEGMENT_LEFT_THIGH ? 1.2f : 0.5f;
    return braced * lerp(1, 0.15f, slack);
}

const regime_rules FALLING_RULES = {decide, pose, NULL, drive, tone};

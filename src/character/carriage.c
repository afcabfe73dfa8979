#include "character/carriage.h"

#include "character/posing.h"
#include "rig/limb.h"

/* The share of their length that the legs reach to, and in legs, the most that the pelvis drops. */
#define STRAIGHTEST 0.992f
#define DEEPEST 0.4f
#define FORESIGHT_SECONDS 0.09f
#define FASTEST_RISE 0.5f

/* The knees give this much for each newton on the shoulders, at 54 kg, up to this many legs. */
#define SINK_PER_NEWTON 0.0004f
#define DEEPEST_SINK 0.06f

/* They turn with a push on one shoulder. */
#define TWIST_PER_NEWTON (1.0f * DEGREES)
#define WIDEST_TWIST (25 * DEGREES)

/* In scales, from the ankle to the ball of the foot. */
#define BALL 0.125f
#define HIGHEST_HEEL (42 * DEGREES)

/* ---- Feet ---- */

/* Toes down is positive. A heel rises as the body leaves it behind, and a foot comes in toes up. */
static float foot_pitch(const character *self, tac_side side, footing foot)
{
    const standing *upright = &self->state.upright;
    const footwork *walk = &upright->walk;
    bool swinging = footwork_is_swinging(walk, side);
    float t = swinging ? walk->share : 0;
    if (swinging)
        foot = walk->feet[side];
    float behind =
        vec3_dot(vec3_sub(self->meant[TAC_BONE_HIPS].position, foot.place), ahead_of(foot.yaw)) / self->model.leg;
    float heel = HIGHEST_HEEL * smoothstep(clamp((behind - 0.13f) / 0.4f, 0, 1)) * upright->rolling;
    float arriving = sin_cos_of(PI * clamp((t - 0.55f) / 0.45f, 0, 1)).sine;
    return heel * (1 - smoothstep(clamp(t / 0.7f, 0, 1))) - 12 * DEGREES * upright->rolling * arriving * arriving;
}

tac_pose carriage_ankle(const character *self, tac_side side)
{
    float lift;
    footing foot = footwork_foot(&self->state.upright.walk, &self->model, side, &lift);
    float pitch = foot_pitch(self, side, foot);
    tac_vec3 pivot = {0, 0, pitch > 0 ? -BALL * self->model.scale : self->model.behind};
    tac_vec3 ankle = {0, self->def->avatar->standing[bone_on(side, TAC_BONE_LEFT_FOOT)].position.y, 0};
    if (pitch == 0)
        return upright_pose(vec3_mad(foot.place, VEC3_UP, lift + ankle.y), foot.yaw);
    tac_pose rolled = pose_mul((tac_pose){pivot, quat_about(VEC3_X, -pitch)}, pose_at(vec3_sub(ankle, pivot)));
    return pose_mul(upright_pose(vec3_mad(foot.place, VEC3_UP, lift), foot.yaw), rolled);
}

/* ---- Legs ---- */

static float height_over(const character *self, tac_side side, tac_vec3 ankle, tac_vec3 travel)
{
    tac_bone thigh = bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
    tac_pose hips = self->meant[TAC_BONE_HIPS];
    tac_vec3 hip = quat_rotate(hips.rotation, character_bones(self)->offsets[thigh]);
    float length = STRAIGHTEST * limb_length(character_bones(self), thigh);
    float aside =
        fminf(vec3_length(level(vec3_sub(vec3_add(vec3_add(hips.position, hip), travel), ankle))), 0.8f * length);
    return ankle.y + sqrtf(length * length - aside * aside) - hip.y;
}

float carriage_height(const character *self, tac_vec3 velocity)
{
    const footwork *walk = &self->state.upright.walk;
    float height = INFINITY;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_vec3 ankle = carriage_ankle(self, side).position;
        if (!footwork_is_swinging(walk, side)) {
            /* A foot that is about to leave won't be stretched for long. */
            float seconds = walk->phase == FEET_SHIFTING && walk->foot == (uint32_t)side
                                ? fminf(walk->seconds, FORESIGHT_SECONDS)
                                : FORESIGHT_SECONDS;
            height = fminf(height, fminf(height_over(self, side, ankle, VEC3_ZERO),
                                         height_over(self, side, ankle, vec3_scale(velocity, seconds))));
        } else if (walk->purpose != STEP_GIVEN) {
            /* They come down to meet the landing, at about half of gravity. */
            float left = (1 - walk->share) * walk->seconds;
            tac_vec3 landing =
                vec3_mad(walk->aim.place, VEC3_UP, self->def->avatar->standing[TAC_BONE_LEFT_FOOT].position.y);
            float early = fmaxf(left - FORESIGHT_SECONDS / 2, 0);
            height = fminf(height, height_over(self, side, landing, vec3_scale(velocity, left)) +
                                       0.15f * GRAVITY * early * early + 0.1f * early);
        }
    }
    return height;
}

void carriage_pose_legs(character *self)
{
    const skeleton *bones = character_bones(self);
    tac_pose *joints = self->meant;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone thigh = bone_on(side, TAC_BONE_LEFT_UPPER_LEG);
        joints[thigh].position = pose_apply(joints[TAC_BONE_HIPS], bones->offsets[thigh]);
        tac_pose ankle = carriage_ankle(self, side);
        tac_quat flat = quat_about(VEC3_UP, quat_heading(ankle.rotation));
        tac_vec3 knee =
            vec3_mad(quat_rotate(flat, VEC3_FORWARD), quat_rotate(joints[TAC_BONE_HIPS].rotation, VEC3_FORWARD), 0.5f);
        limb_reach(bones, 1, thigh, ankle.position, knee, joints);
        joints[thigh + 2].rotation = ankle.rotation;
        /* Toes stay on the ground as the heel rises. */
        const footwork *walk = &self->state.upright.walk;
        float bent = quat_rotate(ankle.rotation, VEC3_FORWARD).y < 0 ? 1 : 0;
        joints[thigh + 3].rotation = quat_slerp(
            ankle.rotation, flat, footwork_is_swinging(walk, side) ? bent * fmaxf(1 - 3 * walk->share, 0) : bent);
    }
    skeleton_pose_among(bones, 1, ALL_BUT_FINGERS, joints);
}

/* They stoop to a hand that has their arm and is out of its reach below. */
static float stoop(const character *self)
{
    const lead *led = &self->state.handled.led;
    tac_vec3 off = vec3_sub(led->goal, self->state.joints[bone_on(led->side, TAC_BONE_LEFT_UPPER_ARM)].position);
    float past = vec3_length(off) - led->reach;
    return led->held && off.y < 0
               ? clamp(self->state.upright.sink + past * -off.y / vec3_length(off), 0, 0.025f * self->model.leg)
               : 0;
}

void carriage_settle(character *self, float dt)
{
    character_state *state = &self->state;
    standing *upright = &state->upright;
    physics_motion pelvis = state->doll.parts[SEGMENT_PELVIS].motion;
    self->meant[TAC_BONE_HIPS].position = vec3_mad(pelvis.pose.position, pelvis.velocity, dt);

    float sink = fminf(SINK_PER_NEWTON * state->handled.load / self->build.heft, DEEPEST_SINK * self->model.leg);
    upright->sink = lerp(upright->sink, fmaxf(sink, stoop(self)), smoothing(dt, 0.4f));
    float at_ease = state->root.position.y + self->def->avatar->standing[TAC_BONE_HIPS].position.y;
    float highest = carriage_height(self, level(ragdoll_velocity(&state->doll, &self->build)));
    float wanted = fmaxf(highest - upright->sink - state->moves.sink - 0.03f * self->model.leg * upright->alarm,
                         at_ease - DEEPEST * self->model.leg);

    /* Down at once, since a leg that is too straight drags its foot, but up at leisure. */
    float change = wanted - upright->height;
    if (change > 0)
        change = fminf(change * smoothing(dt, 0.06f), FASTEST_RISE * dt);
    upright->height += change;
    self->ground.height = upright->height;
    self->ground.rise = clamp(change / dt, -0.6f, FASTEST_RISE);
    carriage_pose_legs(self);
}

/* ---- Trunk and arms ---- */

static void follow_legs(character *self, float dt)
{
    standing *upright = &self->state.upright;
    const footwork *walk = &upright->walk;
    float lift, yaw = footwork_yaw(walk, &self->model);
    tac_vec3 apart = vec3_sub(footwork_foot(walk, &self->model, TAC_RIGHT, &lift).place,
                              footwork_foot(walk, &self->model, TAC_LEFT, &lift).place);
    float fore = vec3_dot(apart, ahead_of(yaw)), beside = vec3_dot(apart, right_of(yaw));
    bool stepping = walk->phase != FEET_STILL;

    /* The pelvis turns a little with a stride, and a long way to let the legs cross. */
    float crossed = clamp((2 * self->model.half_stance - beside) / (0.45f * self->model.leg), 0, 1);
    float swivel = 0.2f * fore / self->model.leg + 0.85f * crossed * clamp(fore / (0.1f * self->model.leg), -1, 1);
    upright->swivel = lerp(upright->swivel, swivel, smoothing(dt, 0.03f));
    upright->arm_swing =
        lerp(upright->arm_swing, stepping ? 0.4f * fore / self->model.leg : 0, smoothing(dt, stepping ? 0.03f : 0.3f));
    float twist = clamp(angle_wrap(upright->task.heading - yaw), -15 * DEGREES, 15 * DEGREES);
    twist += clamp(TWIST_PER_NEWTON * self->state.handled.wring, -WIDEST_TWIST, WIDEST_TWIST);
    upright->twist = lerp(upright->twist, twist, smoothing(dt, 0.15f));
    bool walking = stepping && walk->purpose == STEP_WALKING, catching = stepping && walk->purpose == STEP_CATCHING;
    upright->rolling = move_toward(upright->rolling, walking ? 1 : 0, dt / 0.35f);
    upright->alarm = move_toward(upright->alarm, catching ? 1 : 0, dt / (catching ? 0.25f : 0.7f));
}

void carriage_pose(character *self, float dt)
{
    const standing *upright = &self->state.upright;
    tac_pose *joints = self->meant;
    follow_legs(self, dt);
    acting_pose(self, false, joints);

    /* In their own frame, where a turn about -X bends forward. */
    tac_quat facing = quat_about(VEC3_UP, footwork_yaw(&upright->walk, &self->model));
    float alarm = smoothstep(upright->alarm), thrown = vec3_length(upright->walk.wheel.lean);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone arm = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
        float out = limb_along(arm).x, swing = -out * upright->arm_swing * (1 - 0.5f * alarm);
        float elbow = 0.08f * upright->rolling + 0.45f * fmaxf(swing, 0) + 0.5f * alarm;
        pose_turn(joints, arm + 1, quat_rotate(joints[arm].rotation, vec3(0, out * elbow, 0)));
        pose_turn(joints, arm,
                  vec3(swing + 0.2f * alarm - 0.1f * upright->rolling, 0,
                       out * (0.3f * alarm + 1.2f * thrown + 0.03f * upright->rolling)));
    }
    tac_vec3 lean = vec3_mad(upright->walk.wheel.lean, upright->walk.velocity, 0.05f);
    tac_vec3 bend = vec3_cross(VEC3_UP, quat_unrotate(facing, lean));
    float roll = 3 * life_sway(self) / self->model.scale, swivel = upright->swivel;
    float unwind = -clamp(1.2f * swivel, -0.15f - 0.4f * fabsf(swivel), 0.15f + 0.4f * fabsf(swivel));
    pose_turn(joints, TAC_BONE_HEAD, vec3_mad(vec3(0, -swivel - unwind, 0), bend, -0.6f));
    pose_turn(joints, TAC_BONE_CHEST, vec3_mad(vec3(0, (upright->twist + unwind) / 2, -roll / 2), bend, 0.25f));
    pose_turn(joints, TAC_BONE_SPINE, vec3_mad(vec3(0, (upright->twist + unwind) / 2, -roll * 0.7f), bend, 0.3f));
    pose_rotate(joints, TAC_BONE_HIPS, quat_mul(facing, quat_from_turn(vec3_mad(vec3(0, swivel, roll), bend, 0.45f))));
    joints[TAC_BONE_HIPS].position = self->state.joints[TAC_BONE_HIPS].position;
    /* Life turns the trunk again before it places the limbs. */
    skeleton_pose_among(character_bones(self), 1, BONE_RUN(TAC_BONE_SPINE, TAC_BONE_HEAD), joints);
}

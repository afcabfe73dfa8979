#include "character/overlay.h"

#include "character/leeway.h"
#include "character/posing.h"
#include "rig/limb.h"

#include <string.h>

/* In degrees, like all that a keyframe holds, and in seconds. */
#define NOD 17.0f
#define NOD_SECONDS 0.62f
#define SHAKE 21.0f
#define SHAKE_SECONDS 0.6f
#define WAVE 17.0f
#define WAVE_SECONDS 0.52f
#define CRAMPED_LIFT 25.0f

/* Of a turn toward something, the trunk takes this share up to this angle, and the head the rest up to its own. */
#define TRUNK_SHARE 0.42f
#define WIDEST_TWIST 32.0f
#define WIDEST_NECK 68.0f
#define STEEPEST_LOOK 22.0f

/* As far as someone bends who sits on the floor. */
#define KNEES_IN_THE_WAY 20.0f

/* Someone who stands bows this much from the hips. */
#define HIPS_SHARE 0.35f

/* An animation's arm is held back once it is this deep in something, in arms, and at this rate for each arm more. */
#define DEEPEST_NUDGED 0.07f
#define HOLDING_BACK 30.0f

/* A foot may be this deep in something, as one that rests on it is. */
#define RESTING_DEPTH 0.012f

/* ---- Gathering ---- */

static void add_scaled(keyframe *sum, const keyframe *key, float share)
{
    for (size_t offset = 0; offset < sizeof *sum; offset += sizeof(float))
        keyframe_set(sum, offset, keyframe_get(sum, offset) + share * keyframe_get(key, offset));
}

static void add_animation(overlay *layer, int index, keyframe key, float share)
{
    if (share <= 0)
        return;
    share = smoothstep(share);
    add_scaled(&layer->sum, &key, share);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        for (int i = 0; i < 3; i++)
            key.sides[side].shares[i] *= share;
    layer->keys[index] = key;
}

/* In radians, of a movement that repeats. A gesture may go on for days, which a float couldn't count in ticks. */
static float phase_of(const gesture_run *run, float period)
{
    return 2 * PI * (float)fmod(run->time, period) / period;
}

static void add_head(keyframe *sum, const gesture_run *run, float size)
{
    if (run->share <= 0)
        return;
    /* Each dies away a little, as a real one does. */
    float begun = (float)fmin(run->time, 1);
    size *= run->share * smoothstep(begun / 0.15f) * (0.6f + 0.4f * (1 - begun));
    if (run->kind == TAC_GESTURE_NOD)
        sum->head.bend += size * NOD * (0.5f - 0.65f * cosf(phase_of(run, NOD_SECONDS)) + 0.15f);
    else
        sum->head.turn += size * SHAKE * sinf(phase_of(run, SHAKE_SECONDS));
}

static void follow_place(character *self, float dt)
{
    gesturing *moves = &self->state.moves;
    const gesture_run *run = &moves->runs[SLOT_TRUNK];
    if (run->share <= 0 && moves->turned[0] == 0 && moves->turned[1] == 0)
        return;
    tac_pose eyes = {pose_apply(self->meant[TAC_BONE_HEAD], character_bones(self)->eyes),
                     self->meant[TAC_BONE_HEAD].rotation};
    tac_vec3 seen = vec3_direction(pose_unapply(eyes, run->place), VEC3_FORWARD);
    float aside = hypotf(seen.x, seen.z), share = smoothstep(run->share);
    /* What is along their spine has no side, and what is straight behind keeps the shoulder that they chose. */
    float yaw = -yaw_toward(seen) / DEGREES * fminf(3 * aside, 1);
    if (fabsf(yaw) > 150 && yaw * moves->turned[0] < 0)
        yaw = -yaw;
    const float wanted[2] = {clamp(yaw, -WIDEST_TWIST - WIDEST_NECK, WIDEST_TWIST + WIDEST_NECK),
                             clamp(-0.6f * atan2f(seen.y, aside) / DEGREES, -STEEPEST_LOOK, STEEPEST_LOOK)};
    for (int i = 0; i < 2; i++) {
        moves->turned[i] = lerp(moves->turned[i], share * wanted[i], smoothing(dt, run->on ? 0.25f : 0.1f));
        if (share == 0 && fabsf(moves->turned[i]) < 0.05f)
            moves->turned[i] = 0;
    }
}

static void add_turn(character *self, keyframe *sum, float dt)
{
    const gesturing *moves = &self->state.moves;
    follow_place(self, dt);
    float twist = clamp(TRUNK_SHARE * moves->turned[0], -WIDEST_TWIST, WIDEST_TWIST);
    sum->spine.turn += twist;
    sum->head.turn += clamp(moves->turned[0] - moves->trunk * twist, -WIDEST_NECK, WIDEST_NECK);
    sum->head.bend += moves->turned[1];
    sum->absorbed += moves->runs[SLOT_TRUNK].share;
}

static void follow_posture(character *self, float dt)
{
    static const float freedoms[] = {
        [REPOSE_AFOOT] = 1,  [REPOSE_KNEELING] = 1,   [REPOSE_ON_HEELS] = 1,    [REPOSE_SITTING] = 1,
        [REPOSE_SEATED] = 1, [REPOSE_SUPINE] = 0.45f, [REPOSE_PROPPED] = 0.25f, [REPOSE_FACE_DOWN] = 0,
    };
    gesturing *moves = &self->state.moves;
    float freedom = freedoms[repose_of(self)];
    moves->trunk = move_toward(moves->trunk, freedom, dt / 0.7f);
    moves->slouch = move_toward(moves->slouch, freedom == 1, dt / 0.9f);
}

/* Nothing goes back through what they lean or lie on, and a shoulder that turns toward that is first lifted off it. */
static void keep_to_limits(const character *self, keyframe *sum)
{
    const character_state *state = &self->state;
    repose how = repose_of(self);
    float trunk = smoothstep(state->moves.trunk);
    sum->spine = (spine_angles){trunk * clamp(sum->spine.bend, -20, 55), trunk * clamp(sum->spine.lean, -25, 25),
                                trunk * clamp(sum->spine.turn, -50, 50)};
    sum->head =
        (spine_angles){clamp(sum->head.bend, -45, 50), clamp(sum->head.lean, -32, 32), clamp(sum->head.turn, -75, 75)};
    if (how == REPOSE_SUPINE || (how == REPOSE_SEATED && state->seat.taken.spot.slack >= 0)) {
        float back = vec3_distance(self->meant[TAC_BONE_SPINE].position, self->meant[TAC_BONE_NECK].position);
        float lift = 0.55f * self->shape.size.half_width * fabsf(sinf(sum->spine.turn * DEGREES));
        sum->spine.bend = fmaxf(sum->spine.bend, atan2f(lift, back) / DEGREES);
    }
    if (how == REPOSE_SITTING)
        sum->spine.bend = fminf(sum->spine.bend, KNEES_IN_THE_WAY);
    if (how == REPOSE_SUPINE)
        sum->head.bend = fmaxf(sum->head.bend, 0);
    if (state->owner == REGIME_LADDER && state->climb.from == TAC_RUNG_PRONE)
        sum->head = (spine_angles){0.4f * sum->head.bend, 0, 0.3f * sum->head.turn};
    sum->crouch *= how == REPOSE_AFOOT ? 1 - state->upright.rolling : 0;
    sum->spine.bend += sum->crouch * 0.25f * (1 - sum->spine.bend / 55);
}

overlay overlay_gather(character *self, double time, float dt)
{
    character_state *state = &self->state;
    gesturing *moves = &state->moves;
    const gesture_run *played = &moves->runs[SLOT_ANIMATION];
    overlay layer = {0};
    if (repose_of(self) != REPOSE_HELPLESS) {
        keyframe felt = {0};
        float size = mood_size(&state->mood);
        follow_posture(self, dt);
        mood_bear(&state->mood, &felt);
        add_scaled(&layer.sum, &felt, smoothstep(moves->slouch));
        mouthing_bear(&state->lips, time, size, &layer.sum);
        add_head(&layer.sum, &moves->replaced[SLOT_HEAD], size);
        add_head(&layer.sum, &moves->runs[SLOT_HEAD], size);
        add_turn(self, &layer.sum, dt);
        add_animation(&layer, 0, moves->left_off, moves->replaced[SLOT_ANIMATION].share);
        if (played->share > 0)
            add_animation(&layer, 1, keyframes_sample(&moves->script, (float)played->time), played->share);
        keep_to_limits(self, &layer.sum);
    }
    moves->sink = self->model.leg * (1 - cosf(layer.sum.crouch * DEGREES / 2));
    for (int i = 0; i < EXPRESSIONS; i++)
        state->act.expressions[i] = fmaxf(state->act.expressions[i], layer.sum.expressions[i]);
    return layer;
}

/* ---- Trunk and head ---- */

static float size_of(spine_angles angles)
{
    return fabsf(angles.bend) + fabsf(angles.lean) + fabsf(angles.turn);
}

/* A spine twists and then bends, so that a bow stays in front of the hips. A head nods where it has turned. */
static void bend_bone(tac_pose joints[BONES], tac_bone bone, spine_angles angles, float share)
{
    tac_quat frame = joints[bone].rotation;
    tac_vec3 bend = quat_rotate(frame, vec3_scale(vec3(angles.bend, 0, angles.lean), -share * DEGREES));
    tac_vec3 turn = quat_rotate(frame, vec3(0, -share * angles.turn * DEGREES, 0));
    pose_turn(joints, bone, bone == TAC_BONE_HEAD ? bend : turn);
    pose_turn(joints, bone, bone == TAC_BONE_HEAD ? turn : bend);
}

/* Arms that hang go on hanging, and hands that rest stay where they are. */
static void keep_arms(character *self, const tac_pose before[BONES], spine_angles angles)
{
    repose how = repose_of(self);
    tac_pose *joints = self->meant;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_bone upper = bone_on(side, TAC_BONE_LEFT_UPPER_ARM);
        if (how == REPOSE_AFOOT || (how == REPOSE_KNEELING && self->state.climb.from == TAC_RUNG_KNEELING)) {
            float outward = fmaxf(angles.lean * limb_along(upper).x, 0) * limb_along(upper).x;
            pose_turn(joints, upper,
                      quat_rotate(joints[TAC_BONE_CHEST].rotation,
                                  vec3_scale(vec3(angles.bend, 0, outward), 0.7f * DEGREES)));
            continue;
        }
        limb_reach(character_bones(self), 1, upper, before[upper + 2].position, limb_pointing(upper, joints), joints);
        for (tac_bone bone = upper + 2; bone <= bone_on(side, TAC_BONE_LEFT_LITTLE_DISTAL); bone++)
            joints[bone].rotation = before[bone].rotation;
    }
}

void overlay_pose_trunk(character *self, const overlay *layer)
{
    spine_angles angles = layer->sum.spine, above = angles;
    tac_pose *joints = self->meant, before[BONES];
    if (size_of(angles) == 0)
        return;
    memcpy(before, joints, sizeof before);
    spine_angles hips = {repose_of(self) == REPOSE_AFOOT ? HIPS_SHARE * angles.bend : 0, 0, 0};
    above.bend -= hips.bend;
    bend_bone(joints, TAC_BONE_CHEST, above, 0.5f);
    bend_bone(joints, TAC_BONE_SPINE, above, 0.5f);
    bend_bone(joints, TAC_BONE_HIPS, hips, 1);
    skeleton_pose(character_bones(self), 1, joints);
    keep_arms(self, before, angles);
    skeleton_pose(character_bones(self), 1, joints);
}

/* ---- Limbs ---- */

static void rest_arm(const character *self, tac_side side, resting_place where, float share, tac_pose joints[BONES])
{
    if (where != RESTING_BY_SIDE)
        limb_rest_arm(self, side, limb_find_rest(self, side, where, joints), share, joints);
}

void overlay_pose_run(const character *self, gesture_slot which, const gesture_run *run, tac_pose joints[BONES])
{
    tac_side side = which % 2;
    if (run->share <= 0)
        return;
    if (run->kind == TAC_GESTURE_DRAW_UP_KNEE) {
        if (run->reach > 0)
            limb_draw_up_knee(self, side, run->reach, run->share, joints);
        else
            limb_lift_leg(self, side, CRAMPED_LIFT * DEGREES * smoothstep(run->share), 0, joints);
        rest_arm(self, side, run->where, fminf(1.3f * run->share, 1), joints);
    } else if (run->kind != TAC_GESTURE_REST_ARM) {
        hand_up how = run->raised;
        how.swing = run->kind != TAC_GESTURE_WAVE
                        ? 0
                        : WAVE * DEGREES * mood_size(&self->state.mood) * smoothstep(2 * run->share - 1) *
                              sinf(phase_of(run, WAVE_SECONDS));
        limb_raise_hand(self, side, how, run->share, joints);
    } else if (run->where == RESTING_ON_FURNITURE) {
        limb_rest_arm(self, side, run->rest, run->share, joints);
    } else {
        rest_arm(self, side, run->where, run->share, joints);
    }
}

/* A seated foot passes through furniture, so the leg stops short of it. */
static void lift_leg(const cast *troupe, character *self, tac_side side, const keyed_side *angles, float dt)
{
    gesturing *moves = &self->state.moves;
    repose how = repose_of(self);
    float idle = (1 - moves->runs[SLOT_LEFT_LEG + side].share) * DEGREES;
    float lift = how == REPOSE_SEATED || how == REPOSE_SUPINE ? idle * angles->lift : 0;
    float kick = how == REPOSE_SEATED ? idle * angles->kick : 0;
    float *held_back = &moves->held_back[SLOT_LEFT_LEG + side];
    *held_back = lift + kick > 0 ? fmaxf(*held_back - dt, 0) : 0;
    if (lift + kick <= 0)
        return;
    intrusion resting = leeway_of_leg(troupe, self, side, self->meant);
    tac_pose tried[BONES];
    for (int round = 0; round < 4; round++) {
        memcpy(tried, self->meant, sizeof tried);
        limb_lift_leg(self, side, (1 - *held_back) * lift, (1 - *held_back) * kick, tried);
        intrusion depth = leeway_of_leg(troupe, self, side, tried);
        if (depth.room < fmaxf(resting.room, RESTING_DEPTH) && depth.body < resting.body + RESTING_DEPTH)
            break;
        *held_back = fminf(*held_back + 2 * dt, 1);
    }
    memcpy(self->meant, tried, sizeof tried);
}

static float depth_of(intrusion depth)
{
    return fmaxf(depth.body, depth.room);
}

/* Angles that suit one body put another's arm too far into it to be nudged out, so they go only part of the way. */
static void animate_arm(const cast *troupe, character *self, tac_side side, const overlay *layer, float dt)
{
    float *held_back = &self->state.moves.held_back[SLOT_LEFT_ARM + side];
    tac_pose *joints = self->meant;
    if (layer->keys[0].sides[side].shares[2] + layer->keys[1].sides[side].shares[2] <= 0) {
        *held_back = 0;
        return;
    }
    float resting = depth_of(leeway_of_arm(troupe, self, side, joints));
    for (const keyframe *key = layer->keys; key < layer->keys + COUNT_OF(layer->keys); key++) {
        float shares[3];
        for (int i = 0; i < 3; i++)
            shares[i] = key->sides[side].shares[i] * (1 - *held_back);
        limb_set_arm(self, side, &key->sides[side].arm, shares, joints);
    }
    float excess = (depth_of(leeway_of_arm(troupe, self, side, joints)) - resting) / self->shape.arm - DEEPEST_NUDGED;
    *held_back = clamp(*held_back + dt * clamp(HOLDING_BACK * excess, -1, 4), 0, 1);
}

static void pose_arm(const cast *troupe, character *self, tac_side side, const overlay *layer, float dt)
{
    const gesturing *moves = &self->state.moves;
    tac_pose *joints = self->meant;
    tac_bone shoulder = bone_on(side, TAC_BONE_LEFT_SHOULDER);
    float shrug = layer->sum.sides[side].shrug * DEGREES * limb_along(shoulder).x * moves->trunk;
    if (shrug != 0) {
        tac_vec3 turn = quat_rotate(joints[TAC_BONE_CHEST].rotation, vec3(0, 0, shrug));
        joints[shoulder].rotation = quat_turned(joints[shoulder].rotation, turn);
        skeleton_pose(character_bones(self), 1, joints);
    }
    overlay_pose_run(self, SLOT_LEFT_ARM + side, &moves->replaced[SLOT_LEFT_ARM + side], joints);
    overlay_pose_run(self, SLOT_LEFT_ARM + side, &moves->runs[SLOT_LEFT_ARM + side], joints);
    if (repose_of(self) > REPOSE_SUPINE)
        return;
    animate_arm(troupe, self, side, layer, dt);
    float moved = fmaxf(gesturing_claim(moves, segment_on(side, SEGMENT_LEFT_HAND)), size_of(layer->sum.spine) / 15);
    leeway_clear_arm(troupe, self, side, fminf(moved, 1), joints);
}

void overlay_pose_limbs(const cast *troupe, character *self, const overlay *layer, float dt)
{
    if (size_of(layer->sum.head) > 0 && !self->state.ridden.player.generation) {
        bend_bone(self->meant, TAC_BONE_HEAD, layer->sum.head, 1);
        skeleton_pose(character_bones(self), 1, self->meant);
    }
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        lift_leg(troupe, self, side, &layer->sum.sides[side], dt);
        overlay_pose_run(self, SLOT_LEFT_LEG + side, &self->state.moves.runs[SLOT_LEFT_LEG + side], self->meant);
    }
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        pose_arm(troupe, self, side, layer, dt);
}

#include "player/estimate.h"

#include "player/figure.h"
#include "player/heading.h"
#include "player/player.h"

#include <string.h>

/* A head that moves this far in a tick has been found somewhere else, and the body starts again there. */
#define LEAP 0.6f

/* A body that keeps this speed begins to be walking after the first share of its leg, and is after the second. */
#define TRAVEL_SPEED 0.3f
#define STRIDE_FROM 0.08f
#define STRIDE_BY 0.25f

/* Low hands with one this far ahead of the other are in a stride. */
#define STRIDE_HANDS 0.25f

const field estimate_fields[] = {
    FIELD(estimate, started, FIELD_BOOL),
    FIELD(estimate, posed, FIELD_BOOL),
    FIELD(estimate, blind, FIELD_BOOL),
    FIELD(estimate, pivot, FIELD_FLOATS),
    FIELD(estimate, velocity, FIELD_FLOATS),
    FIELD_OF(estimate, under, surfaces, surfaces_fields),
    FIELD_OF(estimate, pose, posture, posture_fields),
    FIELD_OF(estimate, spine, trunk, trunk_fields),
    FIELD(estimate, centre, FIELD_FLOATS),
    FIELD(estimate, drift, FIELD_FLOATS),
    FIELD(estimate, hands_apart, FIELD_FLOATS),
    FIELD(estimate, arm_seconds, FIELD_FLOATS),
    FIELD(estimate, travelled, FIELD_FLOATS),
    FIELD(estimate, striding, FIELD_FLOATS),
    FIELD(estimate, held_back, FIELD_FLOATS),
    FIELD(estimate, splay, FIELD_FLOATS),
    FIELD_OF(estimate, feet, foot, foot_fields),
    FIELD_OF(estimate, shoes, shoe, shoe_fields),
    FIELD_OF(estimate, health, checks, checks_fields),
    FIELD(estimate, joints, FIELD_FLOATS),
    {0},
};

bool estimate_restore(holds *all, player *person, tac_error *error)
{
    shoe *shoes = person->state.guess.shoes;
    return shoe_restore(all, &shoes[TAC_LEFT], error) && shoe_restore(all, &shoes[TAC_RIGHT], error);
}

void estimate_remove(holds *all, player *person)
{
    for (int side = 0; side < 2; side++)
        shoe_remove(all, &person->state.guess.shoes[side]);
    person->state.guess = (estimate){0};
}

/* ---- Before the step ---- */

static bool is_gliding(const locomotion *moving)
{
    return vec3_length(moving->velocity) > 0.2f;
}

static cues read_cues(const holds *all, const player *person, float dt)
{
    const player_state *state = &person->state;
    tac_profile profile = player_profile(person);
    cues now = {
        .engine = all->engine,
        .origin = state->origin,
        .size = proportions_of(&profile),
        .eyes = state->head,
        .pivot = pose_apply(state->head, NECK_PIVOT),
        .gaze = quat_rotate(state->head.rotation, VEC3_FORWARD),
        .crown = quat_rotate(state->head.rotation, VEC3_UP),
        .ear = quat_rotate(state->head.rotation, VEC3_X),
        .heading = state->heading,
        .gliding = is_gliding(&state->moving),
        .body = person->input.joints,
        .dt = dt,
    };
    /* A head that nods about a point nearer the eyes would lift its body off the floor. */
    float standing = state->guess.under.support + now.size.eyes;
    if (now.gaze.y < 0)
        now.pivot.y = fminf(now.pivot.y, fmaxf(standing, now.eyes.position.y) + NECK_PIVOT.y);
    for (int side = 0; side < 2; side++) {
        const player_hand *own = &state->hands[side];
        now.seen[side] = hand_is_present(own) && own->track.tracked;
        if (now.seen[side])
            now.wrists[side] = hand_wrist(own, tracking_goal(&own->track));
    }
    now.first = !state->guess.started || vec3_distance(now.pivot, state->guess.pivot) > LEAP;
    const foot *feet = state->guess.feet;
    if (!now.first && state->guess.posed && (feet[0].mode != FOOT_LOOSE || feet[1].mode != FOOT_LOOSE)) {
        now.base = pose_unapply(state->origin, vec3_lerp(feet[0].at.position, feet[1].at.position, 0.5f));
        /* Leaning from feet that stayed with a blocked chest would be a feedback loop. */
        now.base = vec3_sub(now.base, state->guess.held_back);
        now.rooted = 1 - state->guess.striding;
    }
    return now;
}

static tac_vec3 velocity_after(tac_vec3 velocity, tac_vec3 from, tac_vec3 to, const cues *now)
{
    return now->first ? VEC3_ZERO : vec3_lerp(velocity, vec3_scale(vec3_sub(to, from), 1 / now->dt), eased(now, 0.08f));
}

/* A head that sways, ducks or lunges is as fast as one that walks, but it doesn't keep going. */
static void judge_stride(estimate *guess, const cues *now)
{
    float speed = vec3_length(guess->drift);
    /* A walk bobs more slowly than a jump or a squat. */
    float steady = ramp(fabsf(now->velocity.y), 0.9f, 0.4f);
    guess->travelled =
        speed > TRAVEL_SPEED ? guess->travelled + steady * speed * now->dt : guess->travelled * (1 - eased(now, 0.1f));
    guess->travelled = fminf(guess->travelled, now->size.leg);
    float walks = now->gliding ? 1 : ramp(guess->travelled / now->size.leg, STRIDE_FROM, STRIDE_BY);
    guess->striding = move_toward(guess->striding, walks, now->dt / 0.1f);
}

void estimate_aim(holds *all, player *person, float dt)
{
    estimate *guess = &person->state.guess;
    if (person->def->rig != TAC_RIG_FULL || !is_tracked(person->state.head))
        return;
    cues now = read_cues(all, person, dt);
    if (now.first) {
        /* The chest would fly there, through whatever is between. */
        if (guess->blind)
            torso_remove(all, person);
        estimate_remove(all, person);
        guess->spine.hips = now.pivot;
    }
    now.velocity = guess->velocity = velocity_after(guess->velocity, guess->pivot, now.pivot, &now);
    guess->pivot = now.pivot;
    guess->started = true;
    guess->blind = !person->state.head_tracked;

    surfaces_update(&guess->under, &now, guess->spine.hips, guess->pose.variant == TAC_VARIANT_LEDGE);
    if (posture_update(&guess->pose, &now, &guess->under) && !now.first)
        checks_note_change(&guess->health);
    trunk_update(&guess->spine, &now, &guess->pose, &guess->under);
    tac_vec3 centre = guess->spine.centre;
    guess->drift = velocity_after(guess->drift, guess->centre, centre, &now);
    guess->centre = centre;
    judge_stride(guess, &now);

    for (int side = 0; guess->posed && side < 2; side++) {
        if (is_on_feet(&guess->pose))
            shoe_aim(all, &guess->shoes[side], guess->joints[bone_on(side, TAC_BONE_LEFT_FOOT)], dt);
        else
            shoe_remove(all, &guess->shoes[side]);
    }
}

/* ---- After it ---- */

/* The speed at which the right hand gains on the left, for someone who really walks. */
static float swing_arms(player *person, float dt)
{
    estimate *guess = &person->state.guess;
    const player_hand *hands = person->state.hands;
    tac_vec3 line = vec3_sub(hands[TAC_RIGHT].track.wanted.position, hands[TAC_LEFT].track.wanted.position);
    float apart = vec3_dot(line, ahead_of(guess->spine.facing));
    float gain = guess->posed ? (apart - guess->hands_apart) * smoothing(dt, 0.03f) : 0;
    guess->hands_apart = guess->posed ? guess->hands_apart + gain : apart;
    guess->arm_seconds = gain * guess->arm_seconds < 0 ? 0 : guess->arm_seconds + copysignf(dt, gain);
    return gain / dt * vec3_dot(vec3_direction(guess->drift, VEC3_ZERO), ahead_of(guess->spine.facing)) *
           ramp(vec3_length(guess->drift), 0.2f, 0.5f) * guess->striding;
}

/* Someone who isn't on their feet doesn't walk after the stick: they ride. */
static void ride(player *person, float dt)
{
    const locomotion *moving = &person->state.moving;
    tac_vec3 eyes = pose_apply(person->state.origin, person->state.head.position);
    tac_pose after = {eyes, quat_about(VEC3_UP, moving->yaw_rate * dt)};
    if (moving->yaw_rate != 0 || !vec3_equal(moving->velocity, VEC3_ZERO))
        feet_carry(person->state.guess.feet,
                   pose_mul(after, pose_at(vec3_mad(vec3_scale(eyes, -1), moving->velocity, dt))));
}

/* Someone who is first seen with one low hand ahead of the other has the opposite foot ahead. */
static void catch_in_stride(player *person, const proportions *size, tac_pose places[2])
{
    estimate *guess = &person->state.guess;
    float highest = 0;
    for (int side = 0; side < 2; side++) {
        const tracking *track = &person->state.hands[side].track;
        highest = fmaxf(highest, track->tracked ? track->wanted.position.y - guess->under.support : INFINITY);
    }
    if (guess->pose.kind != TAC_POSTURE_STANDING || highest > 0.7f * size->eyes ||
        fabsf(guess->hands_apart) < STRIDE_HANDS)
        return;
    tac_vec3 ahead = quat_rotate(person->state.origin.rotation, ahead_of(guess->spine.facing));
    float half = clamp(0.6f * guess->hands_apart, -0.3f * size->leg, 0.3f * size->leg);
    for (int side = 0; side < 2; side++)
        places[side].position = vec3_mad(places[side].position, ahead, side == TAC_LEFT ? half : -half);
    guess->travelled = size->leg;
    guess->striding = 1;
}

static void move_feet(const holds *all, player *person, const proportions *size, float dt)
{
    player_state *state = &person->state;
    estimate *guess = &state->guess;
    const locomotion *moving = &state->moving;
    bool walks = is_on_feet(&guess->pose);
    gait body = {.engine = all->engine, .size = size, .arm_swing = swing_arms(person, dt), .dt = dt};
    body.arm_seconds = fabsf(guess->arm_seconds);
    if (walks)
        body.velocity =
            level(vec3_mad(moving->velocity, quat_rotate(state->origin.rotation, guess->drift), guess->striding));
    else
        ride(person, dt);
    body.airborne = walks && (moving->fall_speed > 0 || moving->grips[TAC_LEFT].kind != HAUL_NONE ||
                              moving->grips[TAC_RIGHT].kind != HAUL_NONE || !vec3_equal(moving->mantle, VEC3_ZERO));

    stance legs =
        stance_of(&guess->spine, size, &guess->pose, guess->under.support, ramp(vec3_length(body.velocity), 0.3f, 1));
    guess->splay = lerp(guess->splay, legs.splay, guess->posed ? smoothing(dt, 0.2f) : 1);
    body.on_sole = legs.on_sole;
    /* A squat or a landing moves the head about, and not the feet. */
    body.slack = legs.slack * (1 + 0.7f * ramp(fabsf(guess->velocity.y), 0.1f, 0.6f));
    for (int side = 0; side < 2; side++)
        body.hips[side] = guess->joints[bone_on(side, TAC_BONE_LEFT_UPPER_LEG)].position;

    /* The legs stay with a body that something holds back. */
    tac_vec3 held_back =
        level(vec3_sub(vec3_lerp(body.hips[0], body.hips[1], 0.5f), pose_apply(state->origin, guess->spine.hips)));
    for (int side = 0; side < 2; side++) {
        body.places[side] = pose_mul(state->origin, legs.ankles[side]);
        body.places[side].position = vec3_add(body.places[side].position, held_back);
    }
    guess->held_back = quat_unrotate(state->origin.rotation, held_back);
    /* A change of posture moves the places at once, and a loose foot mustn't jump with its own. */
    for (int side = 0; guess->pose.seconds == 0 && side < 2; side++)
        guess->feet[side].offset = vec3_sub(guess->feet[side].at.position, body.places[side].position);
    if (guess->posed) {
        feet_update(guess->feet, &body);
    } else {
        catch_in_stride(person, size, body.places);
        feet_place(guess->feet, &body);
    }

    for (int side = 0; side < 2; side++) {
        tac_pose tracked = person->input.joints[bone_on(side, TAC_BONE_LEFT_FOOT)];
        if (!is_tracked(tracked))
            continue;
        tracked = pose_mul(state->origin, tracked);
        guess->feet[side] = (foot){.at = tracked, .offset = vec3_sub(tracked.position, body.places[side].position)};
    }
}

void estimate_sense(holds *all, player *person, float dt)
{
    estimate *guess = &person->state.guess;
    if (!guess->started || !torso_is_present(&person->state.body))
        return;
    tac_profile profile = player_profile(person);
    proportions size = proportions_of(&profile);
    figure_pose_trunk(person, &size, guess->joints);
    move_feet(all, person, &size, dt);
    figure_pose_limbs(person, &size, dt, guess->joints);
    for (int side = 0; side < 2; side++)
        shoe_sense(all, &guess->shoes[side]);
    guess->posed = true;
    checks_update(all, person, dt);
}

void estimate_carry(holds *all, player *person, tac_pose move)
{
    estimate *guess = &person->state.guess;
    if (!guess->posed)
        return;
    feet_carry(guess->feet, move);
    for (int bone = 0; bone < BONES; bone++)
        guess->joints[bone] = pose_mul(move, guess->joints[bone]);
    for (int side = 0; side < 2; side++)
        shoe_remove(all, &guess->shoes[side]);
}

/* ---- What is shown ---- */

const tac_pose *estimate_joints(const player *person)
{
    return person->state.guess.posed && torso_is_present(&person->state.body) ? person->state.guess.joints : NULL;
}

float estimate_support(const player *person)
{
    return person->state.origin.position.y + person->state.guess.under.support;
}

void estimate_describe(const player *person, tac_estimate_state *state)
{
    const estimate *guess = &person->state.guess;
    *state = (tac_estimate_state){
        /* A saved world may have been edited. */
        .posture = (uint32_t)guess->pose.kind <= TAC_POSTURE_LYING ? guess->pose.kind : TAC_POSTURE_STANDING,
        .variant = (uint32_t)guess->pose.variant <= TAC_VARIANT_SIDE ? guess->pose.variant : TAC_VARIANT_NONE,
        .support = estimate_support(person),
        .planted = {guess->feet[TAC_LEFT].mode == FOOT_PLANTED, guess->feet[TAC_RIGHT].mode == FOOT_PLANTED},
        .tracked = figure_tracked(person),
        .doubtful = checks_doubtful(&guess->health),
    };
}

bool player_get_body(const player *person, skeleton *bones, tac_pose joints[BONES], float *floor)
{
    const tac_pose *posed = estimate_joints(person);
    if (!posed)
        return false;
    figure_skeleton(person, bones);
    memcpy(joints, posed, BONES * sizeof *joints);
    *floor = estimate_support(person);
    return true;
}

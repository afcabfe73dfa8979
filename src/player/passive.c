#include "player/passive.h"

#include "player/heading.h"
#include "player/player.h"

/* Eyes that keep their height this well for this long aren't in a jump. */
#define HELD_WITHIN 0.03f
#define HELD_SECONDS 0.5f

#define LEVEL_GAZE (15 * DEGREES)

/* Someone who seems shorter may be on a chair that the room doesn't know of, so their height never locks. */
#define LOWEST_STANDING 1.4f

/* How far tiptoes may have raised the guess. */
#define TIPTOE 0.12f

/* A hanging wrist is this share of the eye height below the hip joint. */
#define HIP_OVER_WRIST 0.05f

/* The evidence that locks each length. A change of length shows, so each waits until it is sure. */
#define EYES_SECONDS 15.0f
#define WRIST_SECONDS 20.0f
#define KNELT_SECONDS 10.0f

static const field gauge_fields[] = {
    FIELD(gauge, mean, FIELD_FLOATS),
    FIELD(gauge, seconds, FIELD_FLOATS),
    {0},
};

const field passive_fields[] = {
    FIELD_OF(passive, held, gauge, gauge_fields),
    FIELD_OF(passive, eyes, gauge, gauge_fields),
    FIELD_OF(passive, wrist, gauge, gauge_fields),
    FIELD_OF(passive, knelt, gauge, gauge_fields),
    {0},
};

/* The mean of the highest values: one that is `band` above it starts it again, and one that far below is ignored. */
static void gauge_highest(gauge *meter, float value, float band, float dt)
{
    if (value > meter->mean + band)
        meter->seconds = 0;
    if (meter->seconds > 0 && value < meter->mean - band)
        return;
    meter->seconds += dt;
    meter->mean = lerp(meter->mean, value, dt / meter->seconds);
}

static bool measure_eyes(player *person, bool level_gaze, float dt, tac_profile *known)
{
    player_state *state = &person->state;
    passive *seen = &state->learning;
    if (seen->held.mean > state->first_eye_height + HELD_WITHIN && state->guess.under.doubt == 0 &&
        quat_rotate(state->head.rotation, VEC3_FORWARD).y < sinf(LEVEL_GAZE))
        state->first_eye_height = seen->held.mean;
    if (level_gaze && seen->held.mean > fmaxf(state->first_eye_height - TIPTOE, LOWEST_STANDING))
        gauge_highest(&seen->eyes, seen->held.mean, TIPTOE, dt);
    if (seen->eyes.seconds < EYES_SECONDS)
        return false;
    known->eye_height = fminf(seen->eyes.mean, 2.5f);
    return true;
}

static bool measure_hips(player *person, float dt, tac_profile *known)
{
    player_state *state = &person->state;
    gauge *wrist = &state->learning.wrist;
    float eyes = known->eye_height;
    if (fabsf(state->learning.held.mean - eyes) > 2 * HELD_WITHIN)
        return false;
    float lowest = 0;
    for (int side = 0; side < 2; side++) {
        const player_hand *own = &state->hands[side];
        tac_vec3 from_neck = vec3_sub(hand_wrist(own, own->track.wanted), state->guess.pivot);
        if (own->track.tracked && vec3_length(own->track.velocity) < 0.2f &&
            fabsf(vec3_dot(from_neck, ahead_of(state->heading))) < 0.15f && vec3_length(level(from_neck)) < 0.35f)
            lowest = fmaxf(lowest, -from_neck.y - NECK_PIVOT.y);
    }
    /* Outside this range the arm isn't hanging, or a controller has been put down. */
    if (lowest > 0.42f * eyes && lowest < 0.53f * eyes)
        gauge_highest(wrist, lowest, HELD_WITHIN, dt);
    if (wrist->seconds < WRIST_SECONDS)
        return false;
    known->hip_height = eyes - wrist->mean + HIP_OVER_WRIST * eyes;
    return true;
}

static bool measure_shin(passive *seen, float dt, tac_profile *known)
{
    float eyes = known->eye_height;
    gauge_highest(&seen->knelt, seen->held.mean, HELD_WITHIN, dt);
    if (seen->knelt.seconds < KNELT_SECONDS)
        return false;
    /* Nobody's shin is outside this range, but their chair may be. */
    float shin = eyes - seen->knelt.mean + KNEE_RADIUS - ANKLE_SHARE * eyes;
    if (fabsf(shin / eyes - SHIN_SHARE) > 0.035f) {
        seen->knelt = (gauge){0};
        return false;
    }
    known->shin_length = shin;
    return true;
}

bool passive_update(player *person, float dt, tac_profile *known)
{
    player_state *state = &person->state;
    passive *seen = &state->learning;
    float height = state->head.position.y - state->guess.under.support;
    bool watching = state->guess.started && state->head_tracked && state->measuring.step == TAC_CALIBRATION_NONE;
    if (!watching || fabsf(height - seen->held.mean) > HELD_WITHIN)
        seen->held.seconds = 0;
    gauge_highest(&seen->held, height, HELD_WITHIN, dt);
    if (seen->held.seconds < HELD_SECONDS)
        return false;

    bool level_gaze = quat_rotate(state->head.rotation, VEC3_UP).y > cosf(LEVEL_GAZE);
    if (known->eye_height == 0)
        return measure_eyes(person, level_gaze, dt, known);
    if (level_gaze && known->shin_length == 0 && state->guess.pose.kind == TAC_POSTURE_KNEELING)
        return measure_shin(seen, dt, known);
    return level_gaze && known->hip_height == 0 && measure_hips(person, dt, known);
}

#include "player/posture.h"

/* Eye heights, as shares of the standing one. Each pair is the hysteresis between two postures. */
#define CROUCH_BELOW 0.86f
#define STAND_ABOVE 0.9f
#define HEELS_BELOW 0.64f
#define HEELS_UP_TO 0.67f
#define SIT_BELOW 0.505f
#define SIT_UP_TO 0.56f
#define LIE_BELOW 0.27f
#define LIE_UP_TO 0.32f

/* How far from its expected height a kneeling head may be. */
#define KNEEL_MARGIN 0.06f

#define STILL_SPEED 0.25f

/* A wrist this near to the support is on it. */
#define HAND_DOWN 0.16f

const field posture_fields[] = {
    FIELD(posture, kind, FIELD_UINTS),
    FIELD(posture, variant, FIELD_UINTS),
    FIELD(posture, next_kind, FIELD_UINTS),
    FIELD(posture, next_variant, FIELD_UINTS),
    FIELD(posture, next_seconds, FIELD_FLOATS),
    FIELD(posture, seconds, FIELD_FLOATS),
    {0},
};

/* A posture, and how long the cues must suggest it. */
typedef struct verdict {
    tac_posture kind;
    tac_posture_variant variant;
    float seconds;
} verdict;

/* How many of the hands that are in sight are in each place. */
typedef struct hand_places {
    int down, down_ahead, down_behind, hanging, in_lap;
} hand_places;

static hand_places place_hands(const cues *now, float support)
{
    hand_places count = {0};
    for (int side = 0; side < 2; side++) {
        if (!now->seen[side])
            continue;
        tac_vec3 from_neck = vec3_sub(now->wrists[side], now->pivot);
        float ahead = vec3_dot(from_neck, ahead_of(now->heading));
        float aside = fabsf(vec3_dot(from_neck, right_of(now->heading)));
        bool down = now->wrists[side].y - support < HAND_DOWN;
        bool low = -from_neck.y > 0.28f * now->size.eyes;
        count.down += down;
        count.down_ahead += down && ahead > 0.15f;
        count.down_behind += down && ahead < 0.05f;
        count.hanging += low && ahead < 0.2f;
        count.in_lap += low && !down && ahead < 0.33f && aside < 0.25f;
    }
    return count;
}

float kneeling_stature(const proportions *size)
{
    return 1 - (size->shin + size->ankle - KNEE_RADIUS) / size->eyes;
}

tac_vec3 lying_direction(const cues *now, tac_posture_variant variant)
{
    /* A head that is raised from the floor points nowhere, but its ears are still across the body. */
    tac_vec3 by_ears = vec3_cross(VEC3_UP, now->ear);
    float say = variant == TAC_VARIANT_FRONT ? 1 : variant == TAC_VARIANT_BACK ? -1 : 0;
    return vec3_direction(vec3_mad(level(now->crown), by_ears, say), ahead_of(now->heading));
}

static tac_posture_variant way_up(const posture *pose, const cues *now)
{
    bool lay = pose->kind == TAC_POSTURE_LYING;
    if (fabsf(now->ear.y) > (lay && pose->variant == TAC_VARIANT_SIDE ? 0.6f : 0.8f)) {
        /* With a hand on either side of the body, only the head has turned. */
        tac_vec3 face = level(now->gaze);
        float left = vec3_dot(vec3_sub(now->wrists[TAC_LEFT], now->pivot), face);
        float right = vec3_dot(vec3_sub(now->wrists[TAC_RIGHT], now->pivot), face);
        if (!now->seen[TAC_LEFT] || !now->seen[TAC_RIGHT] || fminf(left, right) > -0.15f || fmaxf(left, right) < 0.15f)
            return TAC_VARIANT_SIDE;
        return (right > left) == (now->ear.y < 0) ? TAC_VARIANT_BACK : TAC_VARIANT_FRONT;
    }
    if (fabsf(now->gaze.y) > 0.35f)
        return now->gaze.y > 0 ? TAC_VARIANT_BACK : TAC_VARIANT_FRONT;
    if (lay && pose->variant != TAC_VARIANT_SIDE)
        return pose->variant;
    return pose->kind == TAC_POSTURE_SITTING || now->gaze.y > 0.1f ? TAC_VARIANT_BACK : TAC_VARIANT_FRONT;
}

/* Legs are stretched by someone who props themself on their hands or leans back, and stay as they are after that. */
static verdict sitting_on_floor(const posture *pose, const cues *now, hand_places hands, float seconds)
{
    bool stretched = hands.down_behind > 0 || now->gaze.y > 0.4f || pose->kind == TAC_POSTURE_LYING ||
                     (pose->variant == TAC_VARIANT_STRETCHED);
    return (verdict){TAC_POSTURE_SITTING, stretched ? TAC_VARIANT_STRETCHED : TAC_VARIANT_CROSSED,
                     pose->kind == TAC_POSTURE_SITTING ? 1 : seconds};
}

/* Between lying and kneeling. */
static verdict judge_low(const posture *pose, const cues *now, hand_places hands, float stature)
{
    bool still = vec3_length(now->velocity) < STILL_SPEED;
    bool face_down = now->gaze.y < -0.45f;
    bool lay = pose->kind == TAC_POSTURE_LYING;
    bool sat = pose->kind == TAC_POSTURE_SITTING || (lay && pose->variant != TAC_VARIANT_FRONT);
    bool crawled = pose->kind == TAC_POSTURE_HANDS_AND_KNEES || (lay && !sat);
    bool propped = hands.down == 2 && now->gaze.y < 0.3f &&
                   (face_down || (!sat && (hands.down_ahead == 2 || (stature < 0.42f && now->gaze.y < -0.15f))));
    if (stature < (crawled ? 0.58f : 0.54f) && (propped || (crawled && (hands.down > 0 || stature < 0.45f))))
        return (verdict){TAC_POSTURE_HANDS_AND_KNEES, 0, sat ? 0.8f : 0.25f};
    if (sat && stature < SIT_UP_TO)
        return sitting_on_floor(pose, now, hands, 0.1f);
    if (stature < SIT_BELOW && !face_down && (still || now->gaze.y > 0.2f))
        return sitting_on_floor(pose, now, hands, now->gaze.y > 0.2f && stature < 0.42f ? 0.1f : 0.6f);
    if (is_on_knees(pose))
        return (verdict){face_down && pose->kind == TAC_POSTURE_KNEELING ? TAC_POSTURE_KNEELING : TAC_POSTURE_ON_HEELS,
                         0, 0.25f};
    /* A squat is as high, but needs the arms out for balance. */
    if (stature > SIT_UP_TO && still && !face_down && hands.in_lap == 2 && !now->gliding)
        return (verdict){TAC_POSTURE_ON_HEELS, 0, 2.5f};
    return (verdict){TAC_POSTURE_CROUCHING, 0, 0.1f};
}

static verdict judge(const posture *pose, const cues *now, const surfaces *under)
{
    float stature = stature_above(now, under->support);
    hand_places hands = place_hands(now, under->support);
    if (under->has_seat && !now->gliding)
        return (verdict){TAC_POSTURE_SITTING, TAC_VARIANT_LEDGE, 0.3f};
    if (stature > (pose->kind == TAC_POSTURE_STANDING ? CROUCH_BELOW : STAND_ABOVE))
        return (verdict){TAC_POSTURE_STANDING, 0, 0.05f};
    if (stature < (pose->kind == TAC_POSTURE_LYING ? LIE_UP_TO : LIE_BELOW))
        return (verdict){TAC_POSTURE_LYING, way_up(pose, now), pose->kind == TAC_POSTURE_LYING ? 0.4f : 0.1f};
    if (stature < (pose->kind == TAC_POSTURE_ON_HEELS ? HEELS_UP_TO : HEELS_BELOW))
        return judge_low(pose, now, hands, stature);

    /* A half squat is as high, but nobody holds one for long, nor with their arms hanging. */
    float above_kneeling = stature - kneeling_stature(&now->size);
    if (is_on_knees(pose) && above_kneeling < 1.5f * KNEEL_MARGIN && !now->gliding)
        return (verdict){TAC_POSTURE_KNEELING, 0, 0.25f};
    if (fabsf(above_kneeling) < KNEEL_MARGIN && vec3_length(now->velocity) < STILL_SPEED && !now->gliding &&
        now->gaze.y > -0.6f)
        return (verdict){TAC_POSTURE_KNEELING, 0, hands.hanging > 0 ? 0.7f : 1.5f};
    return (verdict){TAC_POSTURE_CROUCHING, 0, 0.1f};
}

bool posture_update(posture *pose, const cues *now, const surfaces *under)
{
    verdict next = judge(pose, now, under);
    bool steady = next.kind == pose->next_kind && next.variant == pose->next_variant;
    pose->next_kind = next.kind;
    pose->next_variant = next.variant;
    pose->next_seconds = (steady ? pose->next_seconds : 0) + now->dt;
    pose->seconds += now->dt;
    if ((next.kind == pose->kind && next.variant == pose->variant) ||
        (pose->next_seconds < next.seconds && !now->first))
        return false;
    pose->kind = next.kind;
    pose->variant = next.variant;
    pose->seconds = 0;
    return true;
}

#include "player/checks.h"

#include "base/text.h"
#include "physics/measure.h"
#include "player/figure.h"
#include "player/ground.h"
#include "player/player.h"

/* Longer than any jump, or a hand's way back after it was lost. */
#define LASTING_SECONDS 1.5f

/* More than a hand may lead a forearm that is blocked. */
#define LENGTH_TOLERANCE 0.04f
#define FLOOR_TOLERANCE 0.06f

/* Changes of posture fade in this long. Brisk squats keep under the limit, at two changes in 1.2 s. */
#define FLICKER_SECONDS 2.0f
#define MOST_CHANGES 5.0f

static const char *const FINDINGS[CHECKS] = {
    [CHECK_LENGTHS] = "lengths: a hand or a tracked joint is beyond its bone's reach. The profile may be too small.",
    [CHECK_FLOOR] = "floor: part of the body is under its support. The headset's floor may be set too high.",
    [CHECK_FLICKER] = "flicker: the posture keeps changing. The head's tracking may be unsteady.",
    [CHECK_SUPPORT] = "support: the feet don't reach the ground. The eye height or the headset's floor may be too low.",
};

static const field check_fields[] = {
    FIELD(check, seconds, FIELD_FLOATS),
    FIELD(check, raised, FIELD_BOOL),
    FIELD(check, bones, FIELD_UINTS),
    {0},
};

const field checks_fields[] = {
    FIELD_OF(checks, all, check, check_fields),
    FIELD(checks, changes, FIELD_FLOATS),
    {0},
};

void checks_note_change(checks *health)
{
    health->changes++;
}

/* A runtime's skeleton has lengths of its own, so a bone that it gives an end of may be this share off. */
static bone_set wrong_lengths(const player *person)
{
    const float tracked_share = 0.5f;
    const tac_pose *joints = person->state.guess.joints;
    skeleton bones;
    figure_measure(person, &bones);
    bone_set wrong = 0;
    for (bone_set left = bones.present & ~BONE_BIT(TAC_BONE_HIPS); left; left &= left - 1) {
        tac_bone bone = bones_first(left);
        tac_bone parent = skeleton_parent(&bones, bone);
        float length = vec3_length(bones.offsets[bone]);
        int given = is_tracked(person->input.joints[bone]) + is_tracked(person->input.joints[parent]);
        float miss = fabsf(vec3_distance(joints[bone].position, joints[parent].position) - length);
        if (given < 2 && !(miss <= LENGTH_TOLERANCE + (float)given * tracked_share * length))
            wrong |= BONE_BIT(bone) | BONE_BIT(parent);
    }
    /* An arm keeps its length, and so falls short of a hand that is too far. */
    for (int side = 0; side < 2; side++) {
        const player_hand *own = &person->state.hands[side];
        tac_bone wrist = bone_on(side, TAC_BONE_LEFT_HAND);
        if (hand_is_present(own) &&
            vec3_distance(joints[wrist].position, hand_wrist(own, own->hold.state.motion.pose)) > LENGTH_TOLERANCE)
            wrong |= BONE_BIT(wrist) | BONE_BIT(wrist - 1);
    }
    return wrong;
}

/* Hands may reach over an edge, and a foot may be on a lower step. */
static bone_set under_floor(const player *person)
{
    const estimate *guess = &person->state.guess;
    bone_set under = 0;
    for (tac_bone bone = 0; bone < TAC_BONE_RIGHT_TOES + 1; bone++) {
        float depth = FLOOR_TOLERANCE + (bone >= TAC_BONE_LEFT_UPPER_LEG && is_on_feet(&guess->pose) ? STEP_HEIGHT : 0);
        if (guess->joints[bone].position.y < estimate_support(person) - depth)
            under |= BONE_BIT(bone);
    }
    return under & figure_bones();
}

static bone_set lower_body(void)
{
    return (BONE_BIT(TAC_BONE_RIGHT_TOES + 1) - BONE_BIT(TAC_BONE_LEFT_UPPER_LEG)) | BONE_BIT(TAC_BONE_HIPS);
}

/* Whether someone who is said to stand has both feet in the air, with nothing of locomotion's to explain it. */
static bool floats(const player *person)
{
    const estimate *guess = &person->state.guess;
    const locomotion *moving = &person->state.moving;
    for (int side = 0; side < 2; side++)
        if (guess->feet[side].mode != FOOT_LOOSE || moving->grips[side].kind != HAUL_NONE ||
            is_tracked(person->input.joints[bone_on(side, TAC_BONE_LEFT_FOOT)]))
            return false;
    return is_on_feet(&guess->pose) && moving->velocity.y == 0;
}

void checks_update(holds *all, player *person, float dt)
{
    checks *health = &person->state.guess.health;
    health->changes *= 1 - smoothing(dt, FLICKER_SECONDS);
    const bone_set failed[CHECKS] = {
        [CHECK_LENGTHS] = wrong_lengths(person),
        [CHECK_FLOOR] = under_floor(person),
        [CHECK_FLICKER] = health->changes > MOST_CHANGES ? lower_body() : 0,
        [CHECK_SUPPORT] = floats(person) ? lower_body() : 0,
    };
    for (int i = 0; i < CHECKS; i++) {
        check *one = &health->all[i];
        one->seconds = clamp(one->seconds + (failed[i] ? dt : -3 * dt), 0, LASTING_SECONDS);
        if (failed[i]) {
            one->bones[0] = (uint32_t)failed[i];
            one->bones[1] = (uint32_t)(failed[i] >> 32);
        }
        if (!one->raised && one->seconds == LASTING_SECONDS) {
            tac_event *event = events_add_for(all->events, TAC_EVENT_DIAGNOSTIC, player_actor(person, TAC_NO_SIDE));
            text_copy(event->text, sizeof event->text, FINDINGS[i]);
        }
        one->raised = one->seconds == LASTING_SECONDS || (one->raised && one->seconds > 0);
    }
}

bone_set checks_doubtful(const checks *health)
{
    bone_set doubtful = 0;
    for (int i = 0; i < CHECKS; i++)
        if (health->all[i].raised)
            doubtful |= (bone_set)health->all[i].bones[1] << 32 | health->all[i].bones[0];
    return doubtful;
}

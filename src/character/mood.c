#include "character/mood.h"

#include "base/vecmath.h"

#define EASING_SECONDS 0.7f
#define SLOWEST_EASING 0.05f /* each second, so that it arrives */

const field temper_fields[] = {
    FIELD(temper, valence, FIELD_FLOATS),        FIELD(temper, vigour, FIELD_FLOATS),
    FIELD(temper, wanted_valence, FIELD_FLOATS), FIELD(temper, wanted_vigour, FIELD_FLOATS),
    FIELD(temper, breath_lead, FIELD_DOUBLE),    {0},
};

void mood_set(temper *mood, float valence, float energy)
{
    mood->wanted_valence = valence;
    mood->wanted_vigour = 2 * energy - 1;
}

float mood_energy(const temper *mood)
{
    return (mood->vigour + 1) / 2;
}

static float eased(float value, float wanted, float dt)
{
    float step = greater(fabsf(wanted - value) * smoothing(dt, EASING_SECONDS), SLOWEST_EASING * dt);
    return clamp(fabsf(wanted - value) <= step ? wanted : move_toward(value, wanted, step), -1, 1);
}

void mood_update(temper *mood, float dt)
{
    mood->valence = eased(mood->valence, mood->wanted_valence, dt);
    mood->vigour = eased(mood->vigour, mood->wanted_vigour, dt);
    mood->breath_lead += (mood_speed(mood) - 1) * dt;
}

float mood_size(const temper *mood)
{
    return 1 + 0.25f * mood->vigour + 0.1f * mood->valence;
}

float mood_speed(const temper *mood)
{
    return 1 + 0.3f * mood->vigour + 0.05f * mood->valence;
}

/* It begins below an energy of 0.4. */
static float weariness(const temper *mood)
{
    return smoothstep((-mood->vigour - 0.2f) / 0.8f);
}

void mood_bear(const temper *mood, keyframe *bearing)
{
    float weary = weariness(mood), low = greater(-mood->valence, 0),
          bright = greater(mood->vigour + mood->valence, 0) / 2;
    bearing->spine.bend += 12 * weary + 4 * low;
    bearing->head.bend += 11 * weary + 7 * low - 4 * bright;
    bearing->head.lean += 5 * weary;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        bearing->sides[side].shrug -= 4 * weary + 2 * low;
}

void mood_show(const temper *mood, float talking, float shown[EXPRESSIONS])
{
    float other = 0;
    for (tac_expression feeling = 0; feeling < TAC_EXPRESSION_AA; feeling++)
        other = greater(other, shown[feeling]);
    float room = clamp(1 - 2 * other, 0, 1) * (1 - 0.4f * talking);
    float glad = 0.45f * greater(mood->valence, 0) * room, lively = clamp(0.7f + 0.5f * mood->vigour, 0, 1);
    shown[TAC_EXPRESSION_HAPPY] += glad * lively;
    shown[TAC_EXPRESSION_RELAXED] += glad * (1 - lively);
    shown[TAC_EXPRESSION_SAD] += 0.6f * greater(-mood->valence, 0) * room;
    float lids = 0.45f * weariness(mood) * (1 - lesser(shown[TAC_EXPRESSION_SURPRISED], 1));
    shown[TAC_EXPRESSION_BLINK] = greater(shown[TAC_EXPRESSION_BLINK], lids);
}

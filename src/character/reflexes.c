#include "character/reflexes.h"

#include "base/text.h"
#include "character/gestures.h"
#include "character/leeway.h"

/* Between two of a kind. Glances are the commonest, and say the least. */
#define QUIET_SECONDS 5.0f
#define QUIET_GLANCE_SECONDS 10.0f

#define SETTLING_SECONDS 1.2f

/* How far a movement has gone when it can be seen. */
#define SHOWING 0.5f

const field reflexes_fields[] = {
    FIELD(reflexes, showing, FIELD_UINTS),
    FIELD(reflexes, quiet, FIELD_FLOATS),
    FIELD(reflexes, settling_seconds, FIELD_FLOATS),
    {0},
};

/* `text` is NULL while it doesn't show. */
static void note(cast *troupe, character *self, tac_reflex reflex, const char *text)
{
    reflexes *own = &self->state.reacted;
    uint32_t bit = (uint32_t)1 << reflex;
    if (text && !(own->showing & bit) && own->quiet[reflex] <= 0) {
        tac_event *event = cast_add_event(troupe, TAC_EVENT_REFLEX, self);
        event->reflex = reflex;
        text_copy(event->text, sizeof event->text, text);
        own->quiet[reflex] = reflex == TAC_REFLEX_GLANCE ? QUIET_GLANCE_SECONDS : QUIET_SECONDS;
    }
    own->showing = text ? own->showing | bit : own->showing & ~bit;
}

static const char *glancing(const character_state *state)
{
    const response *taken = &state->sense.taken;
    if (state->ridden.player.generation || state->alive.glance_seconds <= 0)
        return NULL;
    if (taken->glancing)
        return taken->at_face ? "You glanced at the face of the person who touched you"
                              : "You glanced at where you were touched";
    return "You glanced at a hand that moved quickly";
}

static bool has_just_settled(character *self, float dt)
{
    character_state *state = &self->state;
    float *left = &state->reacted.settling_seconds;
    bool moved = state->done.pushed || state->done.led || state->done.carried || state->climb.pressed_seconds > 0 ||
                 (state->owner == REGIME_STANDING && state->upright.alarm > SHOWING) ||
                 (state->owner == REGIME_SEATED && seating_is_by_chance(&state->seat));
    bool restless =
        repose_of(self) < REPOSE_PERFORMING || state->handled.gripped || character_mode(self) == TAC_MODE_WALKING;
    bool due = *left > 0;
    *left = moved || (due && restless) ? SETTLING_SECONDS : fmaxf(*left - dt, 0);
    return due && *left <= 0;
}

static const char *mirroring(const life *alive)
{
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        if (alive->arms[side].share > SHOWING && gestures_is_mirroring(&alive->arms[side]))
            return side == TAC_LEFT ? "You raised your left hand to meet the hand that was held up to you"
                                    : "You raised your right hand to meet the hand that was held up to you";
    return NULL;
}

void reflexes_update(cast *troupe, character *self, float dt)
{
    character_state *state = &self->state;
    const response *taken = &state->sense.taken;
    for (int i = 0; i < REFLEXES; i++)
        state->reacted.quiet[i] = fmaxf(state->reacted.quiet[i] - dt, 0);
    const char *soothed = taken->relaxation > SHOWING ? "You relaxed under the gentle touch" : NULL;
    bool hugging = state->done.hugged && state->alive.arms[TAC_LEFT].share > SHOWING &&
                   state->alive.arms[TAC_RIGHT].share > SHOWING;
    note(troupe, self, TAC_REFLEX_STARTLE, taken->startle > 0 ? "You flinched at a sudden touch" : NULL);
    note(troupe, self, TAC_REFLEX_GLANCE, glancing(state));
    note(troupe, self, TAC_REFLEX_SETTLE, has_just_settled(self, dt) ? "You settled again after being moved" : soothed);
    note(troupe, self, TAC_REFLEX_MIRROR, mirroring(&state->alive));
    note(troupe, self, TAC_REFLEX_HUG, hugging ? "You put your arms out to return the hug" : NULL);
}

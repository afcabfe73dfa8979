#include "character/deeds.h"

#include "base/text.h"
#include "character/reactions.h"
#include "touch/flesh.h"

/* A push starts at this force and ends at a third of it, in N. An impulse counts from this change of speed. */
#define PUSH_FORCE 12.0f
#define FAINTEST_IMPULSE 0.05f

#define BLAME_SECONDS 2.0f
#define HUG_GAP_SECONDS 1.0f

const field deeds_fields[] = {
    FIELD(deeds, pushed, FIELD_BOOL),
    FIELD(deeds, led, FIELD_BOOL),
    FIELD(deeds, hugged, FIELD_BOOL),
    FIELD(deeds, carried, FIELD_BOOL),
    FIELD(deeds, knelt, FIELD_BOOL),
    FIELD(deeds, falling, FIELD_BOOL),
    FIELD(deeds, fallen, FIELD_BOOL),
    FIELD(deeds, unhugged, FIELD_FLOATS),
    FIELD(deeds, doer, FIELD_TEXT),
    FIELD(deeds, doer_seconds, FIELD_FLOATS),
    {0},
};

static void tell(const cast *troupe, character *self, deed what, const char *name, tac_region region)
{
    feeling_tell(&self->state.sense, character_feeler(troupe, self), what, name, region);
}

/* Whether something has just become so. */
static bool begins(bool *flag, bool now)
{
    bool was = *flag;
    *flag = now;
    return now && !was;
}

/* The firmest of players' touches, or of just their grabs. NULL if there is none. */
static const skin_touch *firmest(const feeling *sense, bool held)
{
    const skin_touch *best = NULL;
    for (const skin_touch *next = sense->touches; next < sense->touches + TAC_MAX_TOUCHES; next++)
        if (identity_player(next->who).generation && (next->grabbed || !held) && (!best || next->force > best->force))
            best = next;
    return best;
}

/* A hand that only rests on them isn't to blame for a fall. */
static void note_doer(character_state *state, float dt)
{
    deeds *done = &state->done;
    const skin_touch *by = firmest(&state->sense, state->owner == REGIME_CARRIED);
    done->doer_seconds = fmaxf(done->doer_seconds - dt, 0);
    if (by && (by->force > FIRM_PRESS / 4 || state->owner == REGIME_CARRIED)) {
        text_copy(done->doer, sizeof done->doer, by->name);
        done->doer_seconds = BLAME_SECONDS;
    } else if (done->doer_seconds == 0) {
        done->doer[0] = '\0';
    }
}

static void note_hug(const cast *troupe, character *self, float dt)
{
    deeds *done = &self->state.done;
    const char *name = NULL;
    for (size_t i = 0; i < self->contacts.count && !name; i++) {
        const toucher *source = &self->contacts.touchers[self->contacts.contacts[i].toucher];
        name = source->hugging ? source->name : NULL;
    }
    done->unhugged = name ? 0 : fminf(done->unhugged + dt, HUG_GAP_SECONDS);
    if (begins(&done->hugged, name || (done->hugged && done->unhugged < HUG_GAP_SECONDS)))
        tell(troupe, self, DEED_HUGGED, name, 0);
}

static void note_hands(const cast *troupe, character *self)
{
    const character_state *state = &self->state;
    deeds *done = &self->state.done;
    bool afoot = state->owner == REGIME_STANDING;
    const skin_touch *by = firmest(&state->sense, false), *held = firmest(&state->sense, true);
    bool pushed = by && vec3_length(state->handled.push) > (done->pushed ? PUSH_FORCE / 3 : PUSH_FORCE);
    if (begins(&done->pushed, pushed) && by && state->owner != REGIME_FALLING)
        tell(troupe, self, DEED_PUSHED, by->name, 0);
    if (begins(&done->led, held && afoot && (done->led || state->upright.task.led_seconds > 0)) && held)
        tell(troupe, self, DEED_LED, held->name, held->now.region);

    const ladder *climb = &state->climb;
    bool sinking = state->owner == REGIME_LADDER && climb->from < climb->to && climb->to <= TAC_RUNG_KNEELING;
    bool pressed = sinking && by && state->handled.latched >= FIRM_PRESS / 2;
    if (begins(&done->knelt, pressed || (done->knelt && !afoot)) && by)
        tell(troupe, self, DEED_PRESSED_TO_KNEES, by->name, 0);
}

static void note_regime(const cast *troupe, character *self)
{
    deeds *done = &self->state.done;
    regime owner = self->state.owner;
    bool was_carried = done->carried;
    if (begins(&done->carried, owner == REGIME_CARRIED))
        tell(troupe, self, DEED_CARRIED, done->doer, 0);
    if (begins(&done->falling, owner == REGIME_FALLING))
        tell(troupe, self, was_carried ? DEED_DROPPED : DEED_FELL, done->doer, 0);
    else if (was_carried && !done->carried)
        tell(troupe, self, DEED_PUT_DOWN, done->doer, 0);
    if (done->fallen && owner == REGIME_STANDING)
        tell(troupe, self, DEED_GOT_UP, NULL, 0);
    done->fallen = done->falling || (done->fallen && owner == REGIME_LADDER);
}

void deeds_update(const cast *troupe, character *self, float dt)
{
    note_doer(&self->state, dt);
    note_hug(troupe, self, dt);
    note_hands(troupe, self);
    note_regime(troupe, self);
}

void deeds_note_impulse(const cast *troupe, character *self, float speed)
{
    if (speed < FAINTEST_IMPULSE)
        return;
    self->state.done.doer[0] = '\0';
    tell(troupe, self, DEED_PUSHED, NULL, 0);
}

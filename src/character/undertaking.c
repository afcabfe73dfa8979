#include "character/undertaking.h"

#include "base/text.h"
#include "character/cast.h"

#include <string.h>

/* Their waist takes up this much of a turn. */
#define FACING (20 * DEGREES)
#define LONGEST_TURN 12.0f

const field action_label_fields[] = {
    FIELD(action_label, action, FIELD_TEXT),
    FIELD(action_label, target, FIELD_TEXT),
    {0},
};

const field undertaking_fields[] = {
    FIELD_OF(undertaking, label, action_label, action_label_fields),
    FIELD(undertaking, kind, FIELD_UINTS),
    FIELD(undertaking, posture, FIELD_UINTS),
    FIELD(undertaking, heading, FIELD_FLOATS),
    FIELD(undertaking, seconds, FIELD_FLOATS),
    {0},
};

/* ---- Events ---- */

action_label action_label_of(const char *action, const char *target)
{
    action_label label = {0};
    text_copy(label.action, sizeof label.action, action);
    text_copy(label.target, sizeof label.target, target);
    return label;
}

static tac_event *tell(cast *troupe, const character *self, tac_event_type type, const action_label *label)
{
    tac_event *event = cast_add_event(troupe, type, self);
    text_copy(event->action, sizeof event->action, label->action);
    text_copy(event->target, sizeof event->target, label->target);
    return event;
}

void action_tell_began(cast *troupe, const character *self, const action_label *label)
{
    tell(troupe, self, TAC_EVENT_ACTION_BEGAN, label);
}

void action_tell_ended(cast *troupe, const character *self, const action_label *label, tac_outcome outcome,
                       const char *why)
{
    tac_event *event = tell(troupe, self, TAC_EVENT_ACTION_ENDED, label);
    event->outcome = outcome;
    text_copy(event->text, sizeof event->text, why);
}

/* ---- Following one ---- */

/* The posture on the floor that they are bound for, here or at the end of a walk. */
static tac_rung posture_in_view(const character_state *state)
{
    return state->seat.order.posture != TAC_RUNG_STANDING ? state->seat.order.posture : state->climb.goal;
}

void undertaking_begin(cast *troupe, character *self, action_label label)
{
    character_state *state = &self->state;
    undertaking made = {label, UNDERTAKING_POSTURE, posture_in_view(state), state->upright.task.heading, 0};
    if (state->seat.order.goal != SEAT_NONE)
        made.kind = UNDERTAKING_SEAT;
    else if (made.posture == TAC_RUNG_STANDING && journey_is_going(self))
        made.kind = UNDERTAKING_WALK;
    else if (strcmp(label.action, tac_gesture_name(TAC_GESTURE_TURN_TO)) == 0)
        made.kind = UNDERTAKING_TURN;
    state->doing = made;
    action_tell_began(troupe, self, &label);
}

void undertaking_end(cast *troupe, character *self, tac_outcome outcome, const char *why)
{
    undertaking *doing = &self->state.doing;
    if (doing->kind != UNDERTAKING_NONE)
        action_tell_ended(troupe, self, &doing->label, outcome, why);
    *doing = (undertaking){0};
}

const char *undertaking_hindrance(const character *self)
{
    const character_state *state = &self->state;
    if (state->owner == REGIME_FALLING)
        return "they fell";
    if (state->owner == REGIME_CARRIED)
        return "they were picked up";
    if (state->handled.gripped || state->climb.pressed)
        return "someone's hands took them elsewhere";
    return "they were moved";
}

static bool is_on_feet(const character_state *state)
{
    return state->owner == REGIME_STANDING || state->owner == REGIME_PERFORMING;
}

static bool is_done(const character *self)
{
    const character_state *state = &self->state;
    const undertaking *doing = &state->doing;
    const ladder *climb = &state->climb;
    switch (doing->kind) {
    case UNDERTAKING_WALK:
        return state->upright.task.trip.status == JOURNEY_ARRIVED;
    case UNDERTAKING_TURN:
        return is_on_feet(state) && state->upright.walk.phase == FEET_STILL &&
               fabsf(angle_wrap(quat_heading(state->joints[TAC_BONE_CHEST].rotation) - doing->heading)) < FACING;
    case UNDERTAKING_SEAT:
        return seating_is_at_rest(self);
    default:
        if (doing->posture == TAC_RUNG_STANDING)
            return is_on_feet(state);
        return state->owner == REGIME_LADDER && climb->goal == doing->posture && climb->from == doing->posture &&
               climb->to == doing->posture && climb->gathering <= 0;
    }
}

static bool is_called_off(const character *self)
{
    const character_state *state = &self->state;
    const undertaking *doing = &state->doing;
    if (doing->kind == UNDERTAKING_WALK)
        return !journey_is_going(self);
    if (doing->kind == UNDERTAKING_SEAT)
        return state->seat.order.goal == SEAT_NONE;
    return posture_in_view(state) != doing->posture || state->seat.order.goal != SEAT_NONE ||
           state->owner == REGIME_CARRIED || (doing->kind == UNDERTAKING_TURN && doing->seconds > LONGEST_TURN);
}

void undertaking_update(cast *troupe, character *self, float dt)
{
    character_state *state = &self->state;
    if (state->doing.kind == UNDERTAKING_NONE)
        return;
    state->doing.seconds += dt;
    /* Standing up, or a fall, leaves them facing as they are. */
    if (state->doing.kind == UNDERTAKING_TURN && state->upright.task.led_seconds <= 0)
        state->upright.task.heading = state->doing.heading;
    if (is_done(self))
        undertaking_end(troupe, self, TAC_OUTCOME_DONE, NULL);
    else if (is_called_off(self) || (state->doing.kind == UNDERTAKING_TURN && state->upright.task.led_seconds > 0))
        undertaking_end(troupe, self, TAC_OUTCOME_FAILED, undertaking_hindrance(self));
}

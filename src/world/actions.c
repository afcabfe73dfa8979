/* What each `act` command's action does. */
#include "base/error.h"
#include "character/conduct.h"
#include "character/gesture_choice.h"
#include "character/leeway.h"
#include "character/seat_errand.h"
#include "import/rows.h"
#include "world/going.h"
#include "world/seat_actions.h"

#include <string.h>

static const struct {
    const char *name;
    rung goal;
} POSTURE_ACTIONS[] = {
    {"half_kneel", TAC_RUNG_HALF_KNEELING},
    {"kneel", TAC_RUNG_KNEELING},
    {"hands_and_knees", TAC_RUNG_HANDS_AND_KNEES},
    {"lie_prone", TAC_RUNG_PRONE},
    {"sit_on_heels", TAC_RUNG_ON_HEELS},
    {"lean_on_arms", TAC_RUNG_ON_ARMS},
    {"lean_on_elbows", TAC_RUNG_ON_ELBOWS},
    {"lie_down", TAC_RUNG_SUPINE},
    {"sit_on_floor", TAC_RUNG_SITTING},
};

static bool take_posture(cast *troupe, character *self, rung goal, tac_error *error)
{
    if (self->state.owner == REGIME_CARRIED)
        return error_set(error, TAC_ERROR_INVALID, "%s is being carried", self->def->name);
    return seat_errand_go_down(troupe, self, goal, error);
}

static void rest(character *self)
{
    acting_stop_pointing(self);
    journey_end(self);
    seating_halt(self);
    limbs_relax(&self->state.posable, false);
}

static bool carry_out(simulation *sim, character *self, const tac_command *command, tac_error *error)
{
    const char *action = command->action;
    for (size_t i = 0; i < COUNT_OF(POSTURE_ACTIONS); i++)
        if (strcmp(action, POSTURE_ACTIONS[i].name) == 0)
            return take_posture(&sim->troupe, self, POSTURE_ACTIONS[i].goal, error);
    if (is_seat_action(action))
        return simulation_seat(sim, self, command, error);
    if (going_has_action(action))
        return going_act(sim, self, command, error);
    if (strcmp(action, "point_to") == 0)
        return acting_point_to(self, command->target, error);
    if (strcmp(action, "save_pose") == 0)
        return limbs_save(&self->state.posable, command->target, error);
    if (strcmp(action, "strike_pose") == 0)
        return limbs_strike(&self->state.posable, command->target, error);
    if (strcmp(action, "get_up") == 0)
        seat_errand_take_posture(self, TAC_RUNG_STANDING);
    else if (strcmp(action, "rest") != 0)
        return error_set(error, TAC_ERROR_UNSUPPORTED, "there is no action \"%s\"", action);
    rest(self);
    return true;
}

static bool make_gesture(simulation *sim, character *self, const tac_command *command, tac_gesture kind,
                         tac_error *error)
{
    gesture_wish wish = {kind, TAC_NO_SIDE, command->target, command->seconds, .player = {0}};
    if (kind == TAC_GESTURE_TURN_TO && !going_find_sight(sim, self, command, &wish.place, &wish.player, error))
        return false;
    bool sided = kind != TAC_GESTURE_TURN_TO && kind != TAC_GESTURE_NOD && kind != TAC_GESTURE_SHAKE_HEAD;
    if (sided && (command->target || command->place)) {
        wish.side = names_find(NAMES("left", "right"), command->target);
        /* A hand is raised or waved to whoever they are looking at, so a player's name only leaves the side open. */
        if (wish.side == TAC_NO_SIDE && !(command->target && slots_find(&sim->people.all, command->target)))
            return error_set(error, TAC_ERROR_INVALID, "the \"target\" of \"%s\" is a side: \"left\" or \"right\"",
                             command->action);
    }
    return gesture_make(&sim->troupe, self, &wish, error);
}

/* Someone who is on their feet, or between postures, turns by stepping. */
static bool is_gesture(const character *self, const char *action, tac_gesture *kind)
{
    for (*kind = 0; *kind < TAC_GESTURE_POINT_TO; ++*kind)
        if (strcmp(action, tac_gesture_name(*kind)) == 0)
            return *kind != TAC_GESTURE_TURN_TO || repose_of(self) > REPOSE_AFOOT;
    return false;
}

static void end_what_it_replaces(cast *troupe, character *self, const char *action)
{
    if (strcmp(action, "point_to") == 0) {
        gesturing_stop(troupe, self, SLOT_LEFT_ARM);
        gesturing_stop(troupe, self, SLOT_RIGHT_ARM);
        gesturing_stop(troupe, self, SLOT_ANIMATION);
    } else if (strcmp(action, "save_pose") != 0) {
        gesturing_stop_all(troupe, self);
        if (strcmp(action, "strike_pose") != 0)
            undertaking_end(troupe, self, TAC_OUTCOME_REPLACED, WHY_REPLACED);
    }
}

bool simulation_act(simulation *sim, character *self, const tac_command *command, tac_error *error)
{
    tac_gesture kind;
    if (is_gesture(self, command->action, &kind))
        return make_gesture(sim, self, command, kind, error);
    if (!carry_out(sim, self, command, error))
        return false;
    action_label label = action_label_of(command->action, command->target);
    end_what_it_replaces(&sim->troupe, self, label.action);
    if (names_find(NAMES("point_to", "save_pose", "strike_pose", "rest", "place"), label.action) < 0) {
        undertaking_begin(&sim->troupe, self, label);
    } else {
        action_tell_began(&sim->troupe, self, &label);
        action_tell_ended(&sim->troupe, self, &label, TAC_OUTCOME_DONE, NULL);
    }
    return true;
}

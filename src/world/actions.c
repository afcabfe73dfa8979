/* What each `act` command's action does. */
#include "base/error.h"
#include "character/conduct.h"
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
    if (self->state.act.finger.on)
        acting_ease(self);
    self->state.act.finger.on = false;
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

bool simulation_act(simulation *sim, character *self, const tac_command *command, tac_error *error)
{
    if (!carry_out(sim, self, command, error))
        return false;
    action_label label = action_label_of(command->action, command->target);
    bool of_limbs = names_find(NAMES("point_to", "save_pose", "strike_pose"), label.action) >= 0;
    if (!of_limbs)
        undertaking_end(&sim->troupe, self, TAC_OUTCOME_REPLACED, "they were given something else to do");
    if (of_limbs || names_find(NAMES("rest", "place"), label.action) >= 0) {
        action_tell_began(&sim->troupe, self, &label);
        action_tell_ended(&sim->troupe, self, &label, TAC_OUTCOME_DONE, NULL);
    } else {
        undertaking_begin(&sim->troupe, self, label);
    }
    return true;
}

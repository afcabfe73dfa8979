/* What each `act` command's action does. */
#include "base/error.h"
#include "character/conduct.h"
#include "player/carry.h"
#include "world/simulation.h"

#include <string.h>

/* They stop this far from a player whom they walk to. */
#define PERSONAL_SPACE 0.9f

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

static bool take_posture(character *self, rung goal, tac_error *error)
{
    if (self->state.owner == REGIME_CARRIED)
        return error_set(error, TAC_ERROR_INVALID, "%s is being carried", self->def->name);
    ladder_ask(&self->state.climb, goal);
    self->state.upright.task.going = false;
    return true;
}

static void rest(character *self)
{
    if (self->state.act.finger.on)
        acting_ease(self);
    self->state.act.finger.on = false;
    self->state.upright.task.going = false;
    limbs_relax(&self->state.posable, false);
}

/* A point, or where a player is. */
static bool find_place(simulation *sim, const tac_command *command, tac_vec3 *place, tac_error *error)
{
    if (command->place) {
        *place = *command->place;
        return true;
    }
    const player *person = command->target ? slots_find(&sim->people.all, command->target) : NULL;
    if (!person || !is_tracked(person->state.head))
        return error_set(error, TAC_ERROR_NOT_FOUND,
                         "\"%s\" needs a \"target\": a point, or a player whose head is tracked", command->action);
    *place = player_feet(person);
    return true;
}

static bool go(simulation *sim, character *self, const tac_command *command, tac_error *error)
{
    tac_vec3 place = VEC3_ZERO;
    errand *task = &self->state.upright.task;
    if (!find_place(sim, command, &place, error))
        return false;
    if (strcmp(command->action, "place") == 0) {
        conduct_place(&sim->troupe, self, (tac_pose){place, character_heading(self)});
        return true;
    }
    if (!take_posture(self, TAC_RUNG_STANDING, error))
        return false;
    tac_vec3 off = level(vec3_sub(place, self->state.joints[TAC_BONE_HIPS].position));
    if (strcmp(command->action, "walk_to") == 0)
        errand_go(task, place, command->place ? 0 : PERSONAL_SPACE);
    else if (vec3_length(off) > 0.01f)
        task->heading = yaw_toward(off);
    return true;
}

bool simulation_act(simulation *sim, character *self, const tac_command *command, tac_error *error)
{
    const char *action = command->action;
    for (size_t i = 0; i < COUNT_OF(POSTURE_ACTIONS); i++)
        if (strcmp(action, POSTURE_ACTIONS[i].name) == 0)
            return take_posture(self, POSTURE_ACTIONS[i].goal, error);
    if (strcmp(action, "walk_to") == 0 || strcmp(action, "turn_to") == 0 || strcmp(action, "place") == 0)
        return go(sim, self, command, error);
    if (strcmp(action, "point_to") == 0)
        return acting_point_to(self, command->target, error);
    if (strcmp(action, "save_pose") == 0)
        return limbs_save(&self->state.posable, command->target, error);
    if (strcmp(action, "strike_pose") == 0)
        return limbs_strike(&self->state.posable, command->target, error);
    if (strcmp(action, "get_up") == 0)
        ladder_ask(&self->state.climb, TAC_RUNG_STANDING);
    else if (strcmp(action, "rest") != 0)
        return error_set(error, TAC_ERROR_UNSUPPORTED, "there is no action \"%s\"", action);
    rest(self);
    return true;
}

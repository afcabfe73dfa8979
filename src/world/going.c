/* The actions that send a character somewhere. */
#include "world/going.h"

#include "base/error.h"
#include "character/conduct.h"
#include "player/carry.h"
#include "world/moving_in.h"

#include <string.h>

/* A point that is short of room means the nearest that has some, within this. */
#define NEAR_ENOUGH 0.35f

/* A body that is walked to is stopped short of by its size, and this much. */
#define BESIDE_BODY 1.0f

static const char *const ACTIONS[] = {"walk_to", "turn_to", "place", "follow", "go_outside", "come_in"};

bool going_has_action(const char *action)
{
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++)
        if (strcmp(action, ACTIONS[i]) == 0)
            return true;
    return false;
}

/* By its id, or the nearest with that label. */
static const tac_surface *find_surface(const simulation *sim, const character *self, const char *name)
{
    const tac_room *room = sim->def.room;
    const tac_surface *found = room ? tac_room_find(room, name) : NULL;
    if (found || !room)
        return found;
    const tac_room_info *info = tac_room_get_info(room);
    tac_vec3 hips = self->state.joints[TAC_BONE_HIPS].position;
    for (size_t i = 0; i < info->surface_count; i++) {
        const tac_surface *piece = info->surfaces[i];
        if (strcmp(tac_label_name(piece->label), name) == 0 &&
            (!found || level_distance(piece->pose.position, hips) < level_distance(found->pose.position, hips)))
            found = piece;
    }
    return found;
}

/* A point, a player, a surface or a body. `piece` is set for a surface. */
static bool find_target(simulation *sim, const character *self, const tac_command *command, destination *to,
                        const tac_surface **piece, tac_error *error)
{
    const char *name = command->target;
    if (command->place) {
        *to = (destination){.place = *command->place, .enough = fmaxf(NEAR_ENOUGH, 1.3f * self->build.bulk.shoulders)};
        return true;
    }
    const player *person = name ? slots_find(&sim->people.all, name) : NULL;
    const prop *item = name ? slots_find(&sim->scenery.all, name) : NULL;
    *piece = name && !person ? find_surface(sim, self, name) : NULL;
    if (person && is_tracked(person->state.head)) {
        *to = (destination){.place = player_feet(person), .player = person->state.id};
    } else if (*piece) {
        *to = (destination){.place = level((*piece)->pose.position)};
    } else if (item) {
        *to = (destination){.place = prop_centre(item), .enough = fminf(item->mass.radius, 4) + BESIDE_BODY};
        to->place.y = self->state.root.position.y;
    } else if (name && !person) {
        return error_set(error, TAC_ERROR_NOT_FOUND, "there is no player, surface or body named \"%s\"", name);
    } else {
        return error_set(error, TAC_ERROR_NOT_FOUND,
                         "\"%s\" needs a \"target\": a point, a surface, or a player whose head is tracked",
                         command->action);
    }
    return true;
}

bool going_find_sight(simulation *sim, const character *self, const tac_command *command, tac_vec3 *place,
                      tac_player *who, tac_error *error)
{
    destination to = {0};
    const tac_surface *piece = NULL;
    if (!find_target(sim, self, command, &to, &piece, error))
        return false;
    *place = vec3(to.place.x, character_eyes(self).position.y, to.place.z);
    *who = to.player;
    return true;
}

const player *going_find_player(simulation *sim, const character *self, const tac_command *command, tac_error *error)
{
    const player *found = command->target ? simulation_find_player(sim, command->target, error) : NULL;
    if (command->target && !found)
        return NULL;
    tac_vec3 hips = self->state.joints[TAC_BONE_HIPS].position;
    FOR_EACH_PLAYER(person, &sim->people)
        if (!command->target && !command->place && is_tracked(person->state.head) &&
            (!found || level_distance(player_feet(person), hips) < level_distance(player_feet(found), hips)))
            found = person;
    if (found && is_tracked(found->state.head))
        return found;
    error_set(error, TAC_ERROR_NOT_FOUND, "\"%s\" needs a \"target\": a player whose head is tracked", command->action);
    return NULL;
}

static bool find_leader(simulation *sim, const character *self, const tac_command *command, destination *to,
                        tac_error *error)
{
    const player *leader = going_find_player(sim, self, command, error);
    if (leader)
        *to = (destination){.place = player_feet(leader), .player = leader->state.id, .follows = true};
    return leader != NULL;
}

static bool find_destination(simulation *sim, const character *self, const tac_command *command, destination *to,
                             tac_error *error)
{
    const tac_surface *piece = NULL;
    if (strcmp(command->action, "follow") == 0)
        return find_leader(sim, self, command, to, error);
    if (strcmp(command->action, "walk_to") != 0)
        return journey_choose_past_door(&sim->troupe, self, strcmp(command->action, "go_outside") == 0, to, error);
    return find_target(sim, self, command, to, &piece, error) &&
           (!piece || journey_choose_beside(&sim->troupe, self, piece, to, error));
}

static bool stand_at(simulation *sim, character *self, const tac_command *command, tac_error *error)
{
    destination to = {0};
    const tac_surface *piece = NULL;
    if (!find_target(sim, self, command, &to, &piece, error) ||
        (piece && !journey_choose_beside(&sim->troupe, self, piece, &to, error)))
        return false;
    conduct_place(&sim->troupe, self,
                  (tac_pose){to.place, to.faces ? quat_about(VEC3_UP, to.heading) : character_heading(self)});
    return true;
}

static bool turn(simulation *sim, character *self, const tac_command *command, tac_error *error)
{
    destination to = {0};
    const tac_surface *piece = NULL;
    if (!find_target(sim, self, command, &to, &piece, error))
        return false;
    journey_end(self);
    tac_vec3 off = level(vec3_sub(to.place, self->state.joints[TAC_BONE_HIPS].position));
    if (vec3_length(off) > 0.01f)
        self->state.upright.task.heading = yaw_toward(off);
    return true;
}

bool going_act(simulation *sim, character *self, const tac_command *command, tac_error *error)
{
    destination to = {0};
    simulation_follow_cuts(sim);
    if (strcmp(command->action, "place") == 0)
        return stand_at(sim, self, command, error);
    if (self->state.owner == REGIME_CARRIED)
        return error_set(error, TAC_ERROR_INVALID, "%s is being carried", self->def->name);
    if (strcmp(command->action, "turn_to") == 0
            ? !turn(sim, self, command, error)
            : !find_destination(sim, self, command, &to, error) || !journey_begin(&sim->troupe, self, to, error))
        return false;
    ladder_ask(&self->state.climb, TAC_RUNG_STANDING);
    seating_leave(&self->state.seat);
    return true;
}

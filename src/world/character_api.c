/* The public calls on characters. */
#include "base/error.h"
#include "base/sized.h"
#include "base/text.h"
#include "character/starting.h"
#include "import/defs.h"
#include "import/tables.h"
#include "world/world.h"

#include <string.h>

/* Limbs faster than this, in m/s, are moving. */
#define STIRRING 0.08f

const char *tac_mode_name(tac_mode mode)
{
    static const char *const names[] = {"standing", "walking", "floor",      "lying", "carried",
                                        "falling",  "down",    "getting_up", "seated"};
    return (size_t)mode < COUNT_OF(names) ? names[mode] : "unknown";
}

const char *tac_rung_name(tac_rung which)
{
    return (size_t)which < RUNGS ? RUNG_NAMES[which] : "unknown";
}

static tac_character handle_of(const character *self)
{
    return self ? self->state.id : (tac_character){0};
}

tac_character tac_character_create(tac_world *world, const tac_character_def *def, tac_error *error)
{
    bool made = world_do(world, (tac_command){.kind = TAC_COMMAND_ADD_CHARACTER, .character_def = def}, error);
    return made ? tac_character_find(world, def->name) : handle_of(NULL);
}

bool tac_character_destroy(tac_world *world, tac_character id)
{
    const character *self = cast_get(&world->sim->troupe, id);
    return self &&
           world_do(world, (tac_command){.kind = TAC_COMMAND_REMOVE_CHARACTER, .character = self->def->name}, NULL);
}

tac_character tac_character_find(const tac_world *world, const char *name)
{
    return handle_of(slots_find(&world->sim->troupe.all, name));
}

tac_character tac_character_next(const tac_world *world, tac_character after)
{
    return handle_of(slots_first_from(&world->sim->troupe.all, after.generation ? (size_t)after.index + 1 : 0));
}

const tac_character_def *tac_character_get_def(const tac_world *world, tac_character id)
{
    const character *self = cast_get(&world->sim->troupe, id);
    return self ? self->def : NULL;
}

tac_character_def *tac_character_describe(const tac_world *world, tac_character id, tac_error *error)
{
    const character *self = cast_get(&world->sim->troupe, id);
    if (!self) {
        error_set(error, TAC_ERROR_NOT_FOUND, "there is no such character");
        return NULL;
    }
    starting_def start;
    starting_describe(&world->sim->troupe, self, &start);
    return character_def_copy(&start.def, error);
}

void tac_character_def_destroy(tac_character_def *def)
{
    character_def_free(def);
}

bool tac_character_get_state(const tac_world *world, tac_character id, tac_character_state *state)
{
    const character *self = cast_get(&world->sim->troupe, id);
    if (!self)
        return false;
    tac_character_state whole = {
        .mode = character_mode(self),
        .mass = character_mass(self),
        .eyes = character_eyes(self),
        .playing = self->def->clip != NULL,
        .moving = self->state.activity > STIRRING,
        .speaking = self->state.lips.track.count > 0 || face_is_speaking(&self->state.look),
        .stasis = self->state.stasis,
        .posture = self->state.climb.from,
        .hold_mode = self->state.posable.hold_mode,
        .centre = ragdoll_centre(&self->state.doll, &self->build),
        .velocity = ragdoll_velocity(&self->state.doll, &self->build),
        .joint_gap = ragdoll_gap(&self->state.doll, &self->build, self->def->avatar),
        .gestures = gesturing_kinds(self),
        .valence = self->state.mood.valence,
        .energy = mood_energy(&self->state.mood),
    };
    text_copy(whole.action, sizeof whole.action, self->state.doing.label.action);
    text_copy(whole.target, sizeof whole.target, self->state.doing.label.target);
    if (whole.gestures & TAC_GESTURE_BIT(TAC_GESTURE_ANIMATE))
        text_copy(whole.animation, sizeof whole.animation, self->state.moves.runs[SLOT_ANIMATION].label.target);
    if (seating_surface(self))
        text_copy(whole.surface, sizeof whole.surface, seating_surface(self));
    return sized_write(state, &whole, sizeof whole);
}

const char *tac_character_get_pose_name(const tac_world *world, tac_character id, size_t index)
{
    const character *self = cast_get(&world->sim->troupe, id);
    if (!self || index >= TAC_MAX_SAVED_POSES)
        return NULL;
    const char *name = (const char *)self->state.posable.saved[index].name;
    /* A restored save may hold any bytes. */
    return name[0] && memchr(name, 0, TAC_NAME_SIZE) ? name : NULL;
}

bool tac_character_get_balance(const tac_world *world, tac_character id, tac_balance *balance)
{
    const character *self = cast_get(&world->sim->troupe, id);
    if (!self || self->state.owner != REGIME_STANDING)
        return false;
    const footwork *walk = &self->state.upright.walk;
    const ragdoll *doll = &self->state.doll;
    pendulum mass = {level(ragdoll_centre(doll, &self->build)), level(ragdoll_velocity(doll, &self->build))};
    tac_balance whole = {
        .capture = vec3_mad(capture_point(&self->model, mass), VEC3_UP, self->state.root.position.y),
        .pressure = vec3_mad(walk->pressure, VEC3_UP, self->state.root.position.y),
        .upright_torque = self->state.upright.torque,
    };
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        whole.planted[side] = !footwork_is_swinging(walk, side);
        footing stood = whole.planted[side] ? walk->feet[side] : walk->aim;
        sole_corners(&self->model, stood, 0, whole.soles[side]);
        for (int i = 0; i < 4; i++)
            whole.soles[side][i].y = stood.place.y;
    }
    return sized_write(balance, &whole, sizeof whole);
}

bool tac_character_get_joint(const tac_world *world, tac_character id, tac_bone bone, tac_pose *pose)
{
    const character *self = cast_get(&world->sim->troupe, id);
    if (!self || !skeleton_has(character_bones(self), bone))
        return false;
    *pose = self->state.joints[bone];
    return true;
}

float tac_character_get_expression(const tac_world *world, tac_character id, tac_expression expression)
{
    const character *self = cast_get(&world->sim->troupe, id);
    return self && tac_expression_name(expression) ? self->state.look.shown[expression] : 0;
}

bool tac_character_probe(const tac_world *world, tac_character id, tac_vec3 point, tac_skin_hit *hit)
{
    const character *self = cast_get(&world->sim->troupe, id);
    if (!self || !vec3_is_finite(point))
        return false;
    tac_skin_hit whole = skin_probe(self->def->avatar->field, self->state.joints, point);
    return sized_write(hit, &whole, sizeof whole);
}

bool tac_character_probe_many(const tac_world *world, tac_character id, const tac_vec3 *points, size_t count,
                              tac_skin_hit *hits)
{
    const character *self = cast_get(&world->sim->troupe, id);
    if (!self || (count && (!points || !hits || hits->struct_size < sizeof hits->struct_size)))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!vec3_is_finite(points[i]))
            return false;
    for (size_t first = 0; first < count; first += PROBES_AT_ONCE) {
        tac_skin_hit whole[PROBES_AT_ONCE];
        size_t some = count - first < PROBES_AT_ONCE ? count - first : PROBES_AT_ONCE;
        skin_probe_points(self->def->avatar->field, self->state.joints, points + first, some, whole);
        for (size_t i = 0; i < some; i++)
            sized_write_item(hits, first + i, &whole[i], sizeof *whole);
    }
    return true;
}

bool tac_player_get_embodiment(const tac_world *world, tac_player id, tac_embodiment *embodiment)
{
    const character *self = cast_ridden_by(&world->sim->troupe, id);
    if (!self)
        return false;
    tac_embodiment whole = {
        .character = self->state.id,
        .eyes = character_eyes(self).position,
        .turn = quat_mul(character_heading(self), quat_about(VEC3_UP, -self->state.ridden.yaw)),
    };
    return sized_write(embodiment, &whole, sizeof whole);
}

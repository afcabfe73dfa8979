/* The public calls on characters. */
#include "base/sized.h"
#include "world/world.h"

/* Limbs faster than this, in m/s, are moving. */
#define STIRRING 0.08f

const char *tac_mode_name(tac_mode mode)
{
    static const char *const names[] = {[TAC_MODE_STANDING] = "standing"};
    return (size_t)mode < COUNT_OF(names) ? names[mode] : "unknown";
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

bool tac_character_get_state(const tac_world *world, tac_character id, tac_character_state *state)
{
    const character *self = cast_get(&world->sim->troupe, id);
    if (!self)
        return false;
    tac_character_state whole = {
        .mode = TAC_MODE_STANDING,
        .mass = character_mass(self),
        .eyes = character_eyes(self),
        .playing = self->def->clip != NULL,
        .moving = self->state.activity > STIRRING,
        .speaking = face_is_speaking(&self->state.look),
        .stasis = self->state.stasis,
    };
    return sized_write(state, &whole, sizeof whole);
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

#include "character/support.h"

#include "character/character.h"

/* For each kilogram. */
#define STIFFNESS 260.0f
#define DAMPING 26.0f

void support_push(physics *engine, const character *self, float seconds)
{
    const support *ground = &self->ground;
    physics_motion pelvis = physics_body_get_motion(engine, self->state.doll.parts[SEGMENT_PELVIS].body);
    /* Beyond their weight, which is carried already: the ground can't pull, nor push with more than twice that. */
    float lift = STIFFNESS * (ground->height - pelvis.pose.position.y) + DAMPING * (ground->rise - pelvis.velocity.y);
    tac_vec3 acceleration = vec3_mad(ground->acceleration, VEC3_UP, clamp(lift, -GRAVITY, GRAVITY));
    ragdoll_push(engine, &self->state.doll, &self->build, TRUNK_SEGMENTS,
                 vec3_scale(acceleration, self->build.mass * seconds));
}

void support_take_back(physics *engine, character *self, float seconds)
{
    const ragdoll *doll = &self->state.doll;
    tac_vec3 given = VEC3_ZERO;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        given = vec3_add(
            given, physics_drive_get_impulse(engine, doll->parts[segment_on(side, SEGMENT_LEFT_FOOT)].drive).linear);
    ragdoll_push(engine, doll, &self->build, TRUNK_SEGMENTS, vec3_scale(level(given), -1));
    self->state.upright.torque =
        vec3_length(physics_drive_get_impulse(engine, doll->parts[SEGMENT_PELVIS].drive).angular) / seconds;
}

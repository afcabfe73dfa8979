#include "character/reactions.h"

#define SURPRISE_SECONDS 1.2f

/* A declined touch shows in their face for this long after it stops. */
#define DISPLEASURE_SECONDS 1.5f

/* They step away once it has gone on for this long, and then again at this interval. */
#define PATIENCE 0.4f
#define RETREAT_INTERVAL 1.5f

#define WIDEST_GLANCE (60 * DEGREES)
#define GLANCE_DISTANCE 0.5f

feeler character_feeler(const cast *troupe, const character *self)
{
    return (feeler){self->state.id, self->def->name, troupe->events};
}

static void feel(cast *troupe, character *self, const tac_pose *before, float dt)
{
    player_face faces[TAC_MAX_PLAYERS];
    for (size_t i = 0; i < troupe->visitor_count; i++)
        faces[i] = (player_face){troupe->visitors[i].id, troupe->visitors[i].head.position};
    touch_scene scene = {
        .self = character_feeler(troupe, self),
        .contacts = &self->contacts,
        .field = self->def->avatar->field,
        .joints = self->state.joints,
        .joints_before = before,
        .eyes = character_eyes(self),
        .faces = faces,
        .face_count = troupe->visitor_count,
        .declined = character_declined_regions(self),
        .dt = dt,
    };
    feeling_update(&self->state.sense, &scene);
}

static void tense(character_state *state)
{
    const response *taken = &state->sense.taken;
    for (segment part = 0; part < SEGMENTS; part++)
        life_brace(&state->alive, SEGMENT_BIT(part), state->sense.ahead.bracing[body_part_of(segment_bone(part))]);
    if (taken->startle > 0)
        life_flinch(&state->alive, taken->startle_way, taken->startle);
}

static void linger(float *shown, float now, float step)
{
    *shown = fmaxf(*shown - step, fminf(now, 1));
}

static void show(face *look, const response *taken, float dt)
{
    /* Rough handling is a wince. Violence, or a touch that they decline, is a frown. */
    float frown = fmaxf(taken->declined > 0 ? 0.7f : 0, 2 * taken->discomfort - 1.3f);
    linger(&look->reflex[TAC_EXPRESSION_ANGRY], frown, dt / DISPLEASURE_SECONDS);
    linger(&look->reflex[TAC_EXPRESSION_SURPRISED], 2 * taken->startle, dt / SURPRISE_SECONDS);
    look->reflex[TAC_EXPRESSION_SAD] = fminf(taken->discomfort, 1 - look->reflex[TAC_EXPRESSION_ANGRY]);
    look->reflex[TAC_EXPRESSION_RELAXED] = 0.8f * taken->relaxation;
}

static void keep_boundaries(character *self, float dt)
{
    const response *taken = &self->state.sense.taken;
    bool due = floorf((taken->declined - PATIENCE) / RETREAT_INTERVAL) >
               floorf((taken->declined - dt - PATIENCE) / RETREAT_INTERVAL);
    if (due && self->def->boundaries->step_away && self->state.owner == REGIME_STANDING)
        errand_step_away(&self->state.upright.task, taken->declined_way);
}

static void glance(character *self, float dt)
{
    const response *taken = &self->state.sense.taken;
    if (taken->at_face) {
        life_glance(&self->state.alive, taken->glance, 2 * dt);
        return;
    }
    /* Their own chest and back are out of sight, so they look as far that way as eyes go. */
    tac_vec3 eyes = character_eyes(self).position;
    tac_vec3 ahead = quat_rotate(self->state.joints[TAC_BONE_CHEST].rotation, VEC3_FORWARD);
    tac_vec3 way = vec3_sub(taken->glance, eyes);
    tac_vec3 turn = vec3_limit(quat_error(QUAT_IDENTITY, quat_between(ahead, way)), WIDEST_GLANCE);
    life_glance_sidelong(&self->state.alive, vec3_mad(eyes, quat_rotate(quat_from_turn(turn), ahead), GLANCE_DISTANCE),
                         2 * dt);
}

void reactions_update(cast *troupe, character *self, const tac_pose before[BONES], float dt)
{
    character_state *state = &self->state;
    feel(troupe, self, before, dt);
    if (state->stasis)
        return;
    deeds_update(troupe, self, dt);
    tense(state);
    show(&state->look, &state->sense.taken, dt);
    keep_boundaries(self, dt);
    /* The head of someone who is embodied is their player's. */
    if (state->sense.taken.glancing && !state->ridden.player.generation)
        glance(self, dt);
    reflexes_update(troupe, self, dt);
}

void reactions_end(cast *troupe, character *self)
{
    touch_scene scene = {.self = character_feeler(troupe, self), .joints = self->state.joints};
    feeling_end_touches(&self->state.sense, &scene);
}

#include "character/conduct.h"

#include "character/brushing.h"
#include "character/carried.h"
#include "character/ground.h"
#include "character/leeway.h"
#include "character/performing.h"
#include "character/placing.h"
#include "character/posing.h"
#include "character/reactions.h"
#include "character/seat_errand.h"
#include "character/whereabouts.h"

#include <string.h>

/* A pushed bone gains at most this speed of its own, in m/s, and the rest of the body takes the remainder. */
#define SHARPEST_PUSH 1.5f

/* A change of the whole body's speed that knocks them out of a posture or a clip. */
#define KNOCKING_SPEED 1.3f

/* Someone placed this near the ground stands on it, and doesn't fall to it. */
#define NEAR_GROUND 0.15f

/* The engine's steps in a second. A body that moves fast gets twice as many. */
#define SLOWEST_STEPPING 144.0f

/* Of whatever makes a gesture. */
#define GESTURING_TONE 6.0f

#define PELVIS_SPRING ((physics_spring){30000, 2000, 1100})
#define LEANING_SPRING ((physics_spring){5000, 80, 150})
#define LEANING_TURN ((physics_spring){20, 0.5f, 8})

static const regime_rules *rules_of(const character *self)
{
    static const regime_rules *const rules[REGIMES] = {
        [REGIME_STANDING] = &STANDING_RULES, [REGIME_PERFORMING] = &PERFORMING_RULES, [REGIME_LADDER] = &LADDER_RULES,
        [REGIME_CARRIED] = &CARRIED_RULES,   [REGIME_FALLING] = &FALLING_RULES,       [REGIME_SEATED] = &SEATING_RULES,
    };
    return rules[self->state.owner % REGIMES];
}

tac_mode character_mode(const character *self)
{
    switch (self->state.owner) {
    case REGIME_STANDING:
        return standing_mode(&self->state.upright);
    case REGIME_LADDER:
        return ladder_mode(&self->state.climb);
    case REGIME_CARRIED:
        return TAC_MODE_CARRIED;
    case REGIME_FALLING:
        return self->state.fall.down ? TAC_MODE_DOWN : TAC_MODE_FALLING;
    case REGIME_SEATED:
        return seating_mode(&self->state.seat);
    default:
        return TAC_MODE_STANDING;
    }
}

/* ---- Changes ---- */

void conduct_hand_over(character *self, regime next)
{
    self->state.owner = next;
    self->state.owned_seconds = 0;
    acting_ease(self);
    /* The muscles' last aim belongs to the old regime, and would count as a motion. */
    for (segment part = SEGMENT_ABDOMEN; part < SEGMENTS; part++)
        self->state.doll.parts[part].meant = ragdoll_turn(&self->state.doll, part);
}

void conduct_shake_off(cast *troupe, character *self)
{
    for (segment part = 0; part < SEGMENTS; part++)
        if (self->state.doll.parts[part].body)
            holds_forget_body(troupe->holding, self->state.doll.parts[part].body);
    self->state.handled = (handling){0};
}

/* It passes through whatever and whoever it has been put in. */
static void let_out(cast *troupe, const character *self, physics_body body)
{
    physics_hit hits[2 * SEGMENTS];
    passes_add_arrival(troupe->holding->open, body);
    size_t count = physics_find_near_body(troupe->engine, body, body_pose(troupe->engine, body), -TOUCH_DEPTH,
                                          (physics_filter){.mask = LAYER_CHARACTER}, hits, COUNT_OF(hits));
    for (size_t i = 0; i < count; i++)
        if (cast_of_body(troupe, hits[i].body, NULL) != self)
            passes_add(troupe->holding->open, (pass){body, hits[i].body, 0});
}

void conduct_place(cast *troupe, character *self, tac_pose root)
{
    character_state *state = &self->state;
    conduct_shake_off(troupe, self);
    gesturing_abandon(troupe, self, "they were moved");
    root.position = placing_under_ceiling(troupe, self, root.position);
    bool grounded = ground_below(troupe->engine, vec3_mad(root.position, VEC3_UP, NEAR_GROUND), 0.02f, 2 * NEAR_GROUND,
                                 &root.position.y);
    state->root = root;
    state->owner = self->def->clip ? REGIME_PERFORMING : REGIME_STANDING;
    state->owned_seconds = state->act.fade = 0;
    state->climb = (ladder){0};
    state->seat = (seating){0};
    limbs_relax(&state->posable, true);
    standing_place(self);
    if (self->def->clip)
        PERFORMING_RULES.pose(self, 0);
    conduct_take_pose(troupe, self);
    /* From a little higher, they land on their feet. */
    if (!grounded && !self->def->clip)
        standing_begin(troupe, self);
}

void conduct_take_pose(cast *troupe, character *self)
{
    character_state *state = &self->state;
    skeleton_pose(character_bones(self), 1, self->meant);
    ragdoll_place(troupe->engine, &state->doll, self->meant);
    ragdoll_pose(&state->doll, character_bones(self), self->meant, state->joints);
    for (segment part = 0; part < SEGMENTS; part++)
        let_out(troupe, self, state->doll.parts[part].body);
}

void conduct_mean_posture(character *self)
{
    rules_of(self)->pose(self, 0);
}

void conduct_push(cast *troupe, character *self, tac_bone bone, tac_vec3 impulse)
{
    character_state *state = &self->state;
    segment part = segment_of(bone);
    float speed = vec3_length(impulse) / self->build.mass;
    if (state->stasis)
        return;
    deeds_note_impulse(troupe, self, speed);
    if (state->owner == REGIME_PERFORMING)
        performing_interrupt(troupe, self);
    bool posed = state->owner == REGIME_PERFORMING || state->owner == REGIME_LADDER || state->owner == REGIME_SEATED;
    if (posed && speed > KNOCKING_SPEED && !seating_absorbs(self, impulse))
        falling_begin(self);

    /* Planted feet take none, unless it will sweep them away. */
    segment_set rest = ALL_SEGMENTS;
    if (state->owner == REGIME_STANDING)
        rest &= ~(SEGMENT_BIT(SEGMENT_LEFT_FOOT) | SEGMENT_BIT(SEGMENT_RIGHT_FOOT) | SEGMENT_BIT(SEGMENT_LEFT_SHIN) |
                  SEGMENT_BIT(SEGMENT_RIGHT_SHIN));
    tac_vec3 own = vec3_limit(impulse, SHARPEST_PUSH * self->build.shapes[part].mass);
    ragdoll_push(troupe->engine, &state->doll, &self->build, SEGMENT_BIT(part), own);
    ragdoll_push(troupe->engine, &state->doll, &self->build, rest, vec3_sub(impulse, own));
    for (part = 0; part < SEGMENTS; part++)
        state->doll.parts[part].motion = physics_body_get_motion(troupe->engine, state->doll.parts[part].body);
}

/* ---- Following a pose ---- */

static void follow(cast *troupe, character *self, segment part, physics_spring linear, physics_spring angular,
                   float share, float dt)
{
    share *= 1 - limbs_freedom(&self->state.posable, part);
    if (share > 0)
        ragdoll_drive(troupe->engine, &self->state.doll, &self->build, part, self->meant[segment_bone(part)],
                      spring_scaled(linear, share * share), spring_scaled(angular, share * share), dt);
}

void conduct_follow(cast *troupe, character *self, const float leaning[2], float dt)
{
    follow(troupe, self, SEGMENT_PELVIS, PELVIS_SPRING, spring_scaled(UPRIGHT_SPRING, 2), 1, dt);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        follow(troupe, self, segment_on(side, SEGMENT_LEFT_FOOT), SWINGING_SPRING, FOOT_TURN, 1, dt);
        /* A hand that is free to gesture is left to its muscles, so that it gives way. */
        segment hand = segment_on(side, SEGMENT_LEFT_HAND);
        float freed = repose_frees_arms(repose_of(self))
                          ? fmaxf(gesturing_claim(&self->state.moves, hand), self->state.alive.arms[side].share)
                          : 0;
        follow(troupe, self, hand, LEANING_SPRING, LEANING_TURN, leaning[side] * (1 - freed), dt);
    }
}

tac_vec3 conduct_stray(const character *self)
{
    const doll_part *pelvis = &self->state.doll.parts[SEGMENT_PELVIS];
    return vec3_sub(pelvis->motion.pose.position, pelvis->goal.position);
}

/* ---- Each tick ---- */

/* Nothing is left of the last tick's settings, which a restored world wouldn't have. */
static void hold_still(cast *troupe, character *self, float dt)
{
    ragdoll *doll = &self->state.doll;
    ragdoll_set_weight(troupe->engine, doll, DOLL_GHOST);
    ragdoll_freeze(troupe->engine, doll, &self->build, dt);
}

static void aim(cast *troupe, character *self, double time, float dt)
{
    character_state *state = &self->state;
    whereabouts_check(troupe, self, dt);
    state->owned_seconds += dt;
    if (state->owner != REGIME_CARRIED && carried_is_lifted(self))
        carried_begin(self);
    seat_errand_update(troupe, self, dt);
    regime before = REGIMES;
    for (int i = 0; i < 2 && state->owner != before; i++) {
        before = state->owner;
        rules_of(self)->decide(troupe, self, dt);
    }
    const regime_rules *rules = rules_of(self);
    gesturing_update(troupe, self, dt);
    rules->pose(self, dt);
    life_pose(troupe, self, time, dt);
    if (state->owner <= REGIME_PERFORMING || character_mode(self) == TAC_MODE_SEATED)
        acting_point(self, self->meant);
    acting_blend(self, self->meant, dt);
    if (rules->settle)
        rules->settle(self, dt);

    effort efforts[SEGMENTS];
    for (segment part = 0; part < SEGMENTS; part++) {
        float tone = rules->tone(self, part) * life_tension(&state->alive, part);
        efforts[part] = (effort){.tone = fmaxf(tone, GESTURING_TONE * gesturing_claim(&state->moves, part))};
    }
    limbs_yield(self, efforts, dt);
    ragdoll_aim(troupe->engine, &state->doll, &self->build, self->meant, efforts, dt);
    rules->drive(troupe, self, dt);
}

void cast_intend(cast *troupe, double time, float dt)
{
    FOR_EACH_CHARACTER(self, troupe) {
        self->ground = (support){0};
        if (self->state.stasis)
            hold_still(troupe, self, dt);
        else
            aim(troupe, self, time, dt);
        undertaking_update(troupe, self, dt);
    }
}

int cast_count_steps(const cast *troupe, float dt)
{
    float rate = 0;
    FOR_EACH_CHARACTER(self, troupe) {
        const footwork *walk = &self->state.upright.walk;
        bool catching =
            self->state.owner == REGIME_STANDING && walk->phase != FEET_STILL && walk->purpose == STEP_CATCHING;
        bool tumbling = self->state.owner == REGIME_FALLING && !self->state.fall.down;
        rate = fmaxf(rate, catching || tumbling ? 2 * SLOWEST_STEPPING : SLOWEST_STEPPING);
    }
    return (int)ceilf(rate * dt - 0.01f);
}

void cast_before_step(cast *troupe, float seconds)
{
    FOR_EACH_CHARACTER(self, troupe)
        if (self->ground.on)
            support_push(troupe->engine, self, seconds);
}

void cast_after_step(cast *troupe, float seconds)
{
    FOR_EACH_CHARACTER(self, troupe)
        if (self->ground.on)
            support_take_back(troupe->engine, self, seconds);
}

static void note_activity(character_state *state, float dt)
{
    static const segment ends[] = {SEGMENT_HEAD, SEGMENT_LEFT_HAND, SEGMENT_RIGHT_HAND, SEGMENT_LEFT_FOOT,
                                   SEGMENT_RIGHT_FOOT};
    float speed = 0;
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        speed = fmaxf(speed, vec3_length(state->doll.parts[ends[i]].motion.velocity));
    state->activity = lerp(state->activity, speed, smoothing(dt, 0.1f));
}

void cast_pose(cast *troupe, double time, float dt)
{
    FOR_EACH_CHARACTER(self, troupe) {
        character_state *state = &self->state;
        mood_update(&state->mood, dt);
        mouthing_update(&state->lips, dt);
        if (state->stasis) {
            state->activity = 0;
            face_move_lips(self);
            reactions_update(troupe, self, state->joints, dt);
            continue;
        }
        if (!ragdoll_sense(troupe->engine, &state->doll)) {
            cast_add_event(troupe, TAC_EVENT_RESET, self);
            self->contacts.count = 0;
            conduct_place(troupe, self, state->root);
        }
        tac_pose before[BONES];
        memcpy(before, state->joints, sizeof before);
        ragdoll_pose(&state->doll, character_bones(self), self->meant, state->joints);
        brushing_fold(troupe, self);
        note_activity(state, dt);
        handling_sense(self, dt);
        reactions_update(troupe, self, before, dt);
        face_update(self, life_watched(&state->alive), time, dt);
    }
}

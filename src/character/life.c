#include "character/life.h"

#include "character/cast.h"
#include "character/gestures.h"
#include "character/overlay.h"
#include "character/posing.h"

/* They look at the nearest player within this distance, and at a hand that is this fast. */
#define ATTENTION 4.0f
#define EYE_CATCHING 1.5f

/* The head takes this share of a look, within these angles, and none of one further round than this. */
#define HEAD_SHARE 0.6f
#define WIDEST_TURN (55 * DEGREES)
#define STEEPEST_NOD (28 * DEGREES)
#define BEHIND (115 * DEGREES)
#define HEAD_RATE 7.0f
#define SIDELONG_SHARE 0.3f

/* How far an embodying player turns the head from the chest. */
#define WIDEST_NECK (85 * DEGREES)

#define BREATH_SECONDS 4.2

/* They rest on one leg, on both, on the other and on both again, each for this long. In scales, the weight moves this
 * far. */
#define SHIFT_SECONDS 9.0f
#define SHIFTING_SECONDS 1.8f
#define SWAY 0.006f

#define FLINCH_LEAN 0.04f

static const field gesture_fields[] = {
    FIELD(gesture, offered_seconds, FIELD_FLOATS),
    FIELD(gesture, share, FIELD_FLOATS),
    FIELD(gesture, last, FIELD_FLOATS),
    FIELD(gesture, hand, FIELD_FLOATS),
    {0},
};

const field life_fields[] = {
    FIELD(life, watching, FIELD_BOOL),
    FIELD(life, watched, FIELD_FLOATS),
    FIELD(life, glance, FIELD_FLOATS),
    FIELD(life, glance_seconds, FIELD_FLOATS),
    FIELD(life, sidelong, FIELD_BOOL),
    FIELD(life, head, FIELD_FLOATS),
    FIELD(life, head_rate, FIELD_FLOATS),
    FIELD(life, shift_seconds, FIELD_FLOATS),
    FIELD(life, bracing, FIELD_FLOATS),
    FIELD(life, flinch, FIELD_FLOATS),
    FIELD_OF(life, arms, gesture, gesture_fields),
    {0},
};

void life_glance(life *alive, tac_vec3 point, float seconds)
{
    alive->glance = point;
    alive->glance_seconds = seconds;
    alive->sidelong = false;
}

void life_glance_sidelong(life *alive, tac_vec3 point, float seconds)
{
    life_glance(alive, point, seconds);
    alive->sidelong = true;
}

void life_brace(life *alive, segment_set parts, float amount)
{
    for (segment part = 0; amount > 0 && part < SEGMENTS; part++)
        if (parts & SEGMENT_BIT(part))
            alive->bracing[part] = fmaxf(alive->bracing[part], amount);
}

void life_flinch(life *alive, tac_vec3 away, float strength)
{
    alive->flinch = vec3_scale(vec3_direction(level(away), VEC3_ZERO), FLINCH_LEAN * strength);
    life_brace(alive, ALL_SEGMENTS, strength);
}

const tac_vec3 *life_watched(const life *alive)
{
    return alive->watching ? &alive->watched : NULL;
}

float life_sway(const character *self)
{
    static const float sides[] = {0, 1, 0, -1, 0};
    float turns = clamp(self->state.alive.shift_seconds / SHIFT_SECONDS, 0, 3.999f), whole = floorf(turns);
    float share = smoothstep(clamp(1 - (1 - (turns - whole)) * SHIFT_SECONDS / SHIFTING_SECONDS, 0, 1));
    return lerp(sides[(int)whole], sides[(int)whole + 1], share) * SWAY * self->model.scale *
           mood_size(&self->state.mood);
}

float life_tension(const life *alive, segment part)
{
    return 1 + 1.5f * alive->bracing[part];
}

/* ---- Gaze ---- */

static void choose_sight(const cast *troupe, character *self, float dt)
{
    life *alive = &self->state.alive;
    tac_vec3 eyes = character_eyes(self).position;
    float nearest = ATTENTION;
    alive->watching = false;
    for (size_t i = 0; !self->state.ridden.player.generation && i < troupe->visitor_count; i++) {
        tac_vec3 head = troupe->visitors[i].head.position;
        if (vec3_distance(head, eyes) < nearest) {
            nearest = vec3_distance(head, eyes);
            alive->watched = head;
            alive->watching = true;
        }
    }
    if (self->state.moves.runs[SLOT_TRUNK].on) {
        alive->watched = self->state.moves.runs[SLOT_TRUNK].place;
        alive->watching = true;
    }
    for (size_t i = 0; i < self->contacts.toucher_count; i++) {
        const toucher *thing = &self->contacts.touchers[i];
        if (thing->kind <= TOUCHER_RIGHT_HAND && vec3_length(thing->velocity) > EYE_CATCHING &&
            vec3_angle(pose_unapply(character_eyes(self), thing->place), VEC3_FORWARD) < PI / 3)
            life_glance(alive, thing->place, 0.4f);
    }
    alive->glance_seconds = fmaxf(alive->glance_seconds - dt, 0);
    if (alive->glance_seconds > 0) {
        alive->watched = alive->glance;
        alive->watching = true;
    }
}

/* `absorbed` is how far a gesture has the head instead. */
static void turn_head(character *self, float absorbed, float dt)
{
    character_state *state = &self->state;
    life *alive = &state->alive;
    tac_quat ahead = self->meant[TAC_BONE_HEAD].rotation;
    tac_vec3 seen = quat_unrotate(ahead, vec3_sub(alive->watched, character_eyes(self).position));
    bool free = state->owner == REGIME_STANDING || state->owner == REGIME_CARRIED || seating_is_at_rest(self) ||
                (state->owner == REGIME_LADDER && character_mode(self) == TAC_MODE_FLOOR);
    float share =
        alive->watching && free ? HEAD_SHARE * clamp((BEHIND - vec3_angle(seen, VEC3_FORWARD)) / 0.3f, 0, 1) : 0;
    /* Someone who is walking looks where they go, and someone close by is followed with the eyes. */
    share *= (1 - 0.6f * state->upright.rolling) * clamp(vec3_length(seen) / 0.3f - 0.5f, 0, 1);
    share *= alive->sidelong && alive->glance_seconds > 0 ? SIDELONG_SHARE : 1;
    share *= 1 - fminf(absorbed, 1);
    const float wanted[2] = {clamp(share * yaw_toward(seen), -WIDEST_TURN, WIDEST_TURN),
                             clamp(share * pitch_toward(seen), -STEEPEST_NOD, STEEPEST_NOD)};
    bool touched = state->handled.touched & SEGMENT_BIT(SEGMENT_HEAD);
    for (int i = 0; i < 2; i++) {
        float pull = touched ? 0 : HEAD_RATE * HEAD_RATE * (wanted[i] - alive->head[i]);
        alive->head_rate[i] = (alive->head_rate[i] + pull * dt) / (1 + 2 * HEAD_RATE * dt);
        alive->head[i] += alive->head_rate[i] * dt;
    }
    pose_turn(self->meant, TAC_BONE_HEAD, quat_rotate(ahead, vec3(alive->head[1], 0, 0)));
    pose_turn(self->meant, TAC_BONE_HEAD, quat_rotate(ahead, vec3(0, alive->head[0], 0)));
}

static void show_rider(const cast *troupe, character *self)
{
    character_state *state = &self->state;
    for (size_t i = 0; i < troupe->visitor_count; i++)
        if (character_is_ridden_by(self, troupe->visitors[i].id))
            state->ridden.head = quat_mul(quat_about(VEC3_UP, -state->ridden.yaw), troupe->visitors[i].tracked);
    tac_quat chest = self->meant[TAC_BONE_UPPER_CHEST].rotation;
    tac_vec3 turn = quat_error(chest, quat_mul(character_heading(self), state->ridden.head));
    /* Looking straight back, either way round is as short, so the turn fades instead of flipping. */
    turn = vec3_limit(turn, fminf(WIDEST_NECK, 3 * (PI - vec3_length(turn))));
    for (tac_bone bone = TAC_BONE_HEAD; bone <= TAC_BONE_JAW; bone++)
        self->meant[bone].rotation = quat_turned(chest, turn);
    life_brace(&state->alive, SEGMENT_BIT(SEGMENT_HEAD), 1);
}

/* ---- The rest ---- */

static void breathe(character *self, double time)
{
    tac_pose *joints = self->meant;
    tac_quat chest = joints[TAC_BONE_CHEST].rotation;
    float breath = (1 - cosf(2 * PI * (float)fmod(time / BREATH_SECONDS, 1))) / 2;
    float start = 3 * vec3_length(self->state.alive.flinch);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        /* The shoulders rise, and the arms go on hanging. */
        tac_bone shoulder = bone_on(side, TAC_BONE_LEFT_SHOULDER);
        float rise = (side == TAC_LEFT ? -1.0f : 1.0f) * (0.9f * DEGREES * breath + start);
        joints[shoulder].rotation = quat_turned(joints[shoulder].rotation, quat_rotate(chest, vec3(0, 0, rise)));
    }
    pose_turn(joints, TAC_BONE_CHEST, quat_rotate(chest, vec3(0.45f * DEGREES * breath, 0, 0)));
}

void life_pose(const cast *troupe, character *self, double time, float dt)
{
    character_state *state = &self->state;
    life *alive = &state->alive;
    float kept = 1 - smoothing(dt, 0.35f);
    alive->flinch = vec3_scale(alive->flinch, vec3_length(alive->flinch) > 1e-5f ? kept : 0);
    for (segment part = 0; part < SEGMENTS; part++)
        alive->bracing[part] *= alive->bracing[part] > 1e-3f ? kept : 0;
    if (!state->handled.near && !state->handled.touched)
        alive->shift_seconds = fmodf(alive->shift_seconds + dt * mood_speed(&state->mood), 4 * SHIFT_SECONDS);

    choose_sight(troupe, self, dt);
    overlay layer = overlay_gather(self, time, dt);
    overlay_pose_trunk(self, &layer);
    breathe(self, time + state->mood.breath_lead);
    pose_turn(self->meant, TAC_BONE_SPINE, vec3_cross(VEC3_UP, alive->flinch));
    turn_head(self, layer.sum.absorbed, dt);
    if (state->ridden.player.generation)
        show_rider(troupe, self);
    skeleton_pose(character_bones(self), 1, self->meant);
    overlay_pose_limbs(troupe, self, &layer, dt);
    gestures_pose(troupe, self, dt);
}

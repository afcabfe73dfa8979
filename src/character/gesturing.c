#include "character/gesturing.h"

#include "base/error.h"
#include "character/leeway.h"
#include "import/animation.h"

#include <string.h>

/* A limb is there when its joints are this near; and is kept from it if that takes this much longer. */
#define NEAR_ENOUGH (30 * DEGREES)
#define PATIENCE 2.0f

#define SETTLING_SECONDS 2.0f

/* An animation's last keyframe lasts this long. */
#define LAST_KEY_SECONDS 0.4f

/* In seconds, at a neutral mood. One with no length is held. */
static const struct {
    float in, length, out;
} TIMES[] = {
    [TAC_GESTURE_RAISE_HAND] = {0.85f, 0, 0.95f}, [TAC_GESTURE_WAVE] = {0.85f, 2.6f, 0.95f},
    [TAC_GESTURE_NOD] = {0.05f, 1.3f, 0.2f},      [TAC_GESTURE_SHAKE_HEAD] = {0.05f, 1.5f, 0.2f},
    [TAC_GESTURE_DRAW_UP_KNEE] = {1.4f, 0, 0.9f}, [TAC_GESTURE_REST_ARM] = {1.3f, 0, 0.9f},
    [TAC_GESTURE_TURN_TO] = {1.1f, 0, 0.8f},      [TAC_GESTURE_ANIMATE] = {0.01f, 0, 1},
};

static const field run_fields[] = {
    FIELD(gesture_run, on, FIELD_BOOL),
    FIELD(gesture_run, reached, FIELD_BOOL),
    FIELD(gesture_run, told, FIELD_BOOL),
    FIELD(gesture_run, kind, FIELD_UINTS),
    FIELD_OF(gesture_run, label, action_label, action_label_fields),
    FIELD(gesture_run, share, FIELD_FLOATS),
    FIELD(gesture_run, time, FIELD_DOUBLE),
    FIELD(gesture_run, seconds, FIELD_DOUBLE),
    FIELD(gesture_run, raised, FIELD_SOME_FLOATS),
    FIELD(gesture_run, where, FIELD_UINTS),
    FIELD(gesture_run, rest, FIELD_SOME_FLOATS),
    FIELD(gesture_run, reach, FIELD_FLOATS),
    FIELD(gesture_run, place, FIELD_FLOATS),
    FIELD(gesture_run, player, FIELD_UINTS),
    {0},
};

static const field script_fields[] = {
    FIELD(keyframes, count, FIELD_UINTS),
    FIELD(keyframes, keys, FIELD_SOME_FLOATS),
    {0},
};

const field gesturing_fields[] = {
    FIELD_OF(gesturing, runs, gesture_run, run_fields),
    FIELD_OF(gesturing, replaced, gesture_run, run_fields),
    FIELD_OF(gesturing, script, keyframes, script_fields),
    FIELD(gesturing, left_off, FIELD_SOME_FLOATS),
    FIELD(gesturing, turned, FIELD_FLOATS),
    FIELD(gesturing, trunk, FIELD_FLOATS),
    FIELD(gesturing, slouch, FIELD_FLOATS),
    FIELD(gesturing, held_back, FIELD_FLOATS),
    FIELD(gesturing, astir, FIELD_FLOATS),
    FIELD(gesturing, sink, FIELD_FLOATS),
    {0},
};

bool gesturing_is_sound(const gesturing *moves)
{
    for (gesture_slot which = 0; which < SLOTS; which++)
        if (moves->runs[which].kind >= COUNT_OF(TIMES) || moves->replaced[which].kind >= COUNT_OF(TIMES))
            return false;
    const gesture_run *played = &moves->runs[SLOT_ANIMATION];
    return moves->script.count <= COUNT_OF(moves->script.keys) &&
           (moves->script.count >= 2 || !(played->on || played->share > 0));
}

/* ---- What is so ---- */

static segment_set parts_of(gesture_slot which)
{
    if (which <= SLOT_RIGHT_LEG)
        return segment_limb(SEGMENT_LEFT_UPPER_ARM + 3 * which);
    return which == SLOT_ANIMATION ? 0 : SEGMENT_BIT(SEGMENT_HEAD);
}

static bool script_moves_arm(const keyframes *script, tac_side side)
{
    return script->count > 0 && script->keys[script->count - 1].sides[side].shares[2] > 0;
}

uint32_t gesturing_kinds(const character *self)
{
    uint32_t kinds = self->state.act.finger.on ? TAC_GESTURE_BIT(TAC_GESTURE_POINT_TO) : 0;
    for (const gesture_run *run = self->state.moves.runs; run < self->state.moves.runs + SLOTS; run++)
        kinds |= run->on ? TAC_GESTURE_BIT(run->kind) : 0;
    return kinds;
}

bool gesturing_has_knee_up(const gesturing *moves)
{
    return moves->runs[SLOT_LEFT_LEG].share + moves->runs[SLOT_RIGHT_LEG].share > 0.2f;
}

float gesturing_claim(const gesturing *moves, segment part)
{
    float claim = 0;
    for (gesture_slot which = 0; which < SLOTS; which++) {
        if (moves->runs[which].share <= 0 && moves->replaced[which].share <= 0)
            continue;
        segment_set parts = parts_of(which);
        if (which == SLOT_ANIMATION || which == SLOT_TRUNK)
            parts = SEGMENT_BIT(SEGMENT_LEFT_THIGH) - 1;
        else if (which == SLOT_LEFT_LEG || which == SLOT_RIGHT_LEG)
            parts |= parts_of(SLOT_LEFT_ARM) | parts_of(SLOT_RIGHT_ARM);
        if (parts & SEGMENT_BIT(part))
            claim = fmaxf(claim, fmaxf(moves->runs[which].share, moves->replaced[which].share));
    }
    return fminf(5 * claim, 1);
}

static const char *why_not_in(repose how, tac_gesture kind)
{
    if (kind == TAC_GESTURE_NOD || kind == TAC_GESTURE_SHAKE_HEAD)
        return NULL;
    if (how == REPOSE_CHANGING || how == REPOSE_PERFORMING)
        return how == REPOSE_CHANGING ? "in the middle of changing posture" : "playing a clip";
    if (kind == TAC_GESTURE_ANIMATE)
        return NULL;
    if (kind == TAC_GESTURE_DRAW_UP_KNEE)
        return how >= REPOSE_SITTING && how <= REPOSE_PROPPED ? NULL : "not sitting, or lying on their back";
    if (kind == TAC_GESTURE_TURN_TO)
        return how == REPOSE_AFOOT ? "on their feet" : NULL;
    if (!repose_frees_arms(how))
        return "leaning on their arms";
    return kind == TAC_GESTURE_REST_ARM && how == REPOSE_AFOOT ? "standing, with nothing to rest it on" : NULL;
}

const char *gesturing_why_not(const character *self, gesture_slot which, tac_gesture kind)
{
    const character_state *state = &self->state;
    repose how = repose_of(self);
    if (how == REPOSE_HELPLESS)
        return state->owner == REGIME_CARRIED ? "being carried" : "in a fall";
    if (state->stasis)
        return "in stasis";
    if (state->handled.gripped & parts_of(which))
        return which <= SLOT_RIGHT_ARM   ? "held by that arm"
               : which <= SLOT_RIGHT_LEG ? "held by that leg"
                                         : "held by the head";
    if (which == SLOT_HEAD && state->ridden.player.generation)
        return "embodied by a player, who has their head";
    if (which == SLOT_TRUNK && state->owner == REGIME_LADDER && state->climb.from == TAC_RUNG_PRONE)
        return "lying face down";
    return why_not_in(how, kind);
}

/* ---- Ending ---- */

static void tell(cast *troupe, character *self, gesture_run *run, tac_outcome outcome, const char *why)
{
    if (run->on && !run->told)
        action_tell_ended(troupe, self, &run->label, outcome, why);
    run->told = run->on;
}

static void end(cast *troupe, character *self, gesture_run *run, tac_outcome outcome, const char *why)
{
    tell(troupe, self, run, outcome, why);
    run->on = false;
}

void gesturing_stop(cast *troupe, character *self, gesture_slot which)
{
    end(troupe, self, &self->state.moves.runs[which], TAC_OUTCOME_REPLACED, WHY_REPLACED);
}

void gesturing_stop_all(cast *troupe, character *self)
{
    for (gesture_slot which = 0; which < SLOTS; which++)
        gesturing_stop(troupe, self, which);
}

void gesturing_abandon(cast *troupe, character *self, const char *why)
{
    gesturing *moves = &self->state.moves;
    for (gesture_slot which = 0; which < SLOTS; which++) {
        end(troupe, self, &moves->runs[which], TAC_OUTCOME_FAILED, why);
        moves->runs[which].share = moves->replaced[which].share = 0;
    }
    moves->turned[0] = moves->turned[1] = moves->trunk = moves->slouch = moves->astir = moves->sink = 0;
}

/* ---- Beginning ---- */

/* From pointing, and from any pose that a hand has left it in. */
static void free_parts(character *self, segment_set parts)
{
    limbs_relax_parts(&self->state.posable, parts);
    if (parts & (parts_of(SLOT_LEFT_ARM) | parts_of(SLOT_RIGHT_ARM)))
        acting_stop_pointing(self);
}

void gesturing_begin(cast *troupe, character *self, gesture_slot which, gesture_run run)
{
    gesturing *moves = &self->state.moves;
    gesturing_stop(troupe, self, SLOT_ANIMATION);
    gesturing_stop(troupe, self, which);
    if (run.kind == TAC_GESTURE_DRAW_UP_KNEE) {
        gesturing_stop(troupe, self, which == SLOT_LEFT_LEG ? SLOT_RIGHT_LEG : SLOT_LEFT_LEG);
        run.share = moves->runs[which].share;
        run.reach = run.share > 0 ? moves->runs[which].reach : run.reach;
    } else if (run.kind == TAC_GESTURE_TURN_TO) {
        run.share = moves->runs[which].share;
    } else if (moves->runs[which].share >= moves->replaced[which].share) {
        moves->replaced[which] = moves->runs[which];
    }
    free_parts(self, parts_of(which));
    run.on = true;
    moves->runs[which] = run;
    action_tell_began(troupe, self, &run.label);
}

bool gesturing_animate(cast *troupe, character *self, const char *animation, tac_error *error)
{
    gesturing *moves = &self->state.moves;
    if (!animation) {
        gesturing_stop(troupe, self, SLOT_ANIMATION);
        return true;
    }
    const char *why = gesturing_why_not(self, SLOT_ANIMATION, TAC_GESTURE_ANIMATE);
    if (why)
        return error_set(error, TAC_ERROR_INVALID, "%s can't play an animation: they are %s", self->def->name, why);
    gesture_run run = {.kind = TAC_GESTURE_ANIMATE,
                       .label = action_label_of(tac_gesture_name(TAC_GESTURE_ANIMATE), NULL)};
    keyframes script;
    if (!animation_parse(animation, strlen(animation), run.label.target, &script, error))
        return false;

    const gesture_run *before = &moves->runs[SLOT_ANIMATION];
    if (before->share > 0 && before->share >= moves->replaced[SLOT_ANIMATION].share)
        moves->left_off = keyframes_sample(&moves->script, (float)before->time);
    moves->script = script;
    gesturing_stop(troupe, self, SLOT_HEAD);
    if (script.keys[script.count - 1].absorbed > 0)
        free_parts(self, parts_of(SLOT_HEAD));
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        if (!script_moves_arm(&script, side))
            continue;
        gesturing_stop(troupe, self, SLOT_LEFT_ARM + side);
        free_parts(self, parts_of(SLOT_LEFT_ARM + side));
    }
    gesturing_begin(troupe, self, SLOT_ANIMATION, run);
    return true;
}

/* ---- Each tick ---- */

/* By the joints' own turns, which a restored world has too. */
static bool has_reached(const character *self, gesture_slot which)
{
    const ragdoll *doll = &self->state.doll;
    if (which > SLOT_RIGHT_LEG)
        return true;
    segment upper = SEGMENT_LEFT_UPPER_ARM + 3 * which;
    return quat_angle(ragdoll_turn(doll, upper), doll->parts[upper].meant) +
               quat_angle(ragdoll_turn(doll, upper + 1), doll->parts[upper + 1].meant) / 2 <
           NEAR_ENOUGH;
}

static bool follow_player(const cast *troupe, gesture_run *run)
{
    for (const visitor *guest = troupe->visitors; guest < troupe->visitors + troupe->visitor_count; guest++) {
        if (guest->id.index == run->player.index && guest->id.generation == run->player.generation) {
            run->place = guest->head.position;
            return true;
        }
    }
    return !run->player.generation;
}

static float length_of(const gesturing *moves, gesture_slot which)
{
    if (which == SLOT_ANIMATION)
        return moves->script.keys[moves->script.count - 1].time + LAST_KEY_SECONDS;
    return TIMES[moves->runs[which].kind].length;
}

static void judge(cast *troupe, character *self, gesture_slot which, float dt)
{
    gesture_run *run = &self->state.moves.runs[which];
    float length = length_of(&self->state.moves, which);
    const char *why = gesturing_why_not(self, which, run->kind);
    tac_error reason;
    run->reached = run->reached || (run->share >= 1 && has_reached(self, which));
    if (why) {
        error_set(&reason, TAC_ERROR_INVALID, "they were %s", why);
        end(troupe, self, run, TAC_OUTCOME_FAILED, reason.message);
    } else if (!follow_player(troupe, run)) {
        end(troupe, self, run, TAC_OUTCOME_FAILED, "the player has gone");
    } else if (!run->reached) {
        if (run->time > TIMES[run->kind].in + PATIENCE)
            end(troupe, self, run, TAC_OUTCOME_FAILED, "something is in their way");
    } else if (run->seconds > 0 ? run->seconds <= dt : length > 0 && run->time >= length) {
        end(troupe, self, run, TAC_OUTCOME_DONE, NULL);
    } else {
        if (length == 0)
            tell(troupe, self, run, TAC_OUTCOME_DONE, NULL);
        /* A hand that has been met stays up. */
        bool met = run->kind == TAC_GESTURE_RAISE_HAND && (self->state.handled.touched & parts_of(which));
        run->seconds = fmax(run->seconds - (met ? 0 : dt), 0);
    }
}

static void ease(gesture_run *run, float step)
{
    if (run->on || (run->share > 0 && run->kind != TAC_GESTURE_ANIMATE))
        run->time += step;
    run->share = move_toward(run->share, run->on, step / (run->on ? TIMES[run->kind].in : TIMES[run->kind].out));
}

void gesturing_update(cast *troupe, character *self, float dt)
{
    gesturing *moves = &self->state.moves;
    if (repose_of(self) == REPOSE_HELPLESS) {
        gesturing_abandon(troupe, self, undertaking_hindrance(self));
        return;
    }
    float step = dt * mood_speed(&self->state.mood);
    bool any = false;
    for (gesture_slot which = 0; which < SLOTS; which++) {
        gesture_run *run = &moves->runs[which], *under = &moves->replaced[which];
        if (run->on)
            judge(troupe, self, which, dt);
        ease(run, step);
        any = any || run->share > 0;
        /* An arm goes straight from one gesture to the next. */
        if (which > SLOT_RIGHT_ARM || !run->on)
            ease(under, step);
        else if (run->share >= 1)
            under->share = 0;
    }
    moves->astir = move_toward(moves->astir, any, dt / (any ? 0.1f : SETTLING_SECONDS));
    if (moves->script.count > 0 && !moves->runs[SLOT_ANIMATION].on && moves->runs[SLOT_ANIMATION].share <= 0)
        memset(&moves->script, 0, sizeof moves->script);
}

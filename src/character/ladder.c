#include "character/ladder.h"

#include "character/clearing.h"
#include "character/conduct.h"
#include "character/gathering.h"
#include "character/overhang.h"
#include "character/posing.h"
#include "touch/flesh.h"

#include <string.h>

#define LEAST_PRESS (FIRM_PRESS / 2)
#define PRESS_SECONDS 0.75f
#define LATCHING_SECONDS 0.4f
#define REST_SECONDS 1.0f

/* An upward pull on an arm, of this force and for this long, raises them. */
#define RAISING_PULL 30.0f
#define PULL_SECONDS 0.2f

/* The climb speeds up over this last share of gathering themselves. */
#define SETTING_OFF 0.25f

/* In legs: they step to make this much room before they go down, and shuffle for less. */
#define STEPPING_SHIFT 0.12f
#define STRIDING_SHIFT 0.5f
#define LONGEST_CLEARING 4.0f

/* They shuffle away from what their limbs will meet this much later. */
#define FORESIGHT_SECONDS 0.3f
#define FASTEST_SHUFFLE 0.8f

/* They slide out from under a table at this speed. */
#define SLIDING_SPEED 0.45f

/* In legs: kept this far from their pose, they shuffle toward where they are; and at this, they fall. */
#define SHUFFLING_STRAY 0.04f
#define FALLING_STRAY 0.6f

const field ladder_fields[] = {
    FIELD(ladder, from, FIELD_UINTS),
    FIELD(ladder, to, FIELD_UINTS),
    FIELD(ladder, goal, FIELD_UINTS),
    FIELD(ladder, pressed, FIELD_BOOL),
    FIELD(ladder, share, FIELD_FLOATS),
    FIELD(ladder, gathering, FIELD_FLOATS),
    FIELD(ladder, gathering_rate, FIELD_FLOATS),
    FIELD(ladder, clearing_seconds, FIELD_FLOATS),
    FIELD(ladder, shuffle, FIELD_FLOATS),
    FIELD(ladder, rested_seconds, FIELD_FLOATS),
    FIELD(ladder, pressed_seconds, FIELD_FLOATS),
    FIELD(ladder, leaning, FIELD_FLOATS),
    FIELD(ladder, landed, FIELD_FLOATS),
    {0},
};

void ladder_ask(ladder *climb, rung goal)
{
    climb->goal = goal;
    climb->pressed = false;
    climb->clearing_seconds = 0;
}

tac_mode ladder_mode(const ladder *climb)
{
    if (climb->goal == TAC_RUNG_STANDING)
        return TAC_MODE_GETTING_UP;
    return climb->from == climb->to && (climb->to == TAC_RUNG_SUPINE || climb->to == TAC_RUNG_PRONE) ? TAC_MODE_LYING
                                                                                                     : TAC_MODE_FLOOR;
}

/* ---- Hands ---- */

/* Knees that bend take the shoulders away from the hands, so while they stand the load is latched. It must last a
 * little first, counting what the sinking has cost it, or hands that landed with a bump and then rest would do. */
static bool is_weighed_down(const character_state *state)
{
    const handling *handled = &state->handled;
    if (state->climb.to != TAC_RUNG_STANDING)
        return handled->load >= LEAST_PRESS;
    bool lasting = handled->load + 2 * PALM_STIFFNESS * state->upright.sink >= LEAST_PRESS;
    return handled->latched >= LEAST_PRESS && (lasting || state->climb.pressed_seconds > LATCHING_SECONDS);
}

/* Where the hands on them would take them from the rung that they are on. */
static rung pressed_toward(const character_state *state)
{
    const handling *handled = &state->handled;
    rung from = state->climb.to;
    bool weight = is_weighed_down(state);
    bool chest = handled->on_chest >= LEAST_PRESS, back = handled->on_back >= LEAST_PRESS;
    if (from != TAC_RUNG_STANDING && handled->led.held && handled->pull.y >= RAISING_PULL)
        return TAC_RUNG_STANDING;
    switch (from) {
    case TAC_RUNG_STANDING:
    case TAC_RUNG_HALF_KNEELING:
        return weight ? TAC_RUNG_KNEELING : from;
    case TAC_RUNG_KNEELING:
        if (back && handled->on_back > fmaxf(handled->on_chest, handled->load))
            return TAC_RUNG_HANDS_AND_KNEES;
        return weight || chest ? TAC_RUNG_ON_HEELS : from;
    case TAC_RUNG_HANDS_AND_KNEES:
        return back ? TAC_RUNG_PRONE : from;
    case TAC_RUNG_ON_HEELS:
    case TAC_RUNG_SITTING:
        return chest ? TAC_RUNG_ON_ARMS : from;
    case TAC_RUNG_ON_ARMS:
    case TAC_RUNG_ON_ELBOWS:
        return chest ? rung_toward(from, TAC_RUNG_SUPINE) : back ? rung_toward(from, TAC_RUNG_SITTING) : from;
    default:
        return from;
    }
}

static void feel_pressing(character *self, float dt)
{
    ladder *climb = &self->state.climb;
    rung next = pressed_toward(&self->state);
    climb->pressed_seconds = next != climb->to ? climb->pressed_seconds + dt : 0;
    if (next != climb->to && climb->pressed_seconds >= (next == TAC_RUNG_STANDING ? PULL_SECONDS : PRESS_SECONDS)) {
        climb->goal = next;
        climb->pressed = next != TAC_RUNG_STANDING;
        climb->pressed_seconds = 0;
    }
}

/* ---- Beginning ---- */

/* For someone who stands. Their left foot stays where it is. */
static tac_pose root_under(const character *self)
{
    footing left = self->state.upright.walk.feet[TAC_LEFT];
    tac_quat facing = quat_about(VEC3_UP, left.yaw);
    tac_vec3 ankle = level(self->def->avatar->standing[TAC_BONE_LEFT_FOOT].position);
    return (tac_pose){vec3_sub(left.place, quat_rotate(facing, ankle)), facing};
}

bool ladder_wants_them(cast *troupe, character *self, float dt)
{
    ladder *climb = &self->state.climb;
    standing *upright = &self->state.upright;
    feel_pressing(self, dt);
    if (climb->goal == TAC_RUNG_STANDING || climb->pressed || climb->clearing_seconds > LONGEST_CLEARING)
        return climb->goal != TAC_RUNG_STANDING;
    climb->clearing_seconds += dt;
    tac_vec3 shift = clearing_for_way(troupe->engine, self, root_under(self), TAC_RUNG_STANDING, climb->goal);
    bool stepping = upright->walk.phase != FEET_STILL || upright->task.retreat_seconds > 0;
    if (vec3_length(shift) > (stepping ? STRIDING_SHIFT : STEPPING_SHIFT) * self->model.leg)
        errand_step_away(&upright->task, shift);
    return upright->task.retreat_seconds <= 0;
}

void ladder_begin_standing(character *self)
{
    character_state *state = &self->state;
    rung goal = state->climb.goal;
    state->root = root_under(self);
    state->climb = (ladder){.to = rung_toward(TAC_RUNG_STANDING, goal), .goal = goal, .pressed = state->climb.pressed};
    journey_end(self);
    conduct_hand_over(self, REGIME_LADDER);
}

void ladder_begin_lying(cast *troupe, character *self, float ground)
{
    character_state *state = &self->state;
    foothold start = gathering_choose(troupe->engine, self, ground);
    float seconds = gathering_seconds(self, start);
    rung to = start.share > 0 ? rung_toward(start.from, TAC_RUNG_STANDING) : start.from;
    state->climb = (ladder){.from = start.from,
                            .to = to,
                            .goal = state->climb.goal,
                            .share = start.share,
                            .gathering = 1,
                            .gathering_rate = 1 / seconds};
    state->root = start.root;
    conduct_hand_over(self, REGIME_LADDER);
    memcpy(state->climb.landed, state->joints, sizeof state->joints);
}

/* ---- Each tick ---- */

static void climb_on(character *self, bool waits, float dt)
{
    ladder *climb = &self->state.climb;
    climb->gathering = fmaxf(climb->gathering - dt * climb->gathering_rate, 0);
    float pace = waits ? 0 : smoothstep(1 - climb->gathering / SETTING_OFF);
    if (climb->from != climb->to) {
        climb->share += pace * dt / rung_seconds(self->def->avatar, climb->from, climb->to);
        if (climb->share < 1)
            return;
        climb->from = climb->to;
        climb->share = climb->rested_seconds = 0;
        self->state.handled.latched = 0;
    }
    climb->rested_seconds += dt;
    bool rested = climb->rested_seconds > REST_SECONDS;
    if (climb->to == climb->goal && rested)
        feel_pressing(self, dt);
    if (pace > 0 && (rested || !climb->pressed))
        climb->to = rung_toward(climb->from, climb->goal);
}

/* How far they must move over for the pose that they will soon have. */
static tac_vec3 shift_needed(const cast *troupe, const character *self)
{
    const character_state *state = &self->state;
    const ladder *climb = &state->climb;
    tac_pose soon[BONES];
    float leaning[2];
    if (climb->from == climb->to && climb->gathering <= 0)
        return VEC3_ZERO;
    float ahead =
        climb->gathering > 0 ? 0 : FORESIGHT_SECONDS / rung_seconds(self->def->avatar, climb->from, climb->to);
    posture_pose(self->def->avatar, climb->from, climb->to, fminf(climb->share + ahead, 1), soon, leaning);
    if (climb->gathering > 0) {
        pose_move(soon, state->root);
        gathering_blend(self, climb->gathering - FORESIGHT_SECONDS * climb->gathering_rate, soon);
        pose_move(soon, pose_inverse(state->root));
    }
    tac_vec3 shift = clearing_for_pose(troupe->engine, self, state->root, soon);
    if (climb->goal == TAC_RUNG_STANDING && vec3_equal(shift, VEC3_ZERO))
        return vec3_limit(clearing_for_footing(troupe->engine, self, state->root), 0.05f);
    return shift;
}

/* Away from what is in the way of a movement, and toward wherever they are pushed to. */
static void shuffle(const cast *troupe, character *self, tac_vec3 way_out, float dt)
{
    character_state *state = &self->state;
    ladder *climb = &state->climb;
    tac_vec3 wanted = vec3_limit(vec3_scale(shift_needed(troupe, self), 2 / FORESIGHT_SECONDS), FASTEST_SHUFFLE);
    wanted = vec3_mad(wanted, vec3_direction(way_out, VEC3_ZERO), SLIDING_SPEED);
    climb->shuffle = vec3_add(climb->shuffle, vec3_limit(vec3_sub(wanted, climb->shuffle), 0.5f * GRAVITY * dt));

    tac_vec3 stray = level(conduct_stray(self));
    float over = fmaxf(vec3_length(stray) - SHUFFLING_STRAY * self->model.leg, 0) * smoothing(dt, 0.05f);
    tac_vec3 shift = vec3_mad(vec3_scale(climb->shuffle, dt), vec3_direction(stray, VEC3_ZERO), over);
    state->root.position = vec3_add(state->root.position, shift);
    if (climb->gathering > 0)
        pose_move(climb->landed, pose_at(shift));
}

static void decide(cast *troupe, character *self, float dt)
{
    character_state *state = &self->state;
    tac_vec3 way_out = overhang_way_out(troupe, self);
    bool waits = !vec3_equal(way_out, VEC3_ZERO);
    state->climb.clearing_seconds += waits ? dt : 0;
    shuffle(troupe, self, way_out, dt);
    climb_on(self, waits || gesturing_has_knee_up(&state->moves), dt);
    if (vec3_length(conduct_stray(self)) > FALLING_STRAY * self->model.leg) {
        falling_begin(self);
    } else if (state->climb.from == TAC_RUNG_STANDING && state->climb.to == TAC_RUNG_STANDING &&
               state->climb.gathering <= 0) {
        if (!standing_begin(troupe, self))
            falling_begin(self);
    }
}

static void pose(character *self, float dt)
{
    (void)dt;
    ladder *climb = &self->state.climb;
    acting_pose(self, false, self->meant);
    posture_pose(self->def->avatar, climb->from, climb->to, climb->share, self->meant, climb->leaning);
    pose_move(self->meant, self->state.root);
    if (climb->gathering > 0)
        gathering_blend(self, climb->gathering, self->meant);
}

void ladder_place(character *self, rung posture)
{
    self->state.owner = REGIME_LADDER;
    self->state.climb = (ladder){.from = posture, .to = posture, .goal = posture};
    pose(self, 0);
}

/* From 0 at either end of gathering to 1 half way. */
static float gathering_arc(const ladder *climb)
{
    return smoothstep(4 * climb->gathering * (1 - climb->gathering));
}

static void settle(character *self, float dt)
{
    (void)dt;
    if (self->state.climb.gathering > 0)
        gathering_lift_limbs(self, self->state.root.position.y, gathering_arc(&self->state.climb), self->meant);
}

static void drive(cast *troupe, character *self, float dt)
{
    const ladder *climb = &self->state.climb;
    bool guided = climb->gathering > 0 || climb->from != climb->to;
    float hands[2];
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        hands[side] =
            fmaxf(smoothstep(1 - 1.5f * climb->gathering) * climb->leaning[side], 0.7f * gathering_arc(climb));
    ragdoll_set_weight(troupe->engine, &self->state.doll, guided ? DOLL_CLIMBING : DOLL_SUPPORTED);
    conduct_follow(troupe, self, hands, dt);
}

static float tone(const character *self, segment part)
{
    bool at_rest = self->state.climb.from == self->state.climb.to && self->state.act.fade <= 0;
    if (part <= SEGMENT_CHEST)
        return 2;
    return part >= SEGMENT_LEFT_THIGH ? 10 : at_rest ? 2 : 6;
}

const regime_rules LADDER_RULES = {decide, pose, settle, drive, tone};

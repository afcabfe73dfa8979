#include "character/seating.h"

#include "base/text.h"
#include "character/conduct.h"
#include "character/ground.h"
#include "character/journey.h"
#include "character/posing.h"
#include "character/seat_choice.h"
#include "character/seat_moves.h"

/* Feet this near where they belong, and turned this nearly right, needn't step. */
#define NEAR_ENOUGH 0.06f
#define SQUARE_ENOUGH (17 * DEGREES)
#define STEPPING_SECONDS 0.68f

/* The most that two steps turn them. */
#define WIDEST_TURN (90 * DEGREES)

/* In legs: the longest side step, and how far along the first step in goes. */
#define SIDE_STEP 0.34f
#define FIRST_STEP 0.18f

/* A movement that is called off turns round in this long. */
#define REVERSING_SECONDS 0.35f

/* A pull on an arm, up or away from the seat, of this force and for this long, raises them. */
#define RAISING_PULL 30.0f
#define PULL_SECONDS 0.2f

/* The trunk goes with a push that is firmer than a touch, and stays for a while after it. */
#define TOUCH_FORCE 4.0f
#define SWAY_PER_NEWTON (0.5f * DEGREES)
#define WIDEST_SWAY (22 * DEGREES)
#define SETTLING_SECONDS 1.2f

/* In legs: kept this far from their pose, they fall. */
#define FALLING_STRAY 0.6f

static const field order_fields[] = {
    FIELD(seat_order, goal, FIELD_UINTS),
    FIELD(seat_order, surface, FIELD_TEXT),
    FIELD_OF(seat_order, spot, seat_spot, seat_spot_fields),
    FIELD(seat_order, porch, FIELD_FLOATS),
    FIELD(seat_order, posture, FIELD_UINTS),
    {0},
};

const field seating_fields[] = {
    FIELD_OF(seating, order, seat_order, order_fields),
    FIELD(seating, stray_seconds, FIELD_FLOATS),
    FIELD(seating, called, FIELD_BOOL),
    FIELD_OF(seating, taken, seat_order, order_fields),
    FIELD(seating, there, FIELD_BOOL),
    FIELD(seating, along, FIELD_FLOATS),
    FIELD(seating, rate, FIELD_FLOATS),
    FIELD(seating, feet, FIELD_FLOATS),
    FIELD(seating, squared, FIELD_BOOL),
    FIELD(seating, leaving, FIELD_BOOL),
    FIELD(seating, aside, FIELD_FLOATS),
    FIELD(seating, entry, FIELD_UINTS),
    FIELD(seating, entering, FIELD_FLOATS),
    FIELD(seating, entry_rate, FIELD_FLOATS),
    FIELD(seating, from, FIELD_FLOATS),
    FIELD(seating, sway, FIELD_FLOATS),
    FIELD(seating, swayed_seconds, FIELD_FLOATS),
    FIELD(seating, pulled_seconds, FIELD_FLOATS),
    {0},
};

tac_vec3 seat_order_place(const seat_order *order)
{
    const seat_spot *spot = &order->spot;
    return pose_apply(spot->lip, order->goal == SEAT_LIE ? spot->bed : vec3(0, spot->height, spot->inset));
}

static seat_fit fit_of(const character *self)
{
    return (seat_fit){&self->shape, &self->state.seat.taken.spot, self->state.seat.feet};
}

static float goal_of(const seating *seat)
{
    return !seat->there ? ALONG_STANDING : seat->order.goal == SEAT_LIE ? ALONG_LYING : ALONG_SITTING;
}

tac_mode seating_mode(const seating *seat)
{
    if (seat->entering > 0 && seat->entry == ENTRY_STEPPING)
        return TAC_MODE_WALKING;
    if (!seat->there)
        return TAC_MODE_GETTING_UP;
    if (seat->entering > 0.25f && seat->entry == ENTRY_DROPPING)
        return TAC_MODE_STANDING;
    return seat->along < ALONG_SITTING ? TAC_MODE_STANDING
           : seat->along < ALONG_LYING ? TAC_MODE_SEATED
                                       : TAC_MODE_LYING;
}

const char *seating_surface(const character *self)
{
    tac_mode mode = character_mode(self);
    bool borne = self->state.owner == REGIME_SEATED && (mode == TAC_MODE_SEATED || mode == TAC_MODE_LYING);
    return borne ? self->state.seat.taken.surface : NULL;
}

bool seating_has_arrived(const seating *seat)
{
    return seat->there && seat->entering <= 0 && seat->along == goal_of(seat);
}

bool seating_is_at_rest(const character *self)
{
    return self->state.owner == REGIME_SEATED && seating_has_arrived(&self->state.seat);
}

bool seating_is_by_chance(const seating *seat)
{
    return seat->there && seat->entering > 0 && seat->entry != ENTRY_STEPPING;
}

void seating_tell_if_arrived(cast *troupe, const character *self)
{
    if (!seating_is_at_rest(self))
        return;
    tac_event *event = cast_add_event(troupe, TAC_EVENT_ARRIVED, self);
    text_copy(event->text, sizeof event->text, self->state.seat.taken.surface);
}

bool seating_is_low(const character *self, float height)
{
    return self->state.joints[TAC_BONE_HIPS].position.y < height + self->shape.drops[0] + 0.12f * self->model.leg;
}

bool seating_absorbs(const character *self, tac_vec3 impulse)
{
    const seating *seat = &self->state.seat;
    tac_vec3 way = quat_unrotate(seat->taken.spot.lip.rotation, vec3_direction(impulse, VEC3_UP));
    return seating_surface(self) && (way.y < -0.7f || (seat->taken.spot.slack >= 0 && way.z > 0.7f));
}

void seating_leave(seating *seat)
{
    seat->order = (seat_order){0};
    seat->there = false;
}

void seating_halt(character *self)
{
    seating *seat = &self->state.seat;
    if (self->state.owner != REGIME_SEATED || seating_has_arrived(seat) || seating_is_by_chance(seat))
        return;
    if (seat->there && seat->along >= ALONG_SITTING)
        seat->order.goal = SEAT_SIT;
    else
        seating_leave(seat);
}

/* ---- Beginning ---- */

static void take(character *self, const seat_order *order, seat_entry entry, float seconds)
{
    character_state *state = &self->state;
    const seat_spot *spot = &order->spot;
    seating made = {.order = *order, .taken = *order, .there = true, .squared = true, .entry = entry, .entering = 1};
    made.entry_rate = 1 / seconds;
    made.from = attitude_of(self->def->avatar, state->joints, spot->lip);
    seat_footing(&self->shape, spot, made.feet);
    state->root = (tac_pose){spot_approach(spot, &self->shape.size), spot->lip.rotation};
    state->seat = made;
    state->climb = (ladder){0};
    journey_end(self);
    conduct_hand_over(self, REGIME_SEATED);
}

static float feet_aside(const seating *seat)
{
    return (seat->feet[TAC_LEFT].place.x + seat->feet[TAC_RIGHT].place.x) / 2;
}

/* Both feet, from the attitude `from`. */
static void step_to(character *self, tac_vec3 middle, float yaw)
{
    seating *seat = &self->state.seat;
    seat->entry = ENTRY_STEPPING;
    seat->entering = 1;
    seat->entry_rate = 1 / (STEPPING_SECONDS * self->model.pace);
    seat->feet[TAC_LEFT] = (footing){vec3_mad(middle, right_of(yaw), -self->shape.half_stance), yaw};
    seat->feet[TAC_RIGHT] = (footing){vec3_mad(middle, right_of(yaw), self->shape.half_stance), yaw};
    self->state.root = pose_mul(seat->taken.spot.lip, upright_pose(middle, yaw));
}

static void step_along(character *self, float aside)
{
    footing before[2];
    seat_footing(&self->shape, &self->state.seat.taken.spot, before);
    step_to(self, vec3(aside, 0, before[TAC_LEFT].place.z), 0);
}

/* They turn their back to the seat, and step into its lane with the last of that turn. */
static void step_in(character *self)
{
    seating *seat = &self->state.seat;
    float yaw = seat->from.yaw, aside = move_toward(seat->from.hips.x, 0, FIRST_STEP * self->model.leg);
    seat->squared = fabsf(yaw) <= WIDEST_TURN + 1e-3f;
    if (seat->squared)
        step_along(self, fabsf(aside) > NEAR_ENOUGH ? aside : 0);
    else
        step_to(self, level(seat->from.hips), yaw - copysignf(fminf(WIDEST_TURN, fabsf(yaw) - WIDEST_TURN / 3), yaw));
}

void seating_begin(character *self, const seat_order *order)
{
    seating *seat = &self->state.seat;
    take(self, order, ENTRY_STEPPING, 1);
    step_in(self);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        const side_attitude *foot = &seat->from.sides[side];
        if (fabsf(feet_aside(seat)) > NEAR_ENOUGH || fabsf(foot->yaw) > SQUARE_ENOUGH ||
            vec3_distance(level(foot->ankle), seat->feet[side].place) > NEAR_ENOUGH)
            return;
    }
    seat->entering = 0;
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        seat->feet[side] = (footing){level(seat->from.sides[side].ankle), seat->from.sides[side].yaw};
}

void seating_drop(character *self, const seat_order *order, float seconds)
{
    take(self, order, seating_is_low(self, seat_order_place(order).y) ? ENTRY_SETTLING : ENTRY_DROPPING, seconds);
    acting_ease_over(self, 0.5f * seconds);
    self->state.seat.along = goal_of(&self->state.seat);
}

void seating_pass(character *self, const seat_order *order, float seconds)
{
    character_state *state = &self->state;
    seat_order sent = state->seat.order;
    journey_status going = state->upright.task.trip.status;
    rung goal = state->climb.goal;
    seating_drop(self, order, seconds);
    seating_leave(&state->seat);
    state->seat.order = sent;
    state->upright.task.trip.status = going;
    state->upright.task.trip.count = 0;
    ladder_ask(&state->climb, goal);
}

/* ---- Hands ---- */

static void feel_pulling(character *self, float dt)
{
    seating *seat = &self->state.seat;
    const handling *handled = &self->state.handled;
    tac_vec3 pull = quat_unrotate(seat->taken.spot.lip.rotation, vec3_sub(handled->pull, handled->haul));
    bool raising = handled->led.held && hypotf(fmaxf(pull.y, 0), fminf(pull.z, 0)) >= RAISING_PULL;
    seat->pulled_seconds = raising ? seat->pulled_seconds + dt : 0;
    if (seat->there && seat->pulled_seconds >= PULL_SECONDS)
        seating_leave(seat);
}

static void give_way(character *self, float dt)
{
    seating *seat = &self->state.seat;
    const handling *handled = &self->state.handled;
    tac_vec3 force = quat_unrotate(seat->taken.spot.lip.rotation, level(vec3_add(handled->push, handled->pull)));
    float over = vec3_length(force) - TOUCH_FORCE;
    seat->swayed_seconds = over > 0 ? SETTLING_SECONDS : fmaxf(seat->swayed_seconds - dt, 0);
    tac_vec3 pushed = vec3_scale(vec3_direction(force, VEC3_ZERO), over * SWAY_PER_NEWTON / self->build.heft);
    if (over > 0)
        seat->sway = vec3_limit(vec3_mad(seat->sway, pushed, dt / 0.3f), WIDEST_SWAY);
    else if (seat->swayed_seconds <= 0)
        seat->sway = vec3_scale(seat->sway, vec3_length(seat->sway) > 1e-4f ? 1 - smoothing(dt, 0.3f) : 0);
    if (seat->taken.spot.slack >= 0)
        seat->sway.z = fminf(seat->sway.z, seat->taken.spot.slack / 2);
}

/* ---- Each tick ---- */

/* In steps of one length. With nowhere to go, they stop where they are. */
static bool step_aside(character *self)
{
    seating *seat = &self->state.seat;
    float at = feet_aside(seat), left = (seat->there ? 0 : seat->aside) - at;
    if (seat->squared ? fabsf(left) <= NEAR_ENOUGH || !(seat->there || journey_is_going(self)) : !seat->there)
        return false;
    seat->from = seat_attitude(fit_of(self), ALONG_STANDING);
    if (seat->squared)
        step_along(self, at + left / ceilf(fabsf(left) / (SIDE_STEP * self->model.leg)));
    else
        step_in(self);
    return true;
}

static void go_on(cast *troupe, character *self, float dt)
{
    seating *seat = &self->state.seat;
    if (seat->entering > 0) {
        seat->entering = fmaxf(seat->entering - dt * seat->entry_rate, 0);
        seating_tell_if_arrived(troupe, self);
        return;
    }
    float goal = goal_of(seat), was = seat->along;
    if (was == goal || gesturing_has_knee_up(&self->state.moves))
        return;
    float way = goal > was ? 1 : -1;
    bool resting = was == floorf(was);
    seat->rate = resting ? way : move_toward(seat->rate, way, 2 * dt / REVERSING_SECONDS);
    float start = resting && way < 0 ? was - 1 : floorf(was);
    seat->along = clamp(was + seat->rate * dt / seat_seconds(fit_of(self), start + 0.5f), start, start + 1);
    seating_tell_if_arrived(troupe, self);
}

/* Someone who has risen, and has somewhere to go, first comes out from behind a table. */
static bool has_left(const cast *troupe, character *self)
{
    seating *seat = &self->state.seat;
    if (seat->entering > 0 || seat->along > ALONG_STANDING)
        return false;
    if (!seat->there && !seat->leaving && journey_is_going(self))
        seat->aside = seat_choose_exit(troupe, self, &seat->taken.spot, feet_aside(seat));
    seat->leaving = !seat->there;
    return !step_aside(self) && !seat->there;
}

bool seating_is_borne(const cast *troupe, const seat_spot *spot)
{
    float height;
    return ground_below(troupe->engine, pose_apply(spot->lip, vec3(0, spot->height + 0.02f, spot->inset)), 0.01f, 0.06f,
                        &height);
}

static void decide(cast *troupe, character *self, float dt)
{
    seating *seat = &self->state.seat;
    feel_pulling(self, dt);
    give_way(self, dt);
    go_on(troupe, self, dt);
    bool risen = has_left(troupe, self);
    bool lost = vec3_length(conduct_stray(self)) > FALLING_STRAY * self->model.leg ||
                !seating_is_borne(troupe, &seat->taken.spot);
    if ((risen || lost) && (seat->along > 0.3f || !standing_begin(troupe, self)))
        falling_begin(self);
}

static attitude attitude_now(const character *self)
{
    const seating *seat = &self->state.seat;
    if (seat->entering <= 0)
        return seat_attitude(fit_of(self), seat->along);
    if (seat->entry == ENTRY_STEPPING)
        return seat_step_in(fit_of(self), &seat->from, 1 - seat->entering);
    return seat_drop_in(fit_of(self), &seat->from, seat->along, 1 - seat->entering);
}

static void pose(character *self, float dt)
{
    (void)dt;
    const seating *seat = &self->state.seat;
    attitude held = attitude_now(self);
    tac_vec3 sway = vec3_scale(seat->sway, smoothstep(1 - 3 * fabsf(seat->along - ALONG_SITTING)));
    held.pitch -= sway.z / 2;
    held.curl -= sway.z / 2;
    held.bend += sway.x;
    acting_pose(self, false, self->meant);
    attitude_pose(self->def->avatar, &self->shape, &seat->taken.spot, &held, self->meant);
    pose_move(self->meant, seat->taken.spot.lip);
}

void seating_place(cast *troupe, character *self, const seat_order *order)
{
    character_state *state = &self->state;
    seating_drop(self, order, 1);
    state->seat.entering = state->act.fade = 0;
    pose(self, 0);
    conduct_take_pose(troupe, self);
}

/* Hands at rest are left to their muscles, so that they give way. */
static void drive(cast *troupe, character *self, float dt)
{
    const seating *seat = &self->state.seat;
    bool settling = seat->entering > 0 && seat->entry != ENTRY_STEPPING;
    bool sliding = settling || (seat->along > ALONG_SITTING && seat->along < ALONG_LYING);
    float guided = seating_is_at_rest(self) ? 0 : 0.5f * (1 - self->state.act.fade);
    ragdoll_set_weight(troupe->engine, &self->state.doll, sliding ? DOLL_SLIDING : DOLL_SEATED);
    conduct_follow(troupe, self, (const float[]){guided, guided}, dt);
}

static float tone(const character *self, segment part)
{
    if (part <= SEGMENT_HEAD)
        return 2;
    return part >= SEGMENT_LEFT_THIGH ? 10 : seating_is_at_rest(self) && !self->state.act.finger.on ? 2 : 6;
}

const regime_rules SEATING_RULES = {decide, pose, NULL, drive, tone};

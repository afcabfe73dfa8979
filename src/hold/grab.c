#include "hold/grab.h"

#include "base/error.h"
#include "hold/consent.h"
#include "hold/interactor.h"
#include "physics/measure.h"
#include "props/layers.h"
#include "rig/hand_model.h"

/* The force that draws a prop onto a grab point, in the hand's strengths. */
#define SEAT_STRENGTHS 2.0f

/* A thrown prop may be faster than the hand that is in front of it. */
#define THROW_CLEARING_SECONDS 0.15f

/* A hand this close to its goal is taken to reach it in the tick that it opens in. */
#define FOLLOWING_DISTANCE 0.03f

/* A heavy prop reaches its speed this much later than the tracked hand does. */
#define INTENT_SECONDS 0.25f

/* A holder this near a limb's skin is on it, and is drawn there with this force. */
#define ON_SKIN 0.008f
#define LIMB_SEAT_FORCE 15.0f

/* ---- Taking ---- */

static prop *find_from(const holds *all, const holder *hand, grab_kind kind, tac_vec3 point, float reach)
{
    physics_hit hits[16];
    tac_part probe = sphere_probe(point, 0);
    size_t count = physics_find_near(all->engine, &probe, reach,
                                     (physics_filter){.mask = kind == GRAB_PROP ? LAYER_PROP : LAYER_STATIC}, hits,
                                     COUNT_OF(hits));
    for (size_t i = 0; i < count; i++) {
        prop *item = props_of_body(all->scenery, hits[i].body);
        /* Seen from the holder's centre, since the palm point may already be on the far side of a thin wall. */
        if (item && (kind == GRAB_PROP ? !item->def->no_grab : item->def->climbable) &&
            consent_to_take(all, hand, item) &&
            props_in_sight(all->scenery, hand->state.motion.pose.position, hits[i].point, hits[i].body, 0))
            return item;
    }
    return NULL;
}

prop *grab_find(const holds *all, const holder *hand, grab_kind kind)
{
    const tac_tuning *tuning = hand->tuning;
    tac_pose pose = hand->state.motion.pose;
    tac_vec3 palm_point = pose_apply(pose, vec3_scale(palm_normal(hand->who.side), tuning->palm_offset));
    prop *item = find_from(all, hand, kind, palm_point, tuning->grab_palm_reach);
    return item ? item : find_from(all, hand, kind, pose.position, tuning->grab_centre_reach);
}

static void count_holder(holds *all, prop *item, int change)
{
    item->holders += (uint32_t)change;
    props_regroup(all->scenery, item);
}

bool grab_begin(holds *all, holder *hand, prop *item, const handle_fit *fit)
{
    grab *held = &hand->state.held;
    interactors_forget_body(all, item->state.body);
    sockets_free(all->seats, item);
    *held = (grab){.support = item->holders > 0};
    if (!coupling_weld(all->engine, &held->joined, hand->state.body, item->state.body))
        return false;
    if (fit) {
        const tac_tuning *tuning = hand->tuning;
        /* A door's handle can't come to the hand, so the hand's own drive takes it there. */
        rail track;
        bool fixed = joints_find_fixed_rail(all->hinges, item, &track);
        if (fixed)
            held->bias = vec3_sub(pose_mul(item->state.motion.pose, pose_inverse(fit->offset)).position,
                                  hand->state.goal.position);
        coupling_seat(all->engine, &held->joined, fit->offset, tuning->seat_seconds,
                      fixed ? 0 : SEAT_STRENGTHS * tuning->hand_force);
        held->joined.line = fit->line;
        held->joined.line.friction = tuning->slide_friction;
    }
    count_holder(all, item, 1);
    item->state.handled = true;
    event_about(events_add_for(all->events, TAC_EVENT_GRABBED, hand->who), item);
    return true;
}

bool grab_begin_limb(holds *all, holder *hand, limb_grip grip)
{
    grab *held = &hand->state.held;
    tac_pose pose = hand->state.motion.pose;
    *held = (grab){0};
    if (!coupling_weld(all->engine, &held->joined, hand->state.body, grip.body))
        return false;
    if (vec3_length(grip.gap) > ON_SKIN) {
        pose.position = vec3_add(pose.position, grip.gap);
        coupling_seat(all->engine, &held->joined, pose_relative(pose, body_pose(all->engine, grip.body)),
                      hand->tuning->seat_seconds, LIMB_SEAT_FORCE);
    }
    /* Closing a hand moves nobody, wherever it is tracked. */
    held->bias = vec3_limit(vec3_sub(pose.position, hand->state.goal.position), hand->tuning->grab_palm_reach);
    all->limbs.describe(all->limbs.owners, grip.body, events_add_for(all->events, TAC_EVENT_GRABBED, hand->who));
    return true;
}

bool grab_restore(holds *all, holder *hand, tac_error *error)
{
    coupling *joined = &hand->state.held.joined;
    if (!joined->load)
        return true;
    if (joined->carrier != hand->state.body || !coupling_restore(all->engine, joined) ||
        !(held_prop(all, hand) || holds_limb(all, hand)))
        return error_set(error, TAC_ERROR_INVALID, "a hand of \"%s\" holds something that isn't there", hand->who.name);
    if (held_prop(all, hand))
        count_holder(all, held_prop(all, hand), 1);
    return true;
}

/* ---- Letting go ---- */

/* Takes from `velocity` as much of `unmeant` as it really has: a heavy prop may not have kept up. */
static tac_vec3 without(tac_vec3 velocity, tac_vec3 unmeant)
{
    tac_vec3 direction = vec3_direction(unmeant, VEC3_ZERO);
    return vec3_mad(velocity, direction, -clamp(vec3_dot(velocity, direction), 0, vec3_length(unmeant)));
}

/* How far the goal has moved the prop in this tick. */
static tac_vec3 asked_step(const holder *hand, const prop *item)
{
    const holder_state *state = &hand->state;
    tac_vec3 in_hand = pose_unapply(state->motion.pose, prop_centre(item));
    return vec3_sub(pose_apply(state->goal, in_hand), pose_apply(state->last_goal, in_hand));
}

static void note_intent(holder *hand, const prop *item, float dt)
{
    grab *held = &hand->state.held;
    float asked = vec3_distance(vec3_scale(asked_step(hand, item), 1 / dt), hand->state.ride);
    held->meant_speed = fmaxf(asked, held->meant_speed * (1 - smoothing(dt, INTENT_SECONDS)));
}

/* A hand that catches up with a still goal, as when the other lets go, is fast but throws nothing. `motion` is relative
 * to the holder's owner. */
static physics_motion as_fast_as_meant(const holder *hand, physics_motion motion)
{
    float allowed = 1.3f * hand->state.held.meant_speed + 0.1f;
    float share = allowed / fmaxf(vec3_length(motion.velocity), allowed);
    return (physics_motion){motion.pose, vec3_scale(motion.velocity, share), vec3_scale(motion.spin, share)};
}

static physics_motion meant_motion(const holder *hand, const prop *item)
{
    const holder_state *state = &hand->state;
    physics_motion motion = item->state.motion;
    tac_vec3 arm = vec3_sub(pose_apply(motion.pose, item->mass.centre), state->motion.pose.position);
    motion.velocity = without(motion.velocity, vec3_add(state->drift, vec3_cross(state->drift_spin, arm)));
    motion.spin = without(motion.spin, state->drift_spin);
    return motion;
}

static void end_grab(holds *all, holder *hand, tac_reason reason, physics_motion leaving)
{
    prop *item = held_prop(all, hand);
    event_about(events_add_for(all->events, TAC_EVENT_RELEASED, hand->who), item)->reason = reason;
    coupling_end(all->open, &hand->state.held.joined);
    hand->state.held = (grab){0};
    /* It hasn't collided with the other hands on the prop either, nor with what is in the prop's sockets. */
    passes_add_overlaps(all->open, hand->state.body, LAYER_PROP | LAYER_HAND);
    count_holder(all, item, -1);
    if (item->holders == 0)
        holds_send_off(all, item, leaving);
}

static void release_limb(holds *all, holder *hand, tac_reason reason)
{
    tac_event *event = events_add_for(all->events, TAC_EVENT_RELEASED, hand->who);
    all->limbs.describe(all->limbs.owners, held_body(hand), event);
    event->reason = reason;
    coupling_end(all->open, &hand->state.held.joined);
    hand->state.held = (grab){0};
    passes_add_overlaps(all->open, hand->state.body, LAYER_HAND);
}

void grab_release(holds *all, holder *hand, tac_reason reason)
{
    const prop *item = held_prop(all, hand);
    if (item)
        end_grab(all, hand, reason, meant_motion(hand, item));
    else if (held_body(hand))
        release_limb(all, hand, reason);
}

void grab_release_all(holds *all, physics_body body, tac_reason reason)
{
    FOR_EACH_HOLDER(hand, all)
        if (held_body(hand) == body)
            grab_release(all, hand, reason);
}

/* The tick in which a hand opens has moved its goal already, and that is the newest word on the swing. */
static void note_last_reach(const holds *all, holder *hand, const prop *item, float dt)
{
    holder_state *state = &hand->state;
    if (vec3_distance(state->motion.pose.position, state->last_goal.position) > FOLLOWING_DISTANCE)
        return;
    tac_vec3 centre = prop_centre(item);
    tac_vec3 wanted = asked_step(hand, item);
    tac_vec3 coast = vec3_scale(item->state.motion.velocity, dt);
    float most_change = hand->tuning->hand_force / holder_mass(all, hand) * dt * dt;
    tac_vec3 step = vec3_add(coast, vec3_limit(vec3_sub(wanted, coast), most_change));
    swing_note(&state->held.path, vec3_add(centre, step), item->state.motion.spin, state->ride, dt);
}

void grab_announce_throw(holds *all, actor who, const holder *hand, const prop *item)
{
    event_about(events_add_for(all->events, TAC_EVENT_THROWN, who), item)->speed =
        vec3_length(item->state.motion.velocity);
    if (hand)
        passes_add(all->open, (pass){hand->state.body, item->state.body, THROW_CLEARING_SECONDS});
}

void grab_let_go(holds *all, holder *hand, float dt)
{
    prop *item = held_prop(all, hand);
    if (!item) {
        grab_release(all, hand, TAC_REASON_DROPPED);
        return;
    }
    const tac_tuning *tuning = hand->tuning;
    bool flies = item->holders == 1 && item->joint_count == 0;
    physics_motion leaving = meant_motion(hand, item);

    note_last_reach(all, hand, item, dt);
    leaving.velocity = vec3_sub(leaving.velocity, hand->state.ride);
    if (flies)
        swing_peak(&hand->state.held.path, tuning->throw_seconds, tuning->throw_speed, &leaving.velocity,
                   &leaving.spin);

    if (item->joint_count == 0)
        leaving = as_fast_as_meant(hand, leaving);

    bool thrown = flies && vec3_length(leaving.velocity) >= tuning->throw_speed;
    leaving.velocity = vec3_add(leaving.velocity, hand->state.ride);
    end_grab(all, hand, thrown ? TAC_REASON_THROWN : TAC_REASON_DROPPED, leaving);
    if (thrown)
        grab_announce_throw(all, hand->who, hand, item);
    else if (item->holders == 0)
        sockets_catch(all->seats, item);
}

/* ---- Holding ---- */

static bool trails_too_far(holder *hand, float dt)
{
    const tac_tuning *tuning = hand->tuning;
    float distance = vec3_distance(hand->state.goal.position, hand->state.motion.pose.position);
    return distance > tuning->break_far_distance ||
           trail_update(&hand->state.held.behind, distance, tuning->break_distance, dt) > tuning->break_seconds;
}

/* A net under the solver, which should never let a weld open. */
static bool weld_has_torn(const holds *all, holder *hand, float dt)
{
    grab *held = &hand->state.held;
    if (held->joined.mode != COUPLING_WELDED)
        return false;
    const tac_tuning *tuning = hand->tuning;
    tac_pose anchor = pose_mul(body_pose(all->engine, held->joined.load), pose_inverse(held->joined.offset));
    float gap = vec3_distance(anchor.position, hand->state.motion.pose.position);
    float allowed = holds_count(all, held_body(hand)) > 1 ? tuning->weld_gap_shared : tuning->weld_gap;
    held->gap_seconds = gap > allowed ? held->gap_seconds + dt : 0;
    return gap > tuning->weld_gap_far || held->gap_seconds > tuning->break_seconds;
}

void grabs_check(holds *all, float dt)
{
    FOR_EACH_HOLDER(hand, all) {
        if (!held_body(hand))
            continue;
        const prop *item = held_prop(all, hand);
        if (item && item->holders > 1 &&
            !consent_given(all, consent_owners(all, item), PLAYER_BIT(hand->who.player.index), TAC_LIBERTY_TOUCH))
            grab_release(all, hand, TAC_REASON_CONSENT_WITHDRAWN);
        else if (weld_has_torn(all, hand, dt))
            grab_release_all(all, held_body(hand), TAC_REASON_UNSTABLE);
        else if (trails_too_far(hand, dt))
            grab_release(all, hand, TAC_REASON_DISTANCE_EXCEEDED);
    }
}

static bool has_lead_hand(const holds *all, physics_body body)
{
    FOR_EACH_HOLDER(hand, all)
        if (held_body(hand) == body && !hand->state.held.support)
            return true;
    return false;
}

void grabs_update(holds *all, float dt)
{
    FOR_EACH_HOLDER(hand, all) {
        grab *held = &hand->state.held;
        if (!held_body(hand))
            continue;
        held->support = held->support && has_lead_hand(all, held_body(hand));
        coupling_update(all->engine, &held->joined, dt);
        coupling_set_sliding(all->engine, &held->joined, held->support || hand->state.loose);
    }
}

void grabs_sense(holds *all, float dt)
{
    FOR_EACH_HOLDER(hand, all) {
        const prop *item = held_prop(all, hand);
        holder_state *state = &hand->state;
        if (!item)
            continue;
        note_intent(hand, item, dt);
        if (is_drifting(hand) || state->held.joined.mode == COUPLING_SEATING)
            state->held.path = (swing){0};
        else
            swing_note(&state->held.path, prop_centre(item), item->state.motion.spin, state->ride, dt);
    }
}

#include "hold/grab.h"

#include "base/error.h"
#include "hold/passes.h"
#include "physics/measure.h"
#include "props/layers.h"

/* A trailing holder that comes this much nearer is gaining, and its time starts again. */
#define LEAST_GAIN 0.01f

/* A prop's nearest point may lie on what it rests on, so a look stops this short of it. */
#define SIGHT_SLACK 0.003f

/* From the holder's centre, since the palm point may already be on the far side of a thin wall. */
static bool is_in_sight(const holds *all, const holder *hand, const physics_hit *surface)
{
    tac_part eye = sphere_probe(hand->state.motion.pose.position, 0);
    tac_vec3 path = vec3_sub(surface->point, eye.pose.position);
    physics_hit blocker;
    physics_filter others = {.mask = LAYERS_SCENERY, .ignore = {surface->body}};
    return !physics_cast(all->engine, &eye, vec3_sub(path, vec3_limit(path, SIGHT_SLACK)), others, &blocker);
}

static prop *find_from(const holds *all, const holder *hand, tac_vec3 point, float reach)
{
    physics_hit hits[16];
    tac_part probe = sphere_probe(point, 0);
    size_t count =
        physics_find_near(all->engine, &probe, reach, (physics_filter){.mask = LAYER_PROP}, hits, COUNT_OF(hits));
    for (size_t i = 0; i < count; i++) {
        prop *item = props_of_body(all->scenery, hits[i].body);
        if (!item->def->no_grab && is_in_sight(all, hand, &hits[i]))
            return item;
    }
    return NULL;
}

prop *grab_find(const holds *all, const holder *hand, tac_vec3 palm_point)
{
    prop *item = find_from(all, hand, palm_point, hand->tuning->grab_palm_reach);
    return item ? item : find_from(all, hand, hand->state.motion.pose.position, hand->tuning->grab_centre_reach);
}

static bool weld(holds *all, holder *hand)
{
    grab *held = &hand->state.held;
    held->weld = physics_weld_create(all->engine, held->weld, hand->state.body, held->body, held->offset);
    if (!held->weld) {
        *held = (grab){0};
        return false;
    }
    prop *item = props_of_body(all->scenery, held->body);
    if (item)
        item->holders++;
    return true;
}

static tac_event *announce(holds *all, const holder *hand, tac_event_type type)
{
    return event_about(events_add_for(all->events, type, hand->who),
                       props_of_body(all->scenery, hand->state.held.body));
}

bool grab_begin(holds *all, holder *hand, physics_body body)
{
    bool clear = passes_add(all, hand->state.body, body);
    FOR_EACH_HOLDER(other, all)
        if (other->state.held.body == body)
            clear = clear && passes_add(all, hand->state.body, other->state.body);
    if (!clear)
        return false;

    tac_pose offset = pose_relative(hand->state.motion.pose, body_pose(all->engine, body));
    hand->state.held = (grab){.body = body, .offset = offset};
    if (!weld(all, hand))
        return false;
    announce(all, hand, TAC_EVENT_GRABBED);
    return true;
}

bool grab_restore(holds *all, holder *hand, tac_error *error)
{
    grab *held = &hand->state.held;
    if (!held->body)
        return true;
    held->offset = pose_normalize(held->offset);
    if (physics_body_exists(all->engine, held->body) && props_of_body(all->scenery, held->body) && weld(all, hand))
        return true;
    return error_set(error, TAC_ERROR_INVALID, "a hand of \"%s\" holds something that isn't there", hand->who.name);
}

/* Takes from `velocity` as much of `unmeant` as it really has: a heavy prop may not have kept up. */
static tac_vec3 without(tac_vec3 velocity, tac_vec3 unmeant)
{
    tac_vec3 direction = vec3_direction(unmeant, VEC3_ZERO);
    return vec3_mad(velocity, direction, -clamp(vec3_dot(velocity, direction), 0, vec3_length(unmeant)));
}

static void cancel_drift(holds *all, const holder *hand, prop *item)
{
    const holder_state *state = &hand->state;
    physics_motion motion = physics_body_get_motion(all->engine, item->state.body);
    tac_vec3 arm = vec3_sub(pose_apply(motion.pose, item->mass.centre), state->motion.pose.position);
    motion.velocity = without(motion.velocity, vec3_add(state->drift, vec3_cross(state->drift_spin, arm)));
    motion.spin = without(motion.spin, state->drift_spin);
    props_set_motion(all->scenery, item, motion);
}

void grab_release(holds *all, holder *hand, tac_reason reason)
{
    grab *held = &hand->state.held;
    if (!held->body)
        return;
    announce(all, hand, TAC_EVENT_RELEASED)->reason = reason;
    physics_link_destroy(all->engine, held->weld);
    prop *item = props_of_body(all->scenery, held->body);
    *held = (grab){0};
    if (item && --item->holders == 0)
        cancel_drift(all, hand, item);
}

void grab_release_all(holds *all, physics_body body, tac_reason reason)
{
    FOR_EACH_HOLDER(hand, all)
        if (hand->state.held.body == body)
            grab_release(all, hand, reason);
}

uint32_t grab_count(const holds *all, physics_body body)
{
    uint32_t count = 0;
    FOR_EACH_HOLDER(hand, all)
        count += hand->state.held.body == body;
    return count;
}

static bool trails_too_far(holder *hand, float dt)
{
    grab *held = &hand->state.held;
    float distance = vec3_distance(hand->state.goal.position, hand->state.motion.pose.position);
    if (distance > hand->tuning->break_far_distance)
        return true;
    /* Gains count from the furthest that it has been. */
    if (distance <= hand->tuning->break_distance || distance < held->trail_distance - LEAST_GAIN) {
        held->trail_seconds = 0;
        held->trail_distance = distance;
        return false;
    }
    held->trail_distance = fmaxf(held->trail_distance, distance);
    held->trail_seconds += dt;
    return held->trail_seconds > hand->tuning->break_seconds;
}

/* A net under the solver, which should never let a weld open. */
static bool weld_has_torn(const holds *all, holder *hand, float dt)
{
    grab *held = &hand->state.held;
    const tac_tuning *tuning = hand->tuning;
    tac_pose anchor = pose_mul(body_pose(all->engine, held->body), pose_inverse(held->offset));
    float gap = vec3_distance(anchor.position, hand->state.motion.pose.position);
    float allowed = grab_count(all, held->body) > 1 ? tuning->weld_gap_shared : tuning->weld_gap;
    held->gap_seconds = gap > allowed ? held->gap_seconds + dt : 0;
    return gap > tuning->weld_gap_far || held->gap_seconds > tuning->break_seconds;
}

void grabs_check(holds *all, float dt)
{
    FOR_EACH_HOLDER(hand, all) {
        if (!hand->state.held.body)
            continue;
        if (weld_has_torn(all, hand, dt))
            grab_release_all(all, hand->state.held.body, TAC_REASON_UNSTABLE);
        else if (trails_too_far(hand, dt))
            grab_release(all, hand, TAC_REASON_DISTANCE_EXCEEDED);
    }
}

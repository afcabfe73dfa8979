/* Holding a prop at a distance: from the claim to the release, or to the hand. */
#include "hold/interactor.h"

#include "base/error.h"
#include "hold/drive.h"
#include "hold/grab.h"
#include "physics/measure.h"
#include "props/layers.h"
#include "rig/hand_model.h"

#define REFRESH_SECONDS (1.0f / 30)

/* Where a prop is held if it isn't pulled into a hand, and how near it may come to the aim's origin. */
#define USUAL_DISTANCE 1.2f
#define CLEARANCE 0.1f

/* A hand takes over only what it can carry with this share of its strength. */
#define CARRIED_SHARE 0.9f

/* A pull gathers speed at this rate, slows in proportion to what is left, and turns from the ray to the palm. */
#define PULL_ACCELERATION 20.0f
#define PULL_SLOWING 8.0f
#define PULL_CREEP 0.3f
#define PALM_BLEND_DISTANCE 0.5f

/* A prop this near its seat in the palm is grabbed. One that is kept from it is, after a while, if it is in reach. */
#define HANDOVER_DISTANCE 0.03f
#define HANDOVER_PATIENCE_SECONDS 0.3f

#define RANGE_SLACK 1.25f
#define FASTEST_HOLD 10.0f
#define FASTEST_HOLD_SPIN 20.0f
#define PLACEMENT_GAP 0.002f

/* The default throw: its speed, the distance over which an arm pushes, its lob and its spin. */
#define THROW_SPEED 7.0f
#define THROW_STROKE 0.6f
#define THROW_LOB 0.15f
#define THROW_SPIN 4.0f

static const field hold_fields[] = {
    FIELD(distance_hold, body, FIELD_UINTS),
    FIELD(distance_hold, drive, FIELD_UINTS),
    FIELD(distance_hold, anchor, FIELD_FLOATS),
    FIELD(distance_hold, rotation, FIELD_FLOATS),
    FIELD(distance_hold, distance, FIELD_FLOATS),
    FIELD(distance_hold, wanted_distance, FIELD_FLOATS),
    FIELD(distance_hold, pull_speed, FIELD_FLOATS),
    FIELD(distance_hold, arrived_seconds, FIELD_FLOATS),
    FIELD(distance_hold, pose, FIELD_FLOATS),
    FIELD(distance_hold, authored, FIELD_BOOL),
    FIELD(distance_hold, astray, FIELD_BOOL),
    FIELD(distance_hold, ignores_holder, FIELD_BOOL),
    FIELD(distance_hold, occluded_seconds, FIELD_FLOATS),
    FIELD(distance_hold, behind, FIELD_FLOATS),
    {0},
};

const field interactor_fields[] = {
    FIELD(interactor_state, present, FIELD_BOOL),
    FIELD(interactor_state, aim, FIELD_FLOATS),
    FIELD(interactor_state, target, FIELD_UINTS),
    FIELD(interactor_state, pinned, FIELD_UINTS),
    FIELD(interactor_state, refresh_seconds, FIELD_FLOATS),
    FIELD(interactor_state, placing, FIELD_BOOL),
    FIELD_OF(interactor_state, held, distance_hold, hold_fields),
    {0},
};

static prop *prop_of(const holds *all, const interactor *own)
{
    return props_of_body(all->scenery, own->state.held.body);
}

static bool holds_nothing(const interactor *own, tac_error *why)
{
    return error_set(why, TAC_ERROR_INVALID, "it holds nothing%s",
                     own->hand && held_body(own->hand) ? " at a distance" : "");
}

/* ---- Claiming and letting go ---- */

static bool claim(holds *all, interactor *own, prop *item)
{
    distance_hold *held = &own->state.held;
    held->drive = physics_drive_create(all->engine, held->drive, held->body);
    if (!held->drive) {
        *held = (distance_hold){0};
        return false;
    }
    item->claimed = item->state.handled = true;
    if (held->ignores_holder)
        physics_ignore_pair(all->engine, own->hand->state.body, held->body, true);
    return true;
}

static void unclaim(holds *all, interactor *own)
{
    distance_hold *held = &own->state.held;
    prop *item = prop_of(all, own);
    physics_link_destroy(all->engine, held->drive);
    if (held->ignores_holder)
        physics_ignore_pair(all->engine, own->hand->state.body, held->body, false);
    props_set_mask(all->scenery, item, LAYERS_ALL);
    passes_add_overlaps(all->open, held->body, LAYERS_PLAYER);
    item->claimed = false;
    *held = (distance_hold){0};
}

bool interactor_restore(holds *all, interactor *own, tac_error *error)
{
    distance_hold *held = &own->state.held;
    bool has_hand = own->hand && own->hand->state.body;
    own->state.present = own->state.present && (has_hand || !own->hand);
    if (!held->body)
        return true;
    held->ignores_holder = held->ignores_holder && has_hand;
    prop *item = own->state.present && physics_body_exists(all->engine, held->body) ? prop_of(all, own) : NULL;
    return (item && item->mass.mass > 0 && claim(all, own, item)) ||
           error_set(error, TAC_ERROR_INVALID, "\"%s\" holds something at a distance that isn't there", own->who.name);
}

void interactor_release(holds *all, interactor *own, tac_reason reason)
{
    prop *item = prop_of(all, own);
    if (!item)
        return;
    if (own->state.held.astray)
        holds_send_off(all, item, (physics_motion){.pose = item->state.motion.pose});
    event_about(events_add_for(all->events, TAC_EVENT_RELEASED, own->who), item)->reason = reason;
    unclaim(all, own);
}

void interactors_forget_body(holds *all, physics_body body)
{
    FOR_EACH_INTERACTOR(own, all)
        if (own->state.held.body == body)
            interactor_release(all, own, TAC_REASON_TARGET_INVALID);
}

/* ---- Commands ---- */

static bool can_pull(const holds *all, const interactor *own, const prop *item)
{
    float weight = laden_mass(all->scenery, item) * GRAVITY * item->def->gravity_scale;
    return own->hand && weight <= CARRIED_SHARE * own->def->tuning->hand_force;
}

/* Zero, to pull the prop into the hand, if it is asked that near and the hand can take it. */
static float allowed_distance(const holds *all, const interactor *own, const prop *item, float distance)
{
    const distance_hold *held = &own->state.held;
    float nearest = CLEARANCE + prop_extent(item, held->anchor, quat_unrotate(held->rotation, vec3(0, 0, 1)));
    if (distance < nearest && can_pull(all, own, item))
        return 0;
    return fminf(fmaxf(distance, fmaxf(nearest, CLEARANCE)), own->def->tuning->aim_range);
}

static void choose_grip(const interactor *own, const prop *item, const tac_hold_rules *rules, tac_vec3 hit,
                        distance_hold *held)
{
    handle_fit fit;
    const tac_grab_point *point = handles_first(item, own->who.side, &fit);
    tac_pose pose = item->state.motion.pose;
    held->anchor = item->mass.centre;
    if (rules->anchor == TAC_ANCHOR_HIT_POINT)
        held->anchor = pose_unapply(pose, hit);
    else if (point && rules->anchor != TAC_ANCHOR_CENTRE)
        held->anchor = point->pose.position;

    held->authored =
        point && (rules->orientation == TAC_ORIENTATION_DEFAULT || rules->orientation == TAC_ORIENTATION_AUTHORED);
    if (held->authored)
        pose.rotation =
            quat_mul(own->hand ? own->hand->state.motion.pose.rotation : own->state.aim.rotation, fit.offset.rotation);
    held->rotation =
        rules->orientation == TAC_ORIENTATION_ALIGN ? QUAT_IDENTITY : pose_relative(own->state.aim, pose).rotation;
}

bool interactor_acquire(holds *all, interactor *own, prop *item, float distance, tac_error *why)
{
    interactor_state *state = &own->state;
    if (state->held.body || (own->hand && held_body(own->hand)))
        return error_set(why, TAC_ERROR_INVALID, "it holds something already");
    if (!item) {
        interactor_choose_target(all, own);
        item = props_get(all->scenery, state->target);
    }
    tac_vec3 hit;
    if (!item)
        return error_set(why, TAC_ERROR_NOT_FOUND, "it is aimed at nothing that can be held");
    if (!interactor_can_acquire(all, own, item, &hit, why))
        return false;

    tac_hold_rules rules = interactor_rules(own, item);
    distance_hold *held = &state->held;
    *held = (distance_hold){.body = item->state.body, .pose = item->state.motion.pose};
    held->ignores_holder =
        own->hand && (rules.collision == TAC_COLLISION_DEFAULT || rules.collision == TAC_COLLISION_IGNORE_HOLDER);
    choose_grip(own, item, &rules, hit, held);
    distance = distance != 0 ? distance : rules.distance;
    held->wanted_distance =
        allowed_distance(all, own, item, distance != 0 || can_pull(all, own, item) ? distance : USUAL_DISTANCE);
    held->distance = vec3_distance(pose_apply(held->pose, held->anchor), state->aim.position);
    if (!claim(all, own, item))
        return error_set(why, TAC_ERROR_LIMIT, "the physics engine has no place for a hold");

    sockets_free(all->seats, item);
    if (rules.collision == TAC_COLLISION_NONE || rules.collision == TAC_COLLISION_LAYERS)
        props_set_mask(all->scenery, item, rules.collision == TAC_COLLISION_NONE ? 0 : USER_LAYERS(rules.layers));
    state->target = (tac_body){0};
    state->pinned = PIN_NONE;
    event_about(events_add_for(all->events, TAC_EVENT_ACQUIRED, own->who), item);
    return true;
}

bool interactor_drop(holds *all, interactor *own, float dt, tac_error *why)
{
    prop *item = prop_of(all, own);
    if (item) {
        interactor_release(all, own, TAC_REASON_DROPPED);
        sockets_catch(all->seats, item);
    } else if (own->hand && held_body(own->hand)) {
        grab_let_go(all, own->hand, dt);
    } else {
        return holds_nothing(own, why);
    }
    return true;
}

void tac_default_throw(void *user, tac_throw *intent)
{
    (void)user;
    float speed = intent->strength * fminf(THROW_SPEED, sqrtf(2 * intent->force * THROW_STROKE / intent->mass));
    tac_vec3 forward = quat_rotate(intent->aim.rotation, VEC3_FORWARD);
    intent->impulse = vec3_scale(vec3_direction(vec3_mad(forward, VEC3_UP, THROW_LOB), forward), speed * intent->mass);
    intent->angular_impulse =
        quat_rotate(intent->aim.rotation, vec3(-THROW_SPIN * speed / THROW_SPEED * intent->inertia, 0, 0));
}

static void add_impulses(holds *all, prop *item, const tac_throw *intent)
{
    physics_motion motion = item->state.motion;
    tac_quat axes = quat_mul(motion.pose.rotation, item->mass.axes);
    tac_vec3 twist = quat_unrotate(axes, intent->angular_impulse);
    tac_vec3 moments = item->mass.inertia;
    motion.velocity = vec3_mad(motion.velocity, intent->impulse, 1 / intent->mass);
    motion.spin =
        vec3_add(motion.spin, quat_rotate(axes, vec3(twist.x / moments.x, twist.y / moments.y, twist.z / moments.z)));
    if (motion_is_finite(motion))
        holds_send_off(all, item, motion);
}

bool interactor_throw(holds *all, interactor *own, float strength, tac_error *why)
{
    prop *item = own->hand && held_body(own->hand) ? held_prop(all, own->hand) : prop_of(all, own);
    if (!item)
        return holds_nothing(own, why);
    bool flies = all->hooks.throw_profile && item->holders <= 1 && !joints_anchor(all->hinges, item);
    tac_reason reason = flies ? TAC_REASON_THROWN : TAC_REASON_DROPPED;
    interactor_release(all, own, reason);
    if (own->hand)
        grab_release(all, own->hand, reason);
    if (!flies)
        return true;

    tac_pose pose = item->state.motion.pose;
    tac_throw intent = {
        .body = item->state.id,
        .aim = own->state.aim,
        .mass = laden_mass(all->scenery, item),
        .inertia = inertia_about(pose, item->mass, pose_apply(pose, item->mass.centre),
                                 quat_rotate(own->state.aim.rotation, VEC3_X)),
        .strength = strength * interactor_rules(own, item).throw_response,
        .force = own->def->tuning->hand_force,
    };
    all->hooks.throw_profile(all->hooks.throw_user, &intent);
    add_impulses(all, item, &intent);
    grab_announce_throw(all, own->who, own->hand, item);
    return true;
}

bool interactor_change_distance(holds *all, interactor *own, float change, tac_error *why)
{
    distance_hold *held = &own->state.held;
    if (!held->body)
        return holds_nothing(own, why);
    float from = held->wanted_distance > 0 ? held->wanted_distance : held->distance;
    held->wanted_distance = allowed_distance(all, own, prop_of(all, own), from + change);
    return true;
}

bool interactor_rotate(interactor *own, tac_vec3 turn, tac_error *why)
{
    if (!own->state.held.body)
        return holds_nothing(own, why);
    own->state.held.rotation = quat_turned(own->state.held.rotation, turn);
    return true;
}

/* ---- Where the prop should be ---- */

static tac_pose pose_with_anchor_at(const distance_hold *held, tac_quat rotation, tac_vec3 point)
{
    return (tac_pose){vec3_sub(point, quat_rotate(rotation, held->anchor)), rotation};
}

/* How the prop will lie in the hand. */
static handle_fit seat_in_hand(const interactor *own, const prop *item)
{
    const distance_hold *held = &own->state.held;
    handle_fit fit = {0};
    if (held->authored && handles_first(item, own->who.side, &fit))
        return fit;
    tac_pose turned = {VEC3_ZERO, quat_mul(own->state.aim.rotation, held->rotation)};
    tac_quat rotation = pose_relative(own->hand->state.motion.pose, turned).rotation;
    float depth = prop_extent(item, held->anchor, quat_unrotate(rotation, vec3_scale(palm_normal(own->who.side), -1)));
    fit.offset = pose_with_anchor_at(held, rotation, palm_seat(own->who.side, depth));
    return fit;
}

/* The nearest rotation that puts one of the prop's own faces flat on a surface. */
static tac_quat squared_to(tac_quat rotation, tac_vec3 normal)
{
    tac_vec3 local = quat_unrotate(rotation, normal);
    float largest = fmaxf(fabsf(local.x), fmaxf(fabsf(local.y), fabsf(local.z)));
    tac_vec3 face = fabsf(local.y) == largest   ? vec3(0, local.y, 0)
                    : fabsf(local.x) == largest ? vec3(local.x, 0, 0)
                                                : vec3(0, 0, local.z);
    return quat_normalize(quat_mul(quat_between(quat_rotate(rotation, face), normal), rotation));
}

/* What the aim points at that the prop must not be taken through. Its body is none if there is nothing. */
static physics_hit surface_ahead(const holds *all, const interactor *own)
{
    const interactor_state *state = &own->state;
    tac_part ray = sphere_probe(state->aim.position, 0);
    tac_vec3 path = quat_rotate(state->aim.rotation, vec3_scale(VEC3_FORWARD, own->def->tuning->aim_range));
    physics_filter surfaces = {.mask = state->placing ? LAYERS_SCENERY : LAYER_STATIC, .ignore = {state->held.body}};
    physics_hit hit = {.distance = INFINITY};
    physics_cast(all->engine, &ray, path, surfaces, &hit);
    return hit;
}

static tac_pose wanted_pose(const interactor *own, const prop *item, physics_hit hit)
{
    const interactor_state *state = &own->state;
    const distance_hold *held = &state->held;
    tac_quat rotation = quat_normalize(quat_mul(state->aim.rotation, held->rotation));
    tac_vec3 forward = quat_rotate(state->aim.rotation, VEC3_FORWARD);
    if (hit.body && state->placing) {
        rotation = squared_to(rotation, hit.normal);
        float depth = prop_extent(item, held->anchor, quat_unrotate(rotation, vec3_scale(hit.normal, -1)));
        return pose_with_anchor_at(held, rotation, vec3_mad(hit.point, hit.normal, depth + PLACEMENT_GAP));
    }

    tac_pose on_ray = pose_with_anchor_at(held, rotation, vec3_mad(state->aim.position, forward, held->distance));
    if (held->wanted_distance > 0 || !own->hand)
        return on_ray;
    tac_pose in_palm = pose_mul(own->hand->state.motion.pose, seat_in_hand(own, item).offset);
    return pose_lerp(in_palm, on_ray, clamp(held->distance / PALM_BLEND_DISTANCE, 0, 1));
}

/* The backward PD form: for each unit of inertia, a stiffness of 9 f^2 and a damping of 4.5 f. */
static physics_spring hold_spring(const tac_tuning *tuning, float inertia, float cap, float error, float fastest)
{
    float f = tuning->hold_frequency;
    return spring_without_overshoot((physics_spring){9 * f * f * inertia, 4.5f * f * inertia, cap}, error,
                                    cap / inertia, fastest);
}

/* A prop that collides with nothing has nothing else to stop it at a wall. */
static tac_vec3 short_of_walls(const holds *all, const prop *item, tac_vec3 centre, tac_vec3 end)
{
    tac_part ray = sphere_probe(centre, 0);
    tac_vec3 direction = vec3_direction(vec3_sub(end, centre), VEC3_UP);
    float extent = prop_extent(item, item->mass.centre, quat_unrotate(item->state.motion.pose.rotation, direction));
    physics_hit wall;
    if (item->state.ignored_layers == 0 ||
        !physics_cast(all->engine, &ray, vec3_mad(vec3_sub(end, centre), direction, extent),
                      (physics_filter){.mask = LAYER_STATIC}, &wall))
        return end;
    return vec3_mad(centre, direction, wall.distance - extent);
}

static void aim_drive(holds *all, interactor *own, const prop *item, tac_pose from, float dt)
{
    const tac_tuning *tuning = own->def->tuning;
    const distance_hold *held = &own->state.held;
    tac_pose now = item->state.motion.pose;
    tac_vec3 centre = pose_apply(now, item->mass.centre);
    tac_vec3 start = short_of_walls(all, item, centre, pose_apply(from, item->mass.centre));
    tac_vec3 end = short_of_walls(all, item, centre, pose_apply(held->pose, item->mass.centre));
    tac_vec3 turn = quat_error(now.rotation, held->pose.rotation);
    float mass = laden_mass(all->scenery, item);
    /* What is in its sockets is taken to be at its edge. */
    float inertia = inertia_about(now, item->mass, centre, vec3_direction(turn, VEC3_UP)) +
                    (mass - item->mass.mass) * item->mass.radius * item->mass.radius;

    physics_drive drive = {
        .anchor = pose_at(item->mass.centre),
        .velocity = vec3_limit(vec3_scale(vec3_sub(end, start), 1 / dt), FASTEST_HOLD),
        .spin = vec3_limit(vec3_scale(quat_error(from.rotation, held->pose.rotation), 1 / dt), FASTEST_HOLD_SPIN),
        .linear = hold_spring(tuning, mass, tuning->hold_force, vec3_distance(centre, end), tuning->pull_speed),
        .angular = hold_spring(tuning, inertia, tuning->hold_torque, vec3_length(turn), FASTEST_HOLD_SPIN),
    };
    /* Aimed high by what gravity sags the spring. */
    end.y += mass * GRAVITY * item->def->gravity_scale / drive.linear.stiffness;
    drive.target =
        (tac_pose){vec3_mad(end, drive.velocity, -dt), quat_turned(held->pose.rotation, vec3_scale(drive.spin, -dt))};
    physics_drive_set(all->engine, held->drive, &drive);
}

/* ---- Each tick ---- */

static tac_reason reason_to_release(holds *all, interactor *own, const prop *item, float miss, float dt)
{
    const tac_tuning *tuning = own->def->tuning;
    distance_hold *held = &own->state.held;
    tac_vec3 point;
    sight seen = interactor_sight(all, own, item, tuning->aim_range * RANGE_SLACK, &point);
    if (seen == SIGHT_TOO_FAR)
        return TAC_REASON_DISTANCE_EXCEEDED;
    held->occluded_seconds = seen == SIGHT_HIDDEN ? held->occluded_seconds + dt : 0;
    if (held->occluded_seconds > tuning->occluded_seconds)
        return TAC_REASON_OCCLUDED;

    /* Told a quarter of the way into its time, as any quick turn leaves a prop behind for a moment. */
    float before = held->behind.seconds;
    float seconds = trail_update(&held->behind, miss, tuning->unstable_distance, dt);
    if (before <= tuning->unstable_seconds / 4 && seconds > tuning->unstable_seconds / 4)
        event_about(events_add_for(all->events, TAC_EVENT_UNSTABLE, own->who), item);
    return seconds > tuning->unstable_seconds ? TAC_REASON_UNSTABLE : TAC_REASON_NONE;
}

static float miss_of(const distance_hold *held, tac_pose place, const prop *item)
{
    return vec3_distance(pose_apply(place, held->anchor), pose_apply(item->state.motion.pose, held->anchor));
}

static bool hand_over(holds *all, interactor *own, prop *item, bool placed, float dt)
{
    distance_hold *held = &own->state.held;
    float miss = miss_of(held, held->pose, item);
    bool arrived = own->hand && held->distance == 0 && held->wanted_distance == 0 && !placed;
    held->arrived_seconds = arrived ? held->arrived_seconds + dt : 0;
    bool due = miss < HANDOVER_DISTANCE ||
               (held->arrived_seconds > HANDOVER_PATIENCE_SECONDS && miss < own->def->tuning->grab_palm_reach);
    if (!arrived || !due || held->occluded_seconds > 0)
        return false;
    handle_fit fit = seat_in_hand(own, item);
    unclaim(all, own);
    if (!grab_begin(all, own->hand, item, &fit))
        event_about(events_add_for(all->events, TAC_EVENT_RELEASED, own->who), item)->reason = TAC_REASON_UNSTABLE;
    return true;
}

static void carry(holds *all, interactor *own, prop *item, float dt)
{
    distance_hold *held = &own->state.held;
    physics_hit ahead = surface_ahead(all, own);
    float room =
        fmaxf(ahead.distance - prop_extent(item, held->anchor, quat_unrotate(held->rotation, VEC3_FORWARD)), 0);
    float end = fminf(held->wanted_distance, room);
    held->distance = fminf(held->distance, room);
    float left = fabsf(end - held->distance);
    float limit = fminf(own->def->tuning->pull_speed, left > 0 ? PULL_SLOWING * left + PULL_CREEP : 0);
    held->pull_speed = fminf(held->pull_speed + PULL_ACCELERATION * dt, limit);
    held->distance = move_toward(held->distance, end, held->pull_speed * dt);

    tac_pose from = held->pose;
    held->pose = wanted_pose(own, item, ahead);
    float miss = miss_of(held, from, item);
    bool jumped = vec3_distance(from.position, held->pose.position) > 2 * FASTEST_HOLD * dt ||
                  (own->hand && is_drifting(own->hand));
    held->astray = jumped || (held->astray && miss > HANDOVER_DISTANCE);
    tac_reason reason = reason_to_release(all, own, item, miss, dt);
    if (reason != TAC_REASON_NONE)
        interactor_release(all, own, reason);
    else if (!hand_over(all, own, item, own->state.placing && ahead.body, dt))
        aim_drive(all, own, item, from, dt);
}

static void keep_target(const holds *all, interactor *own, float dt)
{
    interactor_state *state = &own->state;
    bool busy = own->hand && held_body(own->hand);
    if (busy || (!own->keeps_target && state->pinned == PIN_NONE)) {
        state->target = (tac_body){0};
        state->pinned = PIN_NONE;
        state->refresh_seconds = 0;
    } else if ((state->refresh_seconds -= dt) <= 0) {
        state->refresh_seconds = REFRESH_SECONDS;
        interactor_choose_target(all, own);
    }
}

void interactors_update(holds *all, float dt)
{
    FOR_EACH_INTERACTOR(own, all) {
        prop *item = prop_of(all, own);
        if (item)
            carry(all, own, item, dt);
        else
            keep_target(all, own, dt);
    }
}

/* An interactor's claim on a prop, and the commands that begin, change and end it. */
#include "hold/interactor.h"

#include "base/error.h"
#include "hold/grab.h"
#include "physics/measure.h"
#include "props/layers.h"

/* Where a prop is held if it isn't pulled into a hand, and how near it may come to the aim's origin. */
#define USUAL_DISTANCE 1.2f
#define CLEARANCE 0.1f

/* A hand takes over only what it can carry with this share of its strength. */
#define CARRIED_SHARE 0.9f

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
    props_regroup(all->scenery, item);
    if (own->hand && held->ignores_holder)
        physics_ignore_pair(all->engine, own->hand->state.body, held->body, true);
    return true;
}

void interactor_unclaim(holds *all, interactor *own)
{
    distance_hold *held = &own->state.held;
    prop *item = prop_of(all, own);
    physics_link_destroy(all->engine, held->drive);
    if (own->hand && held->ignores_holder)
        physics_ignore_pair(all->engine, own->hand->state.body, held->body, false);
    props_set_mask(all->scenery, item, LAYERS_ALL);
    passes_add_overlaps(all->open, held->body, LAYERS_PLAYER);
    item->claimed = false;
    props_regroup(all->scenery, item);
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
    interactor_unclaim(all, own);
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
    /* The speed of a pull is the interactor's doing, and would be taken off the throw. */
    own->state.held.astray = own->state.held.astray || (flies && own->state.held.pull_speed > 0);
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

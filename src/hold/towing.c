/* Takes a prop that is held at a distance to where it should be, and at last into the hand. */
#include "hold/drive.h"
#include "hold/grab.h"
#include "hold/interactor.h"
#include "physics/measure.h"
#include "props/layers.h"
#include "rig/hand_model.h"

#define REFRESH_SECONDS (1.0f / 30)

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
    interactor_unclaim(all, own);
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
        prop *item = props_of_body(all->scenery, own->state.held.body);
        if (item)
            carry(all, own, item, dt);
        else
            keep_target(all, own, dt);
    }
}

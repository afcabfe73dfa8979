#include "hold/drive.h"

#include "hold/share.h"
#include "physics/measure.h"
#include "props/layers.h"

/* The share of its strength that a drive counts on for stopping. */
#define BRAKING_SHARE 0.6f

/* How fast a holder may catch up with its target, in m/s and rad/s. */
#define FASTEST_CATCH_UP 8.0f
#define FASTEST_CATCH_UP_SPIN 40.0f

/* A wrist gives on a lid or a rope, which a stiff one would lock. */
#define JOINTED_WRIST 0.15f

/* And still more on a limb, which turns as its own joints let it. */
#define LIMB_WRIST 0.04f

/* The filter on the goal of a holder that touches skin, and how soon its lag is gone afterwards. */
#define STEADYING_SECONDS 0.04f
#define UNSTEADYING_SECONDS 0.03f

#define FEWEST_STEPS 2
#define MOST_STEPS 16

physics_spring spring_without_overshoot(physics_spring spring, float error, float braking, float fastest)
{
    /* A damped spring closes at stiffness / damping times the error. More damping leaves its force at rest alone. */
    float speed = fminf(sqrtf(2 * BRAKING_SHARE * braking * error), fastest);
    if (speed > 0)
        spring.damping = fmaxf(spring.damping, spring.stiffness * error / speed);
    return spring;
}

/* A goal as far as the holder's leash allows, `seconds` into the tick. */
static tac_pose leashed(const holder *hand, tac_pose goal, float seconds)
{
    const leash *tether = &hand->state.tether;
    tac_vec3 point = vec3_mad(tether->point, tether->velocity, seconds);
    if (tether->slack > 0 && vec3_distance(goal.position, point) > tether->slack)
        goal.position = vec3_add(point, vec3_limit(vec3_sub(goal.position, point), tether->slack));
    return goal;
}

static float inertia_of_load(const holds *all, const holder *hand, tac_vec3 axis)
{
    const holder_state *state = &hand->state;
    tac_vec3 pivot = state->motion.pose.position;
    float inertia = inertia_about(state->motion.pose, physics_body_get_mass(all->engine, state->body), pivot, axis);
    const prop *item = held_prop(all, hand);
    if (item)
        inertia += inertia_about(item->state.motion.pose, item->mass, pivot, axis) / (float)item->holders;
    return inertia;
}

/* `wrist` is the share of its torque that the holder uses. */
static void aim(holds *all, holder *hand, tac_pose from, tac_pose to, float wrist, float dt)
{
    const tac_tuning *tuning = hand->tuning;
    holder_state *state = &hand->state;
    physics_spring linear = {tuning->hand_stiffness, tuning->hand_damping, tuning->hand_force};
    physics_spring angular = {tuning->hand_turn_stiffness, tuning->hand_turn_damping, tuning->hand_torque * wrist};
    tac_vec3 turn = quat_error(state->motion.pose.rotation, from.rotation);

    physics_drive drive = drive_between(from, to, dt);
    drive.linear = spring_without_overshoot(linear, vec3_distance(from.position, state->motion.pose.position),
                                            linear.cap / holder_mass(all, hand), FASTEST_CATCH_UP);
    drive.angular = spring_without_overshoot(angular, vec3_length(turn),
                                             angular.cap / inertia_of_load(all, hand, vec3_direction(turn, VEC3_UP)),
                                             FASTEST_CATCH_UP_SPIN);
    if (hand->soft.cap > 0)
        drive.linear.cap = fminf(drive.linear.cap, hand->soft.cap);
    drive.press = hand->soft.press;
    drive.press_cap = fminf(hand->soft.press_cap, drive.linear.cap);
    physics_drive_set(all->engine, state->drive, &drive);
    state->target = to;
    state->force = state->torque = VEC3_ZERO;
    state->touching = false;
}

static tac_pose lagging(const holder_state *state, tac_pose goal)
{
    if (vec3_equal(state->lag, VEC3_ZERO) && vec3_equal(state->lag_turn, VEC3_ZERO))
        return goal;
    return (tac_pose){vec3_add(goal.position, state->lag), quat_turned(goal.rotation, state->lag_turn)};
}

/* The filter keeps only its distance from the goal, so a teleport doesn't disturb it. */
static void steady(holder *hand, float dt)
{
    holder_state *state = &hand->state;
    if (hand->soft.steadied) {
        tac_vec3 step = vec3_mad(vec3_sub(state->goal.position, state->last_goal.position), hand->soft.velocity, -dt);
        state->lag = vec3_sub(state->lag, step);
        state->lag_turn = vec3_sub(state->lag_turn, quat_error(state->last_goal.rotation, state->goal.rotation));
    }
    float kept = 1 - smoothing(dt, hand->soft.steadied ? STEADYING_SECONDS : UNSTEADYING_SECONDS);
    if (!hand->soft.steadied && vec3_length(state->lag) + vec3_length(state->lag_turn) < 1e-5f)
        kept = 0;
    state->lag = vec3_scale(state->lag, kept);
    state->lag_turn = vec3_scale(state->lag_turn, kept);
}

static void aim_alone(holds *all, holder *hand, float wrist, float dt)
{
    holder_state *state = &hand->state;
    tac_pose from = lagging(state, state->last_goal);
    steady(hand, dt);
    tac_pose to = lagging(state, state->goal);
    if (holds_limb(all, hand)) {
        from.position = vec3_add(from.position, state->held.bias);
        to.position = vec3_add(to.position, state->held.bias);
    }
    aim(all, hand, leashed(hand, from, 0), leashed(hand, to, dt), wrist, dt);
}

/* A sliding hand goes to where it is as far from the first fixed hand as their goals are apart. */
static wish wish_of(const holds *all, const holder *hand, tac_pose goal, const wish *fixed)
{
    const coupling *joined = &hand->state.held.joined;
    goal.position = vec3_add(goal.position, hand->state.held.bias);
    float slid = coupling_slid(all->engine, joined);
    if (joined->mode == COUPLING_SLIDING && fixed) {
        tac_vec3 apart = vec3_sub(pose_inverse(coupling_offset_at(joined, slid)).position, fixed->grip.position);
        float along = vec3_dot(apart, joined->line.axis);
        float across = vec3_length(vec3_reject(apart, joined->line.axis));
        float span = vec3_distance(goal.position, fixed->goal.position);
        slid += copysignf(sqrtf(fmaxf(span * span - across * across, 0)), along) - along;
        slid = clamp(slid, joined->line.low, joined->line.high);
    }
    return (wish){pose_inverse(coupling_offset_at(joined, slid)), goal, hand->tuning->hand_force};
}

/* Those that hold a body, with the ones that don't slide first. */
static size_t gather_holders(const holds *all, physics_body body, holder *hands[MAX_HOLDERS])
{
    size_t count = 0;
    for (int sliding = 0; sliding < 2; sliding++)
        FOR_EACH_HOLDER(hand, all)
            if (held_body(hand) == body && (hand->state.held.joined.mode == COUPLING_SLIDING) == sliding)
                hands[count++] = hand;
    return count;
}

/* Aims all that hold what `caller` does, if it is the first of them. */
static void aim_holders(holds *all, const holder *caller, float dt)
{
    const prop *item = held_prop(all, caller);
    holder *hands[MAX_HOLDERS];
    size_t count = gather_holders(all, held_body(caller), hands);
    if (count == 0 || hands[0] != caller)
        return;
    rail track;
    bool on_rail = item && joints_find_fixed_rail(all->hinges, item, &track);
    float wrist = !item ? LIMB_WRIST : item->joint_count > 0 && !on_rail ? JOINTED_WRIST : 1;
    if (count == 1 && !on_rail) {
        aim_alone(all, hands[0], wrist, dt);
        return;
    }

    wish before[MAX_HOLDERS];
    wish now[MAX_HOLDERS];
    for (size_t i = 0; i < count; i++) {
        bool led = i > 0 && caller->state.held.joined.mode != COUPLING_SLIDING;
        before[i] = wish_of(all, hands[i], leashed(hands[i], hands[i]->state.last_goal, 0), led ? &before[0] : NULL);
        now[i] = wish_of(all, hands[i], leashed(hands[i], hands[i]->state.goal, dt), led ? &now[0] : NULL);
    }
    /* Last tick's wishes are weighed again, so that a hand that has just joined gives the target no speed. */
    tac_pose from = on_rail ? share_agree_on_rail(before, count, item->state.motion.pose, &track)
                            : share_agree(before, count, pose_mul(caller->state.target, pose_inverse(before[0].grip)));
    tac_pose to =
        on_rail ? share_agree_on_rail(now, count, item->state.motion.pose, &track) : share_agree(now, count, from);
    for (size_t i = 0; i < count; i++)
        aim(all, hands[i], pose_mul(from, before[i].grip), pose_mul(to, now[i].grip), wrist, dt);
}

void holds_aim(holds *all, float dt)
{
    FOR_EACH_HOLDER(hand, all) {
        if (held_body(hand))
            aim_holders(all, hand, dt);
        else
            aim_alone(all, hand, hand->soft.towing ? LIMB_WRIST : 1, dt);
    }
}

/* How far any point of `body`, which moves with the holder, may go in this tick. */
static float travel(const holds *all, const holder *hand, physics_body body, float dt)
{
    const holder_state *state = &hand->state;
    physics_mass mass = physics_body_get_mass(all->engine, body);
    tac_pose pose = state->motion.pose;
    float lever = vec3_distance(pose_apply(body_pose(all->engine, body), mass.centre), pose.position) + mass.radius;
    tac_vec3 turn = quat_error(pose.rotation, state->target.rotation);

    float coast = vec3_length(state->motion.velocity) * dt;
    float coast_turn = vec3_length(state->motion.spin) * dt;
    float gain = hand->tuning->hand_force / holder_mass(all, hand) * dt * dt;
    float gain_turn = hand->tuning->hand_torque / inertia_of_load(all, hand, vec3_direction(turn, VEC3_UP)) * dt * dt;
    return clamp(vec3_distance(pose.position, state->target.position), coast, coast + gain) +
           clamp(vec3_length(turn), coast_turn, coast_turn + gain_turn) * lever;
}

static int steps_for(const holds *all, const holder *hand, physics_body body, int enough, float dt)
{
    float distance = travel(all, hand, body, dt);
    int steps = (int)clamp(ceilf(distance / PHYSICS_CONTACT_MARGIN), 0, MOST_STEPS);
    if (steps <= enough)
        return enough;
    /* In open air nothing can be missed. */
    physics_hit near;
    physics_filter others = {.mask = LAYERS_SCENERY | LAYER_HAND | (body == hand->state.body ? 0 : LAYER_CHARACTER),
                             .ignore = {hand->state.body, held_body(hand)}};
    bool crowded = physics_find_near_body(all->engine, body, body_pose(all->engine, body),
                                          distance + PHYSICS_CONTACT_MARGIN, others, &near, 1) > 0;
    return crowded ? steps : enough;
}

int holds_count_steps(const holds *all, int least, float dt)
{
    int steps = least > FEWEST_STEPS ? least : FEWEST_STEPS;
    FOR_EACH_HOLDER(hand, all) {
        steps = steps_for(all, hand, hand->state.body, steps, dt);
        if (held_body(hand))
            steps = steps_for(all, hand, held_body(hand), steps, dt);
    }
    return steps;
}

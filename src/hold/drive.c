#include "hold/drive.h"

#include "hold/grab.h"
#include "hold/share.h"
#include "physics/measure.h"
#include "props/layers.h"

/* The share of its strength that a drive counts on for stopping. */
#define BRAKING_SHARE 0.6f

/* How fast a holder may catch up with its target, in m/s and rad/s. */
#define FASTEST_CATCH_UP 8.0f
#define FASTEST_CATCH_UP_SPIN 40.0f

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

static float inertia_of_load(const holds *all, const holder *hand, tac_vec3 axis)
{
    const holder_state *state = &hand->state;
    tac_vec3 pivot = state->motion.pose.position;
    float inertia = inertia_about(state->motion.pose, physics_body_get_mass(all->engine, state->body), pivot, axis);
    physics_body held = state->held.body;
    if (held)
        inertia += inertia_about(body_pose(all->engine, held), physics_body_get_mass(all->engine, held), pivot, axis) /
                   (float)grab_count(all, held);
    return inertia;
}

static void aim(holds *all, holder *hand, tac_pose from, tac_pose to, float dt)
{
    const tac_tuning *tuning = hand->tuning;
    holder_state *state = &hand->state;
    physics_spring linear = {tuning->hand_stiffness, tuning->hand_damping, tuning->hand_force};
    physics_spring angular = {tuning->hand_turn_stiffness, tuning->hand_turn_damping, tuning->hand_torque};
    tac_vec3 turn = quat_error(state->motion.pose.rotation, from.rotation);

    physics_drive drive = {
        .anchor = POSE_IDENTITY,
        .target = from,
        .velocity = vec3_scale(vec3_sub(to.position, from.position), 1 / dt),
        .spin = vec3_scale(quat_error(from.rotation, to.rotation), 1 / dt),
        .linear = spring_without_overshoot(linear, vec3_distance(from.position, state->motion.pose.position),
                                           linear.cap / holder_mass(all, hand), FASTEST_CATCH_UP),
        .angular = spring_without_overshoot(angular, vec3_length(turn),
                                            angular.cap / inertia_of_load(all, hand, vec3_direction(turn, VEC3_UP)),
                                            FASTEST_CATCH_UP_SPIN),
    };
    physics_drive_set(all->engine, state->drive, &drive);
    state->target = to;
    state->force = state->torque = VEC3_ZERO;
    state->touching = false;
}

/* Aims all that hold the same body as `first`, which is the first of them. */
static void aim_together(holds *all, const holder *first, float dt)
{
    holder *hands[MAX_HOLDERS];
    wish before[MAX_HOLDERS];
    wish now[MAX_HOLDERS];
    size_t count = 0;
    FOR_EACH_HOLDER(hand, all) {
        if (hand->state.held.body != first->state.held.body)
            continue;
        tac_pose grip = pose_inverse(hand->state.held.offset);
        before[count] = (wish){grip, hand->state.last_goal, hand->tuning->hand_force};
        now[count] = (wish){grip, hand->state.goal, hand->tuning->hand_force};
        hands[count++] = hand;
    }
    /* Last tick's wishes are weighed again, so that a hand that has just joined gives the target no speed. */
    tac_pose from = share_agree(before, count, pose_mul(first->state.target, first->state.held.offset));
    tac_pose to = share_agree(now, count, from);
    for (size_t i = 0; i < count; i++)
        aim(all, hands[i], pose_mul(from, now[i].grip), pose_mul(to, now[i].grip), dt);
}

static const holder *first_holder_of(const holds *all, physics_body body)
{
    FOR_EACH_HOLDER(hand, all)
        if (hand->state.held.body == body)
            return hand;
    return NULL;
}

void holds_aim(holds *all, float dt)
{
    FOR_EACH_HOLDER(hand, all) {
        physics_body held = hand->state.held.body;
        if (!held || grab_count(all, held) == 1)
            aim(all, hand, hand->state.last_goal, hand->state.goal, dt);
        else if (first_holder_of(all, held) == hand)
            aim_together(all, hand, dt);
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
    physics_filter others = {.mask = LAYERS_ALL, .ignore = {hand->state.body, hand->state.held.body}};
    bool crowded = physics_find_near_body(all->engine, body, body_pose(all->engine, body),
                                          distance + PHYSICS_CONTACT_MARGIN, others, &near, 1) > 0;
    return crowded ? steps : enough;
}

int holds_count_steps(const holds *all, float dt)
{
    int steps = FEWEST_STEPS;
    FOR_EACH_HOLDER(hand, all) {
        steps = steps_for(all, hand, hand->state.body, steps, dt);
        if (hand->state.held.body)
            steps = steps_for(all, hand, hand->state.held.body, steps, dt);
    }
    return steps;
}

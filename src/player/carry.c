#include "player/carry.h"

#include "hold/grab.h"
#include "physics/measure.h"

tac_vec3 player_eyes(const player *person)
{
    return pose_apply(person->state.origin, person->state.head.position);
}

tac_vec3 player_feet(const player *person)
{
    tac_vec3 eyes = player_eyes(person);
    return vec3(eyes.x, person->state.origin.position.y, eyes.z);
}

/* What happens to each body: it is moved, and gains the velocity of a rigid motion about `pivot`. */
typedef struct change {
    holds *all;
    tac_vec3 pivot;
    bool jumps;
    origin_move move;
    tac_vec3 velocity;
    float yaw_rate;
} change;

static tac_pose moved(tac_vec3 pivot, origin_move move, tac_pose pose)
{
    tac_quat turn = quat_about(VEC3_UP, move.yaw);
    tac_vec3 arm = vec3_sub(pose.position, pivot);
    tac_vec3 step = vec3_add(move.shift, vec3_sub(quat_rotate(turn, arm), arm));
    return (tac_pose){vec3_add(pose.position, step), quat_normalize(quat_mul(turn, pose.rotation))};
}

static void move_pose(const change *how, tac_pose *pose)
{
    if (how->jumps)
        *pose = moved(how->pivot, how->move, *pose);
}

static void change_body(const change *how, physics_body body, physics_motion *motion)
{
    physics *engine = how->all->engine;
    tac_quat turn = quat_about(VEC3_UP, how->move.yaw);
    tac_vec3 spin = vec3(0, how->yaw_rate, 0);
    tac_vec3 gain = vec3_add(how->velocity, vec3_cross(spin, vec3_sub(body_centre(engine, body), how->pivot)));
    if (how->jumps)
        physics_body_set_pose(engine, body, moved(how->pivot, how->move, motion->pose));
    physics_body_set_velocity(engine, body, vec3_add(quat_rotate(turn, motion->velocity), gain),
                              vec3_add(quat_rotate(turn, motion->spin), spin));
    *motion = physics_body_get_motion(engine, body);
    sockets_bring_along(how->all->seats, body);
    if (how->jumps)
        passes_add_arrival(how->all->open, body);
}

/* A door, a character, something that another player holds too, and what is too heavy to lift stay where they are. */
static bool can_carry(const holds *all, const player *person, const prop *item)
{
    float strength = 0;
    uint32_t hands = 0;
    for (int side = 0; side < 2; side++) {
        if (held_body(&person->state.hands[side].hold) == item->state.body) {
            strength += person->def->tuning->hand_force;
            hands++;
        }
    }
    return item->joint_count == 0 && hands == item->holders &&
           laden_mass(all->scenery, item) * GRAVITY * item->def->gravity_scale <= strength;
}

static void change_hands(const change *how, player *person)
{
    player_hand *hands = person->state.hands;
    bool shared = held_body(&hands[0].hold) && held_body(&hands[0].hold) == held_body(&hands[1].hold);
    for (int side = 0; side < 2; side++) {
        holder_state *hand = &hands[side].hold.state;
        prop *item = held_prop(how->all, &hands[side].hold);
        if (!hand->body)
            continue;
        move_pose(how, &hand->goal);
        move_pose(how, &hand->last_goal);
        move_pose(how, &hands[side].reach.state.aim);
        if (how->jumps)
            hand->held.path = (swing){0};
        /* A jump would yank someone who is held. */
        if (how->jumps && holds_limb(how->all, &hands[side].hold) &&
            vec3_distance(hand->goal.position, hand->motion.pose.position) > person->def->tuning->break_distance)
            grab_release(how->all, &hands[side].hold, TAC_REASON_DISTANCE_EXCEEDED);

        /* What is against a wall or holds on hasn't the origin's speed, and mustn't be given its loss of it. */
        bool stays = hand->touching || (shared && hands[!side].hold.state.touching) ||
                     person->state.moving.grips[side].kind != HAUL_NONE;
        if ((item && !can_carry(how->all, person, item)) || holds_limb(how->all, &hands[side].hold) ||
            (stays && !how->jumps))
            continue;
        move_pose(how, &hand->target);
        change_body(how, hand->body, &hand->motion);
        if (item && !(shared && side == 1))
            change_body(how, item->state.body, &item->state.motion);
    }
}

static void change_all(const change *how, player *person)
{
    player_state *state = &person->state;
    change_hands(how, person);
    for (int side = TAC_LEFT; side <= TAC_HEAD; side++) {
        interactor *reach = player_interactor(person, side);
        prop *item = reach ? props_of_body(how->all->scenery, reach->state.held.body) : NULL;
        if (item && item->joint_count == 0) {
            move_pose(how, &reach->state.held.pose);
            change_body(how, item->state.body, &item->state.motion);
        }
    }
    move_pose(how, &state->gaze.state.aim);
    if (state->worn.body) {
        move_pose(how, &state->worn.goal);
        change_body(how, state->worn.body, &state->worn.motion);
    }
    if (!torso_is_present(&state->body))
        return;
    move_pose(how, &state->body.goal);
    for (int part = 0; part < PARTS; part++)
        if (how->jumps || !state->body.parts[part].touching)
            change_body(how, state->body.parts[part].body, &state->body.parts[part].motion);
}

void carry_jump(holds *all, player *person, origin_move move)
{
    locomotion *moving = &person->state.moving;
    change how = {.all = all, .pivot = player_eyes(person), .jumps = true, .move = move};
    change_all(&how, person);
    estimate_carry(all, person, moved(how.pivot, move, POSE_IDENTITY));
    move_pose(&how, &person->state.origin);
    moving->velocity = quat_rotate(quat_about(VEC3_UP, move.yaw), moving->velocity);
    moving->walk = quat_rotate(quat_about(VEC3_UP, move.yaw), moving->walk);
    moving->jumps++;
}

void carry_glide(holds *all, player *person, origin_move move, float dt)
{
    locomotion *moving = &person->state.moving;
    tac_vec3 velocity = vec3_scale(move.shift, 1 / dt);
    change how = {.all = all,
                  .pivot = player_eyes(person),
                  .velocity = vec3_sub(velocity, moving->velocity),
                  .yaw_rate = move.yaw / dt - moving->yaw_rate};
    if (how.yaw_rate != 0 || !vec3_equal(how.velocity, VEC3_ZERO))
        change_all(&how, person);
    if (move.yaw != 0 || !vec3_equal(move.shift, VEC3_ZERO))
        person->state.origin = moved(how.pivot, move, person->state.origin);
    moving->velocity = velocity;
    moving->yaw_rate = move.yaw / dt;
    for (int side = 0; side < 2; side++)
        person->state.hands[side].hold.state.ride = velocity;
}

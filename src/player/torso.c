#include "player/torso.h"

#include "hold/drive.h"
#include "physics/measure.h"
#include "player/heading.h"
#include "player/player.h"
#include "props/layers.h"

/* The chest's centre from the eyes, level and facing as the body does. */
#define CHEST_PLACE vec3(0, -0.42f, 0.1f)
#define UPPER_ARM_SHARE 0.53f

/* The chest leans toward a hand that is further than this share of the arm, within these bounds. */
#define EASY_REACH 0.95f
#define LEAN_LEVEL 0.25f
#define LEAN_DOWN 0.05f
#define LEAN_UP 0.12f

#define CHEST_SPEED 6.0f
#define CHEST_SPIN 10.0f
#define ARM_SPIN 40.0f

/* A chest that slips off a table's edge comes back no faster than this, so it flings nothing that is on the table. */
#define CHEST_CATCH_UP 1.0f

/* A part this far from its target is put there at once, and one that is stuck, after the tuning's snap_seconds. */
#define CHEST_SNAP 2.0f
#define ARM_SNAP 1.0f
#define STUCK_DISTANCE 0.5f

/* How far a hand may lead the end of a blocked forearm. */
#define HAND_LEAD 0.025f

/* Clothes slide. */
#define LIMB_FRICTION 0.2f

static const field limb_fields[] = {
    FIELD(limb, body, FIELD_UINTS),    FIELD(limb, drive, FIELD_UINTS),
    FIELD(limb, joint, FIELD_UINTS),   FIELD_OF(limb, motion, physics_motion, motion_fields),
    FIELD(limb, touching, FIELD_BOOL), {0},
};

const field torso_fields[] = {
    FIELD_OF(torso, parts, limb, limb_fields),
    FIELD(torso, goal, FIELD_FLOATS),
    FIELD(torso, elbows, FIELD_FLOATS),
    FIELD(torso, stuck_seconds, FIELD_FLOATS),
    {0},
};

/* ---- Where the parts should be ---- */

static int upper_part(tac_side side)
{
    return PART_LEFT_UPPER + 2 * side;
}

static arm_bones bones_of(const player *person, tac_side side)
{
    tac_profile size = player_profile(person);
    tac_vec3 shoulder =
        vec3_mad(vec3(0, -size.shoulder_drop - CHEST_PLACE.y, 0), arm_outward(side), size.shoulder_width / 2);
    return (arm_bones){side, shoulder, UPPER_ARM_SHARE * size.arm_length, (1 - UPPER_ARM_SHARE) * size.arm_length};
}

/* From the head and the tracked hands alone. From the physical shoulders it would be a loop, and the chest would hunt.
 */
static tac_pose chest_goal(const player *person)
{
    const player_state *state = &person->state;
    tac_pose chest =
        pose_mul((tac_pose){state->head.position, quat_about(VEC3_UP, state->heading)}, pose_at(CHEST_PLACE));
    tac_vec3 sum = VEC3_ZERO;
    float longest = 0;
    for (int side = 0; side < 2; side++) {
        const player_hand *own = &state->hands[side];
        if (!hand_is_present(own))
            continue;
        arm_bones arm = bones_of(person, side);
        tac_vec3 reach = vec3_sub(hand_wrist(own, tracking_goal(&own->track)), pose_apply(chest, arm.shoulder));
        tac_vec3 excess = vec3_sub(reach, vec3_limit(reach, EASY_REACH * (arm.upper + arm.lower)));
        sum = vec3_add(sum, excess);
        longest = fmaxf(longest, vec3_length(excess));
    }
    tac_vec3 lean = vec3_limit(sum, longest);
    chest.position = vec3_add(chest.position, vec3_limit(vec3_reject(lean, VEC3_UP), LEAN_LEVEL));
    chest.position.y = fmaxf(chest.position.y + clamp(lean.y, -LEAN_DOWN, LEAN_UP), TAC_CHEST_HEIGHT / 2 + 0.01f);
    return pose_mul(state->origin, chest);
}

/* In the chest's frame. An arm whose hand has never been tracked hangs. */
static tac_vec3 wrist_in_chest(const player *person, const arm_bones *arm, tac_pose chest, tac_pose hand)
{
    const player_hand *own = &person->state.hands[arm->side];
    if (hand_is_present(own))
        return pose_unapply(chest, hand_wrist(own, hand));
    return vec3_mad(arm->shoulder, vec3_mad(vec3(0, -0.94f, -0.1f), arm_outward(arm->side), 0.1f),
                    arm->upper + arm->lower);
}

static tac_vec3 elbow_hint(const player *person, const arm_bones *arm, tac_pose chest, tac_vec3 wrist)
{
    const player_hand *own = &person->state.hands[arm->side];
    return elbow_wanted(arm, wrist,
                        hand_is_present(own) ? pose_relative(chest, own->hold.state.goal).rotation : QUAT_IDENTITY);
}

static arm_pose in_world(tac_pose chest, arm_pose arm)
{
    return (arm_pose){pose_mul(chest, arm.upper), pose_mul(chest, arm.lower), pose_apply(chest, arm.end)};
}

static arm_pose arm_at_once(const player *person, tac_side side, tac_pose chest, tac_pose hand, tac_vec3 *elbow)
{
    arm_bones arm = bones_of(person, side);
    tac_vec3 wrist = wrist_in_chest(person, &arm, chest, hand);
    *elbow = elbow_hint(person, &arm, chest, wrist);
    return in_world(chest, arm_solve(&arm, wrist, *elbow));
}

static tac_vec3 forearm_end(const player *person, tac_side side)
{
    tac_pose forearm = person->state.body.parts[upper_part(side) + 1].motion.pose;
    return pose_apply(forearm, vec3_scale(arm_outward(side), bones_of(person, side).lower));
}

/* ---- Coming and going ---- */

static bool is_upper(int part)
{
    return part == PART_LEFT_UPPER || part == PART_RIGHT_UPPER;
}

static bool make_part(physics *engine, player *person, int part, tac_error *error)
{
    limb *parts = person->state.body.parts;
    limb *made = &parts[part];
    tac_side side = part < PART_RIGHT_UPPER ? TAC_LEFT : TAC_RIGHT;
    arm_bones arm = bones_of(person, side);
    tac_vec3 out = arm_outward(side);

    /* The forearm's round end stops at the wrist, so that it doesn't push what the hand reaches for. */
    tac_part shape = {
        .kind = TAC_PART_BOX, .pose = POSE_IDENTITY, .size = {TAC_CHEST_WIDTH, TAC_CHEST_HEIGHT, TAC_CHEST_DEPTH}};
    if (part != PART_CHEST)
        shape = capsule_probe(VEC3_ZERO, vec3_scale(out, is_upper(part) ? arm.upper : arm.lower - TAC_FOREARM_RADIUS),
                              is_upper(part) ? TAC_UPPER_ARM_RADIUS : TAC_FOREARM_RADIUS);
    made->motion.pose = pose_normalize(made->motion.pose);
    physics_body_def def = {
        .id = made->body,
        .parts = &shape,
        .part_count = 1,
        .rounding = 0.03f,
        .motion = made->motion,
        .layers = {LAYER_LIMB | USER_LAYERS(1), LAYERS_ALL},
        .mass = part == PART_CHEST ? 30
                : is_upper(part)   ? 2
                                   : 1.2f,
        .friction = LIMB_FRICTION,
        .max_spin = part == PART_CHEST ? CHEST_SPIN : ARM_SPIN,
        .sleepless = true,
    };
    if (!driven_body_create(engine, &def, &made->body, &made->drive, error))
        return false;
    for (int other = 0; other < part; other++)
        physics_ignore_pair(engine, made->body, parts[other].body, true);
    if (part == PART_CHEST)
        return true;

    physics_joint_def ball = {
        .a = parts[is_upper(part) ? PART_CHEST : part - 1].body,
        .b = made->body,
        .frame_a = pose_at(is_upper(part) ? arm.shoulder : vec3_scale(out, arm.upper)),
        .frame_b = POSE_IDENTITY,
    };
    for (int axis = PHYSICS_TWIST_X; axis <= PHYSICS_SWING_Z; axis++)
        ball.axes[axis] = (physics_axis){.low = -INFINITY, .high = INFINITY};
    made->joint = physics_joint_create(engine, made->joint, &ball);
    return made->joint || error_set(error, TAC_ERROR_LIMIT, "the physics engine has no place for a joint");
}

bool torso_restore(holds *all, player *person, tac_error *error)
{
    torso *body = &person->state.body;
    if (!torso_is_present(body)) {
        *body = (torso){0};
        return true;
    }
    for (int part = 0; part < PARTS; part++)
        if (!make_part(all->engine, person, part, error))
            return false;
    return true;
}

void torso_remove(holds *all, player *person)
{
    torso *body = &person->state.body;
    for (int part = PARTS - 1; part >= 0; part--) {
        const limb *gone = &body->parts[part];
        if (!gone->body)
            continue;
        if (gone->joint)
            physics_link_destroy(all->engine, gone->joint);
        passes_forget_body(all->open, gone->body);
        physics_link_destroy(all->engine, gone->drive);
        physics_body_destroy(all->engine, gone->body);
    }
    *body = (torso){0};
}

/* Makes the torso anew where it should be, passing through whatever is there already. */
static bool place(holds *all, player *person)
{
    torso_remove(all, person);
    torso *body = &person->state.body;
    body->goal = body->parts[PART_CHEST].motion.pose = chest_goal(person);
    for (int side = 0; side < 2; side++) {
        arm_pose arm = arm_at_once(person, side, body->goal, person->state.hands[side].hold.state.motion.pose,
                                   &body->elbows[side]);
        body->parts[upper_part(side)].motion.pose = arm.upper;
        body->parts[upper_part(side) + 1].motion.pose = arm.lower;
    }
    for (int part = 0; part < PARTS; part++) {
        body->parts[part].motion.velocity = person->state.moving.velocity;
        if (!make_part(all->engine, person, part, NULL)) {
            torso_remove(all, person);
            return false;
        }
        passes_add_arrival(all->open, body->parts[part].body);
    }
    return true;
}

/* ---- Each tick ---- */

static void let_through(holds *all, player *person, tac_side side, float dt)
{
    torso *body = &person->state.body;
    const player_hand *own = &person->state.hands[side];
    for (int part = 0; hand_is_present(own) && !body->paired[side] && part < PARTS; part++)
        physics_ignore_pair(all->engine, own->hold.state.body, body->parts[part].body, true);
    body->paired[side] = hand_is_present(own);

    /* Renewed for as long as the prop is held, and so ended only once it is clear. */
    physics_body held = own->reach.state.held.ignores_holder ? own->reach.state.held.body : held_body(&own->hold);
    const int parts[] = {PART_CHEST, upper_part(side), upper_part(side) + 1};
    for (size_t i = 0; held && i < COUNT_OF(parts); i++)
        passes_add(all->open, (pass){body->parts[parts[i]].body, held, 2.5f * dt});
}

static tac_pose coasted(physics_motion motion, float dt)
{
    return (tac_pose){vec3_mad(motion.pose.position, motion.velocity, dt),
                      quat_turned(motion.pose.rotation, vec3_scale(motion.spin, dt))};
}

static void aim_chest(holds *all, player *person, tac_pose goal, float dt)
{
    torso *body = &person->state.body;
    limb *chest = &body->parts[PART_CHEST];
    physics_mass mass = physics_body_get_mass(all->engine, chest->body);
    physics_drive drive = drive_between(body->goal, goal, dt);
    tac_vec3 carried = person->state.moving.velocity;
    drive.velocity = vec3_add(carried, vec3_limit(vec3_sub(drive.velocity, carried), CHEST_SPEED));

    float force = person->def->tuning->chest_force;
    float torque = 150 * fmaxf(mass.inertia.x, fmaxf(mass.inertia.y, mass.inertia.z));
    drive.linear = spring_without_overshoot((physics_spring){20000, 1500, force},
                                            vec3_distance(chest->motion.pose.position, body->goal.position),
                                            force / mass.mass, CHEST_CATCH_UP);
    drive.angular = (physics_spring){1500, 80, torque};
    physics_drive_set(all->engine, chest->drive, &drive);
    body->goal = goal;
}

/* Returns how far it is from its target. */
static float aim_bone(holds *all, const limb *bone, tac_pose from, tac_pose to, float force, float most_acceleration,
                      float dt)
{
    physics_mass mass = physics_body_get_mass(all->engine, bone->body);
    tac_pose centre = pose_at(mass.centre);
    physics_drive drive = drive_between(pose_mul(from, centre), pose_mul(to, centre), dt);
    drive.anchor = centre;
    drive.linear = (physics_spring){6000, 150, force};
    drive.angular =
        (physics_spring){60, 1.5f, most_acceleration * fmaxf(mass.inertia.x, fmaxf(mass.inertia.y, mass.inertia.z))};
    physics_drive_set(all->engine, bone->drive, &drive);
    return vec3_distance(drive.target.position, pose_apply(bone->motion.pose, mass.centre));
}

static float aim_arm(holds *all, player *person, tac_side side, float dt)
{
    torso *body = &person->state.body;
    holder_state *hand = &person->state.hands[side].hold.state;
    limb *upper = &body->parts[upper_part(side)];
    limb *lower = upper + 1;
    arm_bones arm = bones_of(person, side);
    tac_pose chest = body->parts[PART_CHEST].motion.pose;
    arm_pose now =
        in_world(chest, arm_solve(&arm, wrist_in_chest(person, &arm, chest, hand->motion.pose), body->elbows[side]));

    chest = coasted(body->parts[PART_CHEST].motion, dt);
    tac_vec3 wrist = wrist_in_chest(person, &arm, chest, coasted(hand->motion, dt));
    body->elbows[side] = elbow_follow(&arm, wrist, body->elbows[side], elbow_hint(person, &arm, chest, wrist), dt);
    arm_pose next = in_world(chest, arm_solve(&arm, wrist, body->elbows[side]));

    /* By how far the forearm is from where a free one would be, so that mere reach never limits the hand. */
    tac_vec3 end = forearm_end(person, side);
    hand->tether = (leash){0};
    if (upper->touching || lower->touching)
        hand->tether =
            (leash){vec3_add(hand->motion.pose.position, vec3_sub(end, now.end)),
                    motion_at(lower->motion, physics_body_get_mass(all->engine, lower->body), end), HAND_LEAD};

    const tac_tuning *tuning = person->def->tuning;
    return fmaxf(aim_bone(all, upper, now.upper, next.upper, tuning->upper_arm_force, 1000, dt),
                 aim_bone(all, lower, now.lower, next.lower, tuning->forearm_force, 1500, dt));
}

static void aim_parts(holds *all, player *person, float dt, float *arm_miss)
{
    for (int side = 0; side < 2; side++) {
        let_through(all, person, side, dt);
        *arm_miss = fmaxf(*arm_miss, aim_arm(all, person, side, dt));
    }
    aim_chest(all, person, chest_goal(person), dt);
    for (int part = 0; part < PARTS; part++)
        person->state.body.parts[part].touching = false;
}

void torso_aim(holds *all, player *person, float dt)
{
    torso *body = &person->state.body;
    for (int side = 0; side < 2; side++)
        person->state.hands[side].hold.state.tether = (leash){0};
    if (person->def->rig != TAC_RIG_FULL || !is_tracked(person->state.head) ||
        (!torso_is_present(body) && !place(all, person)))
        return;
    float arm_miss = 0;
    aim_parts(all, person, dt, &arm_miss);

    /* A hand that its arm holds back doesn't snap, so an arm that is hooked on something must. */
    float chest_miss = vec3_distance(body->parts[PART_CHEST].motion.pose.position, body->goal.position);
    float worst = fmaxf(chest_miss, arm_miss);
    for (int side = 0; side < 2; side++) {
        const holder_state *hand = &person->state.hands[side].hold.state;
        if (hand->tether.slack > 0)
            worst = fmaxf(worst, vec3_distance(hand->motion.pose.position, hand->goal.position) / 2);
    }
    body->stuck_seconds = worst > STUCK_DISTANCE ? body->stuck_seconds + dt : 0;
    if (chest_miss <= CHEST_SNAP && arm_miss <= ARM_SNAP && body->stuck_seconds <= person->def->tuning->snap_seconds)
        return;
    events_add_for(all->events, TAC_EVENT_SNAPPED, player_actor(person, TAC_NO_SIDE));
    if (place(all, person))
        aim_parts(all, person, dt, &arm_miss);
}

void torso_note_step(torso *body, physics_contacts contacts, float step_seconds)
{
    for (size_t i = 0; torso_is_present(body) && i < contacts.count; i++) {
        const physics_contact *contact = &contacts.items[i];
        for (int part = 0; part < PARTS; part++)
            if (contact->a == body->parts[part].body || contact->b == body->parts[part].body)
                body->parts[part].touching = body->parts[part].touching || contact_is_firm(contact, 2 * step_seconds);
    }
}

void torso_sense(holds *all, player *person)
{
    torso *body = &person->state.body;
    bool finite = true;
    for (int part = 0; torso_is_present(body) && part < PARTS; part++) {
        body->parts[part].motion = physics_body_get_motion(all->engine, body->parts[part].body);
        finite = finite && motion_is_finite(body->parts[part].motion);
    }
    if (finite)
        return;
    events_add_for(all->events, TAC_EVENT_RESET, player_actor(person, TAC_NO_SIDE));
    place(all, person);
}

/* ---- What is shown ---- */

bool torso_get_joint(const player *person, tac_bone bone, tac_pose *pose)
{
    const torso *body = &person->state.body;
    tac_side side = bone < TAC_BONE_RIGHT_UPPER_ARM ? TAC_LEFT : TAC_RIGHT;
    int along = (int)bone - (side == TAC_LEFT ? TAC_BONE_LEFT_UPPER_ARM : TAC_BONE_RIGHT_UPPER_ARM);
    if (!torso_is_present(body) || (bone != TAC_BONE_CHEST && bone != TAC_BONE_HEAD && (along < 0 || along > 2)))
        return false;
    const player_hand *own = &person->state.hands[side];
    tac_pose hand = own->hold.state.motion.pose;
    if (bone == TAC_BONE_CHEST)
        *pose = body->parts[PART_CHEST].motion.pose;
    else if (bone == TAC_BONE_HEAD)
        *pose = pose_mul(pose_mul(person->state.origin, person->state.head), pose_at(NECK_PIVOT));
    else if (along < 2)
        *pose = body->parts[upper_part(side) + along].motion.pose;
    else if (hand_is_present(own))
        *pose = (tac_pose){hand_wrist(own, hand),
                           quat_mul(hand.rotation, quat_about(VEC3_FORWARD, arm_outward(side).x * PI / 2))};
    else
        *pose = (tac_pose){forearm_end(person, side), body->parts[upper_part(side) + 1].motion.pose.rotation};
    return true;
}

void torso_get_arm(const player *person, tac_side side, tac_arm_state *state)
{
    const limb *upper = &person->state.body.parts[upper_part(side)];
    const player_hand *own = &person->state.hands[side];
    tac_vec3 elbow;
    arm_pose tracked = arm_at_once(person, side, person->state.body.goal, own->hold.state.goal, &elbow);
    *state = (tac_arm_state){
        .points = {upper->motion.pose.position, upper[1].motion.pose.position, forearm_end(person, side)},
        .ghost_points = {tracked.upper.position, tracked.lower.position, tracked.end},
        .blocked = upper->touching || upper[1].touching,
    };
    /* Not by the elbow, which is only ever a guess. */
    float lag = fmaxf(vec3_distance(state->points[0], state->ghost_points[0]),
                      vec3_distance(state->points[2], state->ghost_points[2]));
    state->ghost = lag > person->def->tuning->ghost_distance;
}

#include "player/torso.h"

#include "hold/drive.h"
#include "physics/measure.h"
#include "player/torso_pose.h"
#include "props/layers.h"

#define CHEST_SPEED 6.0f
#define CHEST_SPIN 10.0f
#define ARM_SPIN 40.0f

/* A chest that slips off a table's edge comes back no faster than this, so it flings nothing that is on the table.
 * The speed at which its target's edge draws away counts toward that, down to the second. */
#define CHEST_CATCH_UP 1.0f
#define LEAST_CATCH_UP 0.25f

/* A part this far from its target is put there at once, and one that is stuck, after the tuning's snap_seconds. */
#define CHEST_SNAP 2.0f
#define ARM_SNAP 1.0f
#define STUCK_DISTANCE 0.5f
#define STUCK_ANGLE (120 * DEGREES)

/* How far a hand may lead the end of a blocked forearm. */
#define HAND_LEAD 0.025f

/* Holds a shoulder where the girdle wants it, within a millimetre under a hand's whole strength. */
#define GIRDLE_SPRING ((physics_spring){200000, 300, 2000})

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
    arm_bones arm = torso_arm(person, side);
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
        .tag = tag_make(TAG_TORSO, person->state.id.index),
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
        .frame_a = pose_at(is_upper(part) ? VEC3_ZERO : vec3_scale(out, arm.upper)),
        .frame_b = POSE_IDENTITY,
    };
    for (int axis = PHYSICS_TWIST_X; axis <= PHYSICS_SWING_Z; axis++)
        ball.axes[axis] = (physics_axis){.low = -INFINITY, .high = INFINITY};
    for (int axis = PHYSICS_SLIDE_X; is_upper(part) && axis <= PHYSICS_SLIDE_Z; axis++)
        ball.axes[axis] = (physics_axis){.low = -INFINITY, .high = INFINITY, .motor = GIRDLE_SPRING};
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
    body->goal = body->parts[PART_CHEST].motion.pose = torso_chest_goal(person);
    for (int side = 0; side < 2; side++) {
        arm_task task = torso_arm_task(person, side, body->goal, person->state.hands[side].hold.state.motion.pose);
        body->elbows[side] = torso_elbow_wanted(person, &task);
        arm_pose arm = torso_arm_solve(&task, body->elbows[side]);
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
    tac_vec3 miss = vec3_sub(body->goal.position, chest->motion.pose.position);
    float receding = vec3_dot(vec3_sub(drive.velocity, carried), vec3_direction(miss, VEC3_ZERO)) +
                     vec3_length(vec3_reject(drive.spin, VEC3_UP)) * TAC_CHEST_HEIGHT / 2;
    drive.linear = spring_without_overshoot((physics_spring){20000, 1500, force}, vec3_length(miss), force / mass.mass,
                                            clamp(CHEST_CATCH_UP - receding, LEAST_CATCH_UP, CHEST_CATCH_UP));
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
    physics_motion chest = body->parts[PART_CHEST].motion;
    arm_task task = torso_arm_task(person, side, chest.pose, hand->motion.pose);
    arm_pose now = torso_arm_solve(&task, body->elbows[side]);

    task = torso_arm_task(person, side, coasted(chest, dt), coasted(hand->motion, dt));
    body->elbows[side] =
        elbow_follow(&task.bones, task.wrist, body->elbows[side], torso_elbow_wanted(person, &task), dt);
    arm_pose next = torso_arm_solve(&task, body->elbows[side]);
    physics_joint_set_target(all->engine, upper->joint, pose_at(task.bones.shoulder));

    /* By how far the forearm is from where a free one would be, so that mere reach never limits the hand. */
    tac_vec3 end = torso_forearm_end(person, side);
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
    aim_chest(all, person, torso_chest_goal(person), dt);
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
    bool overturned = quat_angle(body->parts[PART_CHEST].motion.pose.rotation, body->goal.rotation) > STUCK_ANGLE;
    body->stuck_seconds = worst > STUCK_DISTANCE || overturned ? body->stuck_seconds + dt : 0;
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

#include "character/ragdoll.h"

#include "character/ranges.h"
#include "physics/measure.h"
#include "props/layers.h"
#include "props/props.h"
#include "rig/limb.h"

#define CLOTHES_FRICTION 0.6f
#define FASTEST_SPIN 30.0f

/* A muscle's damping would hold a moving joint back, so its target leads, but by no more than this. */
#define LONGEST_LEAD 0.6f
#define LONGEST_LEAD_SECONDS 0.2f

/* No drive's goal is faster, so a change of mode yanks nothing. */
#define FASTEST_GOAL 6.0f
#define FASTEST_GOAL_SPIN 12.0f

static const field part_fields[] = {
    FIELD(doll_part, body, FIELD_UINTS),
    FIELD(doll_part, joint, FIELD_UINTS),
    FIELD(doll_part, drive, FIELD_UINTS),
    FIELD_OF(doll_part, motion, physics_motion, motion_fields),
    FIELD(doll_part, meant, FIELD_FLOATS),
    FIELD(doll_part, goal, FIELD_FLOATS),
    {0},
};

const field ragdoll_fields[] = {
    FIELD_OF(ragdoll, parts, doll_part, part_fields),
    FIELD(ragdoll, weight, FIELD_UINTS),
    FIELD(ragdoll, driven, FIELD_UINTS),
    {0},
};

/* ---- Coming and going ---- */

static bool is_driven(segment part)
{
    return part == SEGMENT_PELVIS || segment_kind(part) == SEGMENT_LEFT_HAND || segment_kind(part) == SEGMENT_LEFT_FOOT;
}

/* Players meet the skin instead. */
static physics_layers layers_of(segment part, doll_weight weight)
{
    bool sunk = weight >= DOLL_SEATED && (part == SEGMENT_PELVIS || segment_kind(part) == SEGMENT_LEFT_THIGH);
    bool placed = sunk || (weight != DOLL_HEAVY && weight != DOLL_SLIDING && segment_kind(part) == SEGMENT_LEFT_FOOT);
    bool guided = weight == DOLL_CLIMBING && part >= SEGMENT_LEFT_THIGH;
    uint32_t mask =
        LAYER_PROP | (guided ? 0 : LAYER_CHARACTER) | (placed ? 0 : LAYER_STATIC) | (guided ? LAYER_FURNISHING : 0);
    return (physics_layers){LAYER_CHARACTER | USER_LAYERS(1), weight == DOLL_GHOST ? 0 : mask};
}

static void weigh(physics *engine, physics_body body, doll_weight weight)
{
    physics_body_set_gravity_scale(engine, body, weight == DOLL_HEAVY ? 1 : 0);
    physics_body_set_friction(engine, body, weight == DOLL_SLIDING ? 0 : CLOTHES_FRICTION);
}

static bool make_body(physics *engine, doll_part *own, const segment_shape *shape, uint32_t tag, physics_layers layers,
                      tac_error *error)
{
    tac_part solids[SEGMENT_CAPSULES];
    for (size_t i = 0; i < shape->capsule_count; i++) {
        const capsule *made = &shape->capsules[i];
        solids[i] = vec3_distance(made->from, made->to) < 1e-3f ? sphere_probe(made->from, made->radius)
                                                                : capsule_probe(made->from, made->to, made->radius);
    }
    own->motion.pose = pose_normalize(own->motion.pose);
    physics_body_def def = {
        .id = own->body,
        .tag = tag,
        .parts = solids,
        .part_count = shape->capsule_count,
        .motion = own->motion,
        .layers = layers,
        .mass = shape->mass,
        .inertia = &TAC_DEF(tac_inertia, .pose = pose_at(shape->centre),
                            .moments = {shape->inertia, shape->inertia, shape->inertia}),
        .max_spin = FASTEST_SPIN,
        .sleepless = true,
    };
    own->body = physics_body_create(engine, &def, error);
    return own->body != 0;
}

static tac_vec3 socket_of(const physique *build, const tac_avatar *avatar, segment part)
{
    return pose_unapply(avatar->standing[segment_bone(segment_parent(part))],
                        pose_apply(avatar->standing[segment_bone(part)], build->shapes[part].pivot));
}

static physics_link make_joint(physics *engine, const ragdoll *doll, const physique *build, const tac_avatar *avatar,
                               segment part, physics_link id)
{
    joint_range range = build->shapes[part].range;
    physics_joint_def def = {
        .a = doll->parts[segment_parent(part)].body,
        .b = doll->parts[part].body,
        .frame_a = {socket_of(build, avatar, part), quat_normalize(quat_mul(range.neutral, range.axes))},
        .frame_b = {build->shapes[part].pivot, range.axes},
    };
    for (int axis = 0; axis < 3; axis++)
        if (range.low[axis] < range.high[axis])
            def.axes[PHYSICS_TWIST_X + axis] =
                (physics_axis){range.low[axis], range.high[axis], 0, range_muscle(build, part, axis, 1)};
    return physics_joint_create(engine, id, &def);
}

bool ragdoll_create(physics *engine, ragdoll *doll, const physique *build, const tac_avatar *avatar, uint32_t first_tag,
                    tac_error *error)
{
    /* An id is in `doll` only once the thing is made, so that a failure destroys nobody else's. */
    ragdoll wanted = *doll;
    for (segment part = 0; part < SEGMENTS; part++)
        doll->parts[part].body = doll->parts[part].joint = doll->parts[part].drive = 0;
    for (segment part = 0; part < SEGMENTS; part++) {
        doll_part *own = &doll->parts[part];
        own->body = wanted.parts[part].body;
        if (!make_body(engine, own, &build->shapes[part], tag_make(TAG_SEGMENT, first_tag + part),
                       layers_of(part, doll->weight), error))
            return false;
        weigh(engine, own->body, doll->weight);
        for (segment other = 0; other < part; other++)
            if (!(build->shapes[part].meets & SEGMENT_BIT(other)))
                physics_ignore_pair(engine, own->body, doll->parts[other].body, true);
        if (part != SEGMENT_PELVIS)
            own->joint = make_joint(engine, doll, build, avatar, part, wanted.parts[part].joint);
        if (is_driven(part))
            own->drive = physics_drive_create(engine, wanted.parts[part].drive, own->body);
        if ((part != SEGMENT_PELVIS && !own->joint) || (is_driven(part) && !own->drive))
            return error_set(error, TAC_ERROR_LIMIT, "the physics engine has no place for a joint");
    }
    return true;
}

void ragdoll_destroy(passes *open, ragdoll *doll)
{
    for (int part = SEGMENTS - 1; part >= 0; part--) {
        doll_part *gone = &doll->parts[part];
        if (gone->joint)
            physics_link_destroy(open->engine, gone->joint);
        if (gone->drive)
            physics_link_destroy(open->engine, gone->drive);
        if (gone->body) {
            passes_forget_body(open, gone->body);
            physics_body_destroy(open->engine, gone->body);
        }
        gone->body = gone->joint = gone->drive = 0;
    }
}

static tac_quat turn_in(const tac_pose joints[BONES], segment part)
{
    return quat_mul(quat_inverse(joints[segment_bone(segment_parent(part))].rotation),
                    joints[segment_bone(part)].rotation);
}

void ragdoll_place(physics *engine, ragdoll *doll, const tac_pose joints[BONES])
{
    for (segment part = 0; part < SEGMENTS; part++) {
        doll_part *own = &doll->parts[part];
        own->goal = pose_normalize(joints[segment_bone(part)]);
        own->motion = (physics_motion){.pose = own->goal};
        own->meant = turn_in(joints, part);
        if (own->body)
            body_place(engine, own->body, own->goal);
    }
}

void ragdoll_set_weight(physics *engine, ragdoll *doll, doll_weight weight)
{
    for (segment part = 0; weight != doll->weight && part < SEGMENTS; part++) {
        weigh(engine, doll->parts[part].body, weight);
        physics_body_set_layers(engine, doll->parts[part].body, layers_of(part, weight));
    }
    doll->weight = weight;
}

/* ---- Each tick ---- */

tac_quat ragdoll_turn(const ragdoll *doll, segment part)
{
    return quat_normalize(quat_mul(quat_inverse(doll->parts[segment_parent(part)].motion.pose.rotation),
                                   doll->parts[part].motion.pose.rotation));
}

static void aim_joint(physics *engine, doll_part *own, const physique *build, segment part, tac_quat meant,
                      const effort *work, float dt)
{
    joint_range range = build->shapes[part].range;
    physics_spring muscle = {0};
    for (int axis = 0; axis < 3 && range.low[axis] < range.high[axis]; axis++) {
        /* The two swings have the same muscle. */
        if (axis < 2) {
            muscle = range_muscle(build, part, axis, work->tone);
            muscle.damping *= work->drag > work->tone ? sqrtf(work->drag / work->tone) : 1;
        }
        physics_joint_set_motor(engine, own->joint, PHYSICS_TWIST_X + axis, muscle);
    }
    tac_vec3 lead =
        vec3_scale(quat_error(own->meant, meant), fminf(muscle.damping / muscle.stiffness, LONGEST_LEAD_SECONDS) / dt);
    tac_quat target = quat_turned(meant, vec3_limit(lead, LONGEST_LEAD));
    if (work->keeping > 0)
        target = quat_slerp(target, work->kept, work->keeping);
    target = quat_mul(quat_inverse(quat_mul(range.neutral, range.axes)), quat_mul(target, range.axes));
    physics_joint_set_target(engine, own->joint, (tac_pose){VEC3_ZERO, quat_normalize(target)});
    own->meant = meant;
}

void ragdoll_aim(physics *engine, ragdoll *doll, const physique *build, const tac_pose joints[BONES],
                 const effort efforts[SEGMENTS], float dt)
{
    for (segment part = 0; part < SEGMENTS; part++) {
        doll_part *own = &doll->parts[part];
        if (own->joint)
            aim_joint(engine, own, build, part, turn_in(joints, part), &efforts[part], dt);
        if (own->drive)
            physics_drive_set(engine, own->drive, &(physics_drive){.anchor = POSE_IDENTITY, .target = POSE_IDENTITY});
    }
    doll->driven = 0;
}

void ragdoll_freeze(physics *engine, ragdoll *doll, const physique *build, float dt)
{
    tac_pose joints[BONES];
    effort efforts[SEGMENTS];
    for (segment part = 0; part < SEGMENTS; part++) {
        joints[segment_bone(part)] = doll->parts[part].motion.pose;
        efforts[part] = (effort){.tone = 1};
    }
    ragdoll_place(engine, doll, joints);
    ragdoll_aim(engine, doll, build, joints, efforts, dt);
}

void ragdoll_drive(physics *engine, ragdoll *doll, const physique *build, segment part, tac_pose goal,
                   physics_spring linear, physics_spring angular, float dt)
{
    doll_part *own = &doll->parts[part];
    tac_pose from = own->goal;
    goal.position = vec3_add(from.position, vec3_limit(vec3_sub(goal.position, from.position), FASTEST_GOAL * dt));
    if (quat_angle(from.rotation, goal.rotation) > FASTEST_GOAL_SPIN * dt)
        goal.rotation =
            quat_turned(from.rotation, vec3_limit(quat_error(from.rotation, goal.rotation), FASTEST_GOAL_SPIN * dt));
    physics_drive drive = drive_between(from, goal, dt);
    drive.linear = spring_scaled(linear, build->heft);
    drive.angular = spring_scaled(angular, build->heft * build->size);
    physics_drive_set(engine, own->drive, &drive);
    own->goal = goal;
    doll->driven |= SEGMENT_BIT(part);
}

void ragdoll_push(physics *engine, const ragdoll *doll, const physique *build, segment_set parts, tac_vec3 impulse)
{
    float mass = 0;
    for (segment part = 0; part < SEGMENTS; part++)
        mass += parts & SEGMENT_BIT(part) ? build->shapes[part].mass : 0;
    for (segment part = 0; part < SEGMENTS; part++) {
        if (!(parts & SEGMENT_BIT(part)))
            continue;
        physics_motion motion = physics_body_get_motion(engine, doll->parts[part].body);
        physics_body_set_velocity(engine, doll->parts[part].body, vec3_mad(motion.velocity, impulse, 1 / mass),
                                  motion.spin);
    }
}

bool ragdoll_sense(physics *engine, ragdoll *doll)
{
    bool finite = true;
    for (segment part = 0; part < SEGMENTS; part++) {
        doll_part *own = &doll->parts[part];
        own->motion = physics_body_get_motion(engine, own->body);
        finite = finite && motion_is_finite(own->motion);
        if (!(doll->driven & SEGMENT_BIT(part)))
            own->goal = own->motion.pose;
    }
    return finite;
}

/* ---- Measuring ---- */

tac_vec3 ragdoll_centre(const ragdoll *doll, const physique *build)
{
    tac_pose joints[BONES];
    for (segment part = 0; part < SEGMENTS; part++)
        joints[segment_bone(part)] = doll->parts[part].motion.pose;
    return physique_centre(build, joints);
}

tac_vec3 ragdoll_velocity(const ragdoll *doll, const physique *build)
{
    tac_vec3 sum = VEC3_ZERO;
    for (segment part = 0; part < SEGMENTS; part++)
        sum = vec3_mad(sum, doll->parts[part].motion.velocity, build->shapes[part].mass / build->mass);
    return sum;
}

float ragdoll_gap(const ragdoll *doll, const physique *build, const tac_avatar *avatar)
{
    float widest = 0;
    for (segment part = SEGMENT_ABDOMEN; part < SEGMENTS; part++)
        widest = fmaxf(widest, vec3_distance(pose_apply(doll->parts[segment_parent(part)].motion.pose,
                                                        socket_of(build, avatar, part)),
                                             pose_apply(doll->parts[part].motion.pose, build->shapes[part].pivot)));
    return widest;
}

void ragdoll_pose(const ragdoll *doll, const skeleton *bones, const tac_pose meant[BONES], tac_pose joints[BONES])
{
    for (segment part = 0; part < SEGMENTS; part++) {
        tac_bone chief = segment_bone(part);
        tac_quat own = joints[chief].rotation = doll->parts[part].motion.pose.rotation;
        tac_quat astray = quat_mul(own, quat_inverse(meant[chief].rotation));
        for (bone_set left = segment_bones(part) & ~BONE_BIT(chief); left; left &= left - 1)
            joints[bones_first(left)].rotation = quat_normalize(quat_mul(astray, meant[bones_first(left)].rotation));
    }
    joints[TAC_BONE_HIPS].position = doll->parts[SEGMENT_PELVIS].motion.pose.position;
    joints[TAC_BONE_NECK].rotation =
        quat_slerp(joints[TAC_BONE_UPPER_CHEST].rotation, joints[TAC_BONE_HEAD].rotation, NECK_SHARE);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        limb_share_twist(bone_on(side, TAC_BONE_LEFT_UPPER_ARM), joints);
    skeleton_pose(bones, 1, joints);
}

/* Small things built on the port, whatever the engine. */
#ifndef TAC_PHYSICS_MEASURE_H
#define TAC_PHYSICS_MEASURE_H

#include "base/error.h"
#include "base/vecmath.h"
#include "physics/port.h"

static inline bool motion_is_finite(physics_motion motion)
{
    return pose_is_finite(motion.pose) && vec3_is_finite(motion.velocity) && vec3_is_finite(motion.spin);
}

static inline tac_vec3 motion_at(physics_motion motion, physics_mass mass, tac_vec3 point)
{
    return vec3_add(motion.velocity, vec3_cross(motion.spin, vec3_sub(point, pose_apply(motion.pose, mass.centre))));
}

/* A body's moment of inertia about a line through `point`. */
static inline float inertia_about(tac_pose pose, physics_mass mass, tac_vec3 point, tac_vec3 unit_axis)
{
    tac_vec3 local = quat_unrotate(quat_mul(pose.rotation, mass.axes), unit_axis);
    tac_vec3 arm = vec3_reject(vec3_sub(pose_apply(pose, mass.centre), point), unit_axis);
    return vec3_dot(mass.inertia, vec3(local.x * local.x, local.y * local.y, local.z * local.z)) +
           mass.mass * vec3_dot(arm, arm);
}

static inline tac_pose body_pose(const physics *engine, physics_body body)
{
    return physics_body_get_motion(engine, body).pose;
}

static inline void body_place(physics *engine, physics_body body, tac_pose pose)
{
    physics_body_set_pose(engine, body, pose);
    physics_body_set_velocity(engine, body, VEC3_ZERO, VEC3_ZERO);
}

/* Makes a body and a drive on it. `drive` is the id to use, or zero. On failure there is neither. */
static inline bool driven_body_create(physics *engine, const physics_body_def *def, physics_body *body,
                                      physics_link *drive, tac_error *error)
{
    *body = physics_body_create(engine, def, error);
    *drive = *body ? physics_drive_create(engine, *drive, *body) : 0;
    if (*drive || !*body)
        return *drive != 0;
    physics_body_destroy(engine, *body);
    *body = 0;
    return error_set(error, TAC_ERROR_LIMIT, "the physics engine has no place for a drive");
}

/* A drive, without its springs, whose target goes from one pose to another in `dt`. */
static inline physics_drive drive_between(tac_pose from, tac_pose to, float dt)
{
    return (physics_drive){
        .anchor = POSE_IDENTITY,
        .target = from,
        .velocity = vec3_scale(vec3_sub(to.position, from.position), 1 / dt),
        .spin = vec3_scale(quat_error(from.rotation, to.rotation), 1 / dt),
    };
}

static inline physics_spring spring_scaled(physics_spring spring, float by)
{
    return (physics_spring){spring.stiffness * by, spring.damping * by, spring.cap * by};
}

/* Whether a contact carried a force in its step, rather than only being close. */
static inline bool contact_is_firm(const physics_contact *met, float step_seconds)
{
    return met->gap < 0.001f + fmaxf(met->approach, 0) * step_seconds;
}

static inline tac_vec3 body_centre(const physics *engine, physics_body body)
{
    return pose_apply(body_pose(engine, body), physics_body_get_mass(engine, body).centre);
}

static inline tac_part capsule_probe(tac_vec3 from, tac_vec3 to, float radius)
{
    tac_pose pose = {vec3_lerp(from, to, 0.5f), quat_between(VEC3_UP, vec3_sub(to, from))};
    return (tac_part){
        .kind = TAC_PART_CAPSULE, .pose = pose, .radius = radius, .height = vec3_distance(from, to) + 2 * radius};
}

static inline tac_part sphere_probe(tac_vec3 centre, float radius)
{
    return (tac_part){.kind = TAC_PART_SPHERE, .pose = pose_at(centre), .radius = radius};
}

#endif

/* The port: all that Tactus needs from a rigid-body engine. An adapter implements it, and tests/physics holds it to it.
 *
 * Results never depend on the engine's inner order: lists are sorted, and ties go to the lower id.
 *
 * To restore a world, make its bodies and links again with the ids that they had, then call physics_restore.
 */
#ifndef TAC_PHYSICS_PORT_H
#define TAC_PHYSICS_PORT_H

#include "tactus/body.h"
#include "tactus/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Surfaces this close are already in contact, so nothing that closes less than this in a step passes through. */
#define PHYSICS_CONTACT_MARGIN 0.02f

/* Room for the floor and the players' parts, beyond the bodies that users make. */
#define PHYSICS_MAX_BODIES (TAC_MAX_BODIES + 2048)

typedef struct physics physics;

/* Ids. Zero is none. A link is a drive, a weld or a joint; destroy a body's links before the body. */
typedef uint32_t physics_body;
typedef uint32_t physics_link;

physics *physics_create(tac_error *error);
void physics_destroy(physics *engine);

/* ---- Bodies ---- */

typedef struct physics_motion {
    tac_pose pose;
    tac_vec3 velocity; /* of the centre of mass */
    tac_vec3 spin;
} physics_motion;

/* Two bodies collide when each one's mask has a bit of the other's layers. */
typedef struct physics_layers {
    uint32_t layers, mask;
} physics_layers;

typedef struct physics_body_def {
    physics_body id; /* zero picks a free one */
    uint32_t tag;    /* the caller's */
    const tac_part *parts;
    size_t part_count; /* with none, the body is everything below y = 0 */
    float rounding;    /* the most that edges may be rounded by */
    physics_motion motion;
    physics_layers layers;
    float mass;                 /* zero is static */
    float inertia_scale;        /* zero is 1 */
    const tac_inertia *inertia; /* replaces the shape's; may be NULL */
    float friction, restitution, drag;
    float gravity_scale;
    float max_spin;  /* zero is the engine's highest */
    bool reshapable; /* see physics_body_reshape; its centre of mass is its origin */
    bool sleepless;
    bool swept; /* cast along its path when fast, except while it has a weld or a joint, which that would tear */
} physics_body_def;

typedef struct physics_mass {
    float mass;       /* zero if static */
    tac_vec3 centre;  /* in the body's frame */
    tac_vec3 inertia; /* the principal moments, about the centre */
    tac_quat axes;    /* of those moments, in the body's frame */
    float radius;     /* of a sphere about the centre that holds the body */
} physics_mass;

physics_body physics_body_create(physics *engine, const physics_body_def *def, tac_error *error);
void physics_body_destroy(physics *engine, physics_body body);

/* The one function that takes any id at all. */
bool physics_body_exists(const physics *engine, physics_body body);

uint32_t physics_body_get_tag(const physics *engine, physics_body body);
physics_mass physics_body_get_mass(const physics *engine, physics_body body);
physics_motion physics_body_get_motion(const physics *engine, physics_body body);
bool physics_body_is_asleep(const physics *engine, physics_body body);

/* Wakes the body, and what was resting on it. */
void physics_body_set_pose(physics *engine, physics_body body, tac_pose pose);
/* Wakes the body, but doesn't put off its falling asleep. */
void physics_body_set_velocity(physics *engine, physics_body body, tac_vec3 velocity, tac_vec3 spin);
void physics_body_set_mass(physics *engine, physics_body body, float mass, float inertia_scale);
void physics_body_set_max_spin(physics *engine, physics_body body, float max_spin);
void physics_body_set_friction(physics *engine, physics_body body, float friction);
void physics_body_set_gravity_scale(physics *engine, physics_body body, float scale);
void physics_body_set_layers(physics *engine, physics_body body, physics_layers layers);

/* Moves a reshapable body's parts, or replaces them if their number differs. Its mass stays as it was made. */
void physics_body_reshape(physics *engine, physics_body body, const tac_part *parts, size_t count);

/* In its contacts, and only there, the body acts as if it were `scale` times as heavy. */
void physics_body_scale_contact_mass(physics *engine, physics_body body, float scale);

/* Calls nest: the pair collides again after as many calls with false as with true. Destroying either body ends it. */
void physics_ignore_pair(physics *engine, physics_body a, physics_body b, bool ignore);

/* ---- Links ---- */

/* A damped spring, integrated implicitly. The cap limits the length of its force or torque, not each axis. */
typedef struct physics_spring {
    float stiffness, damping, cap;
} physics_spring;

/* Pulls a frame on a body toward a target in the world. */
typedef struct physics_drive {
    tac_pose anchor; /* the frame, in the body's */
    tac_pose target; /* where it is now: each step moves it on by its velocity and spin */
    tac_vec3 velocity, spin;
    physics_spring linear, angular;
    tac_vec3 press;  /* a unit direction, or zero */
    float press_cap; /* a lower cap, on the force along `press` only */
} physics_drive;

typedef struct physics_impulse {
    tac_vec3 linear, angular;
} physics_impulse;

/* One of a joint's freedoms. Equal limits lock it, and infinite ones free it. */
typedef struct physics_axis {
    float low, high;
    float friction;
    physics_spring motor; /* toward the joint's target; off while it is all zero */
} physics_axis;

enum {
    PHYSICS_SLIDE_X,
    PHYSICS_SLIDE_Y,
    PHYSICS_SLIDE_Z,
    PHYSICS_TWIST_X,
    PHYSICS_SWING_Y,
    PHYSICS_SWING_Z
};

/* Limits b's frame as seen from a's. */
typedef struct physics_joint_def {
    physics_body a, b; /* a may be none, for the world */
    tac_pose frame_a, frame_b;
    physics_axis axes[6];
} physics_joint_def;

/* Each takes the id to use, or zero to pick a free one, and gives zero if that id is taken. A new drive is slack.
 * Bodies that welds join, directly or through others, never collide with each other. */
physics_link physics_drive_create(physics *engine, physics_link id, physics_body body);
physics_link physics_weld_create(physics *engine, physics_link id, physics_body a, physics_body b, tac_pose b_in_a);
physics_link physics_joint_create(physics *engine, physics_link id, const physics_joint_def *def);
void physics_link_destroy(physics *engine, physics_link link);

void physics_drive_set(physics *engine, physics_link link, const physics_drive *drive);
/* What the drive gave in the last step, in world axes. */
physics_impulse physics_drive_get_impulse(const physics *engine, physics_link link);

void physics_joint_set_target(physics *engine, physics_link link, tac_pose b_in_a);

/* For an axis that was made with a motor. It isn't saved. */
void physics_joint_set_motor(physics *engine, physics_link link, int axis, physics_spring motor);

/* ---- Touches: contacts with a surface that the engine doesn't know, such as a character's skin ---- */

enum {
    PHYSICS_TOUCH_POINTS = 14,
};

/* A sphere on a, which stays outside a plane on b. All in world space, as the bodies are now. */
typedef struct physics_touch_point {
    tac_vec3 centre;
    float radius;
    tac_vec3 surface, normal;
    float firmest; /* it gives way under a greater force; never, if zero */
} physics_touch_point;

/* Both bodies have a mass and are sleepless. The whole force acts on a. Only what is over `light` acts on b, and at
 * most `most` of that. */
typedef struct physics_touch {
    physics_body a, b;
    float friction, light, most;
    float cling; /* a force along the surface that the nearest point bears, beside its friction */
    physics_touch_point points[PHYSICS_TOUCH_POINTS];
    size_t count;
} physics_touch;

/* Of the last step, toward b. */
typedef struct physics_touch_result {
    tac_vec3 impulses[PHYSICS_TOUCH_POINTS];
    tac_vec3 passed; /* the part of their sum that acted on b */
} physics_touch_result;

/* Replaces them all. They aren't saved, and must be taken away before one of their bodies is destroyed. */
void physics_touches_set(physics *engine, const physics_touch *touches, size_t count);
physics_touch_result physics_touch_get_result(const physics *engine, size_t index);

/* ---- Stops: contacts in which a body can be halted without being driven back ---- */

typedef struct physics_stop_side {
    physics_body body; /* it has a mass */
    bool pushed;       /* as in an ordinary contact; at most one side is */
    float sink;        /* or else it only can't move deeper into the other than this; never halted, if infinite */
} physics_stop_side;

/* In place of the pair's ordinary contact, if it would have one. The lower id comes first. */
typedef struct physics_stop {
    physics_stop_side sides[2];
} physics_stop;

/* Replaces them all. They are in the order of their ids, and are borrowed until the next call. They aren't saved, and
 * must be taken away before one of their bodies is destroyed. */
void physics_stops_set(physics *engine, const physics_stop *stops, size_t count);

/* ---- Stepping ---- */

typedef struct physics_contact {
    physics_body a, b;
    tac_vec3 point;
    tac_vec3 normal; /* from a to b */
    float gap;       /* at the start of the step; negative when they overlap */
    float approach;  /* the speed at which the gap was closing */
} physics_contact;

typedef struct physics_contacts {
    const physics_contact *items;
    size_t count;
} physics_contacts;

/* Returns the step's contacts, valid until the next. Bodies that sleep have none. */
physics_contacts physics_step(physics *engine, float seconds);

typedef struct physics_bodies {
    const physics_body *items;
    size_t count;
} physics_bodies;

/* The bodies that have been awake at any time since the last call: no other has moved by itself. Valid until the next
 * call, or until a body is made. */
physics_bodies physics_take_stirred(physics *engine);

/* ---- Queries ---- */

typedef struct physics_filter {
    uint32_t mask;          /* of the layers to look in */
    physics_body only;      /* if set, nothing else is looked at, whatever the mask */
    physics_body ignore[4]; /* none of these is */
} physics_filter;

typedef struct physics_hit {
    physics_body body;
    float distance;  /* between the surfaces, negative when they overlap; or how far a cast got */
    tac_vec3 point;  /* on the body */
    tac_vec3 normal; /* out of the body */
} physics_hit;

/* Fills in the nearest bodies within `range` of a probe, nearest first, and returns how many. A probe is a box, sphere
 * or capsule at its own pose. A sphere without a radius is a point. */
size_t physics_find_near(const physics *engine, const tac_part *probe, float range, physics_filter filter,
                         physics_hit *hits, size_t capacity);

/* The same for a body's own shape, as it would be at `pose`. It never finds itself. */
size_t physics_find_near_body(const physics *engine, physics_body body, tac_pose pose, float range,
                              physics_filter filter, physics_hit *hits, size_t capacity);

/* Moves a probe along `path`, and gives the first thing in its way. What it starts inside is hit at once. */
bool physics_cast(const physics *engine, const tac_part *probe, tac_vec3 path, physics_filter filter, physics_hit *hit);

/* ---- Saving ---- */

/* Names the engine and the layout of its state. A state is of use only where this is the same. */
const char *physics_state_format(void);

/* Motions, sleep, contacts and the solver's memory. Valid until the next call; NULL if memory runs out. */
const void *physics_save(physics *engine, size_t *size);
bool physics_restore(physics *engine, const void *state, size_t size);

#ifdef __cplusplus
}
#endif

#endif

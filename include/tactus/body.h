/* Bodies: the props that hands pick up, and the static things that they stop at.
 *
 *     tac_body ball = tac_body_create(world, &TAC_DEF(tac_body_def, .name = "ball", .mass = 0.15f,
 *         .parts = &TAC_DEF(tac_part, .kind = TAC_PART_SPHERE, .radius = 0.04f), .pose.position = {0, 1, 0}), &error);
 */
#ifndef TACTUS_BODY_H
#define TACTUS_BODY_H

#include "tactus/core.h"

#define TAC_MAX_PARTS 256
#define TAC_MAX_HULL_POINTS 256

typedef enum tac_part_kind {
    TAC_PART_BOX,      /* size */
    TAC_PART_SPHERE,   /* radius */
    TAC_PART_CAPSULE,  /* radius, and height along Y with both caps */
    TAC_PART_CYLINDER, /* radius, and height along Y */
    TAC_PART_HULL,     /* the convex hull of points */
} tac_part_kind;

/* One convex piece of a body's shape. */
typedef struct tac_part {
    uint32_t struct_size;
    tac_part_kind kind;
    tac_pose pose; /* in the body's frame */
    tac_vec3 size; /* full sizes */
    float radius;
    float height;
    const tac_vec3 *points;
    size_t point_count;
    const char *color;    /* replaces the body's, for this part */
    const char *material; /* likewise */
} tac_part;

typedef struct tac_body_def {
    uint32_t struct_size;
    const char *name; /* required, and unique among the world's bodies */
    const tac_part *parts;
    size_t part_count; /* 1 */
    tac_pose pose;
    tac_vec3 velocity; /* of the centre of mass */
    tac_vec3 spin;
    float mass;        /* zero makes the body static */
    float friction;    /* 0.6 */
    float restitution; /* none */
    float drag;        /* the share of its velocity that the air takes each second; none */
    bool no_grab;      /* hands push it, but can't take it */

    /* For the renderer. The simulation only carries these. */
    const char *color;    /* "#rrggbb" */
    const char *material; /* such as "wood" or "metal" */
    const char *caption;
} tac_body_def;

typedef struct tac_body_state {
    uint32_t struct_size;
    tac_pose pose;
    tac_vec3 velocity; /* of the centre of mass */
    tac_vec3 spin;
    bool asleep;
    uint32_t holders; /* how many hands hold it */
} tac_body_state;

/* Returns the null handle on failure. */
TAC_API tac_body tac_body_create(tac_world *world, const tac_body_def *def, tac_error *error);

/* Each hand that holds the body releases it first. False for a stale handle. */
TAC_API bool tac_body_destroy(tac_world *world, tac_body body);

/* The null handle if no body has this name. */
TAC_API tac_body tac_body_find(const tac_world *world, const char *name);

/* Steps through the bodies in a fixed order: start from the null handle, and stop when it comes back. */
TAC_API tac_body tac_body_next(const tac_world *world, tac_body after);

/* What the body was made from, with the defaults filled in. Valid while the body lives; NULL for a stale handle. */
TAC_API const tac_body_def *tac_body_get_def(const tac_world *world, tac_body body);

TAC_API bool tac_body_get_state(const tac_world *world, tac_body body, tac_body_state *state);

#endif

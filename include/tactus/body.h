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
#define TAC_MAX_GRAB_POINTS 32
#define TAC_MAX_JOINTS 32
#define TAC_MAX_SOCKETS 32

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

/* Replaces what a body's shape says about where its mass is. */
typedef struct tac_inertia {
    uint32_t struct_size;
    tac_pose pose;    /* the centre of mass and the principal axes, in the body's frame */
    tac_vec3 moments; /* kg m2 about those axes; zeros keep the shape's */
} tac_inertia;

typedef enum tac_hands {
    TAC_HANDS_BOTH,
    TAC_HANDS_LEFT,
    TAC_HANDS_RIGHT,
} tac_hands;

/* Where a hand belongs on a prop. A grab near it draws the prop into that pose. */
typedef struct tac_grab_point {
    uint32_t struct_size;
    tac_pose pose; /* of the handle, in the body's frame: its centre, and the right hand's grip rotation on it */
    tac_hands hands;
    float radius; /* of the handle, which lies along the pose's Z against the palm; 0.015 m */
    float length; /* makes it a line that long, which a hand takes anywhere and at any roll, and can slide along */
    float reach;  /* from the palm point, beyond which the prop is grabbed as it lies; 0.15 m */
} tac_grab_point;

typedef enum tac_joint_kind {
    TAC_JOINT_HINGE,  /* axis, limits, rest */
    TAC_JOINT_SLIDER, /* axis, limits, rest */
    TAC_JOINT_BALL,
    TAC_JOINT_FIXED,
    TAC_JOINT_CUSTOM, /* low, high */
} tac_joint_kind;

/* Joins a body to another or to the world, as they stand when it is made. That is where the joint reads zero.
 * A body's first hinge or slider makes it a mechanism, with a value from 0 to 1 between its limits. */
typedef struct tac_joint {
    uint32_t struct_size;
    tac_joint_kind kind;
    const char *to;  /* a body that exists already; NULL is the world */
    tac_pose pose;   /* the joint's frame, in this body's */
    tac_vec3 axis;   /* in that frame; +Y */
    float limits[2]; /* radians, within half a turn each way, or metres; zeros are no limits */
    float low[6];    /* along X, Y and Z of the frame, then about them. Equal limits lock a freedom, */
    float high[6];   /* and a range of 1000 m or a whole turn frees it */
    float friction;  /* N m or N; by default enough for the body to come to rest */
    float stiffness; /* of a spring toward `rest`; none */
    float damping;   /* by default the spring's critical damping */
    float rest;
    bool collide;  /* the two bodies still collide with each other */
    tac_pose base; /* for one that starts away from zero: where `pose` is at zero, in the frame of `to` */
} tac_joint;

/* Catches a prop that is let go near it, and carries it until it is taken again. */
typedef struct tac_socket {
    uint32_t struct_size;
    const char *name;
    tac_pose pose;       /* that the prop is given, in the carrier's frame */
    float radius;        /* 0.15 m */
    const char *accepts; /* only props with this tag; NULL is any */
    const char *holds;   /* the name of a prop that starts in it */
} tac_socket;

/* The point of a prop that an interactor holds on its aim. */
typedef enum tac_anchor {
    TAC_ANCHOR_DEFAULT, /* authored if the prop has a grab point, else the centre */
    TAC_ANCHOR_CENTRE,  /* of mass */
    TAC_ANCHOR_HIT_POINT,
    TAC_ANCHOR_AUTHORED, /* the first grab point */
} tac_anchor;

typedef enum tac_orientation {
    TAC_ORIENTATION_DEFAULT,  /* authored if the prop has a grab point, else keep */
    TAC_ORIENTATION_KEEP,     /* as it was toward the interactor */
    TAC_ORIENTATION_ALIGN,    /* its axes are the aim's */
    TAC_ORIENTATION_AUTHORED, /* as if a hand held the first grab point */
} tac_orientation;

typedef enum tac_collision {
    TAC_COLLISION_DEFAULT, /* ignore the holder */
    TAC_COLLISION_PRESERVE,
    TAC_COLLISION_IGNORE_HOLDER,
    TAC_COLLISION_NONE,
    TAC_COLLISION_LAYERS, /* only with the bodies in `layers` */
} tac_collision;

/* How an interactor holds a prop. Each of a prop's values that isn't zero overrides the player's. */
typedef struct tac_hold_rules {
    uint32_t struct_size;
    bool disabled;        /* nothing is acquired */
    float priority;       /* added to the prop's score */
    float distance;       /* by default a hand pulls the prop all the way in, and the head holds it at 1.2 m */
    float mass_limit;     /* 20 kg */
    float throw_response; /* scales a throw command's strength; 1 */
    tac_anchor anchor;
    tac_orientation orientation;
    tac_collision collision;
    uint32_t layers; /* a bit for each body layer */
} tac_hold_rules;

/* Which part of a model file a renderer should draw for a body, in place of its parts. */
typedef struct tac_look {
    uint32_t struct_size;
    const char *path;  /* of the file that it was loaded from, if any */
    const char *asset; /* a hash of the model's content */
    const char *nodes; /* the indices of the nodes whose meshes belong to this body, with spaces between; NULL is all */
    tac_pose pose;     /* of the model's origin, in the body's frame */
    float scale;       /* 1 */
} tac_look;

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

    bool climbable;      /* for a static body: a grip on it moves the player */
    bool marker;         /* for a static body: a teleport that is aimed near it goes to its top */
    float gravity_scale; /* 1 */
    uint32_t layer;      /* 0 to 15, for TAC_COLLISION_LAYERS; the floor and the players are in 0 */
    const char *tag;     /* for sockets to choose by */
    const tac_inertia *inertia;
    const tac_hold_rules *hold;

    /* As with parts, a count of zero means one if the pointer is set. */
    const tac_grab_point *grab_points;
    size_t grab_point_count;
    const tac_joint *joints;
    size_t joint_count;
    const tac_socket *sockets;
    size_t socket_count;

    /* For the renderer. The simulation only carries these. */
    const char *color;    /* "#rrggbb" */
    const char *material; /* such as "wood" or "metal" */
    const char *caption;
    const tac_look *look;
} tac_body_def;

typedef struct tac_body_state {
    uint32_t struct_size;
    tac_pose pose;
    tac_vec3 velocity; /* of the centre of mass */
    tac_vec3 spin;
    bool asleep;
    uint32_t holders; /* how many hands hold it */
    bool socketed;
    bool has_value; /* it is a mechanism */
    float value;    /* from 0 at its lower limit to 1 at its upper */
} tac_body_state;

/* Returns the null handle on failure. */
TAC_API tac_body tac_body_create(tac_world *world, const tac_body_def *def, tac_error *error);

/* Each hand that holds the body releases it first. False for a stale handle. */
TAC_API bool tac_body_destroy(tac_world *world, tac_body body);

/* The null handle if no body has this name. */
TAC_API tac_body tac_body_find(const tac_world *world, const char *name);

/* Steps through the bodies in a fixed order: start from the null handle, and stop when it comes back. */
TAC_API tac_body tac_body_next(const tac_world *world, tac_body after);

/* The same, but only through those that may have changed in the last advance, just before it or since: new ones, those
 * that were awake, and all after a restore. A renderer that asks after each advance spends nothing on the rest. */
TAC_API tac_body tac_body_next_moved(const tac_world *world, tac_body after);

/* What the body was made from, with the defaults filled in. Valid while the body lives; NULL for a stale handle. */
TAC_API const tac_body_def *tac_body_get_def(const tac_world *world, tac_body body);

TAC_API bool tac_body_get_state(const tac_world *world, tac_body body, tac_body_state *state);

#endif

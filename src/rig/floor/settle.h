/* Finds the angles nearest to those wanted that put a body on the floor as asked, and not through it or itself. */
#ifndef TAC_RIG_FLOOR_SETTLE_H
#define TAC_RIG_FLOOR_SETTLE_H

#include "rig/floor/bulk.h"

/* What may bear weight. Those from SUPPORT_SOLE on come in pairs: see support_on. */
typedef enum support {
    SUPPORT_SEAT,
    SUPPORT_BACK,
    SUPPORT_FRONT,
    SUPPORT_HEAD,
    SUPPORT_SOLE,
    SUPPORT_BALL, /* of the foot, with the heel up */
    SUPPORT_FOOT, /* lying loose, on its instep or heel */
    SUPPORT_KNEE,
    SUPPORT_PALM,
    SUPPORT_ELBOW,
    SIDE_SUPPORTS = SUPPORT_ELBOW + 1 - SUPPORT_SOLE,
    SUPPORTS = SUPPORT_ELBOW + 1 + SIDE_SUPPORTS,
} support;

static inline support support_on(tac_side side, support left)
{
    return side == TAC_RIGHT ? left + SIDE_SUPPORTS : left;
}

static inline support support_kind(support which)
{
    return which > SUPPORT_ELBOW ? which - SIDE_SUPPORTS : which;
}

puppet_part support_part(support which);

/* How far its skin is above the floor. */
float support_height(const bulk *body, const puppet *posed, support which);

/* Weights are for misses in radians, or in metres on a person's scale. A joint's stiffness is about 1. */
#define FIRM 40.0f

/* Holds a point of a part at a place, and the part at a rotation. */
typedef struct part_pin {
    tac_vec3 point;
    tac_pose at;
    float level, upright; /* the weights of the place: across the floor, and in height */
    float tilt, heading;
} part_pin;

typedef struct settle_goals {
    puppet_angles wanted;
    float stiffer[PUPPET_PARTS]; /* each part's joint, by this share */
    float steady[2];             /* how firmly the hips keep the wanted x and z */
    part_pin pins[PUPPET_PARTS];
    float touching[SUPPORTS];       /* how firmly each comes down to the floor */
    float lap[2];                   /* how firmly each palm lies on its thigh */
    float lap_share;                /* where, from hip to knee */
    float clearances[PUPPET_PARTS]; /* above the floor */
    float overlaps[BULK_BALLS];     /* how deep each ball may lie in the rest of the body */
} settle_goals;

/* Improves `angles`, in at most so many steps. */
void settle(const bulk *body, const settle_goals *goals, int steps, puppet_angles *angles);

void settle_measure_overlaps(const bulk *body, const puppet *posed, float overlaps[BULK_BALLS]);

#endif

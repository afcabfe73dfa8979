/* Measures one bone's grid. */
#ifndef TAC_RIG_SKIN_RADII_H
#define TAC_RIG_SKIN_RADII_H

#include "rig/skin/cast.h"

enum {
    MAX_RAYS = MAX_ROWS * MAX_COLUMNS,
};

/* What a ray has crossed of the whole body. */
typedef struct ray_crossings {
    float near[2]; /* at rest, where it first enters any surface and first leaves one. With the arms down: minus the
                      crossing before its end, and the one after */
    float beside;  /* the crossing nearest to the guess */
    int exits;     /* less entries: above zero if it starts inside something */
} ray_crossings;

/* Room for what is known of each of a grid's rays. */
typedef struct ray_notes {
    float own[MAX_RAYS];   /* the outermost crossing that belongs to the bone, or zero */
    float radii[MAX_RAYS]; /* first a guess, carried over smoothly from the rays that have one, and then the result */
    uint16_t sources[MAX_RAYS]; /* the nearest of those */
    uint16_t steps[MAX_RAYS];   /* rays from here to it */
    uint16_t queue[MAX_RAYS];   /* in the order that the guesses spread */
    uint16_t beside[MAX_RAYS][4];
    ray_crossings crossed[MAX_RAYS];
} ray_notes;

/* False if no ray meets the bone's flesh. */
bool radii_measure(grid *g, tac_bone bone, const core *c, caster *rays, ray_notes *notes);

#endif

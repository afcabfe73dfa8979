/* Measures one bone's grid. */
#ifndef TAC_RIG_SKIN_RADII_H
#define TAC_RIG_SKIN_RADII_H

#include "rig/skin/cast.h"

/* What is known of a ray. */
typedef struct ray_notes {
    float own;           /* the outermost crossing that belongs to the bone, or zero */
    float guess;         /* carried over smoothly from the rays that have one */
    int source;          /* the nearest of those */
    int steps;           /* rays from here to it */
    float exit;          /* where it first leaves any surface */
    float entry;         /* and first enters one */
    float beside;        /* the crossing nearest to the guess */
    int exits;           /* less entries: above zero if it starts inside something */
    int next;            /* in the queue that spreads the guesses */
    float radius;        /* the result */
    float before, after; /* with the arms down: the crossings next to that */
} ray_notes;

/* `notes` has room for the largest grid. False if no ray meets the bone's flesh. */
bool radii_measure(grid *g, tac_bone bone, const core *c, caster *rays, ray_notes *notes);

#endif

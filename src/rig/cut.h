/* Where to cut a piece of a mesh, so that the hulls of its two sides take in less air. */
#ifndef TAC_RIG_CUT_H
#define TAC_RIG_CUT_H

#include "rig/air.h"

typedef struct cut_problem {
    const air_map *air;
    const triangle *triangles;
    size_t triangle_count;
    const convex_hull *hull; /* of the piece */
    float thickness;         /* for hull_rules */
    float slack;             /* for triangle_split */
} cut_problem;

/* Gives a normal of zero if no plane divides the piece. Fails only when memory runs out. */
bool cut_choose(cut_problem problem, plane *cut);

#endif

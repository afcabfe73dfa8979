/* Finds where a grid's rays cross triangles. Each triangle that a ray may meet is cut by the columns that it spans, and
 * each cut is crossed by the rows that it spans. So the work is a step for each triangle, cut and crossing. */
#ifndef TAC_RIG_SKIN_CAST_H
#define TAC_RIG_SKIN_CAST_H

#include "rig/skin/flesh.h"

enum {
    MAX_CROSSINGS = 512,
};

/* Some of a cast's. Those whose radius isn't above zero don't count. */
typedef struct crossings {
    int count;
    uint32_t faces[MAX_CROSSINGS];
    int32_t rows[MAX_CROSSINGS], columns[MAX_CROSSINGS];
    float radii[MAX_CROSSINGS];
    int32_t leaving[MAX_CROSSINGS]; /* 1 if the triangle faces away from the core */
} crossings;

typedef struct seen_vertex {
    tac_vec3 point; /* in the grid's frame */
    float unused;
} seen_vertex;

/* With fractions. */
typedef struct vertex_bearing {
    float row, column;
} vertex_bearing;

typedef struct caster {
    const flesh *body;
    seen_vertex *seen;        /* as many as the body has points */
    vertex_bearing *bearings; /* and one more */
    int64_t steps;            /* left; casting stops when there are none */

    const grid *g;
    int first_known, last_known; /* crossings in these rows may be left out */
    void (*found)(void *context, const crossings *list);
    void *context;
} caster;

/* Puts `g` on its joint, among the vertices of the mesh in the same pose, for casting at some bones' own triangles. */
SIMD_DECLARE(void, cast_aim, caster *c, tac_pose joint, const vertex_group *points, bone_set at);

SIMD_DECLARE(void, cast_triangles, caster *c, const index_array *faces);

#endif

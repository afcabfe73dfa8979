/* Finds where a grid's rays cross triangles. Each triangle is cut by the columns that it spans, so the work is one step
 * for each triangle and each crossing. */
#ifndef TAC_RIG_SKIN_CAST_H
#define TAC_RIG_SKIN_CAST_H

#include "rig/skin/flesh.h"

typedef struct crossing {
    int ray; /* its index in the grid */
    float radius;
    bool leaving; /* the triangle faces away from the core */
    uint32_t face;
    float shares[3]; /* of its corners */
} crossing;

typedef struct seen_vertex {
    tac_vec3 point; /* in the grid's frame */
    float column;
    int by; /* the caster's aim when it was worked out */
} seen_vertex;

typedef struct caster {
    const flesh *body;
    seen_vertex *seen; /* one for each vertex, zeroed at first */
    int64_t steps;     /* left; casting stops when there are none */

    int aim; /* counts calls of cast_aim */
    const grid *g;
    tac_pose frame; /* the grid's */
    const tac_vec3 *points;
    void (*found)(void *context, const crossing *where);
    void *context;
} caster;

/* Puts a grid on its joint, among the vertices of the mesh in the same pose. */
void cast_aim(caster *c, const grid *g, tac_pose joint, const tac_vec3 *points);

void cast_triangles(caster *c, const index_array *faces);

#endif

/* Colliders from a triangle mesh: a few convex hulls that together keep its hollows. The same mesh always gives the
 * same hulls. */
#ifndef TAC_RIG_DECOMPOSE_H
#define TAC_RIG_DECOMPOSE_H

#include "tactus/body.h"

/* Finite points and indices in range, but otherwise as files have them: open, flat, self-crossing or in pieces. */
typedef struct triangle_mesh {
    const tac_vec3 *points;
    size_t point_count;
    const uint32_t *indices; /* three for each triangle */
    size_t triangle_count;
} triangle_mesh;

/* Hull parts at the identity pose, each of which encloses a volume: what is flat is given a little thickness. */
typedef struct hull_set {
    tac_part *parts; /* with their points, in one allocation for free() */
    size_t count;
} hull_set;

/* The one hull round some points, simplified to at most `most_points` corners. */
bool hull_of_points(const tac_vec3 *points, size_t count, size_t most_points, hull_set *hull, tac_error *error);

/* Several seconds of work, and twenty times what an armchair takes. */
#define DECOMPOSE_EFFORT 150000000

/* As few hulls as fit the mesh closely, and at most `most_hulls`. `effort` is the most work to spend, counted in
 * tests of a point against a triangle; if that doesn't suffice, the fit is looser. */
bool decompose_mesh(triangle_mesh mesh, size_t most_hulls, int64_t effort, hull_set *hulls, tac_error *error);

/* What the hulls enclose, in cubic metres. */
float hull_set_volume(hull_set hulls);

#endif

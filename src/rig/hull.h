/* The convex hull of points, within a budget of corners. Its corners are among the points, unless those are flat. */
#ifndef TAC_RIG_HULL_H
#define TAC_RIG_HULL_H

#include "rig/triangle.h"
#include "tactus/body.h"

#define HULL_MOST_FACES (2 * TAC_MAX_HULL_POINTS - 4)

typedef struct convex_hull {
    tac_vec3 corners[TAC_MAX_HULL_POINTS];
    uint8_t faces[HULL_MOST_FACES][3]; /* anticlockwise from outside */
    size_t corner_count, face_count;
    float loss; /* about how far the farthest point was left outside */
    bool thickened;
} convex_hull;

typedef struct hull_rules {
    size_t most_corners; /* from 4 to TAC_MAX_HULL_POINTS */
    float slack;         /* points this near the hull aren't worth a corner */
    float thickness;     /* given to what has under half of it; at least 1e-4 of the size, to stay clear of rounding */
    bool footed;         /* the first corners go to the lowest points, so that a flat base stays level */
} hull_rules;

/* For one point or more. These fail only when memory runs out. */
bool hull_wrap(const tac_vec3 *points, size_t count, hull_rules rules, convex_hull *hull);

/* Drops corners that turned out to lie on an edge or a face. It takes a wrap for each corner. */
bool hull_prune(convex_hull *hull, hull_rules rules);

static inline triangle hull_face(const convex_hull *hull, size_t index)
{
    const uint8_t *face = hull->faces[index];
    return (triangle){{hull->corners[face[0]], hull->corners[face[1]], hull->corners[face[2]]}};
}

bool hull_contains(const convex_hull *hull, tac_vec3 point);
float hull_volume(const convex_hull *hull);
float hull_area(const convex_hull *hull);

#endif

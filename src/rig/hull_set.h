/* From hulls to the parts that a body is made of. */
#ifndef TAC_RIG_HULL_SET_H
#define TAC_RIG_HULL_SET_H

#include "rig/decompose.h"
#include "rig/hull.h"

/* Refuses a shape that is a single point, or too far away for floats. */
bool hull_check_extent(extent box, tac_error *error);

/* For what is flat: 2 mm, or more where floats are too coarse for it. */
float hull_thickness(extent box);

hull_rules hull_rules_for(float thickness, size_t most_corners);

/* A finished hull: footed and pruned. This and the next fail only when memory runs out. */
bool hull_fit(const tac_vec3 *points, size_t count, hull_rules rules, convex_hull *hull);

bool hull_set_allocate(hull_set *hulls, size_t count, size_t most_corners);

/* Lifts a hull that thickening took below `floor`, or the prop would rock on it. */
void hull_set_store(hull_set hulls, size_t index, size_t most_corners, const convex_hull *hull, float floor);

/* The faces of a stored part. */
bool hull_of_part(const tac_part *part, convex_hull *hull);

#endif

/* A convex solid as seen from above. Every point here has a y of zero, or its y is ignored. */
#ifndef TAC_ROOM_FOOTPRINT_H
#define TAC_ROOM_FOOTPRINT_H

#include "tactus/body.h"

enum {
    FOOTPRINT_CORNERS = 8,
};

typedef struct footprint {
    tac_vec3 corners[FOOTPRINT_CORNERS]; /* counter-clockwise from above. One is a point, and two a line */
    size_t count;
    float radius;       /* added all round */
    tac_vec3 low, high; /* a box round the solid, with its heights */
    const char *name;   /* for messages; may be NULL */
} footprint;

/* Of a part of a body that is at `pose`. It is never smaller than the part. */
footprint footprint_of_part(const tac_part *part, tac_pose pose);

/* Of any height. */
footprint footprint_of_line(tac_vec3 from, tac_vec3 to, float radius);

/* All round, but not upward. */
footprint footprint_grown(footprint print, float growth);

/* Negative inside. `away` is the level direction in which it grows, and may be NULL. */
float footprint_distance(const footprint *print, tac_vec3 point, tac_vec3 *away);

/* The least along a line, and at most zero if they cross. */
float footprint_line_distance(const footprint *print, tac_vec3 from, tac_vec3 to);

/* False if the box from `low` to `high` is surely further away than `range`. */
static inline bool footprint_is_near(const footprint *print, tac_vec3 low, tac_vec3 high, float range)
{
    return low.x - range <= print->high.x && high.x + range >= print->low.x && low.z - range <= print->high.z &&
           high.z + range >= print->low.z;
}

/* Positive if `point` is to the left of the way from `from` to `to`. */
static inline float leftness(tac_vec3 from, tac_vec3 to, tac_vec3 point)
{
    return (to.z - from.z) * (point.x - from.x) - (to.x - from.x) * (point.z - from.z);
}

/* Whether the ray from a point along +X crosses a line. One through a corner crosses just one of its two lines, or
 * both or neither if it only touches. */
static inline bool ray_crosses(tac_vec3 point, tac_vec3 from, tac_vec3 to)
{
    return (from.z > point.z) != (to.z > point.z) && (leftness(from, to, point) < 0) == (to.z > from.z);
}

tac_vec3 nearest_on_level_line(tac_vec3 from, tac_vec3 to, tac_vec3 point);

#endif

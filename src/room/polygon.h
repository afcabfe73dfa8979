/* Closed polygons as seen from above, so with their heights ignored, and boxes round points. */
#ifndef TAC_ROOM_POLYGON_H
#define TAC_ROOM_POLYGON_H

#include "base/points.h"
#include "room/box_index.h"

typedef struct point_bounds {
    tac_vec3 low, high;
} point_bounds;

/* Appends the points, each moved by the pose. False when memory runs out. */
bool points_append(point_array *to, const point_array *from, tac_pose pose);

/* In the frame's coordinates. Of no points, `low` is infinite and above `high`. */
point_bounds points_bounds(const tac_vec3 *points, size_t count, tac_pose frame);

/* Its normal by the right hand, as long as its area. This one takes heights into account. */
tac_vec3 polygon_normal(const tac_vec3 *corners, size_t count);

/* Positive if the corners go counter-clockwise. */
float polygon_area(const tac_vec3 *corners, size_t count);

/* Of its area, at a height of zero. */
tac_vec3 polygon_centre(const tac_vec3 *corners, size_t count);

bool polygon_contains(const tac_vec3 *corners, size_t count, tac_vec3 point);

/* To its outline, from either side. */
float polygon_edge_distance(const tac_vec3 *corners, size_t count, tac_vec3 point);

/* The same two for a polygon of many corners, with an index of its sides. The distance is at most `range`. */
bool polygon_index_sides(box_index *sides, const point_array *corners);
bool polygon_contains_by(const box_index *sides, const tac_vec3 *corners, size_t count, tac_vec3 point);
float polygon_edge_distance_by(const box_index *sides, const tac_vec3 *corners, size_t count, tac_vec3 point,
                               float range);

/* Zero inside. */
float polygon_distance(const tac_vec3 *corners, size_t count, tac_vec3 point);

void polygon_reverse(point_array *corners);

/* Drops each corner that is within `slack` of the line between its neighbours. Heights count here too. */
void polygon_simplify(point_array *corners, float slack);

#endif

/* The air round a mesh: where something small could get to from outside. It makes no use of winding or of shared edges,
 * so a cracked or inside-out solid is still solid, and a sheet has air on both sides. */
#ifndef TAC_RIG_AIR_H
#define TAC_RIG_AIR_H

#include "rig/hull.h"

typedef struct air_node {
    extent box;
    uint32_t first, count; /* of its triangles; with a count of zero, `first` is the first of its two children */
} air_node;

typedef struct air_map {
    triangle_array triangles;
    ARRAY(air_node) nodes;
    uint8_t *cells;
    int size[3];
    tac_vec3 origin;
    float spacing;   /* of the cells; a narrower gap counts as closed */
    int64_t *effort; /* the boxes and triangles that it may still try. After that, no point is clear of the mesh */
} air_map;

/* For one triangle or more, which it copies. Fails only when memory runs out, and needs air_free either way. */
bool air_build(air_map *air, const triangle *triangles, size_t count, float least_spacing, int64_t *effort);
void air_free(air_map *air);

/* How far a point in the air is from the mesh. Gives `known` if that is more, which is much quicker to find. */
float air_depth(const air_map *air, tac_vec3 point, float known);

/* The greatest such depth on a hull: how far from the mesh it would stop something. */
float air_hull_depth(const air_map *air, const convex_hull *hull, float known);

/* Very near the mesh, a point may be neither this nor in the air. */
bool air_is_shut_out(const air_map *air, tac_vec3 point);

#endif

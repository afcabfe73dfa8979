/* Transforms that may scale, mirror and shear, as a tree of glTF nodes can. */
#ifndef TAC_IMPORT_GLTF_AFFINE_H
#define TAC_IMPORT_GLTF_AFFINE_H

#include "base/vecmath.h"

typedef struct affine {
    tac_vec3 x, y, z, origin; /* where the axes and the origin go */
} affine;

#define VEC3_ONE ((tac_vec3){1, 1, 1})
#define AFFINE_IDENTITY ((affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline tac_vec3 affine_turn(const affine *map, tac_vec3 v)
{
    return vec3_mad(vec3_mad(vec3_scale(map->x, v.x), map->y, v.y), map->z, v.z);
}

static inline tac_vec3 affine_apply(const affine *map, tac_vec3 point)
{
    return vec3_add(map->origin, affine_turn(map, point));
}

/* Of a unit cube's image; negative for a mirror. */
static inline float affine_volume(const affine *map)
{
    return vec3_dot(vec3_cross(map->x, map->y), map->z);
}

/* Not finite if the map flattens space. */
affine affine_inverse(affine map);

affine affine_mul(affine parent, affine local);
affine affine_from_pose(tac_pose pose, tac_vec3 scale);

/* From glTF's 16 numbers, a column at a time. */
affine affine_from_matrix(const float *matrix);

/* Without the scale and shear. A mirror is taken to be along X. */
tac_pose affine_pose(affine map);

tac_vec3 affine_scale(affine map);
bool affine_is_sheared(affine map);

#endif

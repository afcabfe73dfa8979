/* A body's solid shape as a file gives it, and the parts that it becomes. */
#ifndef TAC_IMPORT_MODEL_COLLIDERS_H
#define TAC_IMPORT_MODEL_COLLIDERS_H

#include "import/gltf/meshes.h"
#include "rig/decompose.h"

typedef struct bounds {
    tac_vec3 low, high;
} bounds;

#define BOUNDS_EMPTY ((bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* The hulls that were made at one scale, with one budget. */
typedef struct hull_fit {
    float scale;
    size_t budget;
    ARRAY(hull_set) hulls;
} hull_fit;

/* A zeroed one is empty. */
typedef struct collider_set {
    ARRAY(tac_part) primitives;
    ARRAY(mesh_data) convex; /* the points of a hull each */
    mesh_data surface;       /* to be decomposed */
    ARRAY(hull_fit) fittings;
} collider_set;

/* Parts that own their points. A zeroed one is empty. */
typedef ARRAY(tac_part) part_list;

/* The fewest parts that it can become. */
size_t colliders_count(const collider_set *set);

void bounds_add_points(bounds *box, const mesh_data *mesh, tac_pose pose);
void bounds_add_colliders(bounds *box, const collider_set *set, tac_pose pose);

/* Appends the set, scaled and then moved to `pose`, with at most `budget` hulls for its surface. `effort` is as
 * for decompose_mesh, and must be the same each time. */
bool colliders_fit(collider_set *set, float scale, size_t budget, int64_t effort, tac_pose pose, part_list *parts,
                   const location *at);

/* An overlap counts once among neighbouring hulls that share a pose, and otherwise twice. */
float parts_volume(const tac_part *parts, size_t count);

void parts_free(part_list *parts);
void colliders_free(collider_set *set);

#endif

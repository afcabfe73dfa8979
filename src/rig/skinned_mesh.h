/* An avatar's triangles, with each vertex bound to humanoid bones. */
#ifndef TAC_RIG_SKINNED_MESH_H
#define TAC_RIG_SKINNED_MESH_H

#include "base/array.h"
#include "rig/skeleton.h"

enum {
    VERTEX_BONES = 4,
};

/* What is on a secondary bone belongs to the humanoid bone above it. */
typedef struct skinned_vertex {
    tac_vec3 position;
    float weights[VERTEX_BONES]; /* heaviest first; they sum to 1 */
    uint8_t bones[VERTEX_BONES]; /* different and present, where the weight isn't zero */
    bool hair;                   /* or anything else that hangs loose on spring bones */
} skinned_vertex;

typedef struct skinned_mesh {
    ARRAY(skinned_vertex) vertices; /* all finite */
    ARRAY(uint32_t) indices;        /* three for each triangle */

    /* The pose that the positions are given in: the one that the mesh was bound in, which may not be the skeleton's
     * rest. In another pose a vertex is the weighted sum of joints[bone] * inverse(bind[bone]) * position. */
    tac_pose bind[BONES];
} skinned_mesh;

#endif

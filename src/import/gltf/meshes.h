/* A file's triangles, where it draws them. Points and lines are passed over. */
#ifndef TAC_IMPORT_GLTF_MESHES_H
#define TAC_IMPORT_GLTF_MESHES_H

#include "import/gltf/gltf.h"

/* Every point is finite and belongs to a triangle. A zeroed one is empty. */
typedef struct mesh_data {
    ARRAY(tac_vec3) points;
    ARRAY(uint32_t) indices;
} mesh_data;

void mesh_data_free(mesh_data *mesh);

/* These add to the file's counts, and refuse what passes a limit, without reading a vertex. */
bool gltf_count_mesh(gltf *file, uint32_t mesh, size_t instances, const location *at);
bool gltf_count_scene(gltf *file);

/* These append what has been counted. A node's mesh comes with its instances, posed by its skin, in the file's frame.
 */
bool gltf_read_mesh(const gltf *file, uint32_t mesh, affine transform, mesh_data *out);
bool gltf_read_node_mesh(const gltf *file, uint32_t node, mesh_data *out);

/* The rest is for a reader that keeps more of each vertex than its place. */

#define AT_PRIMITIVE(file, mesh, item) AT_INDEX(AT_KEY(AT_ITEM((file), "meshes", (mesh)), "primitives"), (item))

typedef struct gltf_primitive {
    const json_t *attributes;
    uint32_t mode, positions, indices; /* the last two are accessors */
    size_t vertices, corners, triangles;
} gltf_primitive;

/* Where a mesh goes: once for each transform, or once in all, with the transforms as its skin's joints. */
typedef struct gltf_placing {
    affine *transforms;
    size_t count;
    bool skinned;
} gltf_placing;

const json_t *gltf_primitives(const gltf *file, uint32_t mesh);
bool gltf_open_primitive(const gltf *file, const json_t *json, const location *at, gltf_primitive *part);

/* Corners are numbered three to a triangle, whatever the mode. `indices` is NULL if the primitive has none. */
bool gltf_read_corner(const gltf_primitive *part, const uint32_t *indices, size_t number, bool mirrored,
                      const location *at, size_t *vertex);

/* A skin's joint, as a node; GLTF_NONE past the last. */
uint32_t gltf_joint(const gltf *file, uint32_t skin, size_t joint);

/* Free the placing even after a failure. A skin must be one that the scene uses. */
bool gltf_place_node(const gltf *file, uint32_t node, gltf_placing *where);
bool gltf_place_joints(const gltf *file, uint32_t skin, gltf_placing *where);
void gltf_placing_free(gltf_placing *where);

/* Those that a node's mesh is drawn with at rest; NULL if there are none. */
const json_t *gltf_morph_weights(const gltf *file, uint32_t node);

#endif

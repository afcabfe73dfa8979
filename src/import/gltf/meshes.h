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

#endif

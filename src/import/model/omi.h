/* The OMI physics extensions. Their spelling has changed over the years, and files of each age are about. */
#ifndef TAC_IMPORT_MODEL_OMI_H
#define TAC_IMPORT_MODEL_OMI_H

#include "import/model/blueprint.h"

#define OMI_BODY "OMI_physics_body"
#define OMI_SHAPE "OMI_physics_shape"
#define OMI_JOINT "OMI_physics_joint"
#define OMI_COLLIDER "OMI_collider" /* what shapes were called at first */

/* What one node is, whatever the spelling. */
typedef struct omi_node {
    bool has_motion, is_collider, is_trigger;
    const char *extension, *list; /* where its shape is; NULL if it has none */
    uint32_t shape;
} omi_node;

bool omi_read_node(const gltf *file, uint32_t node, omi_node *role);

/* Of the body's own node. */
bool omi_read_motion(const gltf *file, body_plan *body);

/* Of a collider's node. A body has one material, which is its first collider's that has any. */
bool omi_read_material(const gltf *file, uint32_t node, body_plan *body);

/* Adds a node's shape, where `transform` takes the node's frame to the set's. */
bool omi_read_shape(gltf *file, const omi_node *role, affine transform, collider_set *set);

/* `owners` has the body of each node, or GLTF_NONE. */
bool omi_read_joints(const gltf *file, const uint32_t *owners, blueprint *plan);

#endif

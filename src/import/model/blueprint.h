/* What a model file says of its bodies and joints, at a scale of 1 and before any hull has been made. */
#ifndef TAC_IMPORT_MODEL_BLUEPRINT_H
#define TAC_IMPORT_MODEL_BLUEPRINT_H

#include "import/gltf/meshes.h"
#include "import/model/colliders.h"

enum {
    MAX_MODEL_BODIES = 1024,
};

typedef struct body_plan {
    uint32_t node;             /* GLTF_NONE for the meshes that are under no body's node */
    char label[TAC_NAME_SIZE]; /* the node's name */
    tac_pose frame;            /* in the model's */
    collider_set colliders;    /* in that frame */
    byte_array drawn;          /* as a look's nodes */

    /* As in a tac_body_def, but all in the body's frame. */
    float mass, friction, restitution, gravity_scale;
    tac_vec3 velocity, spin;
    tac_inertia inertia; /* its struct_size is zero if the file has none */
} body_plan;

typedef struct joint_plan {
    size_t body;     /* a moving one */
    size_t to;       /* an earlier one, or GLTF_NONE for the world */
    tac_joint joint; /* with its pose in the model's frame */
} joint_plan;

/* A zeroed one is empty. */
typedef struct blueprint {
    ARRAY(body_plan) bodies; /* the static ones first */
    ARRAY(joint_plan) joints;
    size_t static_count, triangle_count;
    bool has_meshes;
    bounds extent;
} blueprint;

/* Free the blueprint even if this fails. */
bool blueprint_read(blueprint *plan, gltf *file);
void blueprint_free(blueprint *plan);

#endif

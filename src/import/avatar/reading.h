/* The stages of reading an avatar's file, and what they share. */
#ifndef TAC_IMPORT_AVATAR_READING_H
#define TAC_IMPORT_AVATAR_READING_H

#include "import/avatar/avatar_file.h"

/* Metres from the hips. */
#define AVATAR_FARTHEST 1000.0f

enum {
    AVATAR_TEXT_SIZE = 1024,
    AVATAR_MAX_EXPRESSIONS = 512,
    AVATAR_MAX_BLINKS = 4, /* morph targets of one mesh that are looked at to find its eyelids */
};

typedef struct node_use {
    tac_bone bone; /* its own, or the nearest above it */
    bool is_bone, is_spring, is_loose;
} node_use;

typedef struct avatar_reading {
    avatar_file *out;
    gltf file;
    const json_t *vrm; /* the extension; NULL in a plain glTF */
    bool is_old;       /* VRM 0.x */
    node_use *uses;    /* by node */
    affine to_body;    /* the turn and the scale */
    rest_pose rest;
    tac_pose unbind[BONES]; /* takes what is on a bone from the bind pose to the rest pose */
    bool measures_bind;     /* `rest` holds the bind pose instead */
    tac_vec3 lids;          /* the mean of the head's vertices in the bind pose, weighted by how a blink moves them, */
    float lids_weight;      /* and the sum of those weights */
} avatar_reading;

#define VRM_KEY(reading) ((reading)->is_old ? "VRM" : "VRMC_vrm")
#define AT_VRM(reading, key) AT_KEY(AT_EXTENSION(&(reading)->file.root, VRM_KEY(reading)), (key))

/* Zeroed memory, and text as one printable line, that last as long as the avatar_file. They fail with NULL. */
void *avatar_allocate(avatar_reading *reading, size_t count, size_t size);
const char *avatar_keep_text(avatar_reading *reading, const char *text);

/* From an object of VRM 1.0's bone names, as an animation has too. */
bool vrm_read_bone_map(const gltf *file, const json_t *map, const location *at, int32_t nodes[BONES]);

/* By the nodes' names. */
bool gltf_match_bones(gltf *file, int32_t nodes[BONES]);

/* The turn that stands these joints up, facing -Z; and whether, once turned, they make a body. */
tac_quat avatar_measure_turn(const tac_vec3 places[BONES], bool is_y_up);
bool avatar_check_stance(const tac_vec3 places[BONES], bone_set present, const location *at);

/* In the order in which they run. */
bool avatar_read_bones(avatar_reading *reading);
bool avatar_place_bones(avatar_reading *reading);
bool avatar_read_springs(avatar_reading *reading);
bool avatar_find_bind_pose(avatar_reading *reading);
bool avatar_read_mesh(avatar_reading *reading);
void avatar_measure(avatar_reading *reading);
bool avatar_read_face(avatar_reading *reading);
bool avatar_read_terms(avatar_reading *reading);

/* The morph targets of this node's mesh that close the eyes. Returns how many. */
size_t vrm_find_blinks(const avatar_reading *reading, uint32_t node, uint32_t targets[AVATAR_MAX_BLINKS]);

/* Whether a node, mesh or material is named for hair. */
bool is_named_hair(const json_t *item);

#endif

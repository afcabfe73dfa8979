/* Small avatars and clips, made in code for tests to change. */
#ifndef TESTS_SUPPORT_HUMANOIDS_H
#define TESTS_SUPPORT_HUMANOIDS_H

#include "import/avatar/avatar_file.h"
#include "support/models.h"

/* The nodes, which are the required bones in a T-pose that faces -Z, then one that holds them, and the mesh's. */
enum {
    NODE_HIPS,
    NODE_SPINE,
    NODE_HEAD,
    NODE_LEFT_THIGH,
    NODE_RIGHT_THIGH = NODE_LEFT_THIGH + 3,
    NODE_LEFT_ARM = NODE_RIGHT_THIGH + 3,
    NODE_RIGHT_ARM = NODE_LEFT_ARM + 3,
    NODE_ROOT = NODE_RIGHT_ARM + 3,
    NODE_MESH,
};

extern const tac_bone NODE_BONES[NODE_ROOT];
tac_vec3 node_place(int node);

/* A plain glTF, 1.7 m tall. The mesh is three vertices for each bone's node, in order, and three more on the head. */
json_t *humanoid_gltf(void);

/* These add to one, and take JSON with single quotes. */
json_t *json_of(const char *text);
void set_members(json_t *object, const char *members);
void set_node(json_t *file, int node, const char *members);
int add_node(json_t *file, int parent, const char *members);
int add_floats(json_t *file, const char *type, const float *floats, size_t count);
int add_joints(json_t *file, const uint8_t *joints, size_t count);
void add_channel(json_t *file, int node, const char *path, const char *interpolation, const float *times, size_t keys,
                 const float *values);

/* Adds the extension of that name, with a map of the bones and other members. Those of 1.0 turn it to face +Z. */
json_t *make_vrm(json_t *file, const char *extension, const char *members);

/* Takes the reference. Valid until the next call. */
const char *file_text(json_t *file);

/* Between them they use most of the readers. */
enum {
    SAMPLE_AVATAR_COUNT = 3,
};
const char *sample_avatar(int number);
const char *sample_vrma(void);

typedef struct bvh_style {
    const char *order; /* of rotations: "ZXY" */
    float unit;        /* in a metre: 1 */
    tac_quat axes;     /* turns the whole file */
    bool askew;        /* each joint has axes of its own, so that the zero pose is a tangle */
    bool all_positions;
    int frames; /* 12, at 10 a second */
} bvh_style;

/* The humanoid stands with its arms down, then bends its limbs, turns and steps away. Valid until the next call. */
const char *sample_bvh(bvh_style style);

/* Where that has each node, in metres. */
void sample_motion(int frame, tac_pose poses[NODE_ROOT]);

#endif

/* What a VRM 0.x, VRM 1.0 or glTF humanoid file holds, in one convention. */
#ifndef TAC_IMPORT_AVATAR_AVATAR_FILE_H
#define TAC_IMPORT_AVATAR_AVATAR_FILE_H

#include "import/gltf/gltf.h"
#include "rig/skinned_mesh.h"
#include "tactus/avatar.h"

enum {
    GAZE_INNER,
    GAZE_OUTER,
    GAZE_DOWN,
    GAZE_UP,
    GAZE_WAYS
};

/* VRM's range maps. A gaze of `input` radians or more turns an eye by `output` radians, or gives that much weight. */
typedef struct gaze_map {
    float input[GAZE_WAYS], output[GAZE_WAYS];
    bool by_expression;
} gaze_map;

typedef struct avatar_file {
    tac_avatar_info info; /* all but `asset`, `skin`, the edits and the two flags */
    skeleton bones;
    int32_t nodes[BONES]; /* -1 for none */
    gaze_map gaze;
    skinned_mesh mesh;
    byte_array glb;
    ARRAY(void *) owned; /* what `info` points to */
} avatar_file;

/* Fills in a zeroed one, which is to be freed even if this fails. The document's folder is where URIs start. */
bool avatar_file_read(avatar_file *file, byte_span bytes, document *in);

/* Frees just the mesh, once it has been measured. */
void avatar_file_drop_mesh(avatar_file *file);
void avatar_file_free(avatar_file *file);

#endif

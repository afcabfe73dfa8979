/* What a clip holds, and how readers make one. */
#ifndef TAC_IMPORT_CLIP_KEYS_H
#define TAC_IMPORT_CLIP_KEYS_H

#include "import/clip/clip.h"
#include "import/gltf/gltf.h"

#include <stdatomic.h>

enum {
    CLIP_MAX_KEYS = 18001, /* 30 a second in the longest clip; under 9 MB with every bone and expression */
    CLIP_MAX_JOINTS = 512,
};

/* In the hips' heights, from the start. */
#define CLIP_FARTHEST 10000.0f

struct tac_clip {
    atomic_size_t users;
    _Atomic(json_t *) written;
    tac_clip_info info;
    tac_bone bones[BONES];
    tac_expression expressions[EXPRESSIONS];

    /* Little-endian rows, which are saved as they are. Each has the time and the hips as floats, each bone's rotation
     * from its parent as four shorts, and each expression's weight as one. */
    byte_array keys;
};

/* `format` must outlive it, and `expressions` has a bit for each. Fails with NULL. */
tac_clip *clip_create(const char *format, bone_set bones, uint32_t expressions, const location *at);

/* Times start at zero and rise. Only the rotations of the clip's bones are read. */
bool clip_add_key(tac_clip *clip, float seconds, const clip_pose *pose, const location *at);

/* Checks rows that came from elsewhere, and takes the clip's length from them. */
bool clip_check_keys(tac_clip *clip, const location *at);

bool clip_check_length(double seconds, const location *at);

/* Takes a pose's heading to -Z, and its hips to above the origin. */
tac_pose clip_find_start(const clip_pose *first);
void clip_move_pose(clip_pose *pose, tac_pose move);

tac_clip *bvh_read_clip(const byte_array *text, document *in);
tac_clip *vrma_read_clip(byte_span bytes, document *in);

#endif

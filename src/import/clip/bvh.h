/* A Biovision Hierarchy file, in its own units and axes. */
#ifndef TAC_IMPORT_CLIP_BVH_H
#define TAC_IMPORT_CLIP_BVH_H

#include "base/array.h"
#include "import/avatar/bone_names.h"
#include "import/document.h"

enum {
    BVH_MAX_CHANNELS = 9, /* of a joint */
};

/* Each kind of channel is three numbers apart, and has X, Y and Z in turn. */
enum {
    BVH_POSITION = 0,
    BVH_ROTATION = 3,
    BVH_SCALE = 6,
};

/* An end site is one too, with no name and no channels. */
typedef struct bvh_joint {
    bone_name name;
    int32_t parent; /* an earlier one, or -1 */
    tac_vec3 offset;
    uint32_t first, count; /* of a frame's values */
    uint8_t channels[BVH_MAX_CHANNELS];
} bvh_joint;

typedef struct bvh {
    ARRAY(bvh_joint) joints;
    ARRAY(float) values;
    size_t width, frame_count; /* at least one of each */
    double frame_time;
} bvh;

/* Fills in a zeroed one, which is to be freed even if this fails. Lines end with LF. */
bool bvh_parse(bvh *file, const char *text, size_t size, document *in);
void bvh_free(bvh *file);

#endif

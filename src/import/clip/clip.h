/* Sampling and storing a tac_clip. */
#ifndef TAC_IMPORT_CLIP_CLIP_H
#define TAC_IMPORT_CLIP_CLIP_H

#include "import/document.h"
#include "rig/skeleton.h"
#include "tactus/clip.h"

/* In a frame in which the clip starts above the origin, facing -Z, on a floor at y = 0. */
typedef struct clip_pose {
    tac_quat rotations[BONES]; /* of the joints, not relative to their parents. One that isn't moved has its parent's */
    tac_vec3 hips;             /* in units of the hips' height in a T-pose, so standing is about (0, 1, 0) */
    float expressions[EXPRESSIONS];
} clip_pose;

/* A time outside the clip gives its nearer end. It allocates nothing. */
void clip_sample(const tac_clip *clip, double seconds, clip_pose *pose);

/* The whole clip as a versioned object, for a saved world. What is read back samples the same, bit for bit. */
json_t *clip_write(const tac_clip *clip);
tac_clip *clip_read(const json_t *json, const location *at);

/* A place for what was written, which is released with the clip. See assets.c. */
_Atomic(json_t *) *clip_written(const tac_clip *clip);

#endif

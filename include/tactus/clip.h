/* Clips: motion from BVH and VRMA files, which plays on any avatar.
 *
 *     tac_clip *wave = tac_clip_load("wave.bvh", NULL, &error);
 *     tac_command play = TAC_DEF(tac_command, .kind = TAC_COMMAND_PLAY, .character = "kai", .clip = wave);
 *     tac_world_submit(world, &play, &error);
 *     tac_clip_release(wave);
 *
 * Like an avatar, a clip is constant, counts its users, and is held whole by a saved world.
 */
#ifndef TACTUS_CLIP_H
#define TACTUS_CLIP_H

#include "tactus/skeleton.h"

#define TAC_MAX_CLIP_SECONDS 600

/* Only the library makes these, so they may grow. */
typedef struct tac_clip_info {
    const char *format;    /* "BVH" or "VRMA" */
    double seconds;        /* from the first frame to the last, so zero for a single pose */
    size_t frame_count;    /* in the file; for VRMA, the keys of its longest track */
    const tac_bone *bones; /* that it moves */
    size_t bone_count;
    const tac_expression *expressions; /* likewise */
    size_t expression_count;
} tac_clip_info;

/* `options` may be NULL. Both return NULL on failure, and tell the format by the content. */
TAC_API tac_clip *tac_clip_load(const char *path, const tac_load_options *options, tac_error *error);
TAC_API tac_clip *tac_clip_parse(const void *data, size_t size, const tac_load_options *options, tac_error *error);

/* Each load and each retain needs a release. Both allow NULL. */
TAC_API tac_clip *tac_clip_retain(const tac_clip *clip);
TAC_API void tac_clip_release(const tac_clip *clip);

/* Valid while the clip lives. */
TAC_API const tac_clip_info *tac_clip_get_info(const tac_clip *clip);

#endif

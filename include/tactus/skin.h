/* An avatar's skin: its named regions, and the shell and organs that show it.
 *
 *     tac_skin_hit hit = TAC_DEF(tac_skin_hit);
 *     if (tac_character_probe(world, kai, fingertip, &hit) && hit.distance < 0)
 *         printf("%s\n", tac_region_name(hit.region));
 */
#ifndef TACTUS_SKIN_H
#define TACTUS_SKIN_H

#include "tactus/skeleton.h"

typedef enum tac_region {
    TAC_REGION_CROWN,
} tac_region;

/* Such as "left_shoulder_top". NULL past the last region. */
TAC_API const char *tac_region_name(tac_region region);

/* Relative to a forearm's. It is a modelling choice, not a measurement. */
TAC_API float tac_region_sensitivity(tac_region region);

/* The skin nearest to a point, in world space. */
typedef struct tac_skin_hit {
    uint32_t struct_size;
    float distance; /* negative inside */
    tac_vec3 point, normal;
    tac_bone bone;
    tac_region region;
} tac_skin_hit;

/* One bone's skin as triangles, in its joint's frame. Only the library makes these, so they may grow. */
typedef struct tac_shell_piece {
    tac_bone bone;
    const tac_vec3 *points;
    const tac_region *regions; /* of each point */
    size_t point_count;
    const uint32_t *indices; /* three for each triangle, anticlockwise from outside */
    size_t index_count;
} tac_shell_piece;

typedef struct tac_shell {
    const tac_shell_piece *const *pieces;
    size_t piece_count;
} tac_shell;

/* NULL on failure. The shell doesn't need the avatar. */
TAC_API tac_shell *tac_avatar_make_shell(const tac_avatar *avatar, tac_error *error);
TAC_API void tac_shell_destroy(tac_shell *shell);

#endif

/* An avatar's skin: its named regions, and the shell and organs that show it.
 *
 *     tac_skin_hit hit = TAC_DEF(tac_skin_hit);
 *     if (tac_character_probe(world, kai, fingertip, &hit) && hit.distance < 0)
 *         printf("%s\n", tac_region_name(hit.region));
 */
#ifndef TACTUS_SKIN_H
#define TACTUS_SKIN_H

#include "tactus/skeleton.h"

/* Left and right are the body's own. A place has the same region in every pose. */
typedef enum tac_region {
    TAC_REGION_CROWN,
    TAC_REGION_BACK_OF_HEAD,
    TAC_REGION_FOREHEAD,
    TAC_REGION_NOSE,
    TAC_REGION_LIPS,
    TAC_REGION_CHIN,
    TAC_REGION_THROAT,
    TAC_REGION_NAPE,
    TAC_REGION_CHEST,
    TAC_REGION_BELLY,
    TAC_REGION_UPPER_BACK,
    TAC_REGION_LOWER_BACK,
    TAC_REGION_HIPS,
    TAC_REGION_LEFT_EYE,
    TAC_REGION_LEFT_CHEEK,
    TAC_REGION_LEFT_EAR,
    TAC_REGION_LEFT_COLLARBONE,
    TAC_REGION_LEFT_SHOULDER_TOP,
    TAC_REGION_LEFT_SHOULDER_SIDE,
    TAC_REGION_LEFT_RIBS,
    TAC_REGION_LEFT_WAIST,
    TAC_REGION_LEFT_UPPER_ARM,
    TAC_REGION_LEFT_ELBOW,
    TAC_REGION_LEFT_FOREARM,
    TAC_REGION_LEFT_PALM,
    TAC_REGION_LEFT_BACK_OF_HAND,
    TAC_REGION_LEFT_FINGERS,
    TAC_REGION_LEFT_INNER_THIGH,
    TAC_REGION_LEFT_OUTER_THIGH,
    TAC_REGION_LEFT_KNEE,
    TAC_REGION_LEFT_SHIN,
    TAC_REGION_LEFT_CALF,
    TAC_REGION_LEFT_FOOT,
    TAC_REGION_LEFT_SOLE,
    TAC_REGION_RIGHT_EYE,
    TAC_REGION_RIGHT_CHEEK,
    TAC_REGION_RIGHT_EAR,
    TAC_REGION_RIGHT_COLLARBONE,
    TAC_REGION_RIGHT_SHOULDER_TOP,
    TAC_REGION_RIGHT_SHOULDER_SIDE,
    TAC_REGION_RIGHT_RIBS,
    TAC_REGION_RIGHT_WAIST,
    TAC_REGION_RIGHT_UPPER_ARM,
    TAC_REGION_RIGHT_ELBOW,
    TAC_REGION_RIGHT_FOREARM,
    TAC_REGION_RIGHT_PALM,
    TAC_REGION_RIGHT_BACK_OF_HAND,
    TAC_REGION_RIGHT_FINGERS,
    TAC_REGION_RIGHT_INNER_THIGH,
    TAC_REGION_RIGHT_OUTER_THIGH,
    TAC_REGION_RIGHT_KNEE,
    TAC_REGION_RIGHT_SHIN,
    TAC_REGION_RIGHT_CALF,
    TAC_REGION_RIGHT_FOOT,
    TAC_REGION_RIGHT_SOLE,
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

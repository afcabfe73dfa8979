/* Where an avatar's main organs and bones would be, for teaching. They are fitted inside its skin.
 *
 *     tac_organ organ = TAC_DEF(tac_organ);
 *     for (size_t i = 0; tac_avatar_get_organ(avatar, i, &organ); i++)
 *         draw_on_joint(organ.name, organ.bone, organ.pose, organ.size);
 */
#ifndef TACTUS_ANATOMY_H
#define TACTUS_ANATOMY_H

#include "tactus/skeleton.h"

typedef struct tac_organ {
    uint32_t struct_size;
    const char *name; /* such as "left_kidney"; it lasts for ever */
    tac_bone bone;    /* that it moves with */
    tac_pose pose;    /* of its centre, in that joint's frame */
    tac_vec3 size;    /* full sizes along its own axes */
} tac_organ;

/* False past the last one. */
TAC_API bool tac_avatar_get_organ(const tac_avatar *avatar, size_t index, tac_organ *organ);

#endif

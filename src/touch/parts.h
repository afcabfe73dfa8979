/* The parts of a body: its head, its trunk and each limb. */
#ifndef TAC_TOUCH_PARTS_H
#define TAC_TOUCH_PARTS_H

#include "rig/skeleton.h"
#include "tactus/touch.h"

enum {
    BODY_PARTS = TAC_BODY_PART_RIGHT_LEG + 1
};

/* The neck is the head's, and a collarbone the trunk's. */
tac_body_part body_part_of(tac_bone bone);

bone_set body_part_bones(tac_body_part part);

#endif

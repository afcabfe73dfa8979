/* A body posed by its joints' angles, which have the ranges of a person's. */
#ifndef TAC_RIG_FLOOR_PUPPET_H
#define TAC_RIG_FLOOR_PUPPET_H

#include "rig/floor/angles.h"
#include "rig/skeleton.h"

/* The pieces that move as one. Each limb's right ones follow its left ones. */
typedef enum puppet_part {
    PUPPET_PELVIS,
    PUPPET_WAIST,
    PUPPET_CHEST,
    PUPPET_HEAD,
    PUPPET_THIGH,
    PUPPET_SHIN,
    PUPPET_FOOT,
    PUPPET_TOES,
    PUPPET_UPPER_ARM,
    PUPPET_FOREARM,
    PUPPET_HAND,
    SIDE_PARTS = PUPPET_HAND + 1 - PUPPET_THIGH,
    PUPPET_PARTS = PUPPET_HAND + 1 + SIDE_PARTS,
} puppet_part;

static inline puppet_part part_on(tac_side side, puppet_part left)
{
    return side == TAC_RIGHT && left >= PUPPET_THIGH ? left + SIDE_PARTS : left;
}

/* The left one for either of a pair. */
static inline puppet_part part_kind(puppet_part part)
{
    return part > PUPPET_HAND ? part - SIDE_PARTS : part;
}

tac_bone part_bone(puppet_part part);
puppet_part part_carrying(tac_bone bone);

typedef struct freedom {
    puppet_part part;
    tac_vec3 axis;
    float low, high;
    float stiffness; /* how reluctantly it leaves the angle that was asked for */
} freedom;

/* From FIRST_ANGLE up. */
freedom puppet_freedom(int index);

typedef struct puppet {
    tac_pose parts[PUPPET_PARTS];              /* as their bones' joints */
    tac_vec3 axes[FREEDOMS], pivots[FREEDOMS]; /* in the world */
} puppet;

void puppet_pose(const skeleton *bones, const puppet_angles *angles, puppet *posed);

/* A bit for each freedom that moves a part. */
uint64_t puppet_movers(puppet_part part);

/* Of a pose whose knees and elbows are hinges. */
puppet_angles puppet_angles_of(const tac_pose joints[BONES]);

/* Every joint. `open` takes each hand from how it is in `relaxed`, at 0, to flat. */
void puppet_joints(const skeleton *bones, const puppet_angles *angles, const tac_pose relaxed[BONES],
                   const float open[2], tac_pose joints[BONES]);

#endif

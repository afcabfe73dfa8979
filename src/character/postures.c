#include "character/postures.h"

#include "base/vecmath.h"
#include "rig/floor/puppet.h"

#include <string.h>

/* Each rung's neighbour toward standing, and the move down from that. */
static const struct {
    rung above;
    floor_move move;
} TREE[RUNGS] = {
    [TAC_RUNG_HALF_KNEELING] = {TAC_RUNG_STANDING, MOVE_HALF_KNEEL},
    [TAC_RUNG_KNEELING] = {TAC_RUNG_HALF_KNEELING, MOVE_KNEEL},
    [TAC_RUNG_HANDS_AND_KNEES] = {TAC_RUNG_KNEELING, MOVE_HANDS_DOWN},
    [TAC_RUNG_PRONE] = {TAC_RUNG_HANDS_AND_KNEES, MOVE_LIE_PRONE},
    [TAC_RUNG_ON_HEELS] = {TAC_RUNG_KNEELING, MOVE_SIT_BACK},
    [TAC_RUNG_ON_ARMS] = {TAC_RUNG_ON_HEELS, MOVE_SIT_DOWN},
    [TAC_RUNG_ON_ELBOWS] = {TAC_RUNG_ON_ARMS, MOVE_ELBOWS_DOWN},
    [TAC_RUNG_SUPINE] = {TAC_RUNG_ON_ELBOWS, MOVE_LIE_BACK},
    [TAC_RUNG_SITTING] = {TAC_RUNG_ON_ARMS, MOVE_SIT_UP},
};

rung rung_toward(rung from, rung goal)
{
    if (from == goal)
        return from;
    for (rung below = goal; below != TAC_RUNG_STANDING; below = TREE[below].above)
        if (TREE[below].above == from)
            return below;
    return TREE[from].above;
}

static rung lower_of(rung a, rung b)
{
    return TREE[a].above == b ? a : b;
}

float rung_seconds(const tac_avatar *avatar, rung from, rung to)
{
    return from == to ? 0 : avatar->moves.seconds[TREE[lower_of(from, to)].move];
}

void posture_pose(const tac_avatar *avatar, rung from, rung to, float share, tac_pose joints[BONES], float leaning[2])
{
    rung lower = lower_of(from, to);
    float down = from == to ? 1 : lower == to ? share : 1 - share;
    if (lower == TAC_RUNG_STANDING || (lower == TAC_RUNG_HALF_KNEELING && down <= 0)) {
        memcpy(joints, avatar->standing, sizeof avatar->standing);
        leaning[TAC_LEFT] = leaning[TAC_RIGHT] = 0;
        return;
    }
    move_frame frame = floor_moves_at(&avatar->moves, TREE[lower].move, down);
    puppet_joints(&avatar->bones, &frame.angles, avatar->standing, frame.open, joints);
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
        leaning[side] = clamp(frame.leaning[side], 0, 1);
}

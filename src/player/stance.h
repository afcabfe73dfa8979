/* Where each posture would have the feet, if they could go there at once. In the tracking space. */
#ifndef TAC_PLAYER_STANCE_H
#define TAC_PLAYER_STANCE_H

#include "player/trunk.h"

typedef struct stance {
    tac_pose ankles[2];
    float splay;  /* how far the knees point outward, for each part that they point forward */
    bool on_sole; /* the feet stand flat, on whatever ground is there */
    float slack;  /* how far a foot may be from its place before it steps */
} stance;

/* `pace` is from 0, standing, to 1 in a walk, whose track is narrower. */
stance stance_of(const trunk *spine, const proportions *size, const posture *pose, float support, float pace);

#endif

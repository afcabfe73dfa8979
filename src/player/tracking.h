/* Turns a tracked pose that comes and goes into a goal that never jumps. All of it is in the tracking space. */
#ifndef TAC_PLAYER_TRACKING_H
#define TAC_PLAYER_TRACKING_H

#include "base/fields.h"
#include "tactus/player.h"

typedef struct tracking {
    bool tracked;
    tac_pose wanted;            /* the tracked pose, or the place that is kept for want of one */
    tac_vec3 velocity;          /* of the tracked pose */
    tac_vec3 gap, gap_turn;     /* from there to the goal: what is left of the last return */
    float return_seconds;       /* since that began */
    tac_vec3 drift, drift_spin; /* how fast the gap closed in this tick */
} tracking;

extern const field tracking_fields[];

tac_pose tracking_goal(const tracking *track);

/* What it would take for the hand to be at this pose now. */
float tracking_acceleration(const tracking *track, tac_pose pose, float dt);

/* For a tick with a pose. After a break in tracking, or if `jumped`, the goal goes there at a limited speed. */
void tracking_follow(tracking *track, tac_pose pose, bool jumped, const tac_tuning *tuning, float dt);

/* For a tick without one. The goal keeps its place on a body that has moved by `body_step`. */
void tracking_keep(tracking *track, tac_vec3 body_step);

#endif

/* What one tick's tracking says about a player's body. All of it is in the tracking space. */
#ifndef TAC_PLAYER_CUES_H
#define TAC_PLAYER_CUES_H

#include "base/vecmath.h"
#include "physics/port.h"
#include "player/input.h"
#include "rig/proportions.h"

typedef struct cues {
    const physics *engine;
    tac_pose origin;
    proportions size;
    tac_pose eyes;
    tac_vec3 pivot;            /* that the head turns about */
    tac_vec3 gaze, crown, ear; /* the head's forward, up and right */
    float heading;             /* see heading.h */
    tac_vec3 wrists[2];        /* where the hands are, */
    bool seen[2];              /* if they are tracked */
    tac_vec3 velocity;         /* of the pivot, smoothed */
    bool gliding;              /* locomotion is moving the origin */
    tac_vec3 base;             /* between the feet, as they were in the last tick */
    float rooted;              /* 1 while they stand on the spot, and 0 in a walk or in the air */
    const tac_pose *body;      /* the joints that the runtime tracks, by tac_bone */
    float dt;
    bool first; /* there is no past: what would take time is true at once */
} cues;

/* How far a bone reaches along the floor when its ends differ this much in height. */
static inline float run_of(float length, float rise)
{
    return sqrtf(fmaxf(length * length - rise * rise, 0));
}

/* From 0 at `from` to 1 at `to`. */
static inline float ramp(float value, float from, float to)
{
    return clamp((value - from) / (to - from), 0, 1);
}

/* The share of the way that a smoothed value goes in this tick. */
static inline float eased(const cues *now, float seconds)
{
    return now->first ? 1 : smoothing(now->dt, seconds);
}

/* The height that the eyes would have above something if the gaze were level, as a share of the standing one. */
static inline float stature_above(const cues *now, float height)
{
    return (now->pivot.y + 0.08f - height) / now->size.eyes;
}

#endif

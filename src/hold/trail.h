/* Times how long something has been too far from where it should be, without gaining on it. */
#ifndef TAC_HOLD_TRAIL_H
#define TAC_HOLD_TRAIL_H

#include "base/vecmath.h"

typedef struct trail {
    float seconds;
    float furthest; /* in that time; gains count from here */
} trail;

/* Returns the seconds. */
static inline float trail_update(trail *behind, float distance, float too_far, float dt)
{
    const float least_gain = 0.01f;
    if (distance <= too_far || distance < behind->furthest - least_gain)
        *behind = (trail){0, distance};
    else
        *behind = (trail){behind->seconds + dt, fmaxf(behind->furthest, distance)};
    return behind->seconds;
}

#endif

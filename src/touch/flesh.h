/* The flesh law: the one place where depth becomes force. */
#ifndef TAC_TOUCH_FLESH_H
#define TAC_TOUCH_FLESH_H

#include <math.h>
#include <stdbool.h>

/* Until a tracked hand is this far past the skin, it presses only enough to stay in contact. */
#define LIGHT_DEPTH 0.015f
#define LIGHT_FORCE 1.0f

#define FIRM_PRESS 20.0f

/* In N/m. */
#define PALM_STIFFNESS 1000.0f
#define FINGERTIP_STIFFNESS 100.0f

static inline float flesh_force(float depth, bool fingertip)
{
    return LIGHT_FORCE + fmaxf(depth - LIGHT_DEPTH, 0) * (fingertip ? FINGERTIP_STIFFNESS : PALM_STIFFNESS);
}

#endif

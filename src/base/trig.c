#include "base/trig.h"

#include <stdbool.h>

sin_cos sin_cos_wide(float angle)
{
    /* What PI lacks of a half turn. */
    const float lacking = -8.742278e-8f;
    float rest = PI - fabsf(angle) + lacking, square = rest * rest;
    if (!(square <= SINE_SERIES_LIMIT))
        return (sin_cos){sinf(angle), cosf(angle)};
    return (sin_cos){copysignf(1, angle) * rest * sine_over(square), -cosine_from(square)};
}

float arctangent(float y, float x)
{
    bool steep = fabsf(y) > fabsf(x);
    float rise = fabsf(steep ? x : y), run = fabsf(steep ? y : x);
    if (!(rise + run > 1e-18f && rise + run < 1e18f))
        return atan2f(y, x);
    /* It is measured from the nearest axis or diagonal. */
    bool diagonal = rise * rise > ARCTANGENT_SERIES_LIMIT * run * run;
    float slope = diagonal ? (rise - run) / (rise + run) : rise / run;
    float angle = slope * arctangent_over(slope * slope) + (diagonal ? PI / 4 : 0);
    angle = steep ? PI / 2 - angle : angle;
    return copysignf(x < 0 ? PI - angle : angle, y);
}

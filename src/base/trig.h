/* Sines and arctangents by their series, which are several times as quick as libm's, and as exact to within 3e-7. */
#ifndef TAC_BASE_TRIG_H
#define TAC_BASE_TRIG_H

#include <math.h>

#define PI 3.14159265358979f
#define DEGREES (PI / 180.0f)

/* The squares of the greatest arguments that the series take: a quarter turn, and the tangent of a sixteenth. */
#define SINE_SERIES_LIMIT (PI * PI / 4)
#define ARCTANGENT_SERIES_LIMIT 0.1716f

/* sin(x) / x, cos(x) and atan(x) / x. Each takes the square of x, and pairs its terms so that they overlap in time. */
static inline float sine_over(float x2)
{
    float x4 = x2 * x2;
    return 1 + x2 * (-1 / 6.0f + x2 * (1 / 120.0f - x2 * (1 / 5040.0f)) +
                     x2 * x4 * (1 / 362880.0f - x2 * (1 / 39916800.0f)));
}

static inline float cosine_from(float x2)
{
    float x4 = x2 * x2;
    return 1 + x2 * (-1 / 2.0f + x2 * (1 / 24.0f - x2 * (1 / 720.0f)) +
                     x2 * x4 * (1 / 40320.0f - x2 * (1 / 3628800.0f) + x4 * (1 / 479001600.0f)));
}

static inline float arctangent_over(float x2)
{
    float x4 = x2 * x2;
    return 1 + x2 * (-1 / 3.0f + x2 * (1 / 5.0f) + x4 * (-1 / 7.0f + x2 * (1 / 9.0f)) +
                     x4 * x4 * (-1 / 11.0f + x2 * (1 / 13.0f) - x4 * (1 / 15.0f)));
}

typedef struct sin_cos {
    float sine, cosine;
} sin_cos;

/* For an angle of any size. */
sin_cos sin_cos_wide(float angle);

static inline sin_cos sin_cos_of(float angle)
{
    float square = angle * angle;
    return square <= SINE_SERIES_LIMIT ? (sin_cos){angle * sine_over(square), cosine_from(square)}
                                       : sin_cos_wide(angle);
}

/* As atan2f. */
float arctangent(float y, float x);

/* From -PI to PI. */
static inline float angle_wrap(float angle)
{
    return fabsf(angle) <= PI ? angle : remainderf(angle, 2 * PI);
}

#endif

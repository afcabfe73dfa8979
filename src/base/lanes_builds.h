/* The part of lanes.h that differs between its two builds. Each operation is exact, or rounded as IEEE 754 says. NaN in
 * either argument of lanes_lesser or lanes_greater gives the second. */
#ifndef TAC_BASE_LANES_BUILDS_H
#define TAC_BASE_LANES_BUILDS_H

#include "base/simd.h"
#include "base/vecmath.h"

enum {
    LANES = 8,
    ALL_LANES = (1 << LANES) - 1,
};

typedef float lanes __attribute__((vector_size(32)));
typedef float half_lanes __attribute__((vector_size(16)));

/* As a mask, a lane has all of its bits set or none. */
typedef int32_t int_lanes __attribute__((vector_size(32)));

#define LANES_INLINE static inline __attribute__((always_inline))

#ifdef LANES_AVX2
#include <immintrin.h>

#define SIMD_NAME(name) name##_avx2

LANES_INLINE half_lanes lanes_half(lanes a, int which)
{
    return which ? _mm256_extractf128_ps(a, 1) : _mm256_castps256_ps128(a);
}

LANES_INLINE lanes lanes_join(half_lanes low, half_lanes high)
{
    return _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1);
}

LANES_INLINE int_lanes lanes_below(lanes a, lanes b)
{
    return a < b;
}

LANES_INLINE int_lanes lanes_at_most(lanes a, lanes b)
{
    return a <= b;
}

LANES_INLINE lanes lanes_pick(int_lanes mask, lanes set, lanes clear)
{
    return _mm256_blendv_ps(clear, set, (lanes)mask);
}

LANES_INLINE lanes lanes_lesser(lanes a, lanes b)
{
    return _mm256_min_ps(a, b);
}

LANES_INLINE lanes lanes_greater(lanes a, lanes b)
{
    return _mm256_max_ps(a, b);
}

LANES_INLINE lanes lanes_sqrt(lanes a)
{
    return _mm256_sqrt_ps(a);
}

/* A bit for each lane of a mask. */
LANES_INLINE unsigned lanes_bits(int_lanes mask)
{
    return _mm256_movemask_ps((lanes)mask);
}

/* In each half: two lanes of `a`, and then two of `b`. */
#define LANES_SHUFFLE(a, b, i, j, k, l) _mm256_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))

LANES_INLINE lanes lanes_swap_halves(lanes a)
{
    return _mm256_permute2f128_ps(a, a, 1);
}

#else

#define SIMD_NAME(name) name##_portable

typedef int32_t half_int_lanes __attribute__((vector_size(16)));

typedef union lanes_halves {
    lanes whole;
    half_lanes halves[2];
} lanes_halves;

LANES_INLINE half_lanes lanes_half(lanes a, int which)
{
    return (lanes_halves){a}.halves[which];
}

LANES_INLINE lanes lanes_join(half_lanes low, half_lanes high)
{
    return (lanes_halves){.halves = {low, high}}.whole;
}

LANES_INLINE int_lanes lanes_below(lanes a, lanes b)
{
    return (int_lanes)lanes_join((half_lanes)(lanes_half(a, 0) < lanes_half(b, 0)),
                                 (half_lanes)(lanes_half(a, 1) < lanes_half(b, 1)));
}

LANES_INLINE int_lanes lanes_at_most(lanes a, lanes b)
{
    return (int_lanes)lanes_join((half_lanes)(lanes_half(a, 0) <= lanes_half(b, 0)),
                                 (half_lanes)(lanes_half(a, 1) <= lanes_half(b, 1)));
}

LANES_INLINE lanes lanes_pick(int_lanes mask, lanes set, lanes clear)
{
    return (lanes)((mask & (int_lanes)set) | (~mask & (int_lanes)clear));
}

LANES_INLINE lanes lanes_lesser(lanes a, lanes b)
{
    return lanes_pick(lanes_below(a, b), a, b);
}

LANES_INLINE lanes lanes_greater(lanes a, lanes b)
{
    return lanes_pick(lanes_below(b, a), a, b);
}

LANES_INLINE lanes lanes_sqrt(lanes a)
{
    return (lanes){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3]),
                   sqrtf(a[4]), sqrtf(a[5]), sqrtf(a[6]), sqrtf(a[7])};
}

LANES_INLINE unsigned lanes_bits(int_lanes mask)
{
    lanes each = (lanes)(mask & (int_lanes){1, 2, 4, 8, 16, 32, 64, 128});
    half_int_lanes both = (half_int_lanes)lanes_half(each, 0) | (half_int_lanes)lanes_half(each, 1);
    return both[0] | both[1] | both[2] | both[3];
}

LANES_INLINE half_lanes half_shuffle(half_lanes a, half_lanes b, int i, int j, int k, int l)
{
    return (half_lanes){a[i], a[j], b[k], b[l]};
}

#define LANES_SHUFFLE(a, b, ...)                                                                                       \
    lanes_join(half_shuffle(lanes_half(a, 0), lanes_half(b, 0), __VA_ARGS__),                                          \
               half_shuffle(lanes_half(a, 1), lanes_half(b, 1), __VA_ARGS__))

LANES_INLINE lanes lanes_swap_halves(lanes a)
{
    return lanes_join(lanes_half(a, 1), lanes_half(a, 0));
}

#endif

#endif

/* Choosing between the two builds of a kernel, which give the same results bit for bit.
 *
 * A file named *_lanes.c is compiled once for any processor, and on x86-64 again for AVX2. lanes.h says how to write
 * one.
 *
 *     SIMD_DECLARE(float, longest, const float *values, int count);
 *     float found = SIMD_CHOOSE(simd_best(), longest)(values, count);
 */
#ifndef TAC_BASE_SIMD_H
#define TAC_BASE_SIMD_H

typedef enum simd_path {
    SIMD_PORTABLE,
    SIMD_AVX2,
} simd_path;

#define SIMD_DECLARE(type, name, ...)                                                                                  \
    type name##_portable(__VA_ARGS__);                                                                                 \
    type name##_avx2(__VA_ARGS__)

#ifdef __x86_64__
#define SIMD_CHOOSE(path, name) ((path) == SIMD_AVX2 ? name##_avx2 : name##_portable)
#else
#define SIMD_CHOOSE(path, name) ((void)(path), name##_portable)
#endif

/* The fastest that this processor can run. */
static inline simd_path simd_best(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") ? SIMD_AVX2 : SIMD_PORTABLE;
#else
    return SIMD_PORTABLE;
#endif
}

#endif

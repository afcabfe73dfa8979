/* Eight floats at a time, for files named *_lanes.c. Each is compiled twice, as simd.h describes:
 *
 *     float SIMD_NAME(longest)(const float *values, int count)
 *     {
 *         lanes most = lanes_of(0);
 *         for (int i = 0; i < count; i += LANES)
 *             most = lanes_greater(most, lanes_abs(lanes_load(values + i)));
 *         return lanes_most(most)[0];
 *     }
 *
 * Arithmetic is written with operators. Comparisons aren't, since GCC would make them a lane at a time without AVX.
 * Only the first section differs between the builds, and each operation there is exact or rounded as IEEE 754 says. */
#ifndef TAC_BASE_LANES_H
#define TAC_BASE_LANES_H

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

/* ---- For each processor. As with `lesser` and `greater`, NaN in either argument gives the second. ---- */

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

/* ---- Memory, which needn't be aligned ---- */

typedef float stored_lanes __attribute__((vector_size(32), aligned(4), may_alias));
typedef float stored_half __attribute__((vector_size(16), aligned(4), may_alias));

LANES_INLINE lanes lanes_load(const float *values)
{
    return *(const stored_lanes *)values;
}

/* Four from each. */
LANES_INLINE lanes lanes_load_halves(const void *low, const void *high)
{
    return lanes_join(*(const stored_half *)low, *(const stored_half *)high);
}

LANES_INLINE lanes lanes_load_twice(const float *four)
{
    return lanes_load_halves(four, four);
}

LANES_INLINE void lanes_store(float *values, lanes a)
{
    *(stored_lanes *)values = a;
}

LANES_INLINE int_lanes lanes_load_ints(const int32_t *values)
{
    return (int_lanes) * (const stored_lanes *)values;
}

LANES_INLINE void lanes_store_ints(int32_t *values, int_lanes a)
{
    *(stored_lanes *)values = (lanes)a;
}

typedef struct lanes_table {
    lanes columns[4];
} lanes_table;

/* In each half, rows become columns. */
LANES_INLINE lanes_table lanes_transpose(lanes a, lanes b, lanes c, lanes d)
{
    lanes ab_low = LANES_SHUFFLE(a, b, 0, 1, 0, 1), ab_high = LANES_SHUFFLE(a, b, 2, 3, 2, 3);
    lanes cd_low = LANES_SHUFFLE(c, d, 0, 1, 0, 1), cd_high = LANES_SHUFFLE(c, d, 2, 3, 2, 3);
    return (lanes_table){{LANES_SHUFFLE(ab_low, cd_low, 0, 2, 0, 2), LANES_SHUFFLE(ab_low, cd_low, 1, 3, 1, 3),
                          LANES_SHUFFLE(ab_high, cd_high, 0, 2, 0, 2), LANES_SHUFFLE(ab_high, cd_high, 1, 3, 1, 3)}};
}

LANES_INLINE void lanes_store_halves(float *low, float *high, lanes a)
{
    *(stored_half *)low = lanes_half(a, 0);
    *(stored_half *)high = lanes_half(a, 1);
}

/* Into an array of eight records, each of four floats. */
LANES_INLINE void lanes_store_records(void *records, lanes_table table)
{
    lanes_table rows = lanes_transpose(table.columns[0], table.columns[1], table.columns[2], table.columns[3]);
    float *floats = records;
    lanes_store_halves(floats, floats + 16, rows.columns[0]);
    lanes_store_halves(floats + 4, floats + 20, rows.columns[1]);
    lanes_store_halves(floats + 8, floats + 24, rows.columns[2]);
    lanes_store_halves(floats + 12, floats + 28, rows.columns[3]);
}

/* Likewise, of two floats. */
LANES_INLINE void lanes_store_pairs(void *records, lanes a, lanes b)
{
    lanes low = LANES_SHUFFLE(a, b, 0, 1, 0, 1), high = LANES_SHUFFLE(a, b, 2, 3, 2, 3);
    float *floats = records;
    lanes_store_halves(floats, floats + 8, LANES_SHUFFLE(low, low, 0, 2, 1, 3));
    lanes_store_halves(floats + 4, floats + 12, LANES_SHUFFLE(high, high, 0, 2, 1, 3));
}

LANES_INLINE lanes lanes_look_up(const float *values, const int32_t at[LANES])
{
    return (lanes){values[at[0]], values[at[1]], values[at[2]], values[at[3]],
                   values[at[4]], values[at[5]], values[at[6]], values[at[7]]};
}

/* A table of the four floats at each of eight places. `address` is a macro of a lane and `what`. */
#define LANES_GATHER(address, what)                                                                                    \
    lanes_transpose(                                                                                                   \
        lanes_load_halves(address(0, what), address(4, what)), lanes_load_halves(address(1, what), address(5, what)),  \
        lanes_load_halves(address(2, what), address(6, what)), lanes_load_halves(address(3, what), address(7, what)))

/* ---- Numbers ---- */

LANES_INLINE lanes lanes_of(float value)
{
    return (lanes){value, value, value, value, value, value, value, value};
}

LANES_INLINE int_lanes ints_of(int32_t value)
{
    return (int_lanes){value, value, value, value, value, value, value, value};
}

/* Four of each. */
LANES_INLINE lanes lanes_of_two(float low, float high)
{
    return lanes_join((half_lanes){low, low, low, low}, (half_lanes){high, high, high, high});
}

LANES_INLINE lanes lanes_counting(void)
{
    return (lanes){0, 1, 2, 3, 4, 5, 6, 7};
}

/* Toward zero. They must fit. */
LANES_INLINE int_lanes lanes_whole(lanes a)
{
    return __builtin_convertvector(a, int_lanes);
}

LANES_INLINE lanes lanes_of_ints(int_lanes a)
{
    return __builtin_convertvector(a, lanes);
}

/* The bits of so many, or of all. */
LANES_INLINE unsigned first_lanes(size_t count)
{
    return count < LANES ? (1U << count) - 1 : ALL_LANES;
}

/* The inverse of lanes_bits. */
LANES_INLINE int_lanes lanes_mask(unsigned bits)
{
    return lanes_below(lanes_of(0), lanes_of_ints((int_lanes){1, 2, 4, 8, 16, 32, 64, 128} & (int32_t)bits));
}

#define FOR_EACH_LANE(lane, bits)                                                                                      \
    for (unsigned lane##s_left = (bits), lane; lane##s_left && ((lane) = __builtin_ctz(lane##s_left), true);           \
         lane##s_left &= lane##s_left - 1)

/* Appends `first` plus each lane that has a bit, without a branch. It may write eight. Returns the new end. */
LANES_INLINE uint16_t *lanes_list(uint16_t *list, unsigned bits, unsigned first)
{
    typedef uint16_t four __attribute__((vector_size(8), aligned(2), may_alias));
    static const uint16_t set[16][4] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    four low = (four){0} + (uint16_t)first;
    *(four *)list = *(const four *)set[bits & 15] + low;
    list += counts[bits & 15];
    *(four *)list = *(const four *)set[bits >> 4] + (low + 4);
    return list + counts[bits >> 4];
}

LANES_INLINE lanes lanes_abs(lanes a)
{
    return (lanes)((int_lanes)a & INT32_MAX);
}

/* NaN gives `low`. */
LANES_INLINE lanes lanes_clamp(lanes a, lanes low, lanes high)
{
    return lanes_lesser(lanes_greater(a, low), high);
}

/* From 0 to 1. */
LANES_INLINE lanes lanes_share(lanes a)
{
    return lanes_clamp(a, lanes_of(0), lanes_of(1));
}

LANES_INLINE lanes lanes_lerp(lanes from, lanes to, lanes t)
{
    return from + (to - from) * t;
}

/* Each lane takes the one before it, and the first takes the last of `before`. */
LANES_INLINE lanes lanes_moved_up(lanes a, lanes before)
{
    lanes halves_before = lanes_join(lanes_half(before, 1), lanes_half(a, 0));
    return LANES_SHUFFLE(LANES_SHUFFLE(halves_before, a, 3, 3, 0, 0), a, 0, 2, 1, 2);
}

/* In every lane. */
LANES_INLINE lanes lanes_least(lanes a)
{
    a = lanes_lesser(a, LANES_SHUFFLE(a, a, 1, 0, 3, 2));
    a = lanes_lesser(a, LANES_SHUFFLE(a, a, 2, 3, 0, 1));
    return lanes_lesser(a, lanes_swap_halves(a));
}

LANES_INLINE lanes lanes_most(lanes a)
{
    return -lanes_least(-a);
}

/* The first lane that has it. */
LANES_INLINE int lanes_which_least(lanes a)
{
    return __builtin_ctz(lanes_bits(lanes_at_most(a, lanes_least(a))) | 1U << (LANES - 1));
}

/* Within 4e-7 radians. The polynomial is Abramowitz and Stegun's 4.4.49. */
LANES_INLINE lanes lanes_atan2(lanes y, lanes x)
{
    lanes across = lanes_abs(y), along = lanes_abs(x), zero = lanes_of(0);
    lanes t = lanes_lesser(across, along) / lanes_greater(lanes_greater(across, along), lanes_of(1e-30f));
    lanes t2 = t * t, t4 = t2 * t2;
    lanes low = (-0.3333314528f + 0.1999355085f * t2) + (-0.1420889944f + 0.1065626393f * t2) * t4;
    lanes high = (-0.0752896400f + 0.0429096138f * t2) + (-0.0161657367f + 0.0028662257f * t2) * t4;
    lanes angle = t + t * t2 * (low + high * (t4 * t4));
    angle = lanes_pick(lanes_below(along, across), PI / 2 - angle, angle);
    angle = lanes_pick(lanes_below(x, zero), PI - angle, angle);
    return lanes_pick(lanes_below(y, zero), -angle, angle);
}

/* ---- Vectors, as in vecmath.h ---- */

typedef struct vectors {
    lanes x, y, z;
} vectors;

LANES_INLINE vectors vectors_of(tac_vec3 v)
{
    return (vectors){lanes_of(v.x), lanes_of(v.y), lanes_of(v.z)};
}

LANES_INLINE tac_vec3 vectors_lane(vectors v, unsigned lane)
{
    return vec3(v.x[lane], v.y[lane], v.z[lane]);
}

LANES_INLINE vectors vectors_load(const float values[3][LANES])
{
    return (vectors){lanes_load(values[0]), lanes_load(values[1]), lanes_load(values[2])};
}

LANES_INLINE void vectors_store(float values[3][LANES], vectors v)
{
    lanes_store(values[0], v.x);
    lanes_store(values[1], v.y);
    lanes_store(values[2], v.z);
}

LANES_INLINE vectors vectors_add(vectors a, vectors b)
{
    return (vectors){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANES_INLINE vectors vectors_sub(vectors a, vectors b)
{
    return (vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE vectors vectors_scale(vectors v, lanes scale)
{
    return (vectors){v.x * scale, v.y * scale, v.z * scale};
}

LANES_INLINE vectors vectors_mad(vectors a, vectors b, lanes scale)
{
    return vectors_add(a, vectors_scale(b, scale));
}

LANES_INLINE lanes vectors_dot(vectors a, vectors b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE vectors vectors_cross(vectors a, vectors b)
{
    return (vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

LANES_INLINE vectors vectors_pick(int_lanes mask, vectors set, vectors clear)
{
    return (vectors){lanes_pick(mask, set.x, clear.x), lanes_pick(mask, set.y, clear.y),
                     lanes_pick(mask, set.z, clear.z)};
}

LANES_INLINE vectors vectors_lesser(vectors a, vectors b)
{
    return (vectors){lanes_lesser(a.x, b.x), lanes_lesser(a.y, b.y), lanes_lesser(a.z, b.z)};
}

LANES_INLINE vectors vectors_greater(vectors a, vectors b)
{
    return (vectors){lanes_greater(a.x, b.x), lanes_greater(a.y, b.y), lanes_greater(a.z, b.z)};
}

/* By the rotation whose x, y and z are `axis`. The opposite `w` turns back. */
LANES_INLINE vectors vectors_rotate(vectors axis, lanes w, vectors v)
{
    vectors once = vectors_cross(axis, v), twice = vectors_add(once, once);
    return vectors_add(vectors_mad(v, twice, w), vectors_cross(axis, twice));
}

LANES_INLINE vectors vectors_unapply(tac_pose pose, vectors points)
{
    tac_quat q = pose.rotation;
    return vectors_rotate(vectors_of(vec3(q.x, q.y, q.z)), lanes_of(-q.w),
                          vectors_sub(points, vectors_of(pose.position)));
}

LANES_INLINE vectors vectors_apply(tac_pose pose, vectors local)
{
    tac_quat q = pose.rotation;
    return vectors_add(vectors_of(pose.position),
                       vectors_rotate(vectors_of(vec3(q.x, q.y, q.z)), lanes_of(q.w), local));
}

/* The squares of the distances from points to boxes. */
LANES_INLINE lanes vectors_box_gaps(vectors points, vectors low, vectors high)
{
    vectors gap = vectors_sub(points, vectors_lesser(vectors_greater(points, low), high));
    return vectors_dot(gap, gap);
}

#endif

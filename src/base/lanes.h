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
 */
#ifndef TAC_BASE_LANES_H
#define TAC_BASE_LANES_H

#include "base/lanes_builds.h"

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

LANES_INLINE int_lanes ints_from(int32_t first)
{
    return (int_lanes){0, 1, 2, 3, 4, 5, 6, 7} + first;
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

#endif

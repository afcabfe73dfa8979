/* How a bone's patches lie. */
#include "base/vectors.h"
#include "rig/skin/layout.h"

enum {
    SECTORS = 16,
    BUCKETS = 2 * LANES,
};

_Static_assert(MAX_PATCHES / 50 < BUCKETS && MAX_PATCHES % BUCKETS == 0, "a bucket for each rank");

/* From `first`, in a frame. Those past the end repeat it. */
LANES_INLINE vectors points_of(const patch *patches, size_t first, size_t count, tac_pose frame)
{
#define PATCH(lane, part) &patches[first + (lane) < count ? first + (lane) : count - 1].part
    lanes_table points = LANES_GATHER(PATCH, point);
    return vectors_unapply(frame, (vectors){points.columns[0], points.columns[1], points.columns[2]});
}

float SIMD_NAME(patches_surround)(const patch *patches, size_t count, tac_vec3 origin, tac_vec3 axis)
{
    tac_pose frame = {origin, quat_between(VEC3_UP, axis)};
    size_t counts[SECTORS] = {0}, filled = 0;
    for (size_t i = 0; i < count; i += LANES) {
        vectors points = points_of(patches, i, count, frame);
        lanes turns = lanes_atan2(points.z, points.x) * (0.5f / PI) + 0.5f;
        int_lanes sectors = lanes_whole(lanes_clamp(turns * (float)SECTORS, lanes_of(0), lanes_of(SECTORS - 1)));
        FOR_EACH_LANE(lane, first_lanes(count - i))
            counts[sectors[lane]]++;
    }
    for (int i = 0; i < SECTORS; i++)
        filled += counts[i] * SECTORS * 8 > count;
    return (float)filled / SECTORS;
}

/* The value that would be at `rank` if they were sorted by `sign` times each. NaN doesn't count. */
static float ranked(const float *values, size_t count, size_t rank, float sign)
{
    /* Each bucket's least is at most this, so the answer is too. */
    lanes least[2] = {lanes_of(INFINITY), lanes_of(INFINITY)};
    for (size_t i = 0; i < count; i += BUCKETS) {
        least[0] = lanes_lesser(sign * lanes_load(values + i), least[0]);
        least[1] = lanes_lesser(sign * lanes_load(values + i + LANES), least[1]);
    }
    lanes most = lanes_most(lanes_greater(least[0], least[1]));
    uint16_t list[MAX_PATCHES + LANES], *end = list;
    for (size_t i = 0; i < count; i += LANES)
        end = lanes_list(end, lanes_bits(lanes_at_most(sign * lanes_load(values + i), most)), i);

    /* Each is put in its place among the least so far, all at once. */
    lanes sorted[2] = {lanes_of(INFINITY), lanes_of(INFINITY)};
    for (const uint16_t *each = list; each < end; each++) {
        lanes value = lanes_of(sign * values[*each]);
        sorted[1] = lanes_lesser(sorted[1], lanes_greater(lanes_moved_up(sorted[1], sorted[0]), value));
        sorted[0] = lanes_lesser(sorted[0], lanes_greater(lanes_moved_up(sorted[0], lanes_of(-INFINITY)), value));
    }
    return sign * (rank < LANES ? sorted[0] : sorted[1])[rank % LANES];
}

bool SIMD_NAME(patches_bulk)(const patch *patches, size_t count, tac_pose frame, float low, float high, extent *box)
{
    float values[3][MAX_PATCHES];
    size_t used = 0, padded = (count + BUCKETS - 1) / BUCKETS * BUCKETS;
    for (size_t i = 0; i < padded; i += LANES) {
        vectors points = points_of(patches, i, count, frame);
        int_lanes counted = lanes_at_most(lanes_of(low), points.y) & lanes_at_most(points.y, lanes_of(high)) &
                            lanes_mask(i < count ? first_lanes(count - i) : 0);
        points = vectors_pick(counted, points, vectors_of(vec3(NAN, NAN, NAN)));
        lanes_store(values[0] + i, points.x);
        lanes_store(values[1] + i, points.y);
        lanes_store(values[2] + i, points.z);
        used += __builtin_popcount(lanes_bits(counted));
    }
    if (!used || used < count / 16)
        return false;
    size_t rank = used / 50;
    *box = (extent){
        {ranked(values[0], padded, rank, 1), ranked(values[1], padded, rank, 1), ranked(values[2], padded, rank, 1)},
        {ranked(values[0], padded, rank, -1), ranked(values[1], padded, rank, -1),
         ranked(values[2], padded, rank, -1)}};
    return true;
}

/* A broad phase for things that stay put: which of them may meet a box, as seen from above.
 *
 *     bool ok = box_index_build(&index, items, count, box_of_item);
 *     FOR_EACH_NEAR(i, &index, count, box_round(point, range))
 *         test(&items[i]);
 *
 * They come in their own order, so a search gives what one through all of them would. Any past those that were indexed
 * always come, so a zeroed index works too.
 */
#ifndef TAC_ROOM_BOX_INDEX_H
#define TAC_ROOM_BOX_INDEX_H

#include "tactus/core.h"

#include <math.h>

typedef struct level_box {
    float low[2], high[2]; /* x and z */
} level_box;

/* Each axis is cut into bands. A band has one set of bits for the items that begin by its end, and one for those that
 * end after its start. */
typedef struct box_index {
    size_t count, words; /* the second is of a set */
    float start[2], bands_per_metre[2];
    uint64_t *sets;
} box_index;

typedef struct box_search {
    const uint64_t *sets[4];
    size_t count;
} box_search;

/* Replaces what it had. When memory runs out it is left zeroed. */
bool box_index_build(box_index *self, const void *items, size_t count, level_box (*box_of)(const void *, size_t));
void box_index_free(box_index *self);

box_search box_index_search(const box_index *self, level_box box);

/* The first that is found, from this one on. */
static inline size_t box_search_next(const box_search *search, size_t from)
{
    for (; from < search->count; from = (from | 63) + 1) {
        size_t at = from / 64;
        uint64_t bits = search->sets[0][at] & search->sets[1][at] & search->sets[2][at] & search->sets[3][at];
        if (bits >> from % 64)
            return from + (size_t)__builtin_ctzll(bits >> from % 64);
        if ((from | 63) >= search->count)
            return search->count;
    }
    return from;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration takes none. */
#define FOR_EACH_NEAR(i, index, count, box)                                                                            \
    for (struct {                                                                                                      \
             box_search search;                                                                                        \
             bool done;                                                                                                \
         } near_##i = {box_index_search((index), (box)), false};                                                       \
         !near_##i.done; near_##i.done = true)                                                                         \
        for (size_t i = box_search_next(&near_##i.search, 0); i < (count); i = box_search_next(&near_##i.search, i + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline level_box box_along(tac_vec3 from, tac_vec3 to, float margin)
{
    return (level_box){{(from.x < to.x ? from.x : to.x) - margin, (from.z < to.z ? from.z : to.z) - margin},
                       {(from.x < to.x ? to.x : from.x) + margin, (from.z < to.z ? to.z : from.z) + margin}};
}

static inline level_box box_round(tac_vec3 point, float margin)
{
    return box_along(point, point, margin);
}

/* From a point along +X. */
static inline level_box box_of_ray(tac_vec3 point)
{
    return (level_box){{point.x, point.z}, {INFINITY, point.z}};
}

static inline level_box box_union(level_box a, level_box b)
{
    for (int axis = 0; axis < 2; axis++) {
        a.low[axis] = b.low[axis] < a.low[axis] ? b.low[axis] : a.low[axis];
        a.high[axis] = b.high[axis] > a.high[axis] ? b.high[axis] : a.high[axis];
    }
    return a;
}

static inline bool boxes_meet(level_box a, level_box b)
{
    return a.low[0] <= b.high[0] && a.high[0] >= b.low[0] && a.low[1] <= b.high[1] && a.high[1] >= b.low[1];
}

#endif

#include "room/box_index.h"

#include <stdlib.h>

enum {
    BANDS = 64,
};

/* It never falls as `place` rises, so rounding loses nothing. */
static size_t band_of(const box_index *self, int axis, float place)
{
    float band = (place - self->start[axis]) * self->bands_per_metre[axis];
    return band >= BANDS ? BANDS - 1 : band > 0 ? (size_t)band : 0;
}

static uint64_t *begun_by(const box_index *self, int axis, size_t band)
{
    return self->sets + (2 * (size_t)axis * BANDS + band) * self->words;
}

static uint64_t *lasting_to(const box_index *self, int axis, size_t band)
{
    return begun_by(self, axis, BANDS + band);
}

static void spread(box_index *self, int axis)
{
    for (size_t band = 1; band < BANDS; band++) {
        for (size_t word = 0; word < self->words; word++) {
            begun_by(self, axis, band)[word] |= begun_by(self, axis, band - 1)[word];
            lasting_to(self, axis, BANDS - 1 - band)[word] |= lasting_to(self, axis, BANDS - band)[word];
        }
    }
}

bool box_index_build(box_index *self, const void *items, size_t count, level_box (*box_of)(const void *, size_t))
{
    box_index_free(self);
    size_t words = (count + 63) / 64;
    uint64_t *sets = count ? calloc((size_t)4 * BANDS * words, sizeof *sets) : NULL;
    if (!sets)
        return count == 0;
    self->count = count;
    self->words = words;
    self->sets = sets;
    level_box all = box_of(items, 0);
    for (size_t i = 1; i < count; i++)
        all = box_union(all, box_of(items, i));
    for (int axis = 0; axis < 2; axis++) {
        self->start[axis] = all.low[axis];
        self->bands_per_metre[axis] = BANDS / (all.high[axis] - all.low[axis] + 1e-3f);
    }
    for (size_t i = 0; i < count; i++) {
        level_box box = box_of(items, i);
        for (int axis = 0; axis < 2; axis++) {
            begun_by(self, axis, band_of(self, axis, box.low[axis]))[i / 64] |= (uint64_t)1 << i % 64;
            lasting_to(self, axis, band_of(self, axis, box.high[axis]))[i / 64] |= (uint64_t)1 << i % 64;
        }
    }
    spread(self, 0);
    spread(self, 1);
    return true;
}

void box_index_free(box_index *self)
{
    free(self->sets);
    *self = (box_index){0};
}

box_search box_index_search(const box_index *self, level_box box)
{
    box_search search = {.count = self->count};
    for (int axis = 0; self->count > 0 && axis < 2; axis++) {
        search.sets[axis] = begun_by(self, axis, band_of(self, axis, box.high[axis]));
        search.sets[2 + axis] = lasting_to(self, axis, band_of(self, axis, box.low[axis]));
    }
    return search;
}

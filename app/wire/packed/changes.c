#include "wire/packed/changes.h"

#include <string.h>

#define LONGEST_TREND 8 /* ticks over which a number is expected to go on as it did */

/* Each is that many zeros and a one. */
typedef enum edit {
    EDIT_CHANGE,
    EDIT_KEEP,
    EDIT_END,
    EDIT_REPLACE,
    EDIT_INSERT,
    EDIT_DROP,
} edit;

typedef struct differ {
    jtext *out;
    uint64_t bits; /* the last `count` of them are yet to be written */
    int count;
    const decoded *from;
    decoded *to;
    const jtext *rests;
    size_t passed; /* bytes of those */
} differ;

/* ---- Bits, the highest first ---- */

/* At most 32. */
static inline void put_bits(differ *self, uint64_t value, int count)
{
    self->bits = self->bits << count | value;
    self->count += count;
    if (self->count < 32)
        return;
    self->count -= 32;
    char *at = jtext_extend(self->out, 4);
    for (int i = 0; at && i < 4; i++)
        at[i] = (char)(self->bits >> (self->count + 24 - 8 * i));
}

static void finish_bits(differ *self)
{
    size_t spare = (size_t)(32 - self->count) / 8;
    put_bits(self, 0, 32 - self->count);
    self->out->size -= self->out->failed ? 0 : spare;
}

static inline int width_of(uint64_t value)
{
    return value ? 64 - __builtin_clzll(value) : 0;
}

/* An exponential Golomb code, in which values of up to `order` bits are shortest. */
static inline void put_count(differ *self, uint64_t value, int order)
{
    value += (uint64_t)1 << order;
    int left = 2 * width_of(value) - 1 - order;
    for (; left > 32; left--)
        put_bits(self, left <= 64 && (value >> (left - 1) & 1), 1);
    put_bits(self, (uint32_t)value, left);
}

static inline uint64_t fold_sign(int64_t value)
{
    return value < 0 ? 2 * (uint64_t)-value - 1 : 2 * (uint64_t)value;
}

static void put_text(differ *self, const char *text, size_t size)
{
    put_count(self, size, 3);
    for (size_t i = 0; i < size; i++)
        put_bits(self, (unsigned char)text[i], 8);
}

static void put_edit(differ *self, edit which)
{
    put_bits(self, 1, (int)which + 1);
}

/* ---- Whole items ---- */

static void put_whole(differ *self, const tape_item *item);

static void put_inserted(differ *self, const tape_item *item)
{
    put_edit(self, EDIT_INSERT);
    put_text(self, tape_key(item), item->key_size);
    put_whole(self, item);
}

static void put_first_numbers(differ *self, const tape_item *item)
{
    put_count(self, item->steps, 12);
    if (item->kind >= TAPE_POINT)
        put_count(self, item->anchor, 4);
    if (item->kind == TAPE_POSE) {
        put_count(self, item->turn_steps, 12);
        put_count(self, item->mark, 4);
    }
    const int64_t *numbers = tape_inside(item);
    for (int i = 0; i < item->count; i++)
        put_count(self, fold_sign(numbers[i]), 8);
}

static void put_whole(differ *self, const tape_item *item)
{
    put_bits(self, item->kind, 3);
    if (item->kind == TAPE_TEXT) {
        put_text(self, tape_inside(item), item->size - sizeof *item - tape_pad(item->key_size));
    } else if (item->kind > TAPE_TEXT) {
        put_first_numbers(self, item);
    } else {
        for (const tape_item *child = tape_inside(item); child < tape_after(item); child = tape_after(child))
            put_inserted(self, child);
        put_edit(self, EDIT_END);
    }
}

/* ---- Changes ---- */

static size_t word_of(const decoded *state, const int64_t *number)
{
    return (size_t)(number - (const int64_t *)state->values->words.data);
}

static inline int64_t expect_change(const differ *self, int64_t trend)
{
    int64_t before = self->from->gap, now = self->to->gap;
    if (before == 0 || before > LONGEST_TREND || now > LONGEST_TREND)
        return 0;
    return before == now ? trend : trend * now / before;
}

/* Up to three numbers, as how far each is from where its trend led. */
static void put_group(differ *self, const int64_t *old, const int64_t *new, int count)
{
    size_t was = word_of(self->from, old), is = word_of(self->to, new);
    const int64_t *old_trends = (const int64_t *)self->from->trends.data + was;
    int64_t *new_trends = (int64_t *)self->to->trends.data + is;
    int noted = (unsigned char)self->from->widths.data[was], width = noted ? noted - 1 : 0;
    uint64_t misses[3], sum = 0;
    for (int i = 0; i < count; i++) {
        new_trends[i] = new[i] - old[i];
        sum += misses[i] = fold_sign(new_trends[i] - (noted ? expect_change(self, old_trends[i]) : 0));
    }
    self->to->widths.data[is] = (char)(1 + width_of(sum));
    if (width == 0)
        put_bits(self, sum > 0, 1);
    for (int i = 0; i < count && (width > 0 || sum > 0); i++)
        put_count(self, misses[i], width > 2 ? width - 2 : 0);
}

static bool has_same_key(const tape_item *a, const tape_item *b)
{
    return a->key_size == b->key_size && memcmp(tape_key(a), tape_key(b), a->key_size) == 0;
}

static bool can_change(const tape_item *old, const tape_item *new)
{
    return old->kind == new->kind &&new->kind != TAPE_TEXT && old->steps == new->steps &&
           old->turn_steps == new->turn_steps && old->anchor == new->anchor && old->mark == new->mark;
}

static void put_edits(differ *self, const tape_item *old_parent, const tape_item *new_parent);

static void put_changed(differ *self, const tape_item *old, const tape_item *new)
{
    if (!can_change(old, new)) {
        put_edit(self, EDIT_REPLACE);
        put_whole(self, new);
        return;
    }
    put_edit(self, EDIT_CHANGE);
    if (new->kind < TAPE_TEXT)
        put_edits(self, old, new);
    const int64_t *before = tape_inside(old), *after = tape_inside(new);
    for (int first = 0; first < new->count; first += 3)
        put_group(self, before + first, after + first, new->count < 3 ? new->count : 3);
}

static void put_run(differ *self, edit which, size_t *count)
{
    if (*count == 0)
        return;
    put_edit(self, which);
    put_count(self, *count - 1, 0);
    *count = 0;
}

/* The next rest, if it begins with this item or inside it. */
static const tape_run *find_rest(const differ *self, const tape_item *new)
{
    if (self->passed == self->rests->size)
        return NULL;
    const tape_run *rest = (const tape_run *)(self->rests->data + self->passed);
    return self->to->values->words.data + rest->start < (const char *)tape_after(new) ? rest : NULL;
}

/* Moves both past the children that are the same in them, and returns how many. */
static size_t pass_same(differ *self, const tape_item **old, const tape_item *old_end, const tape_item **new,
                        const tape_item *new_end)
{
    size_t count = 0;
    while (*old < old_end && *new < new_end) {
        const tape_run *rest = find_rest(self, *new);
        if (rest ? self->to->values->words.data + rest->start != (const char *)*new
                 : (*old)->size != (*new)->size || memcmp(*old, *new, (*new)->size) != 0)
            break;
        size_t size = rest ? rest->end - rest->start : tape_pad((*new)->size);
        count += rest ? rest->count : 1;
        self->passed += rest ? sizeof *rest : 0;
        *old = (const tape_item *)((const char *)*old + size);
        *new = (const tape_item *)((const char *)*new + size);
    }
    return count;
}

static void put_edits(differ *self, const tape_item *old_parent, const tape_item *new_parent)
{
    const tape_item *old = tape_inside(old_parent), *end = tape_after(old_parent);
    size_t kept, dropped;
    for (const tape_item *new = tape_inside(new_parent);; new = tape_after(new)) {
        kept = pass_same(self, &old, end, &new, tape_after(new_parent));
        if (new == tape_after(new_parent))
            break;
        put_run(self, EDIT_KEEP, &kept);
        const tape_item *match = old;
        for (dropped = 0; match < end && !has_same_key(match, new); dropped++)
            match = tape_after(match);
        if (match == end) {
            put_inserted(self, new);
            continue;
        }
        put_run(self, EDIT_DROP, &dropped);
        put_changed(self, match, new);
        old = tape_after(match);
    }
    for (dropped = 0; old < end; dropped++)
        old = tape_after(old);
    if (dropped > 0)
        put_run(self, EDIT_KEEP, &kept);
    put_run(self, EDIT_DROP, &dropped);
    put_edit(self, EDIT_END);
}

static bool resize(jtext *buffer, size_t size)
{
    jtext_clear(buffer);
    return jtext_extend(buffer, size);
}

void changes_write(jtext *out, const decoded *from, decoded *to, const jtext *rests)
{
    static const tape_item NOTHING[1] = {{.size = sizeof(tape_item), .kind = TAPE_OBJECT}};
    const jtext *words = &to->values->words;
    if (words->failed || !resize(&to->trends, words->size) || !resize(&to->widths, words->size / 8)) {
        out->failed = true;
        return;
    }
    memset(to->widths.data, 0, to->widths.size);
    differ self = {.out = out, .from = from, .to = to, .rests = rests};
    put_edits(&self, from ? tape_root(from->values) : NOTHING, tape_root(to->values));
    finish_bits(&self);
}

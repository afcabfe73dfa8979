/* A JSON value with its numbers rounded to whole steps, laid out so that two can be compared quickly.
 *
 *     frame_write_state(tape_begin(&recorded), world);
 *
 * Whatever writes JSON through jtext.h can write a tape, so the two can't differ in their keys. A zeroed one is empty.
 */
#ifndef APP_WIRE_PACKED_TAPE_H
#define APP_WIRE_PACKED_TAPE_H

#include "wire/jtext.h"

#define TAPE_MAX_DEPTH 16
#define TAPE_MAX_NUMBERS 6 /* in one item */
#define TAPE_MARKS 256

/* docs/frames.md has these numbers. */
typedef enum tape_kind {
    TAPE_OBJECT,
    TAPE_ARRAY,
    TAPE_TEXT, /* JSON: a string, a boolean, null, or numbers that steps can't hold */
    TAPE_NUMBER,
    TAPE_PAIR,
    TAPE_POINT,
    TAPE_POSE,
} tape_kind;

/* Its key follows it, and then its children, text or numbers. Each is padded with zeros to whole words. */
typedef struct tape_item {
    uint32_t size;  /* in bytes: of all that, without the text's padding */
    uint32_t steps; /* in a unit */
    uint16_t turn_steps, key_size;
    uint8_t kind, anchor, mark, count;
} tape_item;

/* Which bodies a tape has: see roster.h. All zeros is none that it knows of. */
typedef struct tape_stamp {
    uint64_t layout, tick;
} tape_stamp;

typedef struct tape {
    jtext writer;                 /* what is written to it comes here */
    jtext words;                  /* the items */
    jtext scratch;                /* for a TAPE_TEXT */
    tape_stamp bodies, left_over; /* the second is for what the words still hold from its last use */
    const char *key;
    size_t open[TAPE_MAX_DEPTH], depth;
    bool marked[TAPE_MARKS];
    tac_pose marks[TAPE_MARKS];
} tape;

/* Empties it. What is written must be one object, and a key must last until its value has been written. If memory
 * runs out, `words` has failed. */
jtext *tape_begin(tape *self);
void tape_free(tape *self);

static inline size_t tape_pad(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

static inline const tape_item *tape_root(const tape *self)
{
    return (const tape_item *)self->words.data;
}

static inline const char *tape_key(const tape_item *item)
{
    return (const char *)(item + 1);
}

static inline const void *tape_inside(const tape_item *item)
{
    return tape_key(item) + tape_pad(item->key_size);
}

/* Its next sibling, which is also the end of its children. */
static inline const tape_item *tape_after(const tape_item *item)
{
    return (const tape_item *)((const char *)item + tape_pad(item->size));
}

/* The rest are for jtext.c. */

void tape_open(tape *self, tape_kind kind);
void tape_close(tape *self);
void tape_add_text(tape *self, const char *json, size_t size);

/* Adds what has been written to `scratch`, and clears that. */
void tape_add_scratch(tape *self);

void tape_add_number(tape *self, double value, uint32_t steps);
void tape_add_pair(tape *self, float x, float y, uint32_t steps);
void tape_add_point(tape *self, tac_vec3 point, jtext_grain grain);
void tape_add_pose(tape *self, tac_pose pose, jtext_grain grain);

#endif

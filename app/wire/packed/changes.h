/* The bits that turn one tape into the next. docs/frames.md describes them. */
#ifndef APP_WIRE_PACKED_CHANGES_H
#define APP_WIRE_PACKED_CHANGES_H

#include "wire/packed/roster.h"

/* What a decoder has, and expects the next numbers by. */
typedef struct decoded {
    const tape *values;
    unsigned gap; /* ticks since the frame before, from 1 to 255; zero if there was none */
    jtext trends; /* an int64_t for each word of the tape: by how much a number last changed, if it has a width */
    jtext widths; /* a byte for each word: 1 + how far off the last guess at the numbers from there was, in bits */
} decoded;

/* Appends to `out`. It takes `to`'s values and gap, and fills in the rest. `from` is NULL for a first frame. `rests`
 * has tape_runs, in order, which needn't be compared. */
void changes_write(jtext *out, const decoded *from, decoded *to, const jtext *rests);

#endif

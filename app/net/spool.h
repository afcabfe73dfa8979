/* Bytes that arrive a few at a time, in a buffer that grows. A zeroed one is empty. */
#ifndef APP_NET_SPOOL_H
#define APP_NET_SPOOL_H

#include "tactus/core.h"

typedef struct spool {
    char *data; /* NULL, or followed by a NUL that `size` doesn't count */
    size_t size, capacity;
    bool failed; /* memory ran out, so something is missing; stays set until it is freed */
} spool;

void spool_add(spool *self, const void *data, size_t size);

/* NULL adds nothing. */
void spool_add_text(spool *self, const char *text);

/* Takes `size` bytes off the front. */
void spool_drop(spool *self, size_t size);

/* Keeps only the first `size` bytes. */
void spool_cut(spool *self, size_t size);

/* Never NULL. */
const char *spool_text(const spool *self);

void spool_free(spool *self);

#endif

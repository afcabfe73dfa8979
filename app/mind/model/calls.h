/* Puts a reply's tool calls together from their pieces. A zeroed one is empty. */
#ifndef APP_MIND_MODEL_CALLS_H
#define APP_MIND_MODEL_CALLS_H

#include "net/spool.h"

#include <jansson.h>

#define CALL_DRAFTS_SIZE_LIMIT ((size_t)1 << 20) /* bytes */
#define CALL_DRAFT_LIMIT 32                      /* in a reply. More are left out */

typedef struct call_draft {
    json_int_t index; /* negative if it has none */
    spool id, name, arguments;
    json_t *extra;
} call_draft;

typedef struct call_drafts {
    call_draft items[CALL_DRAFT_LIMIT];
    size_t size, reread; /* bytes */
    size_t count;
    bool full;
} call_drafts;

/* An item of a delta's or a message's "tool_calls", or a bare {name, arguments}. */
/* False once they are past the limit on their size. */
bool call_drafts_add(call_drafts *self, const json_t *piece);

/* As model_answer has them, without `key`. Ids that are missing or repeated are made from `serial`. */
json_t *call_drafts_finish(call_drafts *self, const char *key, uint32_t serial);

void call_drafts_free(call_drafts *self);

#endif

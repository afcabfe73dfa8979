/* Named things behind handles. A handle is a slot's index and the generation of what was put in it. */
#ifndef TAC_BASE_SLOTS_H
#define TAC_BASE_SLOTS_H

#include "base/array.h"

#include <stdint.h>

typedef struct slot {
    void *item; /* NULL while the slot is free */
    const char *name;
    uint32_t name_hash;
    uint32_t generation;
} slot;

typedef struct slots {
    ARRAY(slot) all;
    size_t used;
    size_t first_free; /* no slot below it is free */
    uint32_t made;     /* the last generation given out */
} slots;

/* With a generation of zero, takes the lowest free slot and fills in the handle. Otherwise takes that very handle, to
 * restore a world. False if it is taken or memory runs out. `name` must live as long as the item. */
bool slots_add(slots *table, void *item, const char *name, uint32_t *index, uint32_t *generation);
void slots_remove(slots *table, uint32_t index);

/* These give NULL if there is none. */
void *slots_get(const slots *table, uint32_t index, uint32_t generation);
void *slots_find(const slots *table, const char *name);
void *slots_first_from(const slots *table, size_t index);

/* Declares `item` and runs the statement after it for each one, in the order of their slots. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration takes none. */
#define FOR_EACH_SLOT(type, item, table)                                                                               \
    for (type *item = slots_first_from((table), 0); (item);                                                            \
         (item) = slots_first_from((table), (item)->state.id.index + 1))

/* NOLINTEND(bugprone-macro-parentheses) */

#endif

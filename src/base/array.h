/* Growable arrays. A zeroed one is empty. Growing may move the items. */
#ifndef TAC_BASE_ARRAY_H
#define TAC_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

#define COUNT_OF(fixed) (sizeof(fixed) / sizeof((fixed)[0]))

/* These return false when memory runs out, and then leave the array as it was. */
#define array_reserve(array, wanted)                                                                                   \
    array_grow(&(array)->items, &(array)->capacity, (wanted), sizeof(__typeof__(*(array)->items)))
#define array_push(array, ...)                                                                                         \
    (array_reserve((array), (array)->count + 1) && ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

/* Keeps the order of the rest. */
#define array_remove(array, index)                                                                                     \
    array_close_gap((array)->items, &(array)->count, (index), sizeof(__typeof__(*(array)->items)))

#define array_free(array) (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

bool array_grow(void *items_address, size_t *capacity, size_t wanted, size_t item_size);
void array_close_gap(void *items, size_t *count, size_t index, size_t item_size);

typedef ARRAY(char) byte_array;

bool bytes_append(byte_array *bytes, const void *data, size_t size);

#endif

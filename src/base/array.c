#include "base/array.h"

#include <stdint.h>
#include <string.h>

bool array_grow(void *items_address, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity)
        return true;
    size_t grown = *capacity * 2 > wanted ? *capacity * 2 : wanted;
    if (grown < 8)
        grown = 8;
    if (grown > SIZE_MAX / 2 / item_size)
        return false;

    void *items;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}

void array_close_gap(void *items, size_t *count, size_t index, size_t item_size)
{
    char *gap = (char *)items + index * item_size;
    memmove(gap, gap + item_size, (--*count - index) * item_size);
}

bool bytes_append(byte_array *bytes, const void *data, size_t size)
{
    if (size == 0)
        return true;
    if (!array_reserve(bytes, bytes->count + size))
        return false;
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
    return true;
}

#include "base/sized.h"

#include <string.h>

static size_t size_of(const void *sized)
{
    uint32_t size;
    memcpy(&size, sized, sizeof size);
    return size;
}

static void copy_fields(void *to, const void *from, size_t size)
{
    memcpy((char *)to + sizeof(uint32_t), (const char *)from + sizeof(uint32_t), size - sizeof(uint32_t));
}

bool sized_read(void *whole, size_t whole_size, const void *given)
{
    uint32_t size = (uint32_t)whole_size;
    memset(whole, 0, whole_size);
    memcpy(whole, &size, sizeof size);
    if (!given)
        return true;
    if (size_of(given) < sizeof size)
        return false;
    copy_fields(whole, given, size_of(given) < whole_size ? size_of(given) : whole_size);
    return true;
}

bool sized_write(void *given, const void *whole, size_t whole_size)
{
    if (!given || size_of(given) < sizeof(uint32_t))
        return false;
    copy_fields(given, whole, size_of(given) < whole_size ? size_of(given) : whole_size);
    return true;
}

const void *sized_item(const void *given, size_t index)
{
    return (const char *)given + index * size_of(given);
}

void sized_write_item(void *given, size_t index, const void *whole, size_t whole_size)
{
    void *item = (char *)given + index * size_of(given);
    memmove(item, given, sizeof(uint32_t));
    sized_write(item, whole, whole_size);
}

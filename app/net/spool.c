#include "net/spool.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY 128

void spool_add(spool *self, const void *data, size_t size)
{
    if (size == 0)
        return;
    if (size >= self->capacity - self->size) {
        size_t capacity = 2 * (self->size + size) + FIRST_CAPACITY;
        char *grown = realloc(self->data, capacity);
        if (!grown) {
            self->failed = true;
            return;
        }
        self->data = grown;
        self->capacity = capacity;
    }
    memcpy(self->data + self->size, data, size);
    self->size += size;
    self->data[self->size] = '\0';
}

void spool_add_text(spool *self, const char *text)
{
    if (text)
        spool_add(self, text, strlen(text));
}

void spool_drop(spool *self, size_t size)
{
    if (size == 0)
        return;
    memmove(self->data, self->data + size, self->size - size + 1);
    self->size -= size;
}

void spool_cut(spool *self, size_t size)
{
    if (size >= self->size)
        return;
    self->size = size;
    self->data[size] = '\0';
}

const char *spool_text(const spool *self)
{
    return self->data ? self->data : "";
}

void spool_free(spool *self)
{
    free(self->data);
    *self = (spool){0};
}

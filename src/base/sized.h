/* Public structs begin with their size, so a caller's may be shorter or longer than this build's. */
#ifndef TAC_BASE_SIZED_H
#define TAC_BASE_SIZED_H

#include "tactus/core.h"

/* Copies a caller's struct into a whole one; what the caller's lacks is zero. NULL gives all zeros.
 * False if the caller's has no size, which means that it wasn't made with TAC_DEF. */
bool sized_read(void *whole, size_t whole_size, const void *given);

/* Fills in as much of a caller's struct as it has. False if it is NULL or has no size. */
bool sized_write(void *given, const void *whole, size_t whole_size);

/* An item of a caller's array, whose stride is the first item's size. */
const void *sized_item(const void *given, size_t index);

/* Fills in such an item, with its size. The first must have one. */
void sized_write_item(void *given, size_t index, const void *whole, size_t whole_size);

#endif

#ifndef TAC_BASE_SORT_H
#define TAC_BASE_SORT_H

#include <stdlib.h>

static inline int floats_compare(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* From the least. None may be NaN. */
static inline void floats_sort(float *values, size_t count)
{
    qsort(values, count, sizeof *values, floats_compare);
}

#endif

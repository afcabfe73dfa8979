#include "support/costs.h"

#include "support/measure.h"

#include <stdlib.h>

void costs_note(costs *all, size_t tick, double seconds)
{
    require(tick <= all->count && tick < MOST_COSTS, &(tac_error){.message = "too many ticks to keep"});
    if (tick == all->count || seconds < all->least[tick])
        all->least[tick] = seconds;
    all->count += tick == all->count;
}

double costs_mean(const costs *all)
{
    double sum = 0;
    for (size_t i = 0; i < all->count; i++)
        sum += all->least[i];
    return sum / (double)all->count;
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double costs_median(const costs *all)
{
    costs sorted = *all;
    qsort(sorted.least, sorted.count, sizeof *sorted.least, by_size);
    return sorted.least[sorted.count / 2];
}

size_t costs_dearest(const costs *all)
{
    size_t dearest = 0;
    for (size_t i = 1; i < all->count; i++)
        dearest = all->least[i] > all->least[dearest] ? i : dearest;
    return dearest;
}

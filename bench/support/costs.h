/* What each tick of a scene costs. A world repeats exactly, so a tick's cost is the least of several runs, which leaves
 * out the machine's interruptions and none of our own work. */
#ifndef BENCH_SUPPORT_COSTS_H
#define BENCH_SUPPORT_COSTS_H

#include <stddef.h>

enum {
    MOST_COSTS = 4096
};

/* In seconds. Start with it zeroed. */
typedef struct costs {
    size_t count;
    double least[MOST_COSTS];
} costs;

/* The first run gives its ticks in order. */
void costs_note(costs *all, size_t tick, double seconds);

double costs_mean(const costs *all);
double costs_median(const costs *all);
size_t costs_dearest(const costs *all);

#endif

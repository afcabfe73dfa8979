/* A limit on a rate: so much at once, and then so much a second. A zeroed one is full. */
#ifndef APP_SERVER_ALLOWANCE_H
#define APP_SERVER_ALLOWANCE_H

#include <math.h>
#include <stdbool.h>

typedef struct allowance {
    double spent, time;
} allowance;

/* False, and nothing is spent, if there isn't that much left. */
static inline bool allowance_spend(allowance *self, double amount, double at_once, double each_second, double now)
{
    self->spent = fmax(self->spent - (now - self->time) * each_second, 0);
    self->time = now;
    bool allowed = self->spent + amount <= at_once;
    self->spent += allowed ? amount : 0;
    return allowed;
}

#endif

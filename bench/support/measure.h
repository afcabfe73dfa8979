/* What every benchmark's program needs: a clock, and a way to give up. */
#ifndef BENCH_SUPPORT_MEASURE_H
#define BENCH_SUPPORT_MEASURE_H

#include "tactus/core.h"

/* Seconds that this thread has spent on a processor. */
double cpu_seconds(void);

/* Unless `done`, ends the program with the error's message. */
void require(bool done, const tac_error *error);

#endif

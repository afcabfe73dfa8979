#include "support/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void require(bool done, const tac_error *error)
{
    if (done)
        return;
    (void)fprintf(stderr, "%s\n", error->message);
    exit(1);
}

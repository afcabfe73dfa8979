/* Threads that run jobs by the clock: each job on one thread at a time, and the earliest due first.
 *
 *     pool_job job = {.run = tick, .period = 1.0 / 90};
 *     pool_rouse(threads, &job);
 *     pool_remove(threads, &job);
 *
 * A job that overruns while others want to run is set aside: its thread gets a low priority and is its alone until it
 * recovers, and a new thread takes that one's place. Overruns are in processor time, so a busy machine causes none.
 */
#ifndef APP_SERVER_LOBBY_POOL_H
#define APP_SERVER_LOBBY_POOL_H

#include "tactus/core.h"

#define POOL_MAX_THREADS 256

typedef struct pool pool;

/* Set the first two, and zero the rest. */
typedef struct pool_job {
    /* `due` is by clock_now. True runs it again a period later; after false it costs nothing until it is roused. */
    bool (*run)(struct pool_job *self, double due);
    double period; /* seconds */

    bool overloaded; /* for `run` to read: it has been taking more than its period */

    struct pool_job *next;
    double due, turn, debt;
    bool queued, running, roused, removed;
} pool_job;

/* Zero `threads` is one for each core, and at least two. */
pool *pool_create(size_t threads, tac_error *error);

/* After every job has been removed. Allowed for NULL. */
void pool_destroy(pool *self);

size_t pool_count_threads(const pool *self);

/* For any thread. It will start after this call: now, unless it is keeping time already. */
void pool_rouse(pool *self, pool_job *job);

/* Seconds of processor time that the calling thread has used. */
double pool_get_effort(void);

/* Waits if it is running. It never runs again, even if it is roused. */
void pool_remove(pool *self, pool_job *job);

#endif

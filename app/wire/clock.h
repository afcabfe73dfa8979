/* A steady clock, in seconds. */
#ifndef APP_WIRE_CLOCK_H
#define APP_WIRE_CLOCK_H

#include <pthread.h>
#include <time.h>

static inline double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline struct timespec clock_timespec(double seconds)
{
    struct timespec at = {.tv_sec = (time_t)seconds};
    at.tv_nsec = (long)((seconds - (double)at.tv_sec) * 1e9);
    return at;
}

static inline void clock_sleep_until(double seconds)
{
    struct timespec until = clock_timespec(seconds);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

/* A condition for clock_wait_until. An ordinary one times out by the calendar, which can jump. */
static inline void clock_init_condition(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

static inline void clock_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds)
{
    struct timespec until = clock_timespec(seconds);
    pthread_cond_timedwait(condition, lock, &until);
}

#endif

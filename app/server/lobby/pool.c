#include "server/lobby/pool.h"

#include "wire/clock.h"
#include "wire/failure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_CATCH_UP 0.1 /* seconds of a stall that are made up for; a job loses the rest */

struct pool {
    pthread_t threads[POOL_MAX_THREADS];
    size_t thread_count;

    pthread_mutex_t lock; /* guards the rest, and the jobs */
    /* One idle thread watches the clock, and the others wait to be needed. */
    pthread_cond_t sooner, needed, finished;
    bool watched, stopping;
    pool_job *queue; /* by their turns */
};

static void call_for_thread(pool *self)
{
    pthread_cond_signal(self->watched ? &self->sooner : &self->needed);
}

static void enqueue(pool *self, pool_job *job)
{
    pool_job **link = &self->queue;
    while (*link && (*link)->turn <= job->turn)
        link = &(*link)->next;
    job->next = *link;
    job->queued = true;
    *link = job;
}

/* NULL when it is time to stop. */
static pool_job *wait_for_job(pool *self)
{
    while (!self->stopping && (!self->queue || self->queue->turn > clock_now())) {
        if (!self->queue || self->watched) {
            pthread_cond_wait(&self->needed, &self->lock);
            continue;
        }
        self->watched = true;
        clock_wait_until(&self->sooner, &self->lock, self->queue->turn);
        self->watched = false;
    }
    if (self->stopping)
        return NULL;
    pool_job *job = self->queue;
    self->queue = job->next;
    job->queued = job->roused = false;
    job->running = true;
    if (self->queue)
        call_for_thread(self);
    return job;
}

/* A job that can't keep up is always overdue, and would always be first. So the more of its period it takes, the less
 * its lateness counts toward its turn: one that takes all of it waits for everything that is due already. */
static void schedule(pool *self, pool_job *job, double cost, double now)
{
    job->due = fmax(job->due + job->period, now - MAX_CATCH_UP);
    job->turn = fmax(job->due, now - MAX_CATCH_UP * fmax(1 - cost / job->period, 0));
    enqueue(self, job);
    if (self->queue == job && self->watched)
        pthread_cond_signal(&self->sooner);
}

static void *serve(void *user)
{
    pool *self = user;
    pthread_mutex_lock(&self->lock);
    for (pool_job *job; (job = wait_for_job(self));) {
        double due = job->due;
        pthread_mutex_unlock(&self->lock);
        double start = clock_now();
        bool again = job->run(job, due);
        double now = clock_now();
        pthread_mutex_lock(&self->lock);
        job->running = false;
        if (job->removed)
            pthread_cond_broadcast(&self->finished);
        else if (again || job->roused)
            schedule(self, job, now - start, now);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

void pool_rouse(pool *self, pool_job *job)
{
    pthread_mutex_lock(&self->lock);
    job->roused = true;
    if (!job->queued && !job->running && !job->removed) {
        job->due = job->turn = clock_now();
        enqueue(self, job);
        call_for_thread(self);
    }
    pthread_mutex_unlock(&self->lock);
}

void pool_remove(pool *self, pool_job *job)
{
    pthread_mutex_lock(&self->lock);
    job->removed = true;
    pool_job **link = &self->queue;
    while (*link && *link != job)
        link = &(*link)->next;
    if (*link)
        *link = job->next;
    while (job->running)
        pthread_cond_wait(&self->finished, &self->lock);
    pthread_mutex_unlock(&self->lock);
}

pool *pool_create(size_t threads, tac_error *error)
{
    pool *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&self->lock, NULL);
    clock_init_condition(&self->sooner);
    pthread_cond_init(&self->needed, NULL);
    pthread_cond_init(&self->finished, NULL);

    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    size_t wanted = threads ? threads : cores > 2 ? (size_t)cores : 2;
    for (; self->thread_count < wanted && self->thread_count < POOL_MAX_THREADS; self->thread_count++) {
        int code = pthread_create(&self->threads[self->thread_count], NULL, serve, self);
        if (code != 0) {
            pool_destroy(self);
            failure(error, TAC_ERROR_LIMIT, "can't start a thread: %s", strerror(code));
            return NULL;
        }
    }
    return self;
}

void pool_destroy(pool *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_broadcast(&self->sooner);
    pthread_cond_broadcast(&self->needed);
    pthread_mutex_unlock(&self->lock);
    for (size_t i = 0; i < self->thread_count; i++)
        pthread_join(self->threads[i], NULL);
    pthread_cond_destroy(&self->sooner);
    pthread_cond_destroy(&self->needed);
    pthread_cond_destroy(&self->finished);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

size_t pool_count_threads(const pool *self)
{
    return self->thread_count;
}

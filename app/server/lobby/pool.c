#define _GNU_SOURCE /* NOLINT: for gettid */
#include "server/lobby/pool.h"

#include "wire/clock.h"
#include "wire/failure.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define MAX_CATCH_UP 0.1 /* seconds of a stall that are made up for; a job loses the rest */

/* In seconds of processor time. A job's debt is what its runs have taken beyond their periods. One run adds only so
 * much, so that a single long one, as when a place opens, isn't overload. */
#define LONG_RUN 0.05
#define OVERLOADING_DEBT 0.14
#define MAX_DEBT 0.5

#define ROUND_SECONDS 0.02 /* between the steward's looks */
#define ASIDE_NICENESS 10

typedef struct runner {
    struct runner *next;
    pool *parent;
    pthread_t thread;
    pid_t id;
    clockid_t effort;
    pool_job *job; /* that it is running */
    double began;  /* its effort then */
    bool aside, ended;
} runner;

struct pool {
    size_t thread_count; /* that aren't aside */
    pthread_t steward;   /* sets runners aside, even in the middle of a run */
    bool has_steward;

    pthread_mutex_t lock; /* guards the rest, the runners and the jobs */
    /* One idle thread watches the clock, and the others wait to be needed. */
    pthread_cond_t sooner, needed, finished, stirred;
    bool watched, stopping;
    runner *runners;
    pool_job *queue; /* by their turns */
};

static double read_clock(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double pool_get_effort(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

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
    job->queued = false;
    job->running = true;
    if (self->queue)
        call_for_thread(self);
    return job;
}

/* A job that can't keep up is always overdue, and would always be first. So the more of its period it takes, the less
 * its lateness counts toward its turn: one that takes all of it waits for everything that is due already. */
static void schedule(pool *self, pool_job *job, double cost, double now)
{
    job->turn = fmax(job->due, now - MAX_CATCH_UP * fmax(1 - cost / job->period, 0));
    enqueue(self, job);
    if (self->queue == job && self->watched)
        pthread_cond_signal(&self->sooner);
}

/* Lets go of the lock meanwhile. Returns whether the job wants to run again. */
static bool run_once(runner *own, pool_job *job)
{
    double due = job->due;
    job->roused = false;
    own->began = pool_get_effort();
    pthread_mutex_unlock(&own->parent->lock);
    if (due > clock_now())
        clock_sleep_until(due);
    bool again = job->run(job, due);
    double excess = pool_get_effort() - own->began - job->period;
    pthread_mutex_lock(&own->parent->lock);
    job->debt = fmin(fmax(job->debt + fmin(excess, LONG_RUN), 0), MAX_DEBT);
    job->overloaded = job->debt > (job->overloaded ? 0 : OVERLOADING_DEBT);
    job->due = fmax(due + job->period, clock_now() - MAX_CATCH_UP);
    return (again || job->roused) && !job->removed;
}

static void take_turn(runner *own, pool_job *job)
{
    pool *self = own->parent;
    double start;
    bool again;
    own->job = job;
    do {
        start = clock_now();
        again = run_once(own, job);
    } while (again && own->aside && job->overloaded);
    own->job = NULL;
    job->running = false;
    double now = clock_now();
    if (job->removed)
        pthread_cond_broadcast(&self->finished);
    else if (again)
        schedule(self, job, now - start, now);
}

/* A thread can't take back its priority, so one that has been set aside ends. */
static void *serve(void *user)
{
    runner *own = user;
    pool *self = own->parent;
    pthread_mutex_lock(&self->lock);
    own->id = gettid();
    pthread_getcpuclockid(pthread_self(), &own->effort);
    for (pool_job *job; !own->aside && (job = wait_for_job(self));)
        take_turn(own, job);
    own->ended = true;
    call_for_thread(self);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/* ---- The steward ---- */

/* Returns pthread_create's code. */
static int add_runner(pool *self)
{
    runner *made = malloc(sizeof *made);
    if (!made)
        return ENOMEM;
    *made = (runner){.next = self->runners, .parent = self};
    int code = pthread_create(&made->thread, NULL, serve, made);
    if (code == 0)
        self->runners = made;
    else
        free(made);
    return code;
}

static size_t count_jobs(const pool *self)
{
    size_t count = 0;
    for (const pool_job *each = self->queue; each; each = each->next)
        count++;
    for (const runner *each = self->runners; each; each = each->next)
        count += each->job != NULL;
    return count;
}

static void set_aside_overruns(pool *self)
{
    for (runner *each = self->runners; each; each = each->next) {
        if (!each->job || each->aside || (!each->job->overloaded && read_clock(each->effort) - each->began < LONG_RUN))
            continue;
        each->aside = add_runner(self) == 0;
        /* On Linux, each thread has its own. */
        if (each->aside)
            setpriority(PRIO_PROCESS, (id_t)each->id, getpriority(PRIO_PROCESS, 0) + ASIDE_NICENESS);
    }
}

static void join_the_ended(pool *self)
{
    for (runner **link = &self->runners; *link;) {
        runner *each = *link;
        if (each->ended && pthread_tryjoin_np(each->thread, NULL) == 0) {
            *link = each->next;
            free(each);
        } else {
            link = &each->next;
        }
    }
}

/* A job that is alone is in nobody's way. */
static void *keep_watch(void *user)
{
    pool *self = user;
    pthread_mutex_lock(&self->lock);
    while (!self->stopping) {
        join_the_ended(self);
        if (count_jobs(self) < 2) {
            pthread_cond_wait(&self->stirred, &self->lock);
            continue;
        }
        set_aside_overruns(self);
        clock_wait_until(&self->stirred, &self->lock, clock_now() + ROUND_SECONDS);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/* ---- For any thread ---- */

void pool_rouse(pool *self, pool_job *job)
{
    pthread_mutex_lock(&self->lock);
    job->roused = true;
    if (!job->queued && !job->running && !job->removed) {
        job->due = job->turn = clock_now();
        enqueue(self, job);
        call_for_thread(self);
        pthread_cond_signal(&self->stirred);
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
    clock_init_condition(&self->stirred);
    pthread_cond_init(&self->needed, NULL);
    pthread_cond_init(&self->finished, NULL);

    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    size_t wanted = threads ? threads : cores > 2 ? (size_t)cores : 2;
    int code = 0;
    for (; code == 0 && self->thread_count < wanted && self->thread_count < POOL_MAX_THREADS; self->thread_count++)
        code = add_runner(self);
    code = code ? code : pthread_create(&self->steward, NULL, keep_watch, self);
    self->has_steward = code == 0;
    if (self->has_steward)
        return self;
    pool_destroy(self);
    failure(error, TAC_ERROR_LIMIT, "can't start a thread: %s", strerror(code));
    return NULL;
}

void pool_destroy(pool *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_broadcast(&self->sooner);
    pthread_cond_broadcast(&self->needed);
    pthread_cond_signal(&self->stirred);
    pthread_mutex_unlock(&self->lock);
    if (self->has_steward)
        pthread_join(self->steward, NULL);
    for (runner *each = self->runners, *next; each; each = next) {
        next = each->next;
        pthread_join(each->thread, NULL);
        free(each);
    }
    pthread_cond_destroy(&self->stirred);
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

#include "server/worker.h"

#include "wire/failure.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define MAX_WAITING 64

struct worker {
    pthread_t thread;
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t submitted;
    task *waiting;
    bool stopping;
};

/* NULL when it is time to stop. */
static task *wait_for_task(worker *self)
{
    pthread_mutex_lock(&self->lock);
    while (!self->stopping && !self->waiting)
        pthread_cond_wait(&self->submitted, &self->lock);
    task *work = self->stopping ? NULL : self->waiting;
    if (work)
        self->waiting = work->next;
    pthread_mutex_unlock(&self->lock);
    return work;
}

static void *run(void *user)
{
    for (task *work; (work = wait_for_task(user));) {
        if (work->owners > 1)
            work->run(work);
        work->done = true;
        task_release(work);
    }
    return NULL;
}

static void free_worker(worker *self)
{
    for (task *work = self->waiting, *next; work; work = next) {
        next = work->next;
        task_release(work);
    }
    pthread_cond_destroy(&self->submitted);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

worker *worker_create(tac_error *error)
{
    worker *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->submitted, NULL);
    int code = pthread_create(&self->thread, NULL, run, self);
    if (code == 0)
        return self;
    free_worker(self);
    failure(error, TAC_ERROR_LIMIT, "can't start a thread: %s", strerror(code));
    return NULL;
}

void worker_destroy(worker *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_signal(&self->submitted);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    free_worker(self);
}

bool worker_submit(worker *self, task *work)
{
    pthread_mutex_lock(&self->lock);
    size_t count = 0;
    task **end = &self->waiting;
    for (; *end; end = &(*end)->next)
        count++;
    if (count < MAX_WAITING) {
        work->owners++;
        *end = work;
        pthread_cond_signal(&self->submitted);
    }
    pthread_mutex_unlock(&self->lock);
    return count < MAX_WAITING;
}

void task_release(task *work)
{
    if (work && --work->owners == 0)
        work->destroy(work);
}

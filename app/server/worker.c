#include "server/worker.h"

#include "wire/failure.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define MAX_WAITING 64

struct worker {
    pthread_t thread;
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t submitted, finished;
    task *waiting, *running;
    bool stopping;
};

/* NULL when it is time to stop. */
static task *wait_for_task(worker *self)
{
    pthread_mutex_lock(&self->lock);
    self->running = NULL;
    pthread_cond_broadcast(&self->finished);
    while (!self->stopping && !self->waiting)
        pthread_cond_wait(&self->submitted, &self->lock);
    task *work = self->running = self->stopping ? NULL : self->waiting;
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
    pthread_cond_destroy(&self->finished);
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
    pthread_cond_init(&self->finished, NULL);
    int code = pthread_create(&self->thread, NULL, run, self);
    if (code == 0)
        return self;
    free_worker(self);
    failure(error, TAC_ERROR_LIMIT, "can't start a thread: %s", strerror(code));
    return NULL;
}

void worker_stop(worker *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    bool running = !self->stopping;
    self->stopping = true;
    pthread_cond_signal(&self->submitted);
    pthread_mutex_unlock(&self->lock);
    if (running)
        pthread_join(self->thread, NULL);
}

void worker_destroy(worker *self)
{
    if (!self)
        return;
    worker_stop(self);
    free_worker(self);
}

/* Unless it is waiting already, or `limit` others are. */
static bool enqueue(worker *self, task *work, size_t limit)
{
    pthread_mutex_lock(&self->lock);
    size_t count = 0;
    task **end = &self->waiting;
    for (; *end && *end != work; end = &(*end)->next)
        count++;
    if (!*end && count < limit) {
        work->owners++;
        work->next = NULL;
        *end = work;
        pthread_cond_signal(&self->submitted);
    }
    pthread_mutex_unlock(&self->lock);
    return count < limit;
}

bool worker_submit(worker *self, task *work)
{
    return enqueue(self, work, MAX_WAITING);
}

void worker_remind(worker *self, task *work)
{
    enqueue(self, work, SIZE_MAX);
}

void worker_forget(worker *self, task *work)
{
    pthread_mutex_lock(&self->lock);
    for (;;) {
        task **link = &self->waiting;
        while (*link && *link != work)
            link = &(*link)->next;
        if (*link) {
            *link = work->next;
            work->owners--;
        }
        if (self->running != work)
            break;
        pthread_cond_wait(&self->finished, &self->lock);
    }
    pthread_mutex_unlock(&self->lock);
}

void task_reply_json(task *work, int status, jtext *text)
{
    jtext_newline(text);
    work->head = (reply_head){.status = status, .type = "application/json", .size = text->size};
    work->body = text->failed ? NULL : text->data;
}

void task_reply_pair(task *work, int status, jtext *text, const char *key, const char *value)
{
    jtext_open(text, '{');
    jtext_string(jtext_key(text, key), value);
    jtext_close(text, '}');
    task_reply_json(work, status, text);
}

void task_release(task *work)
{
    if (work && --work->owners == 0)
        work->destroy(work);
}

void task_abandon(task *work)
{
    if (work)
        work->abandoned = true;
    task_release(work);
}

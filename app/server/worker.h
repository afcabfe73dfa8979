/* A thread for work that is too slow for the network's thread or the room's. It runs one task at a time, in order. */
#ifndef APP_SERVER_WORKER_H
#define APP_SERVER_WORKER_H

#include "server/reply.h"
#include "tactus/core.h"

#include <stdatomic.h>

typedef struct worker worker;

/* The first member of a struct that holds what the work needs. */
typedef struct task {
    void (*run)(struct task *self);
    void (*destroy)(struct task *self);

    /* The reply, which `run` fills in. Without a body, the work ran out of memory. */
    reply_head head;
    char *body;

    struct task *next;
    atomic_int owners;
    atomic_bool done;
} task;

worker *worker_create(tac_error *error);

/* Waits for the task that is running, and drops the rest. Allowed for NULL. */
void worker_destroy(worker *self);

/* The caller still releases the task. False if too many are waiting. */
bool worker_submit(worker *self, task *work);

/* Allowed at any time, and for NULL. A task that is released before its turn isn't run. */
void task_release(task *work);

#endif

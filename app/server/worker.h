/* A thread for work that is too slow for the network's thread or the room's. It runs one task at a time, in order. */
#ifndef APP_SERVER_WORKER_H
#define APP_SERVER_WORKER_H

#include "server/reply.h"
#include "wire/jtext.h"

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
    atomic_bool abandoned; /* nobody wants the reply any more: long work may stop */
} task;

worker *worker_create(tac_error *error);

/* Waits for the task that is running, and runs no other. Allowed for NULL. */
void worker_stop(worker *self);

/* Stops it, and drops the tasks that are waiting. Allowed for NULL. */
void worker_destroy(worker *self);

/* The caller still releases the task. False if too many are waiting. */
bool worker_submit(worker *self, task *work);

/* For a task with no reply, which outlives the worker: it will start after this call, however many are waiting. */
void worker_remind(worker *self, task *work);

/* For a reminded task that is to be destroyed first: it won't start again, and this waits if it is running. */
void worker_forget(worker *self, task *work);

/* Ends the text with a newline, and makes it the reply. The task must keep it. */
void task_reply_json(task *work, int status, jtext *text);

/* The same for an object of one key, which it writes. */
void task_reply_pair(task *work, int status, jtext *text, const char *key, const char *value);

/* Allowed at any time, and for NULL. A task that is released before its turn isn't run. */
void task_release(task *work);

/* The same, and marks it abandoned. */
void task_abandon(task *work);

#endif

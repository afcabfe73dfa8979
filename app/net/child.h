/* Another program, with pipes to and from it. No shell reads its arguments.
 *
 *     child server;
 *     child_start(&server, &(child_def){.arguments = (const char *[]){"node", "tools.mjs", NULL}}, &error);
 *     child_write(&server, line, size, deadline, cancel);
 *     poll(&(struct pollfd){server.output, POLLIN}, 1, 20);
 *     child_stop(&server, 0.5);
 *
 * It gets none of our descriptors, and of our environment only what programs need to run, so no key reaches it.
 */
#ifndef APP_NET_CHILD_H
#define APP_NET_CHILD_H

#include "net/cancel.h"
#include "tactus/core.h"

#include <sys/types.h>

typedef struct child_def {
    const char *const *arguments;   /* ended by NULL. The first is the program, which is looked for on the PATH */
    const char *const *environment; /* more of it, as "NAME=value", ended by NULL; may be NULL */
    const char *folder;             /* where it runs; NULL for ours */
} child_def;

typedef struct child {
    pid_t pid;                 /* 0 when there is none */
    int input, output, errors; /* our ends of its standard streams, none of which blocks */
} child;

bool child_start(child *self, const child_def *def, tac_error *error);

/* False if it has closed its input, at `deadline` on wire/clock.h, or on `cancel`, which may be NULL. */
bool child_write(child *self, const void *data, size_t size, double deadline, const atomic_bool *cancel);

/* Closes its input, and after `patience` seconds ends it, with whatever it has started. Returns its exit code, or -1 if
 * a signal ended it or there is none. */
int child_stop(child *self, double patience);

typedef struct child_job {
    const char *input; /* text; may be NULL */
    size_t max_output;
    double seconds;
    const atomic_bool *cancel; /* may be NULL */
} child_job;

/* Runs it to its end, and returns what it wrote, with a NUL after it, for the caller to free. NULL unless it exits with
 * 0, and the error then has the start of what it complained of. */
char *child_run(const child_def *def, const child_job *job, size_t *size, tac_error *error);

#endif

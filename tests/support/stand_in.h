/* An HTTP server on loopback, for C tests that need an endpoint. It answers one request at a time, on its own thread.
 */
#ifndef TESTS_SUPPORT_STAND_IN_H
#define TESTS_SUPPORT_STAND_IN_H

#include <jansson.h>
#include <pthread.h>

typedef struct stand_in_reply {
    int status;       /* zero never answers, and waits for the client to hang up */
    const char *type; /* by default JSON */
    const void *body;
    size_t size; /* zero for text */
} stand_in_reply;

typedef struct stand_in {
    /* `body` is NULL unless it is JSON. */
    stand_in_reply (*answer)(void *user, const char *head, const json_t *body);
    void *user;

    char url[64];     /* that ends in /v1 */
    const char *body; /* the request's bytes, during `answer` */
    size_t body_size;
    int listening;
    pthread_t thread;
} stand_in;

/* Set the first two fields before. */
void stand_in_start(stand_in *self);
void stand_in_stop(stand_in *self);

#endif

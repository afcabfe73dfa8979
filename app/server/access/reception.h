/* What all requests share: the limits on their rates and number, the workers that run calls, and counts for metrics. */
#ifndef APP_SERVER_ACCESS_RECEPTION_H
#define APP_SERVER_ACCESS_RECEPTION_H

#include "server/access/pairing.h"
#include "server/access/throttle.h"
#include "server/routes.h"

typedef struct reception reception;

reception *reception_create(tac_error *error);

/* Waits for the calls that are running, and runs no more. Both are allowed for NULL. */
void reception_stop(reception *self);

/* After the last connection has closed, and the last worker that was given a call has been destroyed. */
void reception_destroy(reception *self);

/* For the network's thread. */

typedef struct admission {
    int ticket;      /* zero if it is refused */
    int wait;        /* then, in seconds */
    const char *why; /* likewise */
} admission;

admission reception_admit(reception *self, const request *asked);

/* For when the request ends. `ticket` and `status` are zero if it got none. */
void reception_see_off(reception *self, int ticket, int status);

/* The least busy of the lane. Take one from `*load` when the work is over. */
worker *reception_choose_worker(reception *self, route_lane lane, atomic_int **load);

/* For any thread. */

worker *reception_get_spiller(reception *self);
throttle *reception_get_throttle(reception *self);
pairings *reception_get_pairings(reception *self);

void reception_count_failed_login(reception *self);

/* Since the server started. */
typedef struct reception_counts {
    uint64_t replies[5]; /* 1xx to 5xx */
    uint64_t failed_logins;
    uint64_t limited; /* replies of 429 */
} reception_counts;

reception_counts reception_get_counts(const reception *self);

#endif

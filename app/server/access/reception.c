#include "server/access/reception.h"

#include "wire/failure.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAX_WIDTH 4
#define MAX_VISITS 1024 /* more than the server has connections */
#define MAX_AT_ONCE 100 /* of one account or address */
#define MAX_UPLOADS 2   /* likewise */

/* Each password takes 64 MiB while it is hashed. */
static const size_t lane_widths[LANE_COUNT] = {[LANE_QUICK] = 1, [LANE_SLOW] = MAX_WIDTH, [LANE_PASSWORD] = 2};

static const throttle_pace paces[RATE_COUNT] = {
    [RATE_USUAL] = {600, 50},  [RATE_WRITE] = {60, 1},    [RATE_UPLOAD] = {20, 1 / 6.0},
    [RATE_COSTLY] = {10, 0.1}, [RATE_SECRET] = {40, 0.5},
};

struct reception {
    worker *lanes[LANE_COUNT][MAX_WIDTH], *spiller;
    atomic_int loads[LANE_COUNT][MAX_WIDTH];
    throttle *limits;
    pairings codes;
    _Atomic uint64_t replies[5], failed_logins, limited;

    /* The requests in progress. A ticket is one more than the index. */
    struct {
        uint64_t asker; /* zero for none */
        bool uploads;
    } visits[MAX_VISITS];
};

reception *reception_create(tac_error *error)
{
    reception *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&self->codes.lock, NULL);
    bool ok = secrets_start(error) &&
              ((self->limits = throttle_create()) != NULL || failure(error, TAC_ERROR_MEMORY, "out of memory")) &&
              (self->spiller = worker_create(error)) != NULL;
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        for (size_t i = 0; ok && i < lane_widths[lane]; i++)
            ok = (self->lanes[lane][i] = worker_create(error)) != NULL;
    if (ok)
        return self;
    reception_destroy(self);
    return NULL;
}

void reception_stop(reception *self)
{
    for (size_t lane = 0; self && lane < LANE_COUNT; lane++)
        for (size_t i = 0; i < lane_widths[lane]; i++)
            worker_stop(self->lanes[lane][i]);
}

/* A call that is dropped leaves its file to the spiller, which therefore goes last. */
void reception_destroy(reception *self)
{
    if (!self)
        return;
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        for (size_t i = 0; i < lane_widths[lane]; i++)
            worker_destroy(self->lanes[lane][i]);
    worker_destroy(self->spiller);
    throttle_destroy(self->limits);
    pthread_mutex_destroy(&self->codes.lock);
    free(self);
}

/* Guesses are counted by address too, so that holding many guests' sessions buys no more of them. */
static uint64_t find_asker(const reception *self, const request *asked)
{
    bool by_address = asked->who.user.role == ROLE_STRANGER || asked->way->rate == RATE_SECRET;
    return by_address ? throttle_key(self->limits, "at %s", asked->peer)
                      : throttle_key(self->limits, "user %" PRId64, asked->who.user.id);
}

admission reception_admit(reception *self, const request *asked)
{
    route_rate rate = asked->way->rate;
    uint64_t asker = find_asker(self, asked);
    int ticket = 0, count = 0, uploads = 0;
    for (int i = 0; i < MAX_VISITS; i++) {
        ticket = self->visits[i].asker ? ticket : i + 1;
        count += self->visits[i].asker == asker;
        uploads += self->visits[i].asker == asker && self->visits[i].uploads;
    }
    bool unlimited = asked->who.alone && rate != RATE_SECRET;
    if (!ticket || (!unlimited && count >= MAX_AT_ONCE))
        return (admission){0, 1, "You have too many requests in progress."};
    if (!unlimited && rate == RATE_UPLOAD && uploads >= MAX_UPLOADS)
        return (admission){0, 5, "You are sending other files."};
    int wait = unlimited ? 0 : throttle_spend(self->limits, asker + rate, paces[rate]);
    if (wait > 0)
        return (admission){0, wait, "That is too many requests of this kind."};
    self->visits[ticket - 1].asker = asker;
    self->visits[ticket - 1].uploads = rate == RATE_UPLOAD;
    return (admission){.ticket = ticket};
}

void reception_see_off(reception *self, int ticket, int status)
{
    if (ticket)
        self->visits[ticket - 1].asker = 0;
    if (status >= 100 && status < 600)
        self->replies[status / 100 - 1]++;
    self->limited += status == 429;
}

worker *reception_choose_worker(reception *self, route_lane lane, atomic_int **load)
{
    size_t least = 0;
    for (size_t i = 1; i < lane_widths[lane]; i++)
        if (self->loads[lane][i] < self->loads[lane][least])
            least = i;
    *load = &self->loads[lane][least];
    ++**load;
    return self->lanes[lane][least];
}

worker *reception_get_spiller(reception *self)
{
    return self->spiller;
}

throttle *reception_get_throttle(reception *self)
{
    return self->limits;
}

pairings *reception_get_pairings(reception *self)
{
    return &self->codes;
}

void reception_count_failed_login(reception *self)
{
    self->failed_logins++;
}

reception_counts reception_get_counts(const reception *self)
{
    reception_counts counts = {.failed_logins = self->failed_logins, .limited = self->limited};
    for (size_t i = 0; i < 5; i++)
        counts.replies[i] = self->replies[i];
    return counts;
}

/* What all rooms and sockets have done since the server started. Any thread adds to it. All zeros is empty. */
#ifndef APP_SERVER_LOBBY_TALLY_H
#define APP_SERVER_LOBBY_TALLY_H

#include "server/lobby/lobby.h"

#include <stdatomic.h>

typedef struct room_tally {
    atomic_uint_fast64_t tick_counts[TICK_BUCKETS], tick_nanoseconds, late_ticks, bytes_sent, frames_skipped;
} room_tally;

static inline void tally_tick(room_tally *self, double seconds, bool late)
{
    size_t bucket = 0;
    while (bucket < TICK_BUCKETS - 1 && seconds > tick_bounds[bucket])
        bucket++;
    self->tick_counts[bucket]++;
    self->tick_nanoseconds += (uint64_t)(seconds * 1e9);
    self->late_ticks += late;
}

#endif

/* Packs a room's frames for its clients, each from the last that it was sent. Clients who were sent the same frames
 * share the work. It is for one thread, and a zeroed one is ready.
 *
 *     if (!packer_has(&room, tick))
 *         frame_record_state(packer_record(&room, tick), world, &room.bodies);
 *     packer_write(&room, &client.baseline, &message, seq, &events);
 */
#ifndef APP_WIRE_PACKED_PACKER_H
#define APP_WIRE_PACKED_PACKER_H

#include "tactus/player.h"
#include "wire/packed/changes.h"

/* One for each client, and the next. */
#define PACKER_SLOTS (TAC_MAX_PLAYERS + 1)

typedef struct taped_tick {
    tape values;
    uint64_t tick;
    size_t holders; /* baselines */
} taped_tick;

/* A frame as some clients have it. */
typedef struct baseline {
    decoded state;
    taped_tick *frame;
    uint64_t lineage[4]; /* the numbers of its recording and of the three sent before, which decide all the rest */
    jtext bits;          /* that led to it */
    size_t holders;      /* clients */
} baseline;

typedef struct packer {
    taped_tick *newest;
    uint64_t recordings;
    taped_tick *frames[PACKER_SLOTS + 1];
    baseline baselines[PACKER_SLOTS];
    roster bodies; /* for whoever writes a world to it */
    jtext rests;
    jtext spoilt; /* stands in for a tape if memory runs out */
} packer;

void packer_free(packer *self);

bool packer_has(const packer *self, uint64_t tick);

/* Write one object to it. */
jtext *packer_record(packer *self, uint64_t tick);

/* Appends the newest recording as a message. `*held` is the client's, and NULL at first. `seq` is negative before their
 * first input, and `events` is JSON objects with commas between. If memory runs out, `message` fails. */
void packer_write(packer *self, baseline **held, jtext *message, int64_t seq, const jtext *events);

/* For a client who has gone, or who is to start afresh. */
void packer_release(baseline **held);

#endif

/* Where each moving body is on a room's tapes, and when it last moved, so that one at rest costs a frame nothing.
 *
 * Tapes are reused. One that still has an earlier frame's bodies gets only those that have moved since, each in its
 * place, and the changes between two such tapes pass over the rest. A zeroed one is ready.
 *
 *     roster_note(&bodies, world);    after every tick
 *     roster_write(&bodies, &recorded, world, write_body);
 */
#ifndef APP_WIRE_PACKED_ROSTER_H
#define APP_WIRE_PACKED_ROSTER_H

#include "tactus/tactus.h"
#include "wire/packed/tape.h"

typedef struct roster {
    uint64_t layout; /* rises whenever the bodies get new places */
    bool is_laid;    /* those places hold */
    uint64_t tick;   /* that was last noted */
    size_t count;
    jtext entries; /* one for each body, and one for their end */
    jtext moves;   /* a uint64_t for each body: the last tick in which it may have changed */
} roster;

/* Children that two tapes both have, in the same place. */
typedef struct tape_run {
    uint32_t start, end; /* in bytes */
    uint32_t count;
} tape_run;

/* Writes a key and a value, or nothing for a body that frames leave out. */
typedef void body_writer(jtext *text, const tac_world *world, tac_body body);

void roster_free(roster *self);

/* Calling it again for a tick does nothing. After a tick that is missed, every body is written. */
void roster_note(roster *self, const tac_world *world);

/* Writes the bodies into an open object on a tape. */
void roster_write(roster *self, tape *onto, const tac_world *world, body_writer *write);

/* Appends a tape_run for each stretch of bodies that haven't moved between two tapes. */
void roster_find_rests(const roster *self, const tape *from, const tape *to, jtext *runs);

#endif

/* A request's body that is too large for memory. It is written to a hidden file in a folder as it comes, off the
 * network's thread, which stops reading while the disk is behind. The call's handler runs once the file is whole and
 * synced, and keeps it by renaming it; otherwise it is deleted. A full disk is answered with 507. */
#ifndef APP_SERVER_SPILL_H
#define APP_SERVER_SPILL_H

#include "server/worker.h"

/* A file's name starts with this. One that is there at start-up was left by a crash. */
#define SPILL_PREFIX ".incoming-"

typedef struct spill spill;

const char *spill_get_path(const spill *self);

/* The rest are for the network's thread. */

/* NULL if memory runs out. */
spill *spill_create(const char *folder, size_t size, worker *writer);

/* For any thread, and allowed for NULL. */
void spill_release(spill *self);

/* Takes the next piece, and never waits. */
void spill_receive(spill *self, const void *piece, size_t size);

/* Whether to stop reading for now. */
bool spill_is_behind(spill *self);

/* Whether the file is whole and synced, or has failed: then the second says why. */
bool spill_is_over(const spill *self);
bool spill_check(const spill *self, tac_error *error);

#endif

/* A request's body that is too large for memory. It is written to a hidden file in a folder as it comes, off the
 * network's thread, which stops reading while the disk is behind. The call's handler runs once the file is whole and
 * synced, and keeps it by renaming it; otherwise it is deleted. A full disk is answered with 507. */
#ifndef APP_SERVER_SPILL_H
#define APP_SERVER_SPILL_H

#include "tactus/core.h"

/* A file's name starts with this. One that is there at start-up was left by a crash. */
#define SPILL_PREFIX ".incoming-"

typedef struct spill spill;

const char *spill_get_path(const spill *self);

#endif

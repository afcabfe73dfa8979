/* The room's recent past, written out for download. */
#ifndef APP_SERVER_DOWNLOAD_H
#define APP_SERVER_DOWNLOAD_H

#include "server/room.h"
#include "server/worker.h"

/* NULL if memory runs out. */
task *download_create(room *recorded);

#endif

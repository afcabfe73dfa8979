/* What the routes serve. */
#ifndef APP_SERVER_SITE_H
#define APP_SERVER_SITE_H

#include "server/assets.h"
#include "server/guard.h"
#include "server/room.h"
#include "server/worker.h"

typedef struct site {
    guard guard;
    struct gatehouse *gate;
    struct reception *reception;
    struct lobby *rooms;
    estate *shared;
    const char *web_folder;
    struct erasure *erasure;
    store *saved;
    struct toolbox *tools;
    struct videos *videos;
    worker *writer, *loader; /* for what rooms write, and for models: neither holds up the other */
    struct mind_desk *desk;
    atomic_int parcel_count, call_count; /* of files, and of requests to the desk, that hold memory */
} site;

#endif

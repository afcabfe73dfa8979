/* A model that a client sends, which becomes a prop in the room. */
#ifndef APP_SERVER_UPLOAD_H
#define APP_SERVER_UPLOAD_H

#include "server/assets.h"
#include "server/parcel.h"
#include "server/room.h"

typedef struct upload_def {
    room *room;
    assets *models;
    tac_vec3 at; /* where the middle of the model's underside goes */
} upload_def;

/* A parcel. NULL if memory runs out. */
task *upload_create(const parcel_def *sent, const upload_def *def);

#endif

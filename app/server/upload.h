/* A model that a client sends, from its first byte until it is a prop in the room. */
#ifndef APP_SERVER_UPLOAD_H
#define APP_SERVER_UPLOAD_H

#include "server/assets.h"
#include "server/room.h"
#include "server/worker.h"

#define UPLOAD_MAX_MIB 64
#define UPLOAD_NAME_SIZE 256

typedef struct upload_def {
    room *room;
    assets *models;
    atomic_int *count; /* of the uploads that hold memory; this one is in it while it lives */
    char file_name[UPLOAD_NAME_SIZE];
    tac_vec3 at; /* where the middle of the model's underside goes */
    size_t size;
} upload_def;

/* NULL if memory runs out. */
task *upload_create(const upload_def *def);

/* Takes the next piece of the file. True once it has them all, and the task can be run. */
bool upload_receive(task *work, const void *piece, size_t size);

#endif

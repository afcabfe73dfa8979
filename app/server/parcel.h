/* A file that a client sends, from its first byte until a worker has answered it in JSON. */
#ifndef APP_SERVER_PARCEL_H
#define APP_SERVER_PARCEL_H

#include "server/worker.h"
#include "wire/jtext.h"

#define PARCEL_MAX_MIB 64
#define PARCEL_MAX_COUNT 4 /* of large ones in memory at once */
#define PARCEL_NAME_SIZE 256

typedef struct parcel_def {
    atomic_int *count; /* of the parcels that hold memory; this one is in it while it lives */
    char file_name[PARCEL_NAME_SIZE];
    size_t size;
} parcel_def;

/* The first member of a struct that holds what else the work needs. */
typedef struct parcel {
    task work;
    parcel_def def;
    char *file;
    size_t received;
    jtext warnings;
    size_t warning_count;
    jtext answer;
} parcel;

/* `size` is that struct's, whose other members start as zeros. NULL if memory runs out. */
void *parcel_create(const parcel_def *def, size_t size, void (*run)(task *work));

/* The task's `destroy`, for one that replaces it to end with. */
void parcel_destroy(task *work);

/* Takes the next piece of the file. True once it has them all, and the task can be run. */
bool parcel_receive(task *work, const void *piece, size_t size);

/* A tac_warning_fn whose `user` is the parcel. */
void parcel_warn(void *user, const char *message);

/* For reading the file, which may name no other. */
tac_load_options parcel_get_options(parcel *self);

/* A file's name without its folder and extension, cut between characters. `fallback` if nothing is left. */
void file_name_get_stem(const char *path, const char *fallback, char *stem, size_t capacity);

/* Adds the warnings to the object that is open in `answer`, closes it, and makes it the reply. */
void parcel_reply(parcel *self, int status);

#endif

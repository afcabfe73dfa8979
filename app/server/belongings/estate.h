/* What all of a server's rooms share: the scene, everybody's avatars, and the worker that loads avatars and places.
 *
 *     estate *shared = estate_create(&def, &error);
 *     keeper *places = keeper_open(shared, owner, &first, &error);    for each room
 */
#ifndef APP_SERVER_BELONGINGS_ESTATE_H
#define APP_SERVER_BELONGINGS_ESTATE_H

#include "server/wardrobe.h"
#include "store/store.h"
#include "tactus/room.h"

typedef struct estate estate;
struct lobby;

/* Its pointers are kept. */
typedef struct estate_def {
    const tac_scene *scene;
    const char *scene_path;
    const tac_room *scan; /* if the command line names one: then `scene` gives only its players and characters */
    store *saved;
    const char *data_folder; /* may be NULL */
    const char *store;       /* that the scene was loaded with, which is user 1's; may be NULL */
    size_t model_memory;     /* the most bytes of added models in one room */
    size_t avatar_space;     /* the most bytes of one person's added avatars */
} estate_def;

estate *estate_create(const estate_def *def, tac_error *error);

/* Ends the worker, which visits rooms, so call it before they are stopped. Both allow NULL. */
void estate_stop(estate *self);

/* After every room and keeper. */
void estate_destroy(estate *self);

const estate_def *estate_get_def(const estate *self);
wardrobe *estate_get_wardrobe(const estate *self);
worker *estate_get_worker(const estate *self);
struct assets *estate_get_models(const estate *self);
const char *estate_get_scene_name(const estate *self);

/* The rooms, through which one passes its edits on to the others. They must last until estate_stop. NULL until set. */
void estate_set_lobby(estate *self, struct lobby *rooms);
struct lobby *estate_get_lobby(const estate *self);

#endif

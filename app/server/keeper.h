/* The places that the server knows: the command line's scene, the stage, and those in the store.
 *
 * Its work is the wardrobe's worker's, which can load a scene's avatars, and does one thing at a time.
 */
#ifndef APP_SERVER_KEEPER_H
#define APP_SERVER_KEEPER_H

#include "server/belongings/estate.h"
#include "server/place.h"

typedef struct keeper keeper;
struct room;

/* Its pointers are kept. */
typedef struct keeper_def {
    const tac_scene *scene;
    const char *scene_path;
    const tac_room *scan; /* if the command line names one: then `scene` gives only its players and characters */
    store *saved;
    struct assets *models;
    wardrobe *avatars;
    worker *runner;
    store_user owner;
    estate *shared;
} keeper_def;

keeper *keeper_create(const keeper_def *def, tac_error *error);

/* For a room of this owner's, with the place that it starts in. It waits for files and for the estate's worker. */
keeper *keeper_open(estate *shared, store_user owner, place **first, tac_error *error);

/* After keeper_finish, and after its room. Allowed for NULL. */
void keeper_destroy(keeper *self);

struct assets *keeper_get_models(const keeper *self);

/* The scene. Call it before the worker has any task. */
place *keeper_prepare_first(keeper *self, tac_error *error);

/* Call it before the first order or task. */
void keeper_attach(keeper *self, struct room *served);

/* What a member asks for. */
typedef struct order {
    enum {
        ORDER_OPEN,
        ORDER_END_LIVE,
        ORDER_SAVE
    } kind;
    uint64_t ticket;            /* of the member, who is told of a failure */
    char text[PLACE_NAME_SIZE]; /* a place's id, or a name to save under. An empty name is chosen */
} order;

/* For any thread. False if too many are waiting. */
bool keeper_order(keeper *self, const order *given);

/* For the room's thread. They are saved soon, and passed on to the owner's other rooms that show this row. */
void keeper_keep_edits(keeper *self, int64_t row, const char *edits);

/* Waits until none is left, so that stopping loses no scene that was being saved. Allowed for NULL. */
void keeper_finish(keeper *self);

#endif

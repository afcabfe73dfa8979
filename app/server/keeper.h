/* The places that one room can show: the command line's scene, the stage, and its owner's in the store.
 *
 * Its work is the estate's worker's, which can load a scene's avatars, and does one thing at a time.
 */
#ifndef APP_SERVER_KEEPER_H
#define APP_SERVER_KEEPER_H

#include "server/belongings/estate.h"
#include "server/place.h"

typedef struct keeper keeper;
struct room;

/* For a room of this owner's, with the place that it starts in. It waits for files. */
keeper *keeper_open(estate *shared, store_user owner, place **first, tac_error *error);

/* After keeper_finish, and after its room. Allowed for NULL. */
void keeper_destroy(keeper *self);

struct assets *keeper_get_models(const keeper *self);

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

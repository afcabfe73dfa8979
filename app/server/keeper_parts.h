/* What the keeper's files and the places' routes share. The functions are for its worker's thread. */
#ifndef APP_SERVER_KEEPER_PARTS_H
#define APP_SERVER_KEEPER_PARTS_H

#include "server/assets.h"
#include "server/room.h"
#include "store/places.h"

#include <pthread.h>

#define MAX_ORDERS 64
#define STAGE_NAME "Stage"
#define KEPT_FOR_NOW "is kept only until the server stops, since the data folder can't be used"

/* One person's part of the store. */
typedef struct depot {
    store *saved;
    store_user owner;
} depot;

struct keeper {
    task chores;
    estate *shared;
    const tac_scene *scene;
    wardrobe *avatars;
    depot kept;
    assets *models;
    room *served;
    _Atomic int64_t edited_row; /* whose edits the owner's other rooms have yet to get; zero for none */
    tac_buffer followed;        /* the room's thread's: edits that came from another room, and so aren't to go back */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t finished;
    order orders[MAX_ORDERS + TAC_MAX_PLAYERS]; /* the first is under way */
    size_t order_count;
};

/* What a worker may know of the room's present place. */
typedef struct whereabouts {
    char id[PLACE_ID_SIZE];
    int64_t row;
    uint64_t live;
} whereabouts;

whereabouts keeper_look(keeper *self);

/* What is amiss but doesn't stop it goes to the member with this ticket, if any. NULL on failure. */
place *keeper_prepare(keeper *self, const char *id, uint64_t ticket, tac_error *error);

/* Takes over `next`, which may be NULL after a failure. */
bool keeper_enter(keeper *self, place *next, tac_error *error);

/* Prints it too. */
void keeper_warn(keeper *self, uint64_t ticket, const char *message);

/* For a place that can be opened, but not given a row, as on a full disk. */
void keeper_warn_of_edits(keeper *self, const tac_error *cause);

/* keeper_edits.c */
void keeper_spread_edits(keeper *self);

/* The keys of a list's entry. */
void place_write_row(jtext *text, const kept_place *row);

/* `stem` and the lowest number that no other of this kind has. With `bare`, the first has no number. */
bool depot_choose_name(depot kept, kept_kind kind, const char *stem, bool bare, char name[PLACE_NAME_SIZE],
                       tac_error *error);

#endif

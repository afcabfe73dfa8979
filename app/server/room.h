/* A room: one world on a thread of its own, which ticks by the clock while anybody is in it.
 *
 * Unless a comment says otherwise, these are for the network's thread. None waits for a tick: each leaves a request for
 * the next one.
 */
#ifndef APP_SERVER_ROOM_H
#define APP_SERVER_ROOM_H

#include "server/cast.h"
#include "server/intercom.h"
#include "server/keeper.h"

typedef struct room room;
struct toolbox;

typedef struct room_def {
    const char *name;         /* kept */
    const tac_scene *scene;   /* kept */
    wardrobe *avatars;        /* kept */
    void (*wake)(void *user); /* called on the room's thread when members have messages waiting */
    void *user;
    store *saved;            /* kept */
    keeper *keeper;          /* kept */
    place *first;            /* taken over, even if the room can't be made */
    const char *data_folder; /* kept; NULL if reports can't be saved */
    struct toolbox *tools;   /* kept */
} room_def;

room *room_create(const room_def *def, tac_error *error);

/* Ends the thread, after which `wake` isn't called. Members may still leave. */
void room_stop(room *self);
void room_destroy(room *self);

/* Takes the first free seat: one of the scene's players, or else a guest. NULL if the room is full. Their intercom
 * lasts as long as they do. */
member *room_join(room *self, intercom **wired, tac_error *error);

/* The caller must not use the member again. */
void room_leave(room *self, member *who);

/* These tell the member if they fail. The first takes over the command's owner. */
void room_submit(room *self, member *who, owned_command command);
void room_choose(room *self, member *who, avatar_choice choice);
void room_reset(room *self, member *who);
void room_note_display(room *self, member *who, const display_news *news);
void room_talk(room *self, member *who, const member_talk *talk);

/* For any thread. The keeper does these, and tells the member how they went. An empty `id` ends the member's live
 * scan, and a `name` that is empty or NULL is chosen. */
void room_open(room *self, member *who, const char *id);
void room_save_scene(room *self, member *who, const char *name);

/* For any thread. Calls `found` for each other member who is to hear `from`: nobody if they are muted, and none who
 * ignores them. A lock is held meanwhile, so it must be quick. */
void room_each_hearer(room *self, const member *from, void (*found)(member *hearer, void *user), void *user);

/* Runs on the room's thread between ticks, so it must be quick. Returns whether it changed the world. */
typedef bool room_visitor(tac_world *world, void *user);

/* For a worker's thread, which must end before the room is stopped. Waits until `visitor` has run. */
void room_visit(room *self, room_visitor *visitor, void *user);

/* The rest are for a visitor. */

cast *room_get_cast(room *self);
const place *room_get_place(const room *self);

/* By their player's name, or if that is NULL by their ticket. NULL if they aren't there. */
member *room_find_member(room *self, uint64_t ticket, const char *player);

/* Everybody goes to `*swapped`, which is then the place that the caller destroys: the last one, or itself. */
bool room_change_place(room *self, place **swapped, tac_error *error);

/* The same for another account of the present place. It changes only what a reset goes back to. */
void room_adopt_place(room *self, place **swapped);

/* Does nothing unless the present place has this row. */
void room_rename_place(room *self, int64_t row, const char *name);

#endif

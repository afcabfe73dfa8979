/* What the lobby's files share with each other, with the sockets and with the server. lobby.c has the rooms' list and
 * who may come, venues.c builds rooms and puts them away, lobby_life.c starts and stops it all, and room_routes.c
 * changes the list. */
#ifndef APP_SERVER_LOBBY_LOBBY_PARTS_H
#define APP_SERVER_LOBBY_LOBBY_PARTS_H

#include "server/lobby/lobby.h"
#include "server/site.h"
#include "store/rooms.h"

#include <pthread.h>

/* Its pointers are kept. */
typedef struct lobby_def {
    site *served; /* with its store, gatehouse, estate and tools */
    size_t threads;
    double idle_seconds; /* after which a room that nobody holds is put away */
    /* From any thread: there are messages to send, a room is ready, or the revision has gone up. */
    void (*wake)(void *user);
    void *user;
} lobby_def;

typedef struct marking {
    store_user whom;
    unsigned marks;
} marking;

typedef struct lobby_room {
    venue hall; /* first, so that a hold leads back here */
    lobby *parent;
    struct lobby_room *next;
    char title[ROOM_TITLE_SIZE];
    bool open;
    marking *markings;
    size_t marking_count;

    enum {
        VENUE_AWAY,
        VENUE_BUSY, /* being built or put away */
        VENUE_RUNNING
    } state;
    size_t holds;
    double last_held;
    char place[PLACE_ID_SIZE]; /* that it showed when it was put away; the busy thread's */
    bool hidden;               /* it is being deleted, so nobody finds it */
    bool deleted;              /* it is freed once it is away */
} lobby_room;

struct lobby {
    task chores; /* puts rooms away */
    lobby_def def;
    room_services services;
    room_tally tally;
    worker *builder;
    atomic_uint revision;    /* goes up whenever somebody's admission may have changed */
    pthread_mutex_t editing; /* held from checking a change to the list until the store has it too */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t settled;
    lobby_room *first;
    bool stopping;
};

/* MAIN_ROOM is running when it returns. */
lobby *lobby_create(const lobby_def *def, tac_error *error);

/* Stopping takes these steps, in this order, and each allows NULL. */
void lobby_close_doors(lobby *self); /* lobby_hold fails from now on. Then stop the routes' workers */
void lobby_finish(lobby *self);      /* waits for what rooms have been asked to do. Then stop the estate's worker */
void lobby_stop(lobby *self);        /* ends their ticks. Then close the sockets */
void lobby_clear(lobby *self);       /* destroys them. Then destroy the estate, whose tasks may still hold them */
void lobby_destroy(lobby *self);

/* Call it about once a second. It doesn't wait. */
void lobby_tidy(lobby *self);

/* Fills in all but the caller, who must be there already. */
void lobby_admit(lobby *self, const char *id, occupant *person);

/* Clears some of a person's marks and sets others. It acts at once, and is written soon. */
bool lobby_mark(lobby *self, const char *id, store_user whom, unsigned cleared, unsigned set, tac_error *error);

/* These wait, as lobby_hold does. The first adds a room or changes one, and needs `editing` to be held. */
bool lobby_put(lobby *self, const kept_room *row, tac_error *error);
bool lobby_remove(lobby *self, const char *id, tac_error *error);

/* These need the lock. The first leaves out hidden rooms. */
lobby_room *lobby_find(lobby *self, const char *id);
room_standing lobby_rank(const lobby_room *where, const caller *who);
bool lobby_owner_is_gone(const lobby_room *where);

/* Makes every socket's admission be checked again. */
void lobby_announce(lobby *self);

bool lobby_fail_to_find(tac_error *error);
void lobby_free_room(lobby_room *freed);
bool lobby_load(lobby *self, tac_error *error);

/* venues.c, for lobby_life.c. */
void lobby_do_chore(task *work);
void venue_finish(lobby_room *finished);
void venue_demolish(venue *hall);

#endif

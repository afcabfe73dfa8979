/* A server's rooms, and what each has noted about people. The lobby keeps a copy of all of it in memory. */
#ifndef APP_STORE_ROOMS_H
#define APP_STORE_ROOMS_H

#include "store/store.h"

/* The bits are stored. */
typedef enum room_mark {
    MARK_ADMITTED = 1,
    MARK_MUTED = 2,
    MARK_KEPT_OUT = 4,
    MARK_ALL = 7,
} room_mark;

typedef struct kept_room {
    const char *id, *title;
    store_user owner;
    bool open; /* to every member */
} kept_room;

/* Each returns false if memory runs out. */
typedef struct rooms_reader {
    bool (*found)(void *user, const kept_room *row);
    bool (*marked)(void *user, const char *id, store_user whom, unsigned marks);
    void *user;
} rooms_reader;

/* These three wait for the file. The first gives the rooms, oldest first, and then their marks. */
bool store_list_rooms(store *self, const rooms_reader *reader, tac_error *error);
bool store_put_room(store *self, const kept_room *row, tac_error *error);

/* Its invitations go too, and its guests' accounts expire. */
bool store_remove_room(store *self, const char *id, tac_error *error);

/* It is written soon, unless the room or the account has gone by then. */
void store_set_marks(store *self, const char *id, store_user whom, unsigned marks);

#endif

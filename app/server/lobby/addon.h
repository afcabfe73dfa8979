/* An add-on: a feature that each room has one of, such as the whiteboard. addons.c lists them.
 *
 *     static const addon_message messages[] = {{"board", "clear", STANDING_HOST}, {0}};
 *     const addon board_addon = {messages, .create = create, .destroy = destroy, .message = take_message};
 */
#ifndef APP_SERVER_LOBBY_ADDON_H
#define APP_SERVER_LOBBY_ADDON_H

#include "server/lobby/standing.h"
#include "server/member.h"
#include "server/place.h"
#include "store/store.h"

struct room;
struct site;

/* What its pointers point at outlives the add-on. */
typedef struct addon_def {
    struct room *room;
    const char *id;
    store_user owner;
    store *saved;
    struct site *served; /* for what all rooms share */
} addon_def;

typedef struct addon_sender {
    member *who;
    store_user user;
    room_standing rank;
    bool muted;
} addon_sender;

/* A message that isn't listed is refused. Each client may send 40 of add-ons' at once, and then 10 a second. */
typedef struct addon_message {
    const char *type;
    const char *verb; /* its "do"; NULL if it has none */
    room_standing least;
} addon_message;

/* All but `create` and `destroy` may be NULL. */
typedef struct addon {
    const addon_message *messages; /* until one without a type */

    /* On a worker, while the room doesn't tick, so they may wait. Nobody gets a `farewell` when the server stops. */
    void *(*create)(const addon_def *def, tac_error *error);
    void (*destroy)(void *self);

    /* The rest are on the room's thread. This one comes before the tick's frames are written. */
    void (*after_tick)(void *self, tac_world *world, const place *present);

    /* After their `welcome` and `place`. The member lasts until their farewell. */
    void (*welcome)(void *self, member *who);
    void (*farewell)(void *self, member *who);

    /* Its envelope and its sender's standing have been checked. It may come before their `welcome` here. */
    void (*message)(void *self, tac_world *world, const addon_sender *from, const json_t *message);
} addon;

#define MAX_ADDONS 4

/* Until a NULL. */
extern const addon *const room_addons[MAX_ADDONS + 1];

#endif

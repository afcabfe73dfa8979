/* What socket.c, which has a socket's life, shares with socket_messages.c, which acts on what it sends. */
#ifndef APP_SERVER_SOCKET_PARTS_H
#define APP_SERVER_SOCKET_PARTS_H

#include "server/allowance.h"
#include "server/lobby/lobby_parts.h"
#include "server/lobby/rights.h"
#include "server/relay/courier.h"
#include "server/socket.h"

#define REMOVED_REASON "you have been removed from this room"
#define REPLACED_REASON "you have joined this room from somewhere else"

struct client {
    sockets *all;
    client *next;
    struct lws *wsi;
    char room_id[ROOM_ID_SIZE], key[REJOIN_KEY_SIZE];
    occupant person;

    struct summons *waiting; /* while its room is being built */

    /* While it is in the room. */
    venue *hall;
    member *who;
    intercom *wired;
    uint64_t tick_count; /* the room's, when it last asked to write */

    int close_code; /* zero until it is turned out */
    char close_reason[124];

    courier *post;
    tac_reader *reader;
    int silent_beats;
    allowance traffic;
    size_t received; /* of the message that is arriving */
    char incoming[MESSAGE_MAX_SIZE];
};

/* It leaves the room now, and closes as soon as it can. Only the first call counts. `reason` is ASCII. */
void socket_turn_out(client *self, close_code code, const char *reason);

/* Passes on a change to who they are. */
void socket_update(client *self, const occupant *person);

/* Checks everybody again, if anybody's session or admission may have changed. */
void sockets_check(sockets *all);

/* For the text message that is in `incoming`. */
void socket_take_message(client *self, size_t size);

#endif

/* The real server, in this process, with the usual scene in each room and a client who has no socket.
 *
 *     hosting *host = hosting_create(&played, 20, threads);
 *     guest *ada = hosting_add_room(host);
 *     guest_send(host, ada, tick, clock_now());
 *     guest_receive(ada);
 */
#ifndef BENCH_SUPPORT_SERVER_HOSTING_H
#define BENCH_SUPPORT_SERVER_HOSTING_H

#include "server/lobby/lobby_parts.h"
#include "server/server.h"
#include "support/usual.h"

#define HOSTING_MOST_ROOMS 127 /* beside the one that every server has */

/* The tick of the usual scene from which a client starts: the right hand is on its way to the character. */
#define FIRST_INPUT (TRACK_RATE + TRACK_RATE / 2)

typedef struct guest {
    venue *hall;
    member *who;
    jtext received;
} guest;

typedef struct hosting {
    usual pattern; /* gives the input */
    tac_scene *scene;
    store *saved;
    server *running;
    lobby *rooms;
    guest guests[HOSTING_MOST_ROOMS];
    size_t count;
} hosting;

hosting *hosting_create(const track *played, int props, size_t threads);

/* Builds a room, and enters it. */
guest *hosting_add_room(hosting *self);

/* As the network's thread does, once it has read a message. */
void guest_send(const hosting *host, guest *self, uint64_t tick, double time);

/* Takes what is waiting for their socket. Returns its size. */
size_t guest_receive(guest *self);

/* For a visitor of a room. */
bool world_is_touched(const tac_world *world);

#endif

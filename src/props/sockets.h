/* Sockets: places on props and on players that catch a released prop and carry it. */
#ifndef TAC_PROPS_SOCKETS_H
#define TAC_PROPS_SOCKETS_H

#include "props/props.h"
#include "tactus/player.h"

/* A body with sockets: a prop, or the belt of a player. */
typedef struct carrier {
    physics_body body;
    const tac_socket *sockets;
    size_t count;
    const prop *item; /* NULL for a player */
    actor who;
} carrier;

typedef struct sockets {
    props *scenery;
    passes *open;
    carrier wearers[TAC_MAX_PLAYERS]; /* by the player's index, kept by their owner; unused ones have no body */
    bool stock_due;                   /* something has appeared that a socket may start with */
} sockets;

/* A prop's own mass, and that of all that is in its sockets. */
float laden_mass(const props *scenery, const prop *item);

/* Seats a prop that has just been let go in the nearest empty socket that takes it. False if there is none. */
bool sockets_catch(sockets *all, prop *item);

/* Takes a prop out of its socket, if it is in one. */
void sockets_free(sockets *all, prop *item);

/* Before a body is destroyed: frees it, and all that it carries. */
void sockets_forget(sockets *all, physics_body body);

/* After a body has been put somewhere else: puts all that it carries back in its place, at its speed. */
void sockets_bring_along(sockets *all, physics_body body);

/* Once in each tick, before the step. */
void sockets_update(sockets *all, float dt);

/* After every body and player has been restored. */
bool sockets_restore(sockets *all, tac_error *error);

#endif

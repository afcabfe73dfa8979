/* The body that carries a player's sockets. It follows them, and collides with nothing. */
#ifndef TAC_PLAYER_BELT_H
#define TAC_PLAYER_BELT_H

#include "props/sockets.h"

typedef struct belt {
    physics_body body; /* none until the head has been tracked, and for a player without sockets */
    physics_link drive;
    physics_motion motion;
    tac_pose goal;
} belt;

extern const field belt_fields[];

/* Makes its body, at its motion and with any ids that it has. */
bool belt_make(physics *engine, belt *worn, tac_error *error);
void belt_remove(sockets *seats, belt *worn);

void belt_follow(sockets *seats, belt *worn, tac_pose goal, float dt);

#endif

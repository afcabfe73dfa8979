/* A solid that follows an estimated foot, and kicks the light props that lie about. The foot is only a guess, so it
 * passes through everything else, and nothing stops it. */
#ifndef TAC_PLAYER_KICK_H
#define TAC_PLAYER_KICK_H

#include "hold/holds.h"

typedef struct shoe {
    physics_body body;
    physics_link drive;
    physics_motion motion;
    tac_pose goal;
} shoe;

extern const field shoe_fields[];

bool shoe_restore(holds *all, shoe *own, tac_error *error);
void shoe_remove(holds *all, shoe *own);

/* Makes it if there is none, passing through whatever is there already. */
void shoe_aim(holds *all, shoe *own, tac_pose ankle, float dt);
void shoe_sense(holds *all, shoe *own);

#endif

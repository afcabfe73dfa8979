/* The portable whiteboard, which can be put up in any place: on a free wall of a scan, or else on a stand.
 *
 *     if (easel_find_spot(world, player, &spot, &error))
 *         easel_keep_up(&standing, world, &spot);    after each tick
 */
#ifndef APP_SERVER_BOARDS_EASEL_H
#define APP_SERVER_BOARDS_EASEL_H

#include "tactus/core.h"

#define EASEL_NAME "portable whiteboard"
#define EASEL_ASPECT 1.5f
#define EASEL_DEPTH 0.035f /* metres from its face to a wall */

/* All zeros is nowhere. */
typedef struct easel_spot {
    float width;
    float legs; /* the height of its middle, on a stand; zero on a wall */
    /* The id of the surface in whose frame `pose` is, since the next scan has other coordinates; or empty. */
    char anchor[TAC_NAME_SIZE];
    tac_pose pose; /* of the middle of its face */
} easel_spot;

/* All zeros at first. */
typedef struct easel {
    tac_body board;
    tac_pose pose;
} easel;

/* Near the player, in their sight, and as nearly ahead of them as there is room. */
bool easel_find_spot(const tac_world *world, tac_player player, easel_spot *spot, tac_error *error);

/* Puts it up, with its pens, if it is missing or its wall has moved. */
bool easel_keep_up(easel *self, tac_world *world, const easel_spot *spot, tac_error *error);

/* Also one that came with a saved scene. Like the last, it is for after a tick, whose events it adds to. */
void easel_take_down(tac_world *world);

#endif

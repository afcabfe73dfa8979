/* Follows the pens and erasers that hands hold, and marks the whiteboards where they touch them.
 *
 *     tac_world_tick(world);
 *     const char *player = pens_follow(&hands, world, &drawn);
 *
 * Bodies are told by their tags. A board's face is the +Z side of its first part, which is a box. A pen's first part
 * is its nib, a sphere, and an eraser's is its felt, a box.
 */
#ifndef APP_SERVER_BOARDS_PENS_H
#define APP_SERVER_BOARDS_PENS_H

#include "server/boards/ink.h"
#include "tactus/player.h"

#define TAG_WHITEBOARD "whiteboard"
#define TAG_PEN "pen"
#define TAG_ERASER "eraser"

typedef struct pen_grip {
    tac_body tool;
    uint32_t jumps; /* the player's */
    float unsteady; /* seconds for which it may still be moving by itself, and marks nothing */

    tac_body board; /* that it is on */
    tac_vec3 at;    /* in that one's face */
    float lifted;   /* seconds for which it has been just off that */
    ink_line line;
    bool dry;
} pen_grip;

/* All zeros at first. */
typedef struct pens {
    pen_grip grips[TAC_MAX_PLAYERS][2];
} pens;

/* Returns the name of a player whose pen has just found no room for more ink, or NULL. */
const char *pens_follow(pens *self, const tac_world *world, ink *drawn);

#endif

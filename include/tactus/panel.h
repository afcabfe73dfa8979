/* A player's menu panel, and the one cursor that a stylus, a fingertip and a laser share on it.
 *
 * The library places the panel and works the cursor; the host draws what is on it, and acts on TAC_EVENT_CLICKED.
 * With the tuning's `menu` on, A or X opens and closes it, as does touching one bare wrist with the other forefinger.
 * A grip drags it. It stays in the tracking space, so it comes along when the player moves.
 * With `side_panel` on too, a second leaf of the same size is hinged to its right, and shares the cursor.
 */
#ifndef TACTUS_PANEL_H
#define TACTUS_PANEL_H

#include "tactus/core.h"

#define TAC_PANEL_WIDTH 0.36f
#define TAC_PANEL_HEIGHT 0.24f

/* The side panel's left edge is this far to the right of the panel's right edge, and it is turned about that edge
 * toward the player by this many radians. On it, the cursor reads as if the two lay flat: from TAC_PANEL_WIDTH plus the
 * gap. */
#define TAC_SIDE_PANEL_GAP 0.012f
#define TAC_SIDE_PANEL_ANGLE 0.6f

/* A controller's stylus ends this far along its aim. */
#define TAC_STYLUS_LENGTH 0.12f

typedef enum tac_pointer {
    TAC_POINTER_NONE,
    TAC_POINTER_TOUCH, /* a stylus or a fingertip */
    TAC_POINTER_LASER,
} tac_pointer;

typedef struct tac_panel_state {
    uint32_t struct_size;
    bool open;
    tac_pose pose;  /* of its centre, in the tracking space. It faces +Z, with +Y up */
    tac_side owner; /* of the cursor */
    tac_pointer pointer;
    float cursor[2]; /* in metres from the top left corner: to the right, and down */
    float depth;     /* of a touch in front of the panel */
    bool pressed;
    float scroll; /* in metres, downward, summed since the player joined */
} tac_panel_state;

TAC_API bool tac_panel_get_state(const tac_world *world, tac_player player, tac_panel_state *state);

#endif

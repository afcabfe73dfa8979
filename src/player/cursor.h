/* The one cursor that two hands share on a panel, by touch or by laser. Everything is in the frame of the leaf
 * that it is at, and a pointer's point is on the leaves laid flat. */
#ifndef TAC_PLAYER_CURSOR_H
#define TAC_PLAYER_CURSOR_H

#include "base/fields.h"
#include "tactus/panel.h"

typedef struct pointer_input {
    bool present;
    tac_vec3 tip;
    tac_pose aim;
    bool trigger;
    float tip_leaf, aim_leaf; /* how far to the right each one's leaf lies */
} pointer_input;

typedef struct pointer {
    tac_pointer kind;
    tac_vec3 point; /* on the panel, with a touch's depth as its z */
    bool armed;     /* the tip is over the panel, and has been clear in front of it since it last pressed */
    bool ready;     /* the trigger has been seen open */
} pointer;

typedef struct cursor {
    pointer hands[2];
    bool owned, pressed;
    uint32_t owner;
} cursor;

extern const field cursor_fields[];

typedef enum cursor_change {
    CURSOR_SAME,
    CURSOR_PRESSED,
    CURSOR_CLICKED,
    CURSOR_CANCELLED,
} cursor_change;

/* Where an aim meets its leaf, if it does. */
bool cursor_laser_point(tac_pose aim, tac_vec3 *point);

/* A change is the owner's. */
cursor_change cursor_update(cursor *shared, const pointer_input inputs[2]);

#endif

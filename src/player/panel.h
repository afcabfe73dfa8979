/* A player's menu panel: summoning it, dragging it, and working its cursor. It lives in the tracking space. */
#ifndef TAC_PLAYER_PANEL_H
#define TAC_PLAYER_PANEL_H

#include "hold/holds.h"
#include "player/cursor.h"

struct player;

typedef struct panel {
    bool open;
    tac_pose pose;
    cursor pointing;
    float scroll;
    uint32_t summoning[2]; /* the button is down, or the other forefinger is on this wrist */
    uint32_t dragging[2];
    tac_pose in_hand;
} panel;

extern const field panel_fields[];

static inline bool panel_is_pointed_at(const panel *menu, tac_side side)
{
    return menu->pointing.owned && menu->pointing.owner == (uint32_t)side;
}

/* Opens it ahead of a hand, or of the head if that hand isn't tracked. */
void panel_open(struct player *person, tac_side side);
void panel_close(panel *menu);

/* For a grip that has just closed: drags the panel if the hand is at it or, with `by_laser`, points at it. */
bool panel_grip(struct player *person, tac_side side, bool by_laser);

/* Once in each tick, after the hands have been tracked. */
void panel_update(holds *all, struct player *person, float dt);

void panel_describe(const panel *menu, tac_panel_state *state);

#endif

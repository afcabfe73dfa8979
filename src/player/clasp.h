/* A hand that has hold of another player's hand or arm. Nothing joins the bodies: each hand is leashed to a point. */
#ifndef TAC_PLAYER_CLASP_H
#define TAC_PLAYER_CLASP_H

#include "base/fields.h"
#include "tactus/event.h"

struct player;
struct players;

typedef enum clasp_part {
    CLASP_UPPER_ARM,
    CLASP_FOREARM,
    CLASP_HAND,
} clasp_part;

typedef struct clasp {
    tac_player other; /* none while it holds nobody */
    tac_side side;
    clasp_part part;
    tac_vec3 place; /* of the holding hand, in that part's frame */
    tac_vec3 apart; /* from the held hand's goal to the holding one's, when it closed */
    float pulled;   /* how much of the change in that is the held hand's own doing */
    uint32_t jumps; /* of both players, when it closed */
} clasp;

extern const field clasp_fields[];

/* For a grip that has just closed. False if nobody who allows it is in reach, or if a prop comes first. */
bool clasp_begin(struct players *people, struct player *person, tac_side side);

/* False if that hand held nobody. */
bool clasp_end(struct players *people, struct player *person, tac_side side, tac_reason reason);

/* Before a player leaves. */
void clasps_forget(struct players *people, struct player *person);

/* The stages of a tick: after the grips, and after the torsos, whose leashes come first. */
void clasps_check(struct players *people);
void clasps_aim(struct players *people, float dt);

tac_bone clasp_bone(const clasp *grip);

/* Who has hold of this hand or its arm. NULL if nobody. */
struct player *clasp_find_holder(const struct players *people, const struct player *person, tac_side side);

#endif

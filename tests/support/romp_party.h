/* A romp that can go on for days: in a furnished room, with a character, mechanisms that last, and guests who come and
 * go. The player and the character are the same ones throughout. It is a series of errands, each a few seconds long. */
#ifndef TESTS_SUPPORT_ROMP_PARTY_H
#define TESTS_SUPPORT_ROMP_PARTY_H

#include "support/romp.h"

typedef enum errand_kind {
    ERRAND_PROPS, /* the romp's own play at the table */
    ERRAND_WORK,  /* a mechanism or a lasting prop is gripped and pulled */
    ERRAND_STROKE,
    ERRAND_SHOVE,
    ERRAND_HAUL, /* by any limb */
    ERRAND_LEAD,
    ERRAND_KINDS,
} errand_kind;

typedef struct party {
    romp play;
    tac_character kai;
    errand_kind errand;
    float seconds, length; /* of the errand */
    tac_side side;         /* that does it, */
    tac_bone bone;         /* to this */
    tac_body thing;        /* or to this */
    tac_vec3 pull;         /* in the tracking space */
    tac_pose head;         /* that the player's eases to */
    int guests;            /* so far */
    const tac_avatar *short_avatar;
} party;

/* From the place to the middle of a strip of floor, 2.4 m along X by 7 m, that is walled off from the play. */
#define PARTY_BOOTH vec3(5.3f, 0, 0)

/* Makes the room round `place`, and all that is in it. */
party party_begin(stage *set, uint64_t seed, tac_vec3 place);

/* Chooses the next tick's input and commands, and runs it. */
void party_tick(stage *set, party *all);

/* Ends the errand, and removes whatever comes and goes. The next party_tick carries on. */
void party_pause(stage *set, party *all);

/* Whether a point is in the room, and not in the booth, with the walls `margin` further out. */
bool party_contains(const party *all, tac_vec3 point, float margin);

/* Removes a prop that isn't, and replaces it if it is one that lasts. */
void party_tidy(stage *set, party *all, tac_body stray);

#endif

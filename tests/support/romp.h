/* Seeded random play with everything that a world can do. Each feature joins it, and so every test that uses it. */
#ifndef TESTS_SUPPORT_ROMP_H
#define TESTS_SUPPORT_ROMP_H

#include "support/stage.h"

/* All of it is plain values, so a copy carries on in the same way. */
typedef struct romp {
    tac_pose poses[2], ends[2];
    float lost_seconds[2];
    int wanted[2]; /* the prop that each hand is after */
    bool bare[2];
    tac_pose joints[2][TAC_HAND_JOINTS];
    int spawned;
    tac_vec3 place; /* the floor under the table */
    bool stays;     /* the player never leaves and comes back */
    bool guided[2]; /* that hand's end and grip are the caller's to set, and so are the sticks */
} romp;

#define ROMP_PROPS 6

romp romp_begin(stage *set, uint64_t seed, tac_vec3 place);

/* Whether something that happens so often does in this tick. */
bool chance(stage *set, float per_second);

/* Removes the props that come and go. */
void romp_clear(stage *set);

/* Chooses the next tick's input and commands, and runs it. */
void romp_tick(stage *set, romp *play);

#endif

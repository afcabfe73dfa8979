/* Turns a request into the `act` command that suits the room, for the grammar and the director alike. */
#ifndef APP_VOICE_PLANNING_H
#define APP_VOICE_PLANNING_H

#include "voice/intent.h"

/* Who asks. */
typedef struct requester {
    const char *name;
    tac_pose eyes;    /* all zeros if their head isn't tracked */
    tac_pose pointer; /* along their arm; all zeros unless they point */
    float floor;
} requester;

/* Of an `act` command. */
typedef struct plan {
    const char *action, *target;
    bool has_place;
    tac_vec3 place;
} plan;

/* Tries each way of doing it, best first, and says which was taken up. The error is the last one's. */
bool planning_perform(tac_world *world, const requester *by, const intent *wanted, plan *done, tac_error *error);

bool plan_perform(tac_world *world, const char *character_name, const plan *chosen, tac_error *error);

#endif

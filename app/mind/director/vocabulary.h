/* The director's closed vocabulary: what each action is called, when it is offered, and what its target comes to. */
#ifndef APP_MIND_DIRECTOR_VOCABULARY_H
#define APP_MIND_DIRECTOR_VOCABULARY_H

#include "mind/director/choice.h"
#include "mind/senses/snapshot.h"
#include "store/animations.h"

typedef enum action_takes {
    TAKES_NOTHING,
    TAKES_USER,
    TAKES_SEAT,
    TAKES_THING,
    TAKES_POINTED,
    TAKES_PART,
    TAKES_SIDE,
    TAKES_ANIMATION,
} action_takes;

typedef struct action_entry {
    const char *name;
    const char *act; /* for planning.h; NULL for none, and for an animation */
    action_takes takes;
    bool is_habit;
    const char *meaning; /* where the name doesn't say it all */
} action_entry;

const action_entry *vocabulary_entry(body_action action);

typedef struct action_offer {
    const senses_snapshot *now;
    const kept_animation *animations;
    bool follow_up; /* only habits */
} action_offer;

/* Why it can't be done here and now, whatever its target; or NULL. */
const char *vocabulary_find_obstacle(const action_offer *offer, body_action action);
bool vocabulary_is_so(const senses_snapshot *now, body_action action);

/* Where the first player points, if that is a place; or NULL. */
const seen_pointing *vocabulary_find_pointed(const senses_snapshot *now);

/* Whether it can be done here and now, and isn't so already. */
bool vocabulary_offers(const action_offer *offer, body_action action);

/* An action and its target, in whoever's words. */
typedef struct wanted_action {
    body_action action;
    char target[2 * TAC_NAME_SIZE];
} wanted_action;

/* False if it can't be done, and then the choice has only an obstacle. What is already so comes to no action. */
bool vocabulary_resolve(const action_offer *offer, const wanted_action *wanted, body_choice *chosen);

#endif

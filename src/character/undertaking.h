/* Follows an action of the whole body from its command to its end, and tells how it went. */
#ifndef TAC_CHARACTER_UNDERTAKING_H
#define TAC_CHARACTER_UNDERTAKING_H

#include "base/fields.h"
#include "tactus/character.h"

struct cast;
struct character;

#define WHY_REPLACED "they were given something else to do"

/* What its events call an action. */
typedef struct action_label {
    char action[TAC_NAME_SIZE], target[TAC_NAME_SIZE];
} action_label;

typedef enum undertaking_kind {
    UNDERTAKING_NONE,
    UNDERTAKING_WALK,
    UNDERTAKING_TURN,
    UNDERTAKING_SEAT,
    UNDERTAKING_POSTURE, /* standing too */
} undertaking_kind;

typedef struct undertaking {
    action_label label;
    undertaking_kind kind;
    tac_rung posture;
    float heading;
    float seconds;
} undertaking;

extern const field action_label_fields[], undertaking_fields[];

action_label action_label_of(const char *action, const char *target);

/* The two events. `why` is NULL for one that is done. */
void action_tell_began(struct cast *troupe, const struct character *self, const action_label *label);
void action_tell_ended(struct cast *troupe, const struct character *self, const action_label *label,
                       tac_outcome outcome, const char *why);

/* For a command that has just set them going. It reads their aim from what they have been told. */
void undertaking_begin(struct cast *troupe, struct character *self, action_label label);

/* Does nothing if none is under way. */
void undertaking_end(struct cast *troupe, struct character *self, tac_outcome outcome, const char *why);

/* At the end of each tick. */
void undertaking_update(struct cast *troupe, struct character *self, float dt);

/* Why someone who has been stopped by something other than a command can't go on. */
const char *undertaking_hindrance(const struct character *self);

#endif

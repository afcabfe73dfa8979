/* The regime of someone who falls, as a ragdoll under gravity, and lies where they land until they can get up. */
#ifndef TAC_CHARACTER_FALLING_H
#define TAC_CHARACTER_FALLING_H

#include "base/fields.h"
#include "tactus/core.h"

struct character;
struct regime_rules;

typedef struct falling {
    bool down;
    bool turns_left; /* their face, if they land on their front */
    float still_seconds;
    float ground; /* its height under them */
    tac_vec3 way; /* that they were going, which is where their arms go out */
} falling;

extern const field falling_fields[];
extern const struct regime_rules FALLING_RULES;

void falling_begin(struct character *self);

#endif

/* The regime of someone on their feet: still, walking or catching a fall. */
#ifndef TAC_CHARACTER_STANDING_H
#define TAC_CHARACTER_STANDING_H

#include "character/errand.h"
#include "tactus/character.h"

struct regime_rules;

typedef struct standing {
    footwork walk;
    errand task;
    float calm_seconds; /* since they last moved or were handled */
    float torque;       /* that kept the pelvis upright in the last step */

    /* These are smoothed, and shape the pose. */
    float height;  /* of the pelvis */
    float sink;    /* under a load */
    float twist;   /* of the chest toward their heading */
    float swivel;  /* of the pelvis with the legs */
    float rolling; /* how far the feet roll from heel to toe, as in a walk */
    float alarm;
    float arm_swing;
} standing;

extern const field standing_fields[];
extern const struct regime_rules STANDING_RULES;

/* Poses them in balance on their root. */
void standing_place(struct character *self);

/* Takes over with the feet where they are. False if they aren't upright over the ground. */
bool standing_begin(struct cast *troupe, struct character *self);

tac_mode standing_mode(const standing *upright);

#endif

/* The regime of someone on the floor: they go from posture to posture, a rung at a time, as asked or as pressed. */
#ifndef TAC_CHARACTER_LADDER_H
#define TAC_CHARACTER_LADDER_H

#include "base/fields.h"
#include "character/postures.h"
#include "tactus/character.h"

struct character;
struct regime_rules;

/* While they stand, all but the goal and the pressing is zero. */
typedef struct ladder {
    rung from, to; /* the same at rest */
    rung goal;
    float share;
    float rested_seconds;
    float pressed_seconds;
    float leaning[2];
} ladder;

extern const field ladder_fields[];
extern const struct regime_rules LADDER_RULES;

/* For someone who stands: whether they have been asked down, or pressed down for long enough. */
bool ladder_wants_them(struct character *self, float dt);

void ladder_begin_standing(struct character *self);

/* From however they lie, on ground at this height, to get up. */
void ladder_begin_lying(struct character *self, float ground);

tac_mode ladder_mode(const ladder *climb);

/* The one that they are in, or last were. */
rung ladder_rung(const ladder *climb);

#endif

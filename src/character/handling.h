/* What a tick's contacts and grips come to, for the body as a whole. */
#ifndef TAC_CHARACTER_HANDLING_H
#define TAC_CHARACTER_HANDLING_H

#include "base/fields.h"
#include "character/physique.h"

struct character;

/* A hand that has one of their arms. */
typedef struct lead {
    bool held;
    uint32_t side;
    tac_vec3 goal, velocity; /* where it is being taken */
    tac_vec3 strain;         /* from where it is to there */
    float reach;             /* from the shoulder to it, with the arm straight */
} lead;

/* Forces are in newtons, on the character, and lightly smoothed. */
typedef struct handling {
    tac_vec3 shove;          /* of all contacts */
    tac_vec3 push;           /* level, of those that aren't weight on the shoulders */
    tac_vec3 pull;           /* of all grips */
    tac_vec3 haul;           /* of those that aren't on an arm or a leg */
    float load;              /* downward, on the shoulder tops, the crown and the upper arms */
    float latched;           /* the same, with what sinking has taken from it since those were last untouched */
    float on_chest, on_back; /* into them */
    float wring;             /* backward on the left shoulder, less that on the right */
    bool two_sided;          /* both sides of the trunk are pushed the same way */
    bool near;               /* a hand is within reach of them */
    bool hugged;
    tac_vec3 hugger; /* their head */
    segment_set touched, pressed, gripped;
    uint32_t hip_grips;
    lead led;
} handling;

extern const field handling_fields[];

void handling_sense(struct character *self, float dt);

#endif

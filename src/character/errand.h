/* Where someone who stands wants to go: where they are led or pushed, or else where they were sent. */
#ifndef TAC_CHARACTER_ERRAND_H
#define TAC_CHARACTER_ERRAND_H

#include "character/footwork.h"

struct cast;
struct character;

typedef struct errand {
    float heading;
    bool going;
    tac_vec3 goal;
    float enough;        /* how near it they stop */
    float nearest;       /* that they have been to it */
    float stuck_seconds; /* since then */
    float led_seconds;   /* until they stop following the hand that has their arm */
    float pushed_seconds;
    tac_vec3 retreat; /* a velocity, while they give ground */
    float retreat_seconds;
} errand;

extern const field errand_fields[];

void errand_go(errand *task, tac_vec3 goal, float enough);

/* One step or so, without turning. */
void errand_step_away(errand *task, tac_vec3 direction);

/* Fills in the velocity, the heading and whether it is brisk. */
footwork_wish errand_wish(struct cast *troupe, struct character *self, float dt);

#endif

/* A step that is meant, unlike one that catches a fall: where it should land, and the pressure that gets it there. */
#ifndef TAC_CHARACTER_STRIDES_H
#define TAC_CHARACTER_STRIDES_H

#include "character/footwork.h"

/* Both feet are down for this long between two strides, at a pace of 1. */
#define SHIFT_SECONDS 0.12f

/* The pressure never plans over less than this, or it would flail at the end of each phase. */
#define SHORTEST_PLAN 0.1f

/* In scales: a step that would land this far from its plan is a stumble. */
#define STUMBLE 0.22f

/* One tick's work. The mass is moved by the shove, which is how the pressure sees it. */
typedef struct pacer {
    footwork *walk;
    const footwork_world *world;
    const balance_model *model;
    footwork_wish wish;
    pendulum mass;
    tac_vec3 capture;
    float dt;
} pacer;

typedef struct step_plan {
    swing_task task;
    tac_vec3 middle; /* of the sole, where it should land */
    tac_vec3 offset; /* from there to the capture point at touchdown */
    float seconds;   /* of the swing */
} step_plan;

step_plan stride_plan(const pacer *work, tac_side foot, step_purpose purpose);

/* Where the capture point should be as the foot leaves the ground. */
tac_vec3 stride_launch(const pacer *work, const step_plan *plan);

/* On the standing foot, with so many seconds of the swing to go. */
tac_vec3 stride_pressure(const pacer *work, const step_plan *plan, tac_vec3 capture, float seconds);

/* Whether, after both feet have done what they can for `shift` seconds, the step would land far from its plan. */
bool stride_would_stumble(const pacer *work, const step_plan *plan, float shift);

#endif

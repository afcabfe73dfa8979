/* A scripted person of any height with the full rig, and a watch on what their estimate must always keep to. */
#ifndef TESTS_SUPPORT_PERSON_H
#define TESTS_SUPPORT_PERSON_H

#include "support/figure.h"

/* Lengths are shares of the standing eye height, from a point of the floor, for someone who faces -Z. */
typedef struct attitude {
    tac_vec3 eyes;
    float pitch, roll; /* of the head, in degrees: up, and to the left */
    tac_vec3 right;    /* the wrist */
    tac_vec3 left;     /* zero mirrors the right */
} attitude;

extern const attitude STANDING, SQUATTING, KNEELING;

typedef struct subject {
    stage set;
    float eye_height;
    tac_vec3 place; /* that attitudes start from, in the tracking space */

    /* Since the watch began. */
    float slide;   /* the furthest that a planted foot's toes have gone */
    float stretch; /* the most that a bone's length has changed */
    float depth;   /* of the lowest joint of the trunk and legs, under the support */
    float fastest; /* that an ankle has moved */
    int steps;     /* that have ended */
    int flights;   /* ticks with neither foot planted */
    int changes;   /* of posture */
    bool watching;
    tac_estimate_state last;
    tac_vec3 pins[2], ankles[2];
    float lengths[TAC_BODY_JOINTS];
} subject;

/* Standing and settled. The world is told the eye height and the arm's length if `known`. */
subject subject_open(uint32_t rate, float eye_height, bool known);

/* Asserts the limits on sliding and stretching, and that no self-check has failed. */
void subject_close(subject *ada);

/* Asserts those limits, and begins the watch again. */
void watch_again(subject *ada);

void subject_tick(subject *ada);
void hold_still(subject *ada, float seconds);

/* Eases the head and hands there. */
void assume(subject *ada, attitude next, float seconds);

/* Moves the head, the hands and the place at a steady speed. */
void travel(subject *ada, tac_vec3 way, float seconds);

tac_estimate_state estimate_of(const stage *set);
tac_profile profile_of(const stage *set);

/* A macro, so that a failure names the test's line. */
#define assert_posture(ada, kind, way)                                                                                 \
    do {                                                                                                               \
        assert_int_equal(estimate_of(&(ada)->set).posture, TAC_POSTURE_##kind);                                        \
        assert_int_equal(estimate_of(&(ada)->set).variant, TAC_VARIANT_##way);                                         \
    } while (0)

#endif

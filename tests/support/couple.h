/* A stage's player, ada, and a second one, bob, who faces her from a metre away. */
#ifndef TESTS_SUPPORT_COUPLE_H
#define TESTS_SUPPORT_COUPLE_H

#include "support/figure.h"

#define TOWARD_HER(metres) vec3(0, 0, (metres))

#define NOBODY ((tac_audience){TAC_WHO_NOBODY, NULL, 0})
#define EVERYBODY ((tac_audience){TAC_WHO_EVERYBODY, NULL, 0})

/* Bodies take most of a test's time. */
typedef enum couple_rigs {
    NO_BODIES,
    HER_BODY,
    TWO_BODIES,
} couple_rigs;

typedef struct couple {
    stage set;
    tac_player bob;
    tac_pose head; /* these are bob's, whose tracking space starts as the world's */
    tac_hand_input hands[2];
    tac_body watched;  /* a prop of ada's, if any */
    tac_vec3 rest[6];  /* where her hands, chest, elbows and that prop were */
    float disturbance; /* the furthest that any has been from there */
} couple;

/* His left hand is 0.4 m ahead of her right one. The world is being recorded. */
couple couple_open(couple_rigs rigs);
void couple_close(couple *both);

/* Ticks with the input of both. */
void couple_tick(couple *both);
void couple_wait(couple *both, float seconds);

/* Moves a tracked hand of each at a steady speed: his left one and her right one. */
void couple_move(couple *both, tac_vec3 his, tac_vec3 hers, float seconds);

/* Waits until she is still, and measures `disturbance` from there. */
void couple_watch(couple *both);

void couple_consent(couple *both, const char *name, tac_consent consent);
tac_hand_state his_hand(const couple *both);

/* Of one player. TAC_REASON_NONE counts every reason. */
size_t events_of(const couple *both, const char *name, tac_event_type type, tac_reason reason);

#endif

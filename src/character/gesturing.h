/* Gestures and animations, which play over whatever posture a character is in. This file begins and ends them,
 * gesture_choice.c fits them to the body and the place, and overlay.c poses them. */
#ifndef TAC_CHARACTER_GESTURING_H
#define TAC_CHARACTER_GESTURING_H

#include "character/limb_moves.h"
#include "character/physique.h"
#include "character/undertaking.h"

/* What a gesture takes up. Each has one at a time. */
typedef enum gesture_slot {
    SLOT_LEFT_ARM,
    SLOT_RIGHT_ARM,
    SLOT_LEFT_LEG,
    SLOT_RIGHT_LEG,
    SLOT_HEAD,
    SLOT_TRUNK,
    SLOT_ANIMATION,
    SLOTS,
} gesture_slot;

typedef struct gesture_run {
    bool on;      /* once it is off, its share fades */
    bool reached; /* the limb has really got there */
    bool told;    /* of its end, though they may still hold it */
    tac_gesture kind;
    action_label label;
    float share;
    double time;    /* at their mood's speed */
    double seconds; /* left to hold it for; zero is until something ends it */

    /* Each kind has one of these. */
    hand_up raised;
    resting_place where;
    hand_rest rest; /* on furniture, in the world */
    float reach;    /* of a foot. At zero there is no room for it, and the knee only lifts */
    tac_vec3 place; /* to turn to, which follows `player` if that is set */
    tac_player player;
} gesture_run;

typedef struct gesturing {
    gesture_run runs[SLOTS];
    gesture_run replaced[SLOTS]; /* it fades under the one that took its which */
    keyframes script;
    keyframe left_off;          /* where the replaced animation was */
    float turned[2];            /* toward a place: to the right, and down, in degrees */
    float trunk, slouch;        /* from 0 to 1: how free their trunk is, and how upright */
    float held_back[SLOT_HEAD]; /* the share of an animation that each limb has no room for */
    float astir;                /* 1 during any gesture, and fading while their limbs come to rest after it */
    float sink;                 /* of the hips, in a crouch */
} gesturing;

extern const field gesturing_fields[];

/* For one that was read from a file. */
bool gesturing_is_sound(const gesturing *moves);

/* Takes a slot for a run that has been chosen, and ends what it can't go with. */
void gesturing_begin(struct cast *troupe, struct character *self, gesture_slot which, gesture_run run);

/* Takes JSON. Without any, it stops the one that plays. */
bool gesturing_animate(struct cast *troupe, struct character *self, const char *animation, tac_error *error);

/* These end them by a command: one slot's, and all. */
void gesturing_stop(struct cast *troupe, struct character *self, gesture_slot which);
void gesturing_stop_all(struct cast *troupe, struct character *self);

/* Ends all as failed, and leaves nothing to fade. */
void gesturing_abandon(struct cast *troupe, struct character *self, const char *why);

/* After the regime has decided. */
void gesturing_update(struct cast *troupe, struct character *self, float dt);

/* Why they can't make a gesture now, to follow "they are"; or NULL. */
const char *gesturing_why_not(const struct character *self, gesture_slot which, tac_gesture kind);

/* A TAC_GESTURE_BIT for each that is on. */
uint32_t gesturing_kinds(const struct character *self);

/* Nobody changes posture until that foot is down again. */
bool gesturing_has_knee_up(const gesturing *moves);

/* From 0 to 1: how much of a segment's pose is a gesture's. */
float gesturing_claim(const gesturing *moves, segment part);

#endif

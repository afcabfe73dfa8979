/* Runs each character's body through a tick, and hands it from one regime to another. */
#ifndef TAC_CHARACTER_CONDUCT_H
#define TAC_CHARACTER_CONDUCT_H

#include "character/cast.h"

/* What each regime does in a tick, in order. */
typedef struct regime_rules {
    void (*decide)(cast *troupe, character *self, float dt); /* may hand over, and the next one then decides too */
    void (*pose)(character *self, float dt);                 /* fills in `meant`, in the world */
    void (*settle)(character *self, float dt); /* the last word on it, after life and easing; may be NULL */
    void (*drive)(cast *troupe, character *self, float dt); /* sets the weight and the drives */
    float (*tone)(const character *self, segment part);
} regime_rules;

/* Its own begin function calls this. They ease from the pose on show, and keep their momentum. */
void conduct_hand_over(character *self, regime next);

/* Puts them on their feet, at rest, on the ground near `root`, and out of any hands. */
void conduct_place(cast *troupe, character *self, tac_pose root);

/* Puts their body in the pose that is `meant`, at once and at rest. */
void conduct_take_pose(cast *troupe, character *self);

/* Between ticks, fills in `meant` with their posture alone. */
void conduct_mean_posture(character *self);

/* Ends every grab on them. */
void conduct_shake_off(cast *troupe, character *self);

/* An impulse on a bone. */
void conduct_push(cast *troupe, character *self, tac_bone bone, tac_vec3 impulse);

/* Drives the pelvis and the feet to where they are meant to be, and each hand by the weight on it. */
void conduct_follow(cast *troupe, character *self, const float leaning[2], float dt);

/* How far the pelvis is from where it was last driven to. */
tac_vec3 conduct_stray(const character *self);

/* How many steps of the engine the characters need in this tick, to keep their joints closed. */
int cast_count_steps(const cast *troupe, float dt);

/* The stages of a tick, in order. The middle two go before and after each of the engine's steps. */
void cast_intend(cast *troupe, double time, float dt);
void cast_before_step(cast *troupe, float seconds);
void cast_after_step(cast *troupe, float seconds);
void cast_pose(cast *troupe, double time, float dt);

#endif

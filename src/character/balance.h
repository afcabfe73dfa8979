/* Balance as a linear inverted pendulum on two soles. Every vector here is level: its y is zero. */
#ifndef TAC_CHARACTER_BALANCE_H
#define TAC_CHARACTER_BALANCE_H

#include "base/vecmath.h"
#include "character/physique.h"

typedef struct balance_model {
    float omega;                     /* the square root of gravity over the height of the centre of mass */
    float scale;                     /* of soles and steps, where 1 is for a leg of 0.8 m */
    float ahead, behind, half_width; /* of a sole, from the ankle */
    float rest;                      /* how far ahead of the ankles the weight rests */
    float half_stance;               /* from the midline to an ankle, at ease */
    float half_hips;
    float thigh; /* its radius */
    float leg;
    float pace; /* of steps: 1 for a leg of 0.8 m, and less for a shorter one */
} balance_model;

balance_model balance_model_of(const physique *build, const tac_avatar *avatar);

/* Where a foot stands: the ground under its ankle, and its turn about +Y. This place has a height. */
typedef struct footing {
    tac_vec3 place;
    float yaw;
} footing;

typedef struct pendulum {
    tac_vec3 place, velocity;
} pendulum;

/* Away from the other foot. */
static inline tac_vec3 outward_of(float yaw, tac_side side)
{
    return vec3_scale(right_of(yaw), side == TAC_LEFT ? -1 : 1);
}

/* Where the pressure would have to be to bring it to rest. */
tac_vec3 capture_point(const balance_model *model, pendulum mass);

pendulum pendulum_after(const balance_model *model, pendulum mass, tac_vec3 pressure, float seconds);

/* The pressure that brings a capture point to rest on a target. */
tac_vec3 pressure_to_rest(const balance_model *model, tac_vec3 capture, tac_vec3 target);

/* The pressure that takes it there in so many seconds. */
tac_vec3 pressure_to_reach(const balance_model *model, tac_vec3 capture, tac_vec3 target, float seconds);

/* Where weight rests on one foot. */
tac_vec3 sole_middle(const balance_model *model, footing foot);

/* In order round it, `margin` inside its edge. */
void sole_corners(const balance_model *model, footing foot, float margin, tac_vec3 corners[4]);

/* The nearest point on one or two soles or between them, and at least `margin` inside. */
tac_vec3 soles_nearest(const balance_model *model, const footing *feet, size_t count, float margin, tac_vec3 point);

/* The trunk and arms, thrown one way to push the centre of mass the other. */
typedef struct flywheel {
    tac_vec3 lean, rate; /* toward where the head goes, in radians */
} flywheel;

/* Asks it to act as if the pressure were `beyond` further, and returns what it gave. All of that is paid back. */
tac_vec3 flywheel_turn(flywheel *wheel, const balance_model *model, tac_vec3 beyond, float dt);

#endif

/* The lengths of a person's trunk and legs, from their profile. */
#ifndef TAC_RIG_PROPORTIONS_H
#define TAC_RIG_PROPORTIONS_H

#include "tactus/rig.h"

/* Shares of the standing eye height, from Drillis and Contini's shares of stature. The heights allow for a shoe. */
#define HIP_SHARE 0.575f
#define ANKLE_SHARE 0.05f
#define SHIN_SHARE 0.26f

/* From the knee joint to the floor that it kneels on. */
#define KNEE_RADIUS 0.05f

typedef struct proportions {
    float eyes;      /* standing */
    float hips;      /* of the joints, standing */
    float neck;      /* from its base to the head's pivot */
    tac_vec3 chest;  /* its centre, from the neck's base */
    float trunk;     /* from the neck's base down to the hip joints */
    float pelvis;    /* from the hip joints up to the `hips` joint */
    float spine;     /* each of the two bones from there to the chest's centre */
    float hip_width; /* between the joints */
    float thigh, shin, leg;
    float ankle;   /* above the sole */
    tac_vec3 toes; /* from the ankle */
    float seat;    /* from the hip joints to what they sit or lie on */
} proportions;

/* For a complete profile. Lengths that no body could have together are brought to the nearest that one could. */
proportions proportions_of(const tac_profile *profile);

#endif

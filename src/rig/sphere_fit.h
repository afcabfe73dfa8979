/* The sphere that points lie on, though some of them are far off it. */
#ifndef TAC_RIG_SPHERE_FIT_H
#define TAC_RIG_SPHERE_FIT_H

#include "tactus/core.h"

typedef struct sphere_fit {
    tac_vec3 centre;
    float radius;
    float on_share;     /* of the points, those within SPHERE_BAND of it */
    float radius_slack; /* how far the radius may be off for each metre of noise; large if they cover too little */
} sphere_fit;

#define SPHERE_BAND 0.03f

/* Starts from a guess at the centre. */
sphere_fit fit_sphere(const tac_vec3 *points, size_t count, tac_vec3 centre);

#endif

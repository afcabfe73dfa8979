/* A pose as the angles of its joints. */
#ifndef TAC_RIG_FLOOR_ANGLES_H
#define TAC_RIG_FLOOR_ANGLES_H

#include "tactus/core.h"

/* In radians, and applied in the order given. All zero is upright, with the arms hanging and the palms inward. */
typedef struct side_angles {
    float hip[3]; /* forward, out, twisted out */
    float knee;
    float ankle[3];    /* up, sole outward, toes out */
    float toes;        /* up */
    float shoulder[3]; /* forward, out, twisted out */
    float elbow;
    float wrist[3]; /* palm turned back, hand bent back, toward the thumb */
} side_angles;

enum {
    FIRST_ANGLE = 3,
    SIDE_ANGLES = sizeof(side_angles) / sizeof(float),
    FREEDOMS = 15 + 2 * SIDE_ANGLES,
};

typedef union puppet_angles {
    struct {
        tac_vec3 place;                               /* of the hips */
        float pelvis[3], waist[3], chest[3], head[3]; /* each forward, to the right, turned to the right */
        side_angles sides[2];
    };
    float all[FREEDOMS];
} puppet_angles;

#endif

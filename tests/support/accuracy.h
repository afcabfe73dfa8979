/* The measurements of the hands that docs/figures.md opens with, in short, for a world that has been played in. */
#ifndef TESTS_SUPPORT_ACCURACY_H
#define TESTS_SUPPORT_ACCURACY_H

#include "support/stage.h"

typedef enum accuracy_figure {
    ACCURACY_LAG,
    ACCURACY_SHIFT,
    ACCURACY_TURN,
    ACCURACY_DEPTH,
    ACCURACY_JITTER,
    ACCURACY_THROW_SPEED,
    ACCURACY_THROW_ANGLE,
    ACCURACY_FIGURES,
} accuracy_figure;

typedef struct accuracy {
    float figures[ACCURACY_FIGURES]; /* in the units of their limits */
} accuracy;

typedef struct accuracy_limit {
    const char *name, *unit;
    float most;
} accuracy_limit;

extern const accuracy_limit ACCURACY_LIMITS[ACCURACY_FIGURES];

/* Takes the player to `place`, round which 2 m along X by 4 m must be clear, and gives their hands the default strength
 * and no body. They must hold nothing. The input is the same every time, and nothing is left behind. */
accuracy measure_accuracy(stage *set, tac_vec3 place);

#endif

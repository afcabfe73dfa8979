/* Where in the world a test is played. */
#ifndef TESTS_SUPPORT_PLACE_H
#define TESTS_SUPPORT_PLACE_H

#include "base/vecmath.h"

#include <stdlib.h>

/* 1 km along a diagonal, so that a float's step is 0.06 mm along both X and Z. */
#define FAR_PLACE vec3(707.125f, 0, -707.125f)

/* What a test that tests/far has moved there adds to a limit that is finer than its positions: two of those steps. */
#ifndef GRAIN
#define GRAIN 0
#endif

/* The point of the floor that TACTUS_PLACE gives as "x,z", if it is set. */
static inline tac_vec3 chosen_place(tac_vec3 usual)
{
    char *rest = getenv("TACTUS_PLACE");
    if (!rest)
        return usual;
    float x = strtof(rest, &rest);
    return vec3(x, 0, *rest == ',' ? strtof(rest + 1, NULL) : 0);
}

#endif

/* Fits the main organs and bones inside a skin. */
#ifndef TAC_RIG_ANATOMY_H
#define TAC_RIG_ANATOMY_H

#include "rig/skin/skin.h"
#include "tactus/anatomy.h"

enum {
    MAX_ORGANS = 64,
};

typedef struct anatomy {
    tac_organ organs[MAX_ORGANS];
    size_t count;
} anatomy;

void anatomy_fit(anatomy *fitted, const skeleton *bones, const skin *field);

#endif

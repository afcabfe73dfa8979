/* Whether a measured mesh is like a body at all. */
#ifndef TAC_RIG_SKIN_LIKENESS_H
#define TAC_RIG_SKIN_LIKENESS_H

#include "rig/skin/flesh.h"

/* Fails with TAC_ERROR_INVALID, and says why it isn't. */
bool likeness_check(const skin *field, const flesh *body, tac_error *error);

#endif

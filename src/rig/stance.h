/* How a body stands at ease, whatever its shape. */
#ifndef TAC_RIG_STANCE_H
#define TAC_RIG_STANCE_H

#include "rig/skin/skin.h"

/* On the origin, facing -Z, with soft knees, and arms that hang as near the body as its skin lets them. */
void stance_at_ease(const skeleton *bones, const skin *field, tac_pose joints[BONES]);

#endif

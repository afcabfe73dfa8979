/* The robot's skeleton with other kinds of mesh on it. */
#ifndef TESTS_SUPPORT_OUTFITS_H
#define TESTS_SUPPORT_OUTFITS_H

#include "support/true_skin.h"

/* The robot with a flared skirt to the knees, on spring bones under the hips or the thighs, and hair to the waist. */
measured outfit_skirt(bool on_thighs);

/* The robot with a tail on spring bones, which reaches 0.6 m behind the hips. */
measured outfit_tail(void);

/* A rigid prism round each bone of the trunk and limbs, with gaps between them. */
measured outfit_prisms(int sides);

/* Three bars along the axes from each of those bones' joints, as a rig is drawn for debugging. Its field is NULL. */
measured outfit_axes(void);

void outfit_free(measured *outfit);

#endif

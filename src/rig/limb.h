/* Poses an arm or a leg of any skeleton by where its end should be. */
#ifndef TAC_RIG_LIMB_H
#define TAC_RIG_LIMB_H

#include "base/vecmath.h"
#include "rig/skeleton.h"

/* Along a limb in the T-pose, and the way that its elbow or knee points there. `upper` is an upper arm or leg. */
tac_vec3 limb_along(tac_bone upper);
tac_vec3 limb_bend(tac_bone upper);

/* The way that its elbow or knee points in a pose. */
tac_vec3 limb_pointing(tac_bone upper, const tac_pose joints[BONES]);

/* From its first joint to its wrist or ankle. */
float limb_length(const skeleton *bones, tac_bone upper);

/* Keeps the first joint's position, and turns both bones so that the end is at `end` or as near as it gets, with the
 * middle joint toward `bend`. Also places the middle joint and the end. */
void limb_reach(const skeleton *bones, float scale, tac_bone upper, tac_vec3 end, tac_vec3 bend,
                tac_pose joints[BONES]);

/* Turns a forearm about its length by a share of its hand's twist, so that the wrist doesn't wring. */
void limb_share_twist(tac_bone upper, tac_pose joints[BONES]);

/* Turns a hand's fingers with it: from straight at 0 to a fist at 1. `index` is the index finger's own curl. */
void limb_curl_fingers(const skeleton *bones, tac_side side, float curl, float index, tac_pose joints[BONES]);

/* Where the index finger ends. Without fingers, where it would. */
tac_vec3 limb_fingertip(const skeleton *bones, tac_side side, const tac_pose joints[BONES]);

#endif

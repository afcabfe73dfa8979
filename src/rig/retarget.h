/* Dresses a person's joints in a skeleton of other proportions. */
#ifndef TAC_RIG_RETARGET_H
#define TAC_RIG_RETARGET_H

#include "rig/skeleton.h"
#include "tactus/player.h"

typedef struct wearer {
    const skeleton *bones; /* the person's own */
    const tac_pose *joints;
    tac_vec3 eyes, wrists[2];   /* as tracked and as simulated, which the joints may fall short of */
    float floor;                /* the height of what they stand on */
    const tac_pose *fingers[2]; /* TAC_HAND_JOINTS in the world, or NULL for a hand at rest */
} wearer;

/* What makes the skeleton's eyes as high as the person's. */
float retarget_scale(const skeleton *worn, const skeleton *person);

/* The eyes and the wrists land on the person's, and the feet stay planted while theirs do. Arms that are too short
 * stretch. */
void retarget(const skeleton *worn, const wearer *person, tac_pose joints[BONES]);

#endif

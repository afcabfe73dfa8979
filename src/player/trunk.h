/* Where a player's trunk should be, hung from their neck as their posture has it. In the tracking space. */
#ifndef TAC_PLAYER_TRUNK_H
#define TAC_PLAYER_TRUNK_H

#include "player/posture.h"

typedef struct trunk {
    tac_vec3 neck; /* its base */
    tac_vec3 hips; /* between the joints */
    tac_quat chest, pelvis;
    float facing;     /* of the pelvis */
    float footing;    /* and of the feet, which wait to see whether a turn lasts */
    float twist;      /* of the chest, from the heading */
    tac_vec3 anchor;  /* where the hips sit */
    tac_vec3 hang;    /* how far they are moved, to be between hands that hang */
    tac_vec3 balance; /* and to stay over the feet */
    tac_vec3 sway;    /* the part of both that the waist does, under a chest that doesn't tilt */
    tac_vec3 centre;  /* the level point that the feet should be under */
} trunk;

extern const field trunk_fields[];

void trunk_update(trunk *spine, const cues *now, const posture *pose, const surfaces *under);

static inline tac_pose trunk_chest(const trunk *spine, const proportions *size)
{
    return pose_mul((tac_pose){spine->neck, spine->chest}, pose_at(size->chest));
}

#endif

/* Which parts of a character their posture leaves free, and keeping those out of the body and the furniture. */
#ifndef TAC_CHARACTER_LEEWAY_H
#define TAC_CHARACTER_LEEWAY_H

#include "character/cast.h"

#define ALL_BUT_ARMS (BONE_BIT(TAC_BONE_LEFT_SHOULDER) - 1)

/* How someone rests, as far as a gesture cares. */
typedef enum repose {
    REPOSE_HELPLESS, /* falling, down or carried */
    REPOSE_CHANGING, /* from one posture to another */
    REPOSE_PERFORMING,
    REPOSE_AFOOT,
    REPOSE_KNEELING, /* upright, on one knee or both */
    REPOSE_ON_HEELS,
    REPOSE_SITTING, /* on the floor */
    REPOSE_SEATED,
    REPOSE_SUPINE,  /* on the floor or on furniture */
    REPOSE_PROPPED, /* leaning back on their arms */
    REPOSE_FACE_DOWN,
} repose;

repose repose_of(const character *self);

static inline bool repose_frees_arms(repose how)
{
    return how >= REPOSE_AFOOT && how <= REPOSE_SUPINE;
}

/* How deep a limb of a pose in the world is. */
typedef struct intrusion {
    float body, room;
} intrusion;

intrusion leeway_of_arm(const cast *troupe, const character *self, tac_side side, const tac_pose joints[BONES]);
intrusion leeway_of_leg(const cast *troupe, const character *self, tac_side side, const tac_pose joints[BONES]);

/* Moves an arm out of both, by a share from 0 to 1. */
void leeway_clear_arm(const cast *troupe, const character *self, tac_side side, float share, tac_pose joints[BONES]);

#endif

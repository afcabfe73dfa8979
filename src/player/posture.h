/* Which posture a player is in, from the height of their neck, the tilt of their head, and their hands. */
#ifndef TAC_PLAYER_POSTURE_H
#define TAC_PLAYER_POSTURE_H

#include "player/surfaces.h"

typedef struct posture {
    tac_posture kind;
    tac_posture_variant variant;
    tac_posture next_kind; /* what the cues have suggested instead, */
    tac_posture_variant next_variant;
    float next_seconds; /* and for how long */
    float seconds;      /* since the last change */
} posture;

extern const field posture_fields[];

static inline bool is_on_feet(const posture *pose)
{
    return pose->kind == TAC_POSTURE_STANDING || pose->kind == TAC_POSTURE_CROUCHING;
}

static inline bool is_on_knees(const posture *pose)
{
    return pose->kind == TAC_POSTURE_KNEELING || pose->kind == TAC_POSTURE_ON_HEELS ||
           pose->kind == TAC_POSTURE_HANDS_AND_KNEES;
}

/* The eyes' height when kneeling upright, as a share of the standing one. */
float kneeling_stature(const proportions *size);

/* The level direction from the hips to the head of someone who lies that way up. */
tac_vec3 lying_direction(const cues *now, tac_posture_variant variant);

/* True if it has changed. */
bool posture_update(posture *pose, const cues *now, const surfaces *under);

#endif

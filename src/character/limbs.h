/* Limbs that give way to a hand, and stay where it left them. */
#ifndef TAC_CHARACTER_LIMBS_H
#define TAC_CHARACTER_LIMBS_H

#include "character/ragdoll.h"
#include "tactus/character.h"

struct character;

typedef struct saved_pose {
    uint32_t name[TAC_NAME_SIZE / sizeof(uint32_t)]; /* its bytes; empty for a free place */
    segment_set parts;
    tac_quat turns[SEGMENTS];
} saved_pose;

typedef struct limbs {
    float loose[SEGMENTS];   /* 1 while a hand has it, or presses it */
    float keeping[SEGMENTS]; /* see effort */
    float stay[SEGMENTS];    /* seconds until it relaxes */
    tac_quat kept[SEGMENTS];
    segment_set held;   /* in the last tick */
    segment_set struck; /* those that are in a saved pose */
    bool hold_mode;
    saved_pose saved[TAC_MAX_SAVED_POSES];
} limbs;

extern const field limbs_fields[];

/* Changes the regime's efforts. */
void limbs_yield(struct character *self, effort efforts[SEGMENTS], float dt);

/* How far a segment is out of the pose's control, from 0 to 1. */
float limbs_freedom(const limbs *posable, segment part);

void limbs_relax(limbs *posable, bool at_once);
void limbs_relax_parts(limbs *posable, segment_set parts);

/* Those that stay where they are until someone says otherwise. */
segment_set limbs_lasting(const limbs *posable);

/* Makes a pose last, as far as the regime lets it, as if they had been left in it. */
void limbs_keep(struct character *self, const saved_pose *pose);

bool limbs_save(limbs *posable, const char *name, tac_error *error);
bool limbs_strike(limbs *posable, const char *name, tac_error *error);

#endif

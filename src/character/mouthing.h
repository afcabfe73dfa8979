/* A character's mouth, and a little of their head, while they speak. */
#ifndef TAC_CHARACTER_MOUTHING_H
#define TAC_CHARACTER_MOUTHING_H

#include "base/fields.h"
#include "rig/keyframes.h"
#include "tactus/command.h"

enum {
    MOUTH_SHAPES = TAC_EXPRESSION_OH - TAC_EXPRESSION_AA + 1,
};

/* Only floats. */
typedef struct mouth_key {
    float time;
    float shape; /* a tac_expression */
    float weight;
} mouth_key;

typedef struct mouth_track {
    uint32_t count;
    float seconds; /* zero when they are silent */
    mouth_key keys[TAC_MAX_VISEMES];
} mouth_track;

typedef struct mouthing {
    mouth_track track;
    float time;
    uint32_t passed; /* keys */
    float shapes[MOUTH_SHAPES];
    float talking;        /* from 0 to 1. It lasts through a pause */
    float loud, was_loud; /* how open their mouth is, smoothed over a syllable and over a phrase */
} mouthing;

extern const field mouthing_fields[];

/* For one that was read from a file. */
bool mouthing_is_sound(const mouthing *lips);

/* Takes a TAC_COMMAND_SPEAK. */
void mouthing_begin(mouthing *lips, const tac_command *command);

void mouthing_update(mouthing *lips, float dt);

/* Adds the small movements of a speaker's head, of this size. */
void mouthing_bear(const mouthing *lips, double time, float size, keyframe *bearing);

#endif

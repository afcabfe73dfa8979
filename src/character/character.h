/* One character: a constant avatar, and all that changes about them. */
#ifndef TAC_CHARACTER_CHARACTER_H
#define TAC_CHARACTER_CHARACTER_H

#include "character/acting.h"
#include "character/deeds.h"
#include "character/face.h"
#include "character/falling.h"
#include "character/gesturing.h"
#include "character/handling.h"
#include "character/ladder.h"
#include "character/life.h"
#include "character/limbs.h"
#include "character/mood.h"
#include "character/mouthing.h"
#include "character/reflexes.h"
#include "character/seating.h"
#include "character/standing.h"
#include "character/support.h"
#include "character/undertaking.h"
#include "tactus/character.h"
#include "touch/feeling.h"

/* A player who sees through a character's eyes. */
typedef struct rider {
    tac_player player;
    float yaw;     /* of their head in their tracking space when they began, which is now the character's ahead */
    tac_quat head; /* as last tracked, less that yaw */
} rider;

/* What owns the body. Each has a file of its name. */
typedef enum regime {
    REGIME_STANDING,
    REGIME_PERFORMING, /* a clip */
    REGIME_LADDER,
    REGIME_CARRIED,
    REGIME_FALLING,
    REGIME_SEATED,
    REGIMES,
} regime;

typedef struct character_state {
    tac_character id;
    tac_pose root; /* the floor under them, turned about +Y alone */
    tac_pose joints[BONES];
    float activity; /* the smoothed speed of their limbs */
    regime owner;
    float owned_seconds;
    ragdoll doll;
    standing upright;
    ladder climb;
    falling fall;
    seating seat;
    handling handled;
    limbs posable;
    life alive;
    acting act;
    face look;
    rider ridden;
    feeling sense;
    deeds done;
    undertaking doing;
    gesturing moves;
    reflexes reacted;
    temper mood;
    mouthing lips;
    float unchecked_seconds, lost_seconds; /* see whereabouts.c */
    bool stasis;
    tac_player stasis_holder; /* it ends if they leave */
} character_state;

extern const field character_fields[];

typedef struct character {
    character_state state;
    tac_character_def *def;
    physique build; /* these three follow from the definition */
    balance_model model;
    sitter shape;

    /* These are made anew in each tick. */
    tac_pose meant[BONES];
    contact_list contacts;
    support ground;
} character;

static inline const skeleton *character_bones(const character *self)
{
    return &self->def->avatar->bones;
}

static inline tac_region_set character_declined_regions(const character *self)
{
    return (tac_default_declined_regions() & ~self->def->boundaries->allow) | self->def->boundaries->decline;
}

float character_mass(const character *self);

tac_mode character_mode(const character *self);

/* Between the eyes, and turned as the head is. */
tac_pose character_eyes(const character *self);

/* The way that their hips face, about +Y. */
tac_quat character_heading(const character *self);

#endif

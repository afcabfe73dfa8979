/* What a character feels: the touches on their skin now, and sentences about what has happened to them.
 *
 *     tac_touch touch = TAC_DEF(tac_touch);
 *     for (size_t i = 0; tac_character_get_touch(world, kai, i, &touch); i++)
 *         draw_shadow(touch.centre, touch.normal, touch.radius);
 *
 * The events in event.h say when a touch begins, changes and ends.
 */
#ifndef TACTUS_TOUCH_H
#define TACTUS_TOUCH_H

#include "tactus/skin.h"

#define TAC_MAX_TOUCHES 12
#define TAC_MAX_FELT 8
#define TAC_FELT_SIZE 192

typedef enum tac_toucher {
    TAC_TOUCHER_LEFT_HAND,
    TAC_TOUCHER_RIGHT_HAND,
    TAC_TOUCHER_HEAD,
    TAC_TOUCHER_BODY, /* a player's chest and arms */
    TAC_TOUCHER_PROP,
    TAC_TOUCHER_CHARACTER,
} tac_toucher;

typedef enum tac_manner {
    TAC_MANNER_RESTING,
    TAC_MANNER_STROKING,
    TAC_MANNER_RUBBING,
} tac_manner;

typedef enum tac_strength {
    TAC_STRENGTH_GENTLE,
    TAC_STRENGTH_ROUGH,
    TAC_STRENGTH_VIOLENT,
} tac_strength;

/* The parts of a character that brace, each by itself. */
typedef enum tac_body_part {
    TAC_BODY_PART_HEAD,
    TAC_BODY_PART_TRUNK,
    TAC_BODY_PART_LEFT_ARM,
    TAC_BODY_PART_RIGHT_ARM,
    TAC_BODY_PART_LEFT_LEG,
    TAC_BODY_PART_RIGHT_LEG,
} tac_body_part;

/* The lower-case names that frames use. NULL past the last. */
TAC_API const char *tac_toucher_name(tac_toucher toucher);
TAC_API const char *tac_manner_name(tac_manner manner);
TAC_API const char *tac_strength_name(tac_strength strength);
TAC_API const char *tac_body_part_name(tac_body_part part);

/* A bit for each region. */
typedef uint64_t tac_region_set;

#define TAC_REGION_BIT(region) ((tac_region_set)1 << (region))

/* Where a character declines stroking and rubbing unless told otherwise: all but head, shoulders, back, arms and hands.
 */
TAC_API tac_region_set tac_default_declined_regions(void);

/* Changes to that default. A region in both sets is declined. */
typedef struct tac_boundaries {
    uint32_t struct_size;
    tac_region_set decline, allow;
    bool step_away; /* from a touch that they decline */
} tac_boundaries;

/* One part of one toucher, however many bones it lies across. In world space. */
typedef struct tac_touch {
    uint32_t struct_size;
    tac_toucher toucher;
    tac_player player; /* only the handle that goes with the toucher is set */
    tac_body body;
    tac_character character;
    char name[TAC_NAME_SIZE]; /* of that player, body or character */
    tac_region region;
    tac_bone bone;
    tac_manner manner;
    tac_strength strength;
    bool gripping, declined;
    float seconds;           /* since it began */
    float force;             /* N */
    tac_vec3 centre, normal; /* of its strongest patch: on the skin, and out of it */
    float radius;
    float fingertips[5], palm; /* N on each, from the thumb. Only a hand has them */
} tac_touch;

typedef struct tac_felt {
    uint32_t struct_size;
    uint32_t serial;          /* counts from 1, so a reader can tell which are new */
    float age;                /* in seconds */
    char text[TAC_FELT_SIZE]; /* in the second person. A name in it is a user's text */
} tac_felt;

/* Each of these is false for a stale handle, and past the last. The oldest sentence comes first. */
TAC_API bool tac_character_get_touch(const tac_world *world, tac_character character, size_t index, tac_touch *found);
TAC_API bool tac_character_get_felt(const tac_world *world, tac_character character, size_t index, tac_felt *felt);

/* In newtons, from every toucher in the last tick, without sensitivity. Each of these three is 0 for a stale handle. */
TAC_API float tac_character_get_region_force(const tac_world *world, tac_character character, tac_region region);

/* From 0 to 1. */
TAC_API float tac_character_get_bracing(const tac_world *world, tac_character character, tac_body_part part);

/* The default, with their boundaries. TAC_COMMAND_SET_BOUNDARIES changes those. */
TAC_API tac_region_set tac_character_get_declined_regions(const tac_world *world, tac_character character);

#endif

/* What kind of thing each engine body is. */
#ifndef TAC_PROPS_LAYERS_H
#define TAC_PROPS_LAYERS_H

#include <stdint.h>

enum {
    LAYER_STATIC = 1,
    LAYER_PROP = 2,
    LAYER_HAND = 4,
    LAYER_LIMB = 8,
    LAYER_CHARACTER = 16,
    LAYER_BARRIER = 32,     /* fills a cut door, for all but characters */
    LAYER_PROP_STOP = 64,   /* stops only free props */
    LAYER_FURNISHING = 128, /* with LAYER_STATIC: a room's walls and furniture, but not its floor */
    LAYERS_PLAYER = LAYER_HAND | LAYER_LIMB,
    LAYERS_SCENERY = LAYER_STATIC | LAYER_PROP,
};

#define LAYERS_ALL UINT32_MAX

/* The users' own layers are the upper half, so that one mask can choose by either. */
#define USER_LAYERS(bits) ((uint32_t)(bits) << 16)

/* A body's tag says which table owns it, and where in that table. */
typedef enum tag_kind {
    TAG_NONE,
    TAG_FLOOR,
    TAG_PROP,
    TAG_HOLDER,
    TAG_SEGMENT, /* of a character's body */
    TAG_ROOM,    /* one of its surfaces, from 1, and then its fence and cut doors */
    TAG_TORSO,   /* the chest or an arm of the player with that index */
} tag_kind;

static inline uint32_t tag_make(tag_kind kind, uint32_t index)
{
    return (uint32_t)kind << 24 | index;
}

static inline tag_kind tag_kind_of(uint32_t tag)
{
    return (tag_kind)(tag >> 24);
}

static inline uint32_t tag_index(uint32_t tag)
{
    return tag & 0xFFFFFF;
}

#endif

/* Which part of which toucher something is, in a form that lasts from tick to tick and outlives the toucher. */
#ifndef TAC_TOUCH_IDENTITY_H
#define TAC_TOUCH_IDENTITY_H

#include "base/fields.h"
#include "touch/scene.h"

typedef struct identity {
    tac_toucher kind;
    uint32_t index, generation; /* of the handle that goes with the kind. A generation of zero is nobody */
} identity;

extern const field identity_fields[];

identity identity_of(const toucher *source);

static inline bool identity_equal(identity a, identity b)
{
    return a.kind == b.kind && a.index == b.index && a.generation == b.generation;
}

static inline bool identity_is_hand(identity who)
{
    return who.kind <= TAC_TOUCHER_RIGHT_HAND;
}

/* The null handle unless it is a part of a player. */
tac_player identity_player(identity who);

/* Adds an event that names both the character and the toucher. */
tac_event *identity_add_event(identity who, const char *name, feeler self, tac_event_type type);

#endif

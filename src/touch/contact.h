/* What the world tells a character about the things on and near their skin. It is made anew in each tick. */
#ifndef TAC_TOUCH_CONTACT_H
#define TAC_TOUCH_CONTACT_H

#include "tactus/skin.h"

/* Contacts are reported up to this far from the skin, so that a touch can outlast tracking noise. */
#define CONTACT_RANGE 0.01f

enum {
    MAX_CONTACTS = 96,
    MAX_TOUCHERS = 24,
};

typedef enum toucher_kind {
    TOUCHER_LEFT_HAND,
    TOUCHER_RIGHT_HAND,
    TOUCHER_HEAD,
    TOUCHER_BODY, /* a player's chest and arms */
    TOUCHER_PROP,
    TOUCHER_CHARACTER,
} toucher_kind;

/* Something that touches, or is near enough to be about to. */
typedef struct toucher {
    toucher_kind kind;
    tac_player player; /* only the handle that goes with the kind is set */
    tac_body body;
    tac_character character;
    const char *name;
    tac_vec3 place;    /* of its middle; a hand's is the simulated one, which is steadied while it touches */
    tac_quat rotation; /* all zeros is none */
    tac_vec3 velocity;
    bool gripping;          /* a hand that has grabbed the bone of its first contact */
    bool hugging;           /* any part of a player who has their arms round the character */
    tac_vec3 tracked;       /* where a hand is being taken */
    tac_vec3 lag, lag_turn; /* from its tracked pose to the steadied one that it is driven to */
} toucher;

/* All in world space. */
typedef struct contact {
    uint32_t toucher; /* its place in the list */
    int finger;       /* which fingertip, or -1 */
    tac_bone bone;
    tac_region region;
    tac_vec3 point, normal; /* on the skin, and out of it */
    float gap;              /* between the surfaces */
    float depth;            /* how far past the skin the toucher is tracked; zero if it isn't */
    tac_vec3 force;         /* on the character, as a mean over the tick. A fingertip that gives way has none */
    float passed;           /* the share of that which moved them: light contact moves nothing */
} contact;

typedef struct contact_list {
    toucher touchers[MAX_TOUCHERS]; /* with every hand within a metre, touching or not */
    size_t toucher_count;
    contact contacts[MAX_CONTACTS];
    size_t count;
} contact_list;

#endif

/* A room's characters, and which avatar each of them and each player has. All of it is for the room's thread. */
#ifndef APP_SERVER_CAST_H
#define APP_SERVER_CAST_H

#include "server/member.h"
#include "server/place.h"
#include "server/wardrobe.h"
#include "store/store.h"

/* A choice whose avatar is still loading. */
typedef struct wish {
    member *who; /* NULL if nobody is waiting to hear of a failure */
    avatar_choice choice;
} wish;

/* Set the first five, which are kept, and zero the rest. */
typedef struct cast {
    const place *where;
    wardrobe *avatars;
    store_user owner;                                        /* of the room, and so of what its characters wear */
    store_user (*find_user)(void *user, const char *player); /* whose account a player has */
    void *user;
    wish wishes[TAC_MAX_PLAYERS + TAC_MAX_CHARACTERS]; /* at most one for each */
    size_t wish_count;
    avatar_choice gifts[TAC_MAX_CHARACTERS]; /* that people have made, which go with a character from place to place */
    avatar_choice costumes[TAC_MAX_CHARACTERS]; /* that came with their personas, as last seen */
    uint32_t revision;                          /* the wardrobe's, when it was last followed */
} cast;

/* Leaves the world with the place's characters as they started, but for gifts, and edits to their skins. */
bool cast_reset(cast *self, tac_world *world, tac_error *error);
void cast_forget_gifts(cast *self);

/* Acts now or once the avatar has loaded, unless a later choice or command is about the same wearer.
 * Tells the member if it fails. */
void cast_choose(cast *self, tac_world *world, member *who, const avatar_choice *choice);

/* A member's command, in which the built-in avatar is the wardrobe's: the library's own would be loaded in the tick. */
bool cast_submit(cast *self, tac_world *world, member *who, const owned_command *given, tac_error *error);

/* Whether it ends a character's present avatar. In one tick with an edit to its skin, it would lose that edit. */
bool cast_replaces_avatar(const tac_command *command);

void cast_forget_member(cast *self, const member *who);

/* Follows the wardrobe, and acts on the choices whose avatars have loaded. Whoever has an avatar that they may no
 * longer use goes back to the place's if they are a character, and to none if they are a player. */
void cast_grant_wishes(cast *self, tac_world *world);

/* Passes on the tick's edits to skins. */
void cast_after_tick(cast *self, const tac_world *world);

#endif

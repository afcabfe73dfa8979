/* What a server's admins give to everybody's characters: personas to adopt, and instructions. */
#ifndef APP_STORE_CATALOGUE_H
#define APP_STORE_CATALOGUE_H

#include "store/personas.h"
#include "store/shares.h"

#define CATALOGUE_MAX_ENTRIES 100
#define INSTRUCTIONS_SIZE 4001

/* Neither waits. The first returns `text`, which is empty if there are none. */
const char *store_get_instructions(store *self, char text[INSTRUCTIONS_SIZE]);
bool store_set_instructions(store *self, const char *text, tac_error *error);

/* The rest wait for the file. */

typedef struct catalogue_entry {
    kept_persona persona; /* its `id` is the entry's, and no character has it */
    store_user holder;    /* of the avatar; zero for none */
    char asset[SHARE_ASSET_SIZE];
} catalogue_entry;

/* Oldest first. Free `*found`. */
bool store_get_catalogue(store *self, catalogue_entry **found, size_t *count, tac_error *error);
bool store_get_entry(store *self, int64_t id, catalogue_entry *found, tac_error *error);

/* Replaces the one with this id, or for zero adds one and sets it. */
bool store_put_entry(store *self, catalogue_entry *entry, tac_error *error);
bool store_remove_entry(store *self, int64_t id, tac_error *error);

/* Adds a copy to the owner's personas, which brings the entry's avatar for as long as that has one. `character` is who
 * gets it, or empty. */
bool store_adopt_entry(store *self, store_user owner, int64_t id, const char *character, kept_persona *added,
                       tac_error *error);

#endif

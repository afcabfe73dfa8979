/* What people type to each other in a room, sealed. The caller has checked that the user may be in the room. All of
 * these wait for the file.
 *
 *     kept_text said = {.author = who.id, .name = "ada", .text = "Hello"};
 *     if (store_add_text(kept, "main", &said, &error))
 *         acknowledge(said.id);
 */
#ifndef APP_STORE_ROOM_TEXT_H
#define APP_STORE_ROOM_TEXT_H

#include "store/store.h"

#define STORE_MAX_TEXTS 100000 /* for each room; past it the oldest go */
#define ROOM_TEXT_SIZE 2001

typedef struct kept_text {
    int64_t id;   /* rises, and is never used again */
    int64_t time; /* seconds since 1970 */
    store_user author;
    const char *name; /* the player's, at the time */
    const char *text;
} kept_text;

/* Sets `id` and `time`. Text that is empty, too long or not UTF-8 is TAC_ERROR_INVALID. */
bool store_add_text(store *self, const char *room, kept_text *said, tac_error *error);

/* A visitor may read the room's text from their first arrival on. Call it whenever one comes in. */
bool store_note_arrival(store *self, const char *room, store_user visitor, tac_error *error);

#endif

/* What people type to each other in a room, sealed. The caller has checked that the user may be in the room. All of
 * these wait for the file.
 *
 *     kept_text said = {.author = who.id, .name = "ada", .text = "Hello"};
 *     if (store_add_text(kept, "main", &said, &error))
 *         acknowledge(said.id);
 */
#ifndef APP_STORE_ROOM_TEXT_H
#define APP_STORE_ROOM_TEXT_H

#include "store/reader.h"

#define STORE_MAX_TEXTS 100000 /* for each room; past it the oldest go */
#define ROOM_TEXT_SIZE 2001

typedef struct kept_text {
    int64_t id;   /* rises, and is never used again */
    int64_t time; /* seconds since 1970 */
    store_user author;
    const char *name; /* the player's, at the time */
    const char *text;
    const char *key; /* the client's name for it, or NULL or empty. It isn't read back */
    bool repeated;
} kept_text;

/* Sets `id` and `time`. Text that is empty, too long or not UTF-8 is TAC_ERROR_INVALID. If the author has
 * sent it here with the same key within the hour, it is `repeated`: it gets that one's id and time, and isn't added. */
bool store_add_text(store *self, const char *room, kept_text *said, tac_error *error);

/* A visitor may read the room's text from their first arrival on. Call it whenever one comes in. */
bool store_note_arrival(store *self, const char *room, store_user visitor, tac_error *error);

typedef void kept_text_reader(void *user, const kept_text *said);

/* The newest that `reader` may read, oldest first. `found` may not use the store. */
bool store_list_texts(store *self, const char *room, store_user reader, size_t most, kept_text_reader *found,
                      void *user, tac_error *error);

bool store_write_texts(history_reader *who, history_page page, tac_error *error);
bool store_remove_text(history_reader *who, int64_t id, tac_error *error);

/* The caller has checked that they are the host. `last` is the id of the newest that went. */
bool store_clear_texts(history_reader *who, int64_t *last, tac_error *error);

#endif

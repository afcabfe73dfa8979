/* Somebody who is looking at a room's text or the forum. Every query applies their rights, so what they may not read
 * is TAC_ERROR_NOT_FOUND. Results are the JSON of docs/history.md. All that takes one waits for the file.
 *
 *     history_reader ada = {kept, user, "main", READER_MEMBER, reply};
 *     store_write_threads(&ada, (thread_filter){0}, (history_page){.limit = 50}, &error);
 */
#ifndef APP_STORE_READER_H
#define APP_STORE_READER_H

#include "store/store.h"
#include "wire/jtext.h"

#include <stdio.h>

#define HISTORY_QUERY_SIZE 201

/* The queries know these numbers. */
enum {
    READER_MEMBER = 1,
    READER_ADMIN = 2,
    READER_MODERATOR = 4, /* of `room` */
    READER_MUTED = 8,     /* in `room` */
};

typedef struct history_reader {
    store *kept;
    store_user user;
    const char *room; /* one that they may come into, or NULL */
    unsigned rights;
    jtext *reply;   /* an object that is open, for the result's keys */
    bool forbidden; /* set by a failure that came of changing what they may only read */
} history_reader;

typedef struct history_page {
    int64_t from; /* not included; zero for the first page */
    int64_t limit;
} history_page;

/* The lists of a search's result. */
#define HISTORY_LIST_COUNT 4
extern const char *const history_list_names[HISTORY_LIST_COUNT];

/* `list` is an index of those, or negative for all. */
bool store_search_history(history_reader *who, const char *query, int list, history_page page, tac_error *error);

/* One JSON object with all that they have written, in any room. The file is free for others between pages. */
bool store_export_history(store *self, store_user author, FILE *out, tac_error *error);

#endif

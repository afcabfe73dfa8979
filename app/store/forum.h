/* Threads and their posts, sealed. Each persona has a thread too, whose posts are their journal's entries, read from
 * their memories. An audience is "private", "members" or "room", which is the reader's. */
#ifndef APP_STORE_FORUM_H
#define APP_STORE_FORUM_H

#include "store/reader.h"

#define THREAD_TITLE_SIZE 201
#define POST_TEXT_SIZE 16001
#define STORE_MAX_THREADS 200 /* that one user has begun */
#define STORE_MAX_POSTS 5000  /* by one user */
#define THREAD_MAX_POSTS 2000

/* The room that it is for, whoever asks. Empty if it is for none, or isn't there. */
bool store_get_thread_room(store *self, int64_t thread, char *room, size_t capacity, tac_error *error);

/* What is NULL matches all. */
typedef struct thread_filter {
    const char *kind, *audience;
} thread_filter;

bool store_write_threads(history_reader *who, thread_filter filter, history_page page, tac_error *error);
bool store_write_thread(history_reader *who, int64_t thread, history_page page, tac_error *error);

/* The caller has checked that they may begin one for that audience. */
bool store_add_thread(history_reader *who, const char *audience, const char *title, const char *text, tac_error *error);

bool store_rename_thread(history_reader *who, int64_t thread, const char *title, tac_error *error);
bool store_share_journal(history_reader *who, int64_t thread, const char *audience, tac_error *error);

/* A journal only becomes private. */
bool store_remove_thread(history_reader *who, int64_t thread, tac_error *error);

bool store_add_post(history_reader *who, int64_t thread, const char *text, tac_error *error);
bool store_edit_post(history_reader *who, int64_t thread, int64_t id, const char *text, tac_error *error);

/* A thread goes with its last post. */
bool store_remove_post(history_reader *who, int64_t thread, int64_t id, tac_error *error);

#endif

/* What the queries of a room's text, the forum and search share: who may read what, and how each row is written. */
#ifndef APP_STORE_READER_PARTS_H
#define APP_STORE_READER_PARTS_H

#include "store/reader.h"
#include "store/word_index.h"

/* One transaction for a reader. `id` and the rest are whatever its work needs. */
typedef struct reader_job {
    history_reader *who;
    bool (*work)(struct reader_job *self);
    int64_t thread, id;
    const char *title, *text, *audience, *kind;
    history_page page;
    int list; /* a words_kind */
    dossier *rows;
} reader_job;

bool reader_read(reader_job *self, tac_error *error);
bool reader_write(reader_job *self, tac_error *error);

/* Every statement may use these. `found` may be NULL. */
#define ME "?2"
#define HERE "?3"
#define I_AM_MEMBER "(?4 & 1)"
#define I_AM_ADMIN "(?4 & 2)"
#define I_MODERATE "(?4 & 4)"
#define I_AM_MUTED "(?4 & 8)"
#define THE_THREAD "?5"
#define THE_ID "?6"
#define THE_TITLE "?7"
#define THE_TEXT "?8"
#define THE_AUDIENCE "?9"
#define THE_KIND "?10"
#define PAGE_FROM "?11"
#define PAGE_BEFORE "iif(?11, ?11, 1 << 60)"
#define PAGE_LIMIT "?12"
bool reader_run(reader_job *self, const char *sql, sql_row_reader *found, void *user);

/* `sql` gives no row if the `item` can't be read, and else NULL, or why it may not be changed. */
bool reader_check(reader_job *self, const char *item, const char *sql);

/* `sql` gives rows of JSON. The first writes the first row's keys into the reply. The second writes a page of them as
 * an array, and sets `*more` if there is another. */
bool reader_write_keys(reader_job *self, const char *sql);
bool reader_write_list(reader_job *self, const char *key, const char *sql, bool *more);

/* clang-format off */
#define AS_BOOL(condition) "json(iif(" condition ", 'true', 'false'))"
#define AUTHOR_JSON(user) \
    "json((SELECT json_object('id', id, 'name', name, 'display_name', display_name) FROM users WHERE id = " user "))"

#define MESSAGE_NAME "coalesce(unseal(name, 'texts.name', texts.id, room, author), '')"
#define MESSAGE_TEXT VAULT_TEXT("text, 'texts.text', texts.id, room, author")
#define FIRST_MESSAGE \
    "coalesce((SELECT 0 FROM rooms WHERE id = " HERE " AND owner = " ME "), " \
    "(SELECT first_text FROM arrivals WHERE room = " HERE " AND user = " ME "))"
/* The plus keeps the planner from reading every row from there on, when a query has a narrower range. */
#define MESSAGE_IS_READABLE "room = " HERE " AND +id >= " FIRST_MESSAGE
#define SELECT_MESSAGES \
    "SELECT json_object('id', id, 'time', time, 'author', " AUTHOR_JSON("author") ", 'name', " MESSAGE_NAME ", " \
    "'text', " MESSAGE_TEXT ", 'mine', " AS_BOOL("author = " ME) ", " \
    "'may_delete', " AS_BOOL("author = " ME " OR " I_MODERATE) ") FROM texts WHERE " MESSAGE_IS_READABLE

#define THREAD_IS_MINE "threads.author IS " ME
#define THREAD_IS_READABLE \
    "(threads.persona IS NOT NULL AND " THREAD_IS_MINE " OR audience = 'members' AND " I_AM_MEMBER \
    " OR audience = 'room' AND threads.room IS " HERE ")"
#define THREAD_IS_MODERATED "iif(audience = 'room', " I_MODERATE " AND threads.room IS " HERE ", " I_AM_ADMIN ")"
#define THREAD_IS_ALL_MINE \
    "(" THREAD_IS_MINE " AND NOT EXISTS (SELECT 1 FROM posts WHERE thread = threads.id AND author != " ME "))"
#define THREAD_TITLE \
    "coalesce((SELECT name FROM personas WHERE id = threads.persona), " \
    "iif(title IS NULL, '', " VAULT_TEXT("title, 'threads.title', threads.id, threads.author") "))"
#define THREAD_KIND "iif(threads.persona IS NULL, 'forum', 'journal')"
#define THREAD_JSON \
    "json_object('id', id, 'kind', " THREAD_KIND ", 'audience', audience, 'room', room, 'title', " THREAD_TITLE ", " \
    "'author', " AUTHOR_JSON("author") ", 'persona', persona, 'time', time, 'active', active, 'order', serial, " \
    "'posts', (SELECT count(*) FROM posts WHERE thread = threads.id) + " \
    "(SELECT count(*) FROM memories WHERE persona = threads.persona AND kind = 2), " \
    "'mine', " AS_BOOL(THREAD_IS_MINE) ", " \
    "'may_post', " AS_BOOL("persona IS NULL AND NOT (audience = 'room' AND " I_AM_MUTED ")") ", " \
    "'may_delete', " AS_BOOL("audience != 'private' AND (" THREAD_IS_MODERATED " OR " THREAD_IS_ALL_MINE ")") ")"
#define SELECT_THREADS "SELECT " THREAD_JSON " FROM threads WHERE " THREAD_IS_READABLE

#define POST_TEXT VAULT_TEXT("text, 'posts.text', posts.id, thread, posts.author")
#define FROM_POSTS " FROM posts JOIN threads ON threads.id = thread WHERE " THREAD_IS_READABLE
#define SELECT_POSTS \
    "SELECT json_object('id', posts.id, 'thread', thread, 'title', " THREAD_TITLE ", 'time', posts.time, " \
    "'edited', edited, 'author', " AUTHOR_JSON("posts.author") ", 'text', " POST_TEXT ", " \
    "'mine', " AS_BOOL("posts.author = " ME) ", " \
    "'may_delete', " AS_BOOL("posts.author = " ME " OR " THREAD_IS_MODERATED) ")" FROM_POSTS

/* A journal's entries, as posts. */
#define SELECT_ENTRIES \
    "SELECT json_object('id', memories.id, 'thread', threads.id, 'title', " THREAD_TITLE ", 'time', memories.time, " \
    "'edited', NULL, 'author', " AUTHOR_JSON("threads.author") ", 'text', " MEMORY_TEXT ", " \
    "'mine', json('false'), 'may_delete', json('false')) " \
    "FROM memories JOIN threads ON threads.persona = memories.persona WHERE kind = 2 AND " THREAD_IS_READABLE

/* clang-format on */

#endif

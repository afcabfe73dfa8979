/* A persona's conversation. Put a message as LINE_WAITING before the model is asked, and again as LINE_DONE once it has
 * its reply: then one that got none is still there after a restart. All of these wait for the file.
 * A line that waits or streams belongs to the program that put or claimed it, for as long as that runs.
 *
 *     kept_line said = {.kind = LINE_PLAYER, .status = LINE_WAITING, .speaker = "Ada", .text = "Hello"};
 *     store_put_line(theirs, &said, &error);
 */
#ifndef APP_STORE_CONVERSATION_H
#define APP_STORE_CONVERSATION_H

#include "store/personas.h"

#define STORE_MAX_LINES 20000 /* for each persona; past it the oldest go */
#define LINE_TEXT_SIZE 65536  /* and of `detail` */

/* Both are stored as their numbers: add only at the end. */
typedef enum line_kind {
    LINE_PLAYER,
    LINE_CHARACTER,
    LINE_ASIDE,
    LINE_DEED,
    LINE_TOOL,
    LINE_NOTE,
    LINE_KIND_COUNT
} line_kind;

typedef enum line_status {
    LINE_DONE,
    LINE_STREAMING,
    LINE_INTERRUPTED,
    LINE_WAITING,
    LINE_FAILED,
    LINE_STATUS_COUNT
} line_status;

/* As in the socket's messages and in exports: "player", "done" and so on. */
extern const char *const line_kind_names[LINE_KIND_COUNT];
extern const char *const line_status_names[LINE_STATUS_COUNT];

/* Texts that are read are never NULL. In one that is put, NULL is empty. */
typedef struct kept_line {
    struct kept_line *next;
    int64_t id; /* rises, and is never used again */
    line_kind kind;
    line_status status;
    int64_t time; /* seconds since 1970 */
    const char *speaker;
    const char *text;
    const char *detail; /* the mind's own, such as a tool's call as JSON. Emptied when the user corrects the line */
    bool is_elsewhere;  /* another program is dealing with it */
    store_user author;  /* the visitor who said it, or whom it answers, and goes with; zero for the persona's owner */
    const char *room;   /* where it was said. In one that is put, NULL is "main" */
} kept_line;

/* What is zero matches all. */
typedef struct line_filter {
    unsigned kinds, statuses; /* 1 << each */
    int64_t before, after;    /* ids, not included */
    size_t limit;             /* keeps the newest */
    bool claims;              /* the messages that wait, and are no other program's */
    const char *room;
    store_user author;
} line_filter;

/* Oldest first. `*found` is NULL if there are none. */
bool store_get_lines(persona_ref who, line_filter filter, kept_line **found, tac_error *error);
void store_free_lines(kept_line *list);

/* For an `id` of zero, adds it, and sets `id`, and `time` if that is zero. Otherwise replaces its status, text and
 * detail; if the user has removed it, it stays removed, with TAC_ERROR_NOT_FOUND. */
bool store_put_line(persona_ref who, kept_line *line, tac_error *error);

/* Leaves its text as it is, which the user may have corrected. */
bool store_set_line_status(persona_ref who, int64_t id, line_status status, tac_error *error);

/* The user's changes, which count in store_get_changes. */
bool store_correct_line(persona_ref who, int64_t id, const char *text, tac_error *error);
bool store_remove_line(persona_ref who, int64_t id, tac_error *error);
bool store_clear_lines(persona_ref who, tac_error *error);

#endif

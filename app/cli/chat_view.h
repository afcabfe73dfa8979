/* What `tactus chat` shows of the minds' messages: replies on standard output, and all else on standard error. */
#ifndef APP_CLI_CHAT_VIEW_H
#define APP_CLI_CHAT_VIEW_H

#include "net/spool.h"

#include <jansson.h>

/* A zeroed one is ready, once the first two are set. */
typedef struct chat_view {
    bool on_terminal; /* someone is typing, and reading both streams */
    bool names_speakers;

    bool has_model, is_live; /* the second once the history has come */
    char advice[sizeof(tac_error)], last_delay[sizeof(tac_error)], last_warning[sizeof(tac_error)];
    json_t *seen;      /* by the id of each whole line: whether it is a message with no answer */
    bool lost_message; /* one couldn't be stored */
    int64_t approval;  /* the id of one that is open, or zero */

    /* The reply that is being written. */
    int64_t open;
    spool printed, latest;
    size_t checked;
    double held_since;
    json_t *deferred; /* others' replies that ended meanwhile */
    bool mid_line;
} chat_view;

/* One of the minds' messages, or a `warning` with a `text`. */
void chat_view_take(chat_view *self, const json_t *message);

/* Call it often: it shows the words of a sentence that is slow to come. */
void chat_view_update(chat_view *self);

/* A line of the computer's, on standard output; and one for standard error. */
void chat_view_answer(chat_view *self, const char *text);
__attribute__((format(printf, 2, 3))) void chat_view_tell(chat_view *self, const char *format, ...);

size_t chat_view_count_unanswered(const chat_view *self);

/* Ends an unfinished line. */
void chat_view_free(chat_view *self);

#endif

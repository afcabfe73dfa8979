/* Reads the body of a chat completion, streamed or whole, from bytes that may be split anywhere.
 *
 *     chat_completion reading = {.on_text = show, .sieve.key = key};
 *     while (more && !reading.over)
 *         completion_feed(&reading, data, size);
 *     completion_finish(&reading);
 *     completion_free(&reading);
 */
#ifndef APP_MIND_MODEL_COMPLETION_H
#define APP_MIND_MODEL_COMPLETION_H

#include "mind/model/calls.h"
#include "mind/model/sieve.h"
#include "net/sse.h"

#define COMPLETION_TEXT_LIMIT ((size_t)256 << 10) /* bytes. A model that runs on is cut short there */

typedef struct chat_completion {
    void (*on_text)(void *user, const char *text); /* may be NULL */
    void *user;

    reply_sieve sieve; /* has the text */
    call_drafts calls;
    spool reasoning;
    json_t *complaint; /* an error that came in place of a piece */
    uint64_t prompt_tokens, reply_tokens;

    bool understood; /* something in it was part of a completion */
    bool delivered;  /* on_text has been called */
    bool finished;   /* the model said that it had ended */
    bool cut_short;
    bool too_large; /* its calls, an event, or a reply that isn't streamed */
    bool over;      /* nothing more is worth reading */

    sse_reader events;
    spool whole;
    size_t blank;  /* bytes of white space that that starts with */
    size_t length; /* of all its text */
    char half_pair[8];
    bool streamed, progressed;
} chat_completion;

/* Whether the model got on with its reply, as against a keep-alive. */
bool completion_feed(chat_completion *self, const char *data, size_t size);

void completion_finish(chat_completion *self);
void completion_free(chat_completion *self);

#endif

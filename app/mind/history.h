/* A conversation in the order that a model should read it. That isn't the order of storing: a message that came during
 * a turn is stored before that turn's reply, and belongs after it. */
#ifndef APP_MIND_HISTORY_H
#define APP_MIND_HISTORY_H

#include "net/spool.h"
#include "store/conversation.h"

#include <jansson.h>

/* A line's `detail` is a JSON object, with any of:
 *     player, guest, request             of a message: who said it, and whether the grammar obeyed it
 *     unheard                            of a request: there was no model, and none is ever shown it
 *     to                                 of a reply or a tool: the id of the last message that it answers
 *     cue                                of a reply: what made them speak unasked
 *     name, arguments, result            of a tool */
typedef struct past_line {
    const kept_line *line;
    json_t *detail; /* may be NULL */
    int64_t order;  /* the id of the line that began its turn */
    bool open;      /* a message that is waiting, or a part of an earlier try at answering it */
} past_line;

typedef struct history {
    kept_line *lines;
    past_line *items;
    size_t count;
    const past_line *last_waiting; /* NULL if none is */
    bool is_shared;                /* another program has a message to answer, which is left out */
} history;

/* What hasn't yet been summed up, of one room and after that line. Free it even after a failure. With `to_answer`, what
 * waits becomes this program's. */
bool history_read(persona_ref who, const char *room, int64_t after, bool to_answer, history *past, tac_error *error);
void history_free(history *past);

/* Turns up to this `order` are left out from now on. */
void history_mark_summed(persona_ref who, const char *room, int64_t order);

/* Empty if it has none. */
const char *past_line_get(const past_line *self, const char *key);
bool past_line_is(const past_line *self, const char *key);

/* A message's text: the user's as it is, and anybody else's marked as theirs. */
void past_line_quote(const past_line *self, const char *text, spool *out);

/* The tokens of the turns that are over. */
int history_measure(const history *past);

/* Where the most whole turns begin that are over and fit in so many tokens. */
size_t history_find_start(const history *past, int tokens);

/* Adds the turns that are over, from that item. */
void history_add_messages(const history *past, size_t start, json_t *messages);

/* Adds the tools that were called in earlier tries at this turn. */
void history_add_open_tools(const history *past, json_t *messages);

/* What was said in items from `start` up to `end`, as lines of "Name: text". `lasting` leaves out visitors' turns. */
void history_transcribe(const history *past, size_t start, size_t end, bool lasting, spool *out);

/* The last few lines before this turn, in the same form. */
void history_add_context(const history *past, spool *out);

/* The messages that wait, after that id, a line each. With `since_request`, only those after the last plain request. */
void history_add_words(const history *past, int64_t after, bool since_request, spool *words);

/* Ends the messages with a reply, so that one which got none isn't taken for a part of the next. */
void messages_close_turn(json_t *messages);

/* Adds text so that roles alternate, as many chat templates demand. */
void messages_add(json_t *messages, const char *role, const char *text);

#endif

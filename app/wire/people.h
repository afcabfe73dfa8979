/* What is in the socket's messages about people, which docs/sharing.md describes. Each that is written is an object
 * with its "type", for message_write_object. */
#ifndef APP_WIRE_PEOPLE_H
#define APP_WIRE_PEOPLE_H

#include "wire/jtext.h"

#include <jansson.h>

/* RFC 6455's two, and our own. A client doesn't come back after one from 4000. */
typedef enum close_code {
    CLOSE_NONE,
    CLOSE_STOPPING = 1001,
    CLOSE_TRY_LATER = 1013,
    CLOSE_SIGNED_OUT = 4401,
    CLOSE_REMOVED = 4403,
    CLOSE_NO_ROOM = 4404,
    CLOSE_REPLACED = 4409,
    CLOSE_TOO_MUCH = 4429,
} close_code;

typedef struct typed_text {
    char text[2001]; /* never empty */
    char key[65];    /* may be */
} typed_text;

typedef enum people_verb {
    PEOPLE_MUTE,
    PEOPLE_UNMUTE,
    PEOPLE_REMOVE,
    PEOPLE_KEEP_OUT,
    PEOPLE_IGNORE,
    PEOPLE_HEED,
} people_verb;

/* A `moderate` or an `ignore`. */
typedef struct people_order {
    people_verb verb;
    char who[TAC_NAME_SIZE];
} people_order;

bool people_read_text(const json_t *root, typed_text *typed, tac_error *error);
bool people_read_moderation(const json_t *root, people_order *given, tac_error *error);
bool people_read_ignoring(const json_t *root, people_order *given, tac_error *error);

typedef struct people_entry {
    int64_t id;
    const char *player, *called, *role;
    const char *avatar; /* NULL for none */
    bool host, moderates, muted, ignored;
} people_entry;

typedef struct people_text {
    int64_t id, time;
    const char *from, *called, *text;
    const char *key; /* NULL or empty for none */
    bool earlier;
} people_text;

/* Text that has been deleted. One of these is set. */
typedef struct people_retraction {
    int64_t id, through;      /* that one; all up to that one */
    char from[TAC_NAME_SIZE]; /* all of that player's */
} people_retraction;

void people_write_list(jtext *text, const char *title, bool accounts, const people_entry *entries, size_t count);
void people_write_text(jtext *text, const people_text *line);
void people_write_retraction(jtext *text, const people_retraction *deleted);
void people_write_rejoined(jtext *text, double settled);

/* An `error`. `key` is a text's, or NULL; `denied` says that the sender's standing is too low. */
void people_write_refusal(jtext *text, const char *message, const char *key, bool denied);

#endif

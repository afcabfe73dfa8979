/* What is in the socket's messages about conversation and microphones. */
#ifndef APP_WIRE_TALK_H
#define APP_WIRE_TALK_H

#include "tactus/player.h"
#include "wire/jtext.h"

#include <jansson.h>

typedef enum talk_verb {
    TALK_ONCE, /* these three answer an approval */
    TALK_ALWAYS,
    TALK_DENY,
    TALK_STOP,
    TALK_RETRY,
} talk_verb;

/* An `approve` or a `chat`. */
typedef struct member_talk {
    talk_verb verb;
    int64_t id;                    /* the approval's */
    char character[TAC_NAME_SIZE]; /* empty for all */
} member_talk;

typedef enum microphone_mode {
    MICROPHONE_OFF,
    MICROPHONE_TALK,
    MICROPHONE_PASSIVE,
    MICROPHONE_PEOPLE, /* only they hear it */
} microphone_mode;

typedef struct microphone_setting {
    microphone_mode mode;
    bool answers;                  /* the computer speaks them */
    char character[TAC_NAME_SIZE]; /* whom they are talking to; empty for whoever they face */
    char failure[400];             /* perhaps cut, and in mid-character; empty for none */
} microphone_setting;

typedef struct microphone_status {
    microphone_mode mode;
    bool hearing;
    const char *heard, *error; /* NULL for none */
    double settled;            /* seconds; with `heard` */
} microphone_status;

typedef struct player_names {
    const char *names[TAC_MAX_PLAYERS];
    size_t count;
} player_names;

typedef enum hushed_voices {
    HUSH_CHARACTERS = 1,
    HUSH_COMPUTER = 2,
    HUSH_ALL = HUSH_CHARACTERS | HUSH_COMPUTER,
} hushed_voices;

bool talk_read_approval(const json_t *root, member_talk *talk, tac_error *error);
bool talk_read_chat(const json_t *root, member_talk *talk, tac_error *error);
bool talk_read_microphone(const json_t *root, microphone_setting *setting, tac_error *error);

/* Reads the optional "character", which is left empty if there is none. */
bool talk_read_character(const json_t *root, char character[TAC_NAME_SIZE], tac_error *error);

/* Keys, for an object that is open. */
void talk_write_microphone(jtext *text, const microphone_status *status, const player_names *passive);

#endif

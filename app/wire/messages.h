/* The socket's messages, which docs/protocol.md describes. */
#ifndef APP_WIRE_MESSAGES_H
#define APP_WIRE_MESSAGES_H

#include "tactus/recording.h"
#include "wire/display.h"
#include "wire/jtext.h"
#include "wire/people.h"
#include "wire/sample.h"
#include "wire/talk.h"

#define MESSAGE_VERSION 1

/* The most bytes in a message from a client. */
#define MESSAGE_MAX_SIZE ((size_t)64 * 1024)

/* A SHA-256 in hexadecimal, and a NUL. */
#define ASSET_HASH_SIZE 65

/* With their NULs. */
#define PLACE_ID_SIZE 32
#define PLACE_NAME_SIZE 128

/* Whom a message is to or from. */
typedef struct message_address {
    const char *room;
    const char *player;
} message_address;

/* A command, with the reader that owns its memory, so that it can be handed to another thread. */
typedef struct owned_command {
    const tac_command *command;
    tac_reader *owner;
    bool names_builtin; /* as its avatar, which is left out of it so that reading it loads nothing */
} owned_command;

typedef struct avatar_choice {
    char asset[ASSET_HASH_SIZE];   /* empty for none, which for a character is the built-in one */
    char character[TAC_NAME_SIZE]; /* empty for the sender's own player */
} avatar_choice;

typedef enum message_type {
    MESSAGE_UNKNOWN,
    MESSAGE_INPUT,
    MESSAGE_COMMAND,
    MESSAGE_AVATAR,
    MESSAGE_RESET,
    MESSAGE_OPEN,
    MESSAGE_SAVE,
    MESSAGE_DISPLAY,
    MESSAGE_TALK,
    MESSAGE_MICROPHONE,
    MESSAGE_TEXT,
    MESSAGE_MODERATE,
    MESSAGE_IGNORE,
} message_type;

typedef struct client_message {
    message_type type;
    input_sample sample;
    owned_command command; /* the caller destroys its owner */
    avatar_choice choice;
    char text[PLACE_NAME_SIZE]; /* the place to open, or the name to save under; empty for none */
    display_news display;
    member_talk talk;
    microphone_setting setting;
    typed_text typed;
    people_order order;
} client_message;

/* A client's reader, which remembers the values that its next input may leave out. */
tac_reader *message_create_reader(tac_error *error);

/* An object with a type, and `from`'s envelope, for the caller to release. NULL on failure. */
json_t *message_parse(message_address from, const char *text, size_t size, tac_error *error);

/* Fails on one that is malformed, or that would act for another player. Who may send it is the caller's to check. */
bool message_read(tac_reader *reader, message_address from, json_t *root, client_message *message, tac_error *error);

/* Without the spaces round it. False if it is too long. */
bool message_copy_name(const char *text, char name[PLACE_NAME_SIZE]);

/* Each of these appends one message, and a newline. */
void message_write_welcome(jtext *text, message_address to, const tac_world *world, tac_player player);
void message_write_error(jtext *text, message_address to, const char *message);
void message_write_saved(jtext *text, message_address to, const char *id, const char *name);
void message_write_place(jtext *text, message_address to, const tac_world *world, const jtext *where, tac_pose spawn);
void message_write_environment(jtext *text, message_address to, const jtext *environment);
void message_write_hush(jtext *text, message_address to, hushed_voices which);
void message_write_microphone(jtext *text, message_address to, const microphone_status *status,
                              const player_names *passive);

/* `json` is an object that has its "type", and no newline. */
void message_write_object(jtext *text, message_address to, const char *json, size_t size);

/* The bodies that the last advance made and removed. Writes nothing if there were none. */
void message_write_entities(jtext *text, message_address to, const tac_world *world);

/* `seq` is negative before the first input. */
void message_write_frame(jtext *text, message_address to, int64_t seq, const jtext *frame);

#endif

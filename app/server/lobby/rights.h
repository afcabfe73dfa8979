/* Who may send each of the socket's messages and commands, and how often. What isn't listed is never acted on. */
#ifndef APP_SERVER_LOBBY_RIGHTS_H
#define APP_SERVER_LOBBY_RIGHTS_H

#include "server/lobby/standing.h"
#include "tactus/command.h"

#include <jansson.h>
#include <stdio.h>

#define VISITOR_MAX_IMPULSE 200.0f /* N s */

/* Each is one allowance for each person in a room. */
typedef enum message_pace {
    PACE_USUAL,
    PACE_INPUT,
    PACE_WORDS,  /* that somebody reads or answers */
    PACE_COSTLY, /* takes the room, or the keeper, a while */
    PACE_SPAWN,
    PACE_ADDON,
    PACE_COUNT
} message_pace;

typedef struct message_rule {
    const char *type;
    const char *verb; /* its "do", or its command's; NULL for any */
    room_standing least;
    message_pace pace;
    const char *never; /* why nobody may, or NULL */
    bool speaks;       /* so somebody who is muted may not */
    bool for_addon;
    size_t addon; /* in room_addons */
} message_rule;

/* For a message whose envelope has been checked. False if its type is unknown, and it is to be ignored. */
bool rights_find(const json_t *message, message_rule *found);

bool rights_allow_command(tac_command_kind kind, room_standing rank);

/* Whether a command of a kind that visitors may send stays within their limits. It was read from `message`. */
bool rights_check_visitor(const tac_command *command, const json_t *message, tac_error *error);

/* A line of JSON for each rule. */
void rights_print(FILE *out);

#endif

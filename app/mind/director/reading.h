/* Finds an action in what a model or a person wrote. */
#ifndef APP_MIND_DIRECTOR_READING_H
#define APP_MIND_DIRECTOR_READING_H

#include "mind/director/vocabulary.h"

/* Whose words they are, which decides who "I" and "you" are. */
typedef enum parser_voice {
    VOICE_OF_DIRECTOR,  /* "They should sit on the couch" */
    VOICE_OF_USER,      /* "Could you sit down?" */
    VOICE_OF_CHARACTER, /* "I'll sit down" */
} parser_voice;

/* False if it says nothing of what the body does. An action that is only declined gives ACTION_NONE. `offer`, for the
 * names of people and animations, may be NULL. */
bool parser_read(const action_offer *offer, const char *text, parser_voice voice, wanted_action *wanted);

typedef enum reading_result {
    READ_ACTION,
    READ_FAULTY,  /* no words, or JSON that won't do; `reason` says why */
    READ_NOTHING, /* neither JSON nor prose about an action */
} reading_result;

/* A director's reply: JSON, also in a fence or among prose; or else prose. */
reading_result reading_of_reply(const action_offer *offer, const char *text, wanted_action *wanted,
                                char reason[OBSTACLE_SIZE]);

#endif

/* The language model for commands: which word tends to follow which two, counted in the phrasebook's sentences. */
#ifndef APP_SPEECH_EARS_TRIGRAMS_H
#define APP_SPEECH_EARS_TRIGRAMS_H

#include "voice/clauses.h"

#include <stdio.h>

#define MAX_COMMAND_WORDS 2048

/* The grammar's words and those of the names, in alphabetical order. */
typedef struct command_words {
    char items[MAX_COMMAND_WORDS][WORD_SIZE];
    size_t count;
} command_words;

bool command_words_gather(command_words *self, cast_names names);

/* How a dictionary writes one of them: "what's" for "whats". */
const char *command_word_spell(const char *text);

/* In the ARPA format. Every one of the words can come anywhere, however seldom. */
bool trigrams_write(const command_words *words, cast_names names, FILE *file);

#endif

/* A whole sentence as intents: its clauses lend each other what they leave out, and a group's are dealt to each. */
#ifndef APP_VOICE_INTENDING_H
#define APP_VOICE_INTENDING_H

#include "voice/grammar.h"

/* Reads the words from `at`. It finds the nearest topic even if it fails. */
bool intending_read(const word_list *said, size_t at, cast_names names, utterance *heard);

#endif

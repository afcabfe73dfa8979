/* Teaches pocketsphinx the words that its dictionary lacks, such as names, as espeak-ng would say them. */
#ifndef APP_SPEECH_EARS_PRONOUNCE_H
#define APP_SPEECH_EARS_PRONOUNCE_H

#include "speech/ears/trigrams.h"

struct ps_decoder_s;

/* Call it before the decoder has a search. Without espeak-ng, such words just can't be heard. */
void pronounce_words(struct ps_decoder_s *decoder, const command_words *words, cast_names names);

#endif

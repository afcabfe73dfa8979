/* Decodes speech twice, as English and as a command, and chooses. It is for the recogniser's process, whose end frees
 * all that it holds. */
#ifndef APP_SPEECH_EARS_SPHINX_H
#define APP_SPEECH_EARS_SPHINX_H

#include "speech/ears/recogniser.h"
#include "speech/ears/senones.h"
#include "speech/ears/trigrams.h"

#define HYPOTHESIS_SIZE 2048

/* What one search made of some speech. Scores are natural logarithms. */
typedef struct hypothesis {
    char text[HYPOTHESIS_SIZE];
    double sound; /* how well its words fit the sound */
    double whole; /* that, and how likely the words are */
} hypothesis;

typedef struct sphinx {
    struct ps_decoder_s *decoder;
    cast_names names;
    command_words words;
    senone_model senones;
    gaussian_scorer people, espeak;
    bool clear; /* the speech fits its Gaussians so well that small differences in fit can be believed */
    hypothesis english, command;
} sphinx;

/* It keeps the names. */
bool sphinx_load(sphinx *self, const char *models, cast_names names, tac_error *error);

/* Valid until the next call. */
const char *sphinx_hear(sphinx *self, const int16_t *samples, size_t count, speech_place where);

#endif

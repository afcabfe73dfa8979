/* What the parts of the accent's trainer share. */
#ifndef TOOLS_ACCENT_PARTS_H
#define TOOLS_ACCENT_PARTS_H

#include "speech/ears/dice.h"
#include "speech/ears/senones.h"

#include <pocketsphinx.h>

#define ACOUSTIC_MODEL SPHINX_MODELS "/en-us/en-us"

enum {
    MAX_PHONES = 160,
};

/* A phone as it is said between its neighbours. */
typedef struct said_phone {
    int phone;
    const uint16_t *senones; /* one for each state */
    bool optional;           /* a pause between words */
} said_phone;

/* A sentence that was synthesised, and what is in it. */
typedef struct lesson {
    cepstra sound;
    said_phone phones[MAX_PHONES];
    int count;
} lesson;

/* Ends the program unless it is so. */
void insist(bool so, const char *otherwise);

/* ---- phones.c: the model's triphones and mixture weights ---- */

void phones_load(void);

/* Fills in the lesson's phones. */
void phones_spell(ps_decoder_t *decoder, const char *const *words, int count, lesson *made);

/* MIXTURE_SIZE of them. */
const float *phones_get_weights(int senone, int stream);

/* ---- lessons.c: random sentences in random voices ---- */

void lessons_make(lesson *made, int count);

#endif

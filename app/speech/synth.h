/* Text into a voice, with visemes: by the speech endpoint if one is set, and otherwise by espeak-ng.
 *
 *     synth_speech said;
 *     if (synth_speak(&(synth_order){saved, owner, "", "Hello.", cancel}, &said, &error))
 *         play(said.sound.samples, said.sound.count);
 *     synth_free(&said);
 */
#ifndef APP_SPEECH_SYNTH_H
#define APP_SPEECH_SYNTH_H

#include "speech/audio.h"
#include "speech/visemes.h"
#include "store/store.h"
#include "wire/jtext.h"

#include <stdatomic.h>

#define SYNTH_MAX_TEXT 1000  /* bytes */
#define SYNTH_MAX_SECONDS 65 /* longer speech is cut; its visemes then fit one command */

/* The voice that answers commands, which is none of those that are offered for characters. */
#define SYNTH_COMPUTER_VOICE "computer"

typedef struct synth_order {
    store *saved; /* for the endpoint's settings; without one it is espeak-ng */
    store_user owner;
    const char *voice; /* a listed one's id, or any name that the synthesiser knows; NULL or empty for the first */
    const char *text;
    const atomic_bool *cancel; /* may be NULL */
} synth_order;

typedef struct synth_speech {
    waveform sound; /* at VOICE_RATE */
    viseme_track mouth;
    char warning[sizeof(tac_error) + 64]; /* why it isn't the voice that was asked for; or empty */
} synth_speech;

/* It waits. If the endpoint fails, espeak-ng speaks. */
bool synth_speak(const synth_order *order, synth_speech *made, tac_error *error);

/* Allowed after a failure. */
void synth_free(synth_speech *self);

/* An array of `id` and `name`. These voices work with either synthesiser. */
void synth_write_voices(jtext *text);

#endif

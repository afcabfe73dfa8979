/* The shapes of a mouth, read from the sound of a voice, so that every synthesiser has them. */
#ifndef APP_SPEECH_VISEMES_H
#define APP_SPEECH_VISEMES_H

#include "speech/wav.h"
#include "tactus/gesture.h"

#define VISEMES_PER_SECOND 30

/* It ends closed. Free the keys. */
typedef struct viseme_track {
    tac_viseme *keys;
    size_t count;
} viseme_track;

/* For a sound at VOICE_RATE. False if memory runs out. */
bool visemes_find(const waveform *sound, viseme_track *found);

#endif

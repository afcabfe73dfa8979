/* How a character feels: valence and energy, which events move and time brings back. Plain data, for any thread.
 *
 *     emotion_state mood = EMOTION_AT_EASE;
 *     emotion_stir(&mood, STIR_FALL, 1);
 *     emotion_pass(&mood, (emotion_drive){.exertion = EXERTION_RESTING}, seconds);
 *     printf("You feel %s.\n", emotion_describe(mood, words));
 *
 * senses.h keeps one for each character.
 */
#ifndef APP_MIND_EMOTION_H
#define APP_MIND_EMOTION_H

#include <stdbool.h>

typedef struct emotion_state {
    float valence; /* from -1, miserable, to 1 */
    float energy;  /* from 0 to 1 */
    bool drained;  /* from when energy runs out until much of it is back */
} emotion_state;

#define EMOTION_AT_EASE ((emotion_state){.valence = 0, .energy = 0.5f})

typedef enum emotion_stir_kind {
    STIR_STARTLE,
    STIR_PUSH,
    STIR_BLOW,
    STIR_FALL,
    STIR_HUG,
    STIR_KIND_WORDS,
    STIR_UNKIND_WORDS,
} emotion_stir_kind;

typedef enum exertion_level {
    EXERTION_NONE,
    EXERTION_RESTING, /* sitting or lying */
    EXERTION_WALKING,
    EXERTION_HARD, /* getting up, or keeping their feet */
} exertion_level;

/* What goes on for a while. */
typedef struct emotion_drive {
    exertion_level exertion;
    float comfort; /* of how they are being touched, from -1 to 1 */
} emotion_drive;

/* `strength` is from 0 to 1. */
void emotion_stir(emotion_state *self, emotion_stir_kind kind, float strength);

/* Stirs them if these words, in English, are kind or unkind to whoever is addressed. */
void emotion_hear(emotion_state *self, const char *words);

/* One long step gives the same as many short ones. */
void emotion_pass(emotion_state *self, emotion_drive drive, float seconds);

/* Such as "content and lively". Returns `words`. */
#define EMOTION_WORDS_SIZE 48
const char *emotion_describe(emotion_state self, char words[EMOTION_WORDS_SIZE]);

#endif

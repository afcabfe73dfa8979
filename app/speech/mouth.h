/* Says sentences one after another, on a thread of its own. The next is synthesised while the last is heard.
 *
 *     mouth *lips = mouth_create(&(mouth_def){saved, owner, .begin = play}, &error);
 *     mouth_say(lips, &(mouth_line){.speaker = "kai", .text = "Hello."});
 *     mouth_hush(lips, NULL);
 *
 * Its functions are for any thread, and none but mouth_destroy waits for a synthesiser.
 */
#ifndef APP_SPEECH_MOUTH_H
#define APP_SPEECH_MOUTH_H

#include "speech/synth.h"

#define MOUTH_MAX_WAITING 256

typedef struct mouth mouth;

/* Its text is copied. */
typedef struct mouth_line {
    const char *speaker; /* any name, by which it can be hushed */
    const char *voice;   /* as in synth.h */
    const char *text;
    uint64_t tag; /* the caller's */
} mouth_line;

typedef struct mouth_def {
    store *saved; /* kept; may be NULL */
    store_user owner;
    void *user;
    /* A line's turn has come. If it couldn't be synthesised, it has no samples and the warning says why. This runs on
     * the mouth's thread and under its lock, so that nothing begins after a hush: be quick, don't use the mouth, and
     * take no lock that is held round a call to it. */
    void (*begin)(void *user, const mouth_line *line, const synth_speech *speech);
} mouth_def;

mouth *mouth_create(const mouth_def *def, tac_error *error);

/* Allowed for NULL. */
void mouth_destroy(mouth *self);

/* False if too many are waiting, or memory runs out. */
bool mouth_say(mouth *self, const mouth_line *line);

/* The line that a hush has cut short. */
typedef struct mouth_cut {
    bool happened;
    uint64_t tag;
    float share; /* of it that was heard, from 0 to 1 */
} mouth_cut;

/* Drops the rest of what `speaker` has to say, or with NULL everybody. The caller stops what is playing. */
mouth_cut mouth_hush(mouth *self, const char *speaker);

/* Whether a line of theirs, or with NULL of anybody's, is waiting or being heard. */
bool mouth_is_speaking(mouth *self, const char *speaker);

#endif

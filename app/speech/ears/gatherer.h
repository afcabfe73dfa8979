/* Gathers a microphone's speech into messages, on the sound's own clock. It is for one thread, and a zeroed one with
 * its callbacks set is ready. */
#ifndef APP_SPEECH_EARS_GATHERER_H
#define APP_SPEECH_EARS_GATHERER_H

#include "speech/ears.h"
#include "speech/ears/activity.h"

/* A message so far, up to a pause. */
typedef struct spoken {
    const int16_t *samples;
    size_t count;
    size_t began;  /* samples since the first that was fed, which tells it from other messages */
    size_t ended;  /* the same, with the pause after it */
    bool finished; /* otherwise it will come again, as it is or longer */
    bool passive;
    bool private; /* it may not leave this machine */
} spoken;

typedef struct gatherer {
    void *user;
    void (*on_onset)(void *user);
    void (*on_spoken)(void *user, const spoken *message);

    ears_mode mode;
    voice_activity activity;
    int16_t heard[HOP], played[HOP];
    size_t waiting; /* of those */
    size_t clock;   /* samples before those. Its owner moves it over any that were left out */
    bool open;
    spoken message; /* its count reaches a little past the last speech */
    size_t count;   /* of `samples`. Between messages they are the last half second, which may hold an onset */
    int quiet;      /* frames since the last speech */
    int16_t samples[EARS_LONGEST_SECONDS * MICROPHONE_RATE];
} gatherer;

/* `played` may be NULL. */
void gatherer_add(gatherer *self, const int16_t *heard, const int16_t *played, size_t count);

void gatherer_set_mode(gatherer *self, ears_mode mode);

/* How much more silence would end the message that is open, in seconds. */
double gatherer_get_patience(const gatherer *self);

/* Ends it now, if there is one, and keeps none of the sound so far. */
void gatherer_finish(gatherer *self);

#endif

/* Looks for what was played in what a microphone has just heard. */
#ifndef APP_SPEECH_EARS_LAG_H
#define APP_SPEECH_EARS_LAG_H

#include "speech/ears/spectrum.h"

enum {
    LONGEST_LAG = 60 * HOP,
    LONGEST_MATCH = 24 * HOP,
};

typedef struct lag_match {
    int lag;     /* samples */
    float share; /* of the whitened sound that one copy of what was played explains, from 0 to 1 */
    float gain;  /* of the echo's power, if all of the sound is echo */
} lag_match;

/* Room to work in. */
typedef struct lag_finder {
    float complex both[HISTORY_LENGTH], results[HISTORY_LENGTH];
} lag_finder;

/* Matches the last `length` samples. `noise` is the microphone's, by bin. */
lag_match lag_find(lag_finder *self, const sound_history *heard, const sound_history *played, int length,
                   const float noise[BIN_COUNT]);

#endif
